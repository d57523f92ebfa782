#pragma once

#include <map>
#include <optional>

#include "editor/tools/road_picking.h"

namespace grouser {

/// Draws roads, and chooses and drags their waypoints. A click is told from a drag when the button comes up.
class RoadTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  void release() override;
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;

  RoadPen pen;

 private:
  struct Press {
    Pointer start;
    std::optional<RoadSpot> spot;
    bool dragging = false;
    std::map<WaypointRef, Vec3> origins;  ///< With heights above the terrain as y.
    WaypointRef grabbed;
  };

  /// The end that the next click extends. Undo may have taken it away.
  std::optional<WaypointRef> tip() const;
  std::optional<Vec3> anchor() const;
  /// Undo may have taken its road or its waypoint away since the button went down.
  bool exists(const RoadSpot& spot) const;
  bool isPath() const;
  void click(const RoadSpot& spot, const Pointer& pointer);
  void draw(const RoadSpot& spot);
  void choose(WaypointRef ref, bool toggle);
  void startDrag();
  void drag(const Pointer& pointer);
  void chooseWithin(const Pointer& from, const Pointer& to);
  void stopDrawing();

  std::optional<RoadSpot> first_;  ///< A road is made at its second waypoint.
  Id drawn_;
  RoadEnd drawnEnd_ = RoadEnd::End;
  std::optional<Press> press_;
  std::optional<Pointer> pointer_;
};

}  // namespace grouser
