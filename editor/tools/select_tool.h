#pragma once

#include "editor/tools/picking.h"
#include "editor/tools/transform_gizmo.h"

namespace grouser {

/// Click or drag a box to select. Drag a thing to move it along the ground, or with Ctrl to turn it; drag a handle of
/// the gizmo for the rest.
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

  /// The gizmo keeps its size on the screen, so it must be told of the view.
  void setView(const Pointer& view) { view_ = view; }
  void forgetHover() { hover_ = {}; }
  /// Null while no entity is selected.
  std::optional<TransformGizmo> gizmo() const;

  /// What a click would take.
  struct Hover {
    Id entity;
    int handle = -1;
    bool operator==(const Hover&) const = default;
  };
  const Hover& hover() const { return hover_; }
  bool isDragging() const { return drag_.has_value(); }

  GizmoOptions options;

 private:
  struct Drag {
    Pointer start;
    Pointer now;
    Vec3 grabbed{0};
    Land land;                        ///< As it was, since dragging a road changes it.
    std::map<Id, Transform> origins;  ///< None for a box.
    std::optional<TransformGizmo> gizmo;
    std::vector<Id> kept;  ///< What a box adds to.
    bool moving = false;
  };

  Pick pickAt(const Pointer& pointer) const;
  void grab(const Pointer& pointer, const Vec3& point);
  std::optional<Transform> dragged(const Entity& entity, Transform world) const;
  void moveGrabbed();
  void selectInBox();

  Pointer view_;
  Hover hover_;
  std::optional<Drag> drag_;
};

}  // namespace grouser
