#pragma once

#include <map>

#include "editor/tools/tool.h"

namespace grouser {

/// Click to select; drag to move along the ground, or with Ctrl to turn. A selected road's waypoints drag one by one.
class SelectTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  void release() override;
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;

 private:
  struct Drag {
    Pointer start;
    Vec3 grabbed{0};
    std::map<Id, Transform> origins;
    bool moving = false;
  };

  bool grabWaypoint(const Pointer& pointer);
  /// The chosen waypoint's place in its road, while that road is the selection.
  std::optional<std::size_t> chosenWaypoint() const;
  void dragTo(const Pointer& pointer);

  std::optional<Drag> drag_;
  Id waypoint_;
};

}  // namespace grouser
