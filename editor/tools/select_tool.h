// The Select tool, which selects entities and moves, rotates or scales them.
#pragma once

#include "editor/tools/picking.h"
#include "editor/tools/transform_gizmo.h"

namespace grouser {

/// A click or a dragged box selects. Dragging an entity moves it along the ground, or with Ctrl turns it. The gizmo's
/// handles give the other transforms.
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

  /// Sets the camera and the screen size, which the gizmo needs to keep a constant size on screen.
  void setView(const Pointer& view) { view_ = view; }
  void forgetHover() { hover_ = {}; }
  /// What a click would select.
  Pick pickAt(const Pointer& pointer) const;
  /// Null while no entity is selected.
  std::optional<TransformGizmo> gizmo() const;

  /// The entity, the gizmo handle or the turn handle under the pointer.
  struct Hover {
    Id entity;
    int handle = -1;
    int turn = -1;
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
    Land land;                        ///< The ground before the drag, since dragging a road changes it.
    std::map<Id, Transform> origins;  ///< World transforms before the drag. Empty for a box selection.
    std::optional<TransformGizmo> gizmo;
    std::vector<Id> kept;  ///< The earlier selection, which a box selection adds to.
    bool moving = false;
  };

  void grab(const Pointer& pointer, const Vec3& point);
  std::optional<Transform> dragged(const Entity& entity, Transform world) const;
  void moveGrabbed();
  void selectInBox();

  Pointer view_;
  Hover hover_;
  std::optional<Drag> drag_;
};

}  // namespace grouser
