#pragma once

#include <array>
#include <optional>
#include <string>

#include "editor/tools/tool.h"

namespace grouser {

enum class GizmoMode { None, Move, Rotate, Scale };

struct GizmoOptions : Record {
  GizmoMode mode = GizmoMode::Move;
  bool local = false;         ///< Along the selection's own axes. Scaling always is.
  bool snaps = false;         ///< Holding Ctrl does the opposite.
  bool keepsToGround = true;  ///< A level move keeps the height above the ground.
  double grid = 1;            ///< Metres.
  double angle = 15;          ///< Degrees.

  /// The steps of snapping.
  static const FieldTable& fields();
};

inline constexpr std::array axisColours{rgb(0xf25555), rgb(0x7fd44c), rgb(0x4c8ff2)};

/// The handles that move, turn or scale about a pivot. They keep their size on the screen.
class TransformGizmo {
 public:
  /// 0 to 2 are the axes. The middle moves level, or scales evenly.
  static constexpr int middle = 3;

  TransformGizmo(const GizmoOptions& options, const Transform& pivot, const Pointer& view);

  /// The handle under the pointer, or -1.
  int handleAt(const Pointer& pointer) const;
  /// A point on a handle.
  Vec3 pointOn(int handle, double radians = 0.6) const;
  void draw(Lines& lines, int active) const;

  /// What a drag of a handle makes of a thing that stood at `world`.
  Transform dragged(const Transform& world, int handle, const Pointer& from, const Pointer& to) const;
  /// As in "2.5 m" or "45°".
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
