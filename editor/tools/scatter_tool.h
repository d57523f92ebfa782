// The Scatter tool, a brush that places or erases copies of an entity.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/tools/tool.h"
#include "simcore/core/random.h"

namespace grouser {

struct ScatterBrush : Record {
  double radius = 15;
  double spacing = 6;
  double sizeSpread = 0.25;

  static const FieldTable& fields();
};

/// Places copies of the selected entity, or else trees, clear of roads, steep slopes and other objects. Shift erases.
class ScatterTool : public Tool {
 public:
  using Tool::Tool;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  void release() override;
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;

  ScatterBrush settings;

 private:
  const Entity* chosen() const;
  void strew();
  void erase();
  bool isRoomAt(const Vec3& place, const std::vector<Box>& taken) const;

  std::optional<Vec3> under_;
  std::optional<Entity> pattern_;  ///< The entity to copy. Set only during a stroke.
  bool erasing_ = false;
  double width_ = 0;  ///< The width of the entity to copy. Zero for the default trees, which may overlap.
  Vec3 last_{0};
  Random random_{1};
};

}  // namespace grouser
