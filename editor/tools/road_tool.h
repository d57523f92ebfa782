// The Draw Road tool, which draws roads, and selects and drags their waypoints.
#pragma once

#include <map>
#include <optional>

#include "editor/tools/road_picking.h"
#include "editor/tools/turn_handles.h"

namespace grouser {

/// A click acts when the button is released, since only then is it known not to be a drag.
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
    std::map<WaypointRef, Vec3> origins;  ///< Positions before the drag, with y as height above the terrain.
    WaypointRef grabbed;
  };

  /// The road end that the next click extends. Empty if no road is being drawn, or if Undo has removed it.
  std::optional<WaypointRef> tip() const;
  std::optional<Vec3> anchor() const;
  /// Whether the spot's road and waypoint still exist. Undo may have removed them since the button was pressed.
  bool exists(const RoadSpot& spot) const;
  bool isPath() const;
  /// The index of the turn handle under the pointer, or -1. A waypoint, or a road that is being drawn, comes first.
  int turnUnder(const TurnHandles& turns, const Pointer& pointer) const;
  void click(const RoadSpot& spot, const Pointer& pointer);
  void draw(const RoadSpot& spot);
  void choose(WaypointRef ref, bool toggle);
  void startDrag();
  void drag(const Pointer& pointer);
  void chooseWithin(const Pointer& from, const Pointer& to);
  void stopDrawing();

  std::optional<RoadSpot> first_;  ///< The first click, held until a second one creates the road.
  Id drawn_;
  RoadEnd drawnEnd_ = RoadEnd::End;
  std::optional<Press> press_;
  std::optional<Pointer> pointer_;
};

}  // namespace grouser
