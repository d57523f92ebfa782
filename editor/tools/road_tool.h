#pragma once

#include "editor/tools/tool.h"

namespace grouser {

/// Clicks on the ground lay a segment's waypoints. A click on an end, then on a start, links two segments.
class RoadTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override { pointer_ = pointer; }
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;

 private:
  /// The road whose first or last waypoint is under the pointer.
  Id roadAt(const Pointer& pointer, bool start) const;
  /// Where the next waypoint would continue from. Undo may have taken the road away.
  std::optional<Vec3> anchor() const;
  void addWaypoint(const Vec3& point);
  void linkTo(Id target);

  std::optional<Vec3> first_;  ///< A segment is made at its second waypoint.
  Id from_;                    ///< The segment at whose end the tool stands.
  bool extending_ = false;     ///< Waypoints join `from_`, rather than start a segment after it.
  std::optional<Pointer> pointer_;
};

}  // namespace grouser
