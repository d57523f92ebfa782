// The transform gizmo: the handles that move, rotate or scale the selection about a pivot.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "editor/tools/tool.h"

namespace grouser {

enum class GizmoMode { None, Move, Rotate, Scale };

struct GizmoOptions : Record {
  GizmoMode mode = GizmoMode::Move;
  bool local = false;         ///< Use the selection's local axes. Scaling always does.
  bool snaps = false;         ///< Holding Ctrl does the opposite.
  bool keepsToGround = true;  ///< A horizontal move keeps the height above the ground.
  double grid = 1;            ///< Metres.
  double angle = 15;          ///< Degrees.

  /// The fields that the options row shows: the snapping steps.
  static const FieldTable& fields();
};

inline constexpr std::array axisColours{rgb(0xf25555), rgb(0x7fd44c), rgb(0x4c8ff2)};

/// The handles keep a constant size on the screen.
class TransformGizmo {
 public:
  /// Handles 0 to 2 are the axes. The `middle` handle moves horizontally, or scales uniformly.
  static constexpr int middle = 3;

  TransformGizmo(const GizmoOptions& options, const Transform& pivot, const Pointer& view);

  /// The handle under the pointer, or -1.
  int handleAt(const Pointer& pointer) const;
  /// A point on a handle: an axis's tip or, when rotating, the point at `radians` around its ring.
  Vec3 pointOn(int handle, double radians = 0.6) const;
  void draw(Lines& lines, int active) const;

  /// The new transform of an object that was at `world`, after `handle` is dragged from `from` to `to`.
  Transform dragged(const Transform& world, int handle, const Pointer& from, const Pointer& to) const;
  /// The size of the drag for the status line, such as "2.5 m" or "45°".
  std::string amountText(int handle, const Pointer& from, const Pointer& to) const;

 private:
  Vec3 axis(int index) const { return glm::mat3_cast(pivot_.rotation)[index]; }
  double pixelsToHandle(const Pointer& pointer, int handle) const;
  std::optional<Vec3> onPlane(const Pointer& pointer, const Vec3& normal) const;
  Vec3 shift(int handle, const Pointer& from, const Pointer& to) const;
  double turn(int handle, const Pointer& from, const Pointer& to) const;
  double factor(int handle, const Pointer& from, const Pointer& to) const;
  double snapped(double value, double step, const Pointer& pointer) const;

  GizmoOptions options_;
  Transform pivot_;
  double size_;
};

}  // namespace grouser
