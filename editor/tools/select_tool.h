#pragma once

#include <map>

#include "editor/tools/tool.h"

namespace grouser {

/// Click to select; drag to move along the ground, or with Ctrl to turn.
class SelectTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  void release() override;
  bool key(ToolKey key) override;
  void leave() override;

  std::string hint() const override;

 private:
  struct Drag {
    Pointer start;
    Vec3 grabbed{0};
    Land land;  ///< As it was, since dragging a road changes it.
    std::map<Id, Transform> origins;
    bool moving = false;
  };

  void dragTo(const Pointer& pointer);

  std::optional<Drag> drag_;
};

}  // namespace grouser
