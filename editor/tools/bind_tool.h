#pragma once

#include "editor/tools/rig_slots.h"
#include "editor/tools/tool.h"

namespace grouser {

inline constexpr std::array sideColours{rgb(0x3fb6ff), rgb(0xff8a3d)};
inline constexpr Colour boneColour = rgb(0xffe94d);

/// Shows the selected model alone, and puts the nodes that are clicked into the chosen slot of its rig.
class BindTool : public Tool {
 public:
  using Tool::Tool;

  const std::optional<RigSlot>& slot() const { return slot_; }
  void setSlot(std::optional<RigSlot> slot) { slot_ = slot; }
  /// As a click on the node does.
  void choose(int node);
  /// Shows which node a click would take.
  void hover(int node) { hovered_ = node; }
  /// The model as it stands in this tool's frame. Its `model` is null while none is selected.
  Appearance subject() const;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;
  Box focus() const override;

 private:
  int nodeAt(const Pointer& pointer) const;
  void addGuides(Lines& lines, const Appearance& look) const;

  std::optional<RigSlot> slot_;
  int hovered_ = -1;
  Side viewedSide_ = Side::Left;
};

}  // namespace grouser
