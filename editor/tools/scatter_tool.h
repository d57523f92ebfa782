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

/// Strews copies of the selected entity, or else trees, clear of roads, cliffs and other things. Shift takes them away.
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
  std::optional<Entity> pattern_;  ///< During a stroke.
  bool erasing_ = false;
  double width_ = 0;  ///< Of what was selected, whose copies must not overlap. Trees may.
  Vec3 last_{0};
  Random random_{1};
};

}  // namespace grouser
