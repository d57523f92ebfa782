#include "app/godot/native.h"

namespace grouser::godot {

void NativeShape::bind() {
  using Own = Class<NativeShape>;
  Own::add();
  Own::method<&NativeShape::makeMesh>("make_mesh", {"corners"});
  Own::method<&NativeShape::makeConvex>("make_convex", {"points"});
  Own::method<&NativeShape::makeHeights>("make_heights", {"heights", "columns"});
}

std::string NativeShape::take(grouser_shape* made) {
  shape = {made, grouser_shape_close};
  return reasonUnless(made);
}

std::string NativeShape::makeMesh(const Points& corners) {
  return take(grouser_shape_mesh(reinterpret_cast<const float*>(corners.data()), corners.size() / 3));
}

std::string NativeShape::makeConvex(const Points& points) {
  return take(grouser_shape_convex(reinterpret_cast<const float*>(points.data()), points.size()));
}

std::string NativeShape::makeHeights(const Floats& heights, std::int64_t columns) {
  return take(grouser_shape_heights(heights.data(), columns, columns > 0 ? heights.size() / columns : 0));
}

}  // namespace grouser::godot
