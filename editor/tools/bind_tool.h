// The Bind tool, for rigging a model by clicking its parts.
#pragma once

#include "editor/tools/rig_guides.h"
#include "editor/tools/rig_handles.h"
#include "editor/tools/rig_slots.h"
#include "editor/tools/tool.h"

namespace grouser {

/// Shows the selected model alone, and puts clicked nodes into the chosen slot of its rig. While no slot is chosen, the
/// wheels' hubs and rims and the pivots can be dragged.
class BindTool : public Tool {
 public:
  using Tool::Tool;

  const std::optional<RigSlot>& slot() const { return slot_; }
  void setSlot(std::optional<RigSlot> slot) { slot_ = slot; }
  /// Binds or unbinds `node` in the current slot, as clicking it does.
  void choose(int node);
  /// Highlights `node` as the one that a click would bind.
  void hover(int node) { hovered_ = node; }

  bool isAnimated() const override { return isTesting(); }
  bool isTesting() const { return standSeconds_.has_value(); }
  /// Starts or stops the test stand.
  void setTesting(bool testing) { standSeconds_ = testing ? std::optional(0.0) : std::nullopt; }
  void advance(double seconds) override {
    if (standSeconds_) *standSeconds_ += seconds;
  }
  /// The selected model, placed as this tool shows it. Its `model` is null while none is selected.
  Appearance subject() const;

  void press(const Pointer& pointer) override;
  void move(const Pointer& pointer) override;
  void release() override;
  bool key(ToolKey key) override;
  void leave() override;
  Frame frame() const override;
  std::string hint() const override;
  Box focus() const override;

 private:
  int nodeAt(const Pointer& pointer) const;
  /// The node and the bounding box of the mesh island under the pointer. The box is in the imported frame.
  std::optional<std::pair<int, Box>> islandAt(const Pointer& pointer) const;
  void choosePiece(const Pointer& pointer);
  /// Whether the model has no wheels yet, so that a click with no slot chosen points one out.
  bool awaitsWheel() const;
  void findWheelsLike(const Pointer& pointer);
  bool isWheelSlot() const {
    return slot_ && (slot_->kind == RigSlot::RoadWheels || slot_->kind == RigSlot::UpperWheels);
  }
  Rig rig() const { return document_.level().asset(document_.selectedAsset())->rig; }

  std::optional<RigSlot> slot_;
  int hovered_ = -1;
  Side viewedSide_ = Side::Left;
  std::optional<Box> hoveredIsland_;
  std::optional<RigDrag> drag_;
  std::optional<double> standSeconds_;
};

}  // namespace grouser
