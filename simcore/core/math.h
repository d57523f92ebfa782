// Vectors, transforms, boxes and rays. Axes are right-handed: +Y up, +Z forward, +X left. World positions are doubles;
// local geometry is floats.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace grouser {

using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Quat = glm::dquat;
using Mat3 = glm::dmat3;
using Mat4 = glm::dmat4;
using Vec2f = glm::vec2;
using Vec3f = glm::vec3;
using Vec4f = glm::vec4;
using Mat3f = glm::mat3;
using Mat4f = glm::mat4;

inline constexpr double pi = std::numbers::pi;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double gravity = 9.81;
inline const Vec3 leftward{1, 0, 0};
inline const Vec3 upward{0, 1, 0};
inline const Vec3 forward{0, 0, 1};

/// sRGB, each channel from 0 to 1.
struct Colour {
  float r = 1, g = 1, b = 1;

  Vec3f vector() const { return {r, g, b}; }
  bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(unsigned hex) {
  return {static_cast<float>(hex >> 16 & 255) / 255, static_cast<float>(hex >> 8 & 255) / 255,
          static_cast<float>(hex & 255) / 255};
}

/// Scales, then rotates, then translates. Composing two drops any shear.
struct Transform {
  Vec3 position{0};
  Quat rotation{1, 0, 0, 0};
  Vec3 scale{1};

  Vec3 apply(const Vec3& point) const { return position + rotation * (scale * point); }
  Vec3 unapply(const Vec3& point) const { return (glm::conjugate(rotation) * (point - position)) / scale; }
  Transform operator*(const Transform& child) const {
    return {apply(child.position), rotation * child.rotation, scale * child.scale};
  }
  /// Converts a world transform to one relative to this transform, so that `*this * localOf(world) == world`.
  Transform localOf(const Transform& world) const {
    return {unapply(world.position), glm::conjugate(rotation) * world.rotation, world.scale / scale};
  }
  Mat4 matrix() const;
  bool operator==(const Transform&) const = default;
};

struct Ray {
  Vec3 origin{0};
  Vec3 direction{0};

  Vec3 at(double t) const { return origin + direction * t; }
};

struct Box {
  Vec3 low{infinity};
  Vec3 high{-infinity};

  bool empty() const { return low.x > high.x; }
  Vec3 size() const { return empty() ? Vec3(0) : high - low; }
  Vec3 centre() const { return empty() ? Vec3(0) : (low + high) / 2.0; }
  /// Bits 0, 1 and 2 of `index` choose the high x, y and z.
  Vec3 corner(int index) const {
    return {index & 1 ? high.x : low.x, index & 2 ? high.y : low.y, index & 4 ? high.z : low.z};
  }
  Box grown(double margin) const { return {low - margin, high + margin}; }
  Box transformed(const Mat4& matrix) const;
  double volume() const { return size().x * size().y * size().z; }
  bool holds(const Box& other) const {
    return low.x <= other.low.x && low.y <= other.low.y && low.z <= other.low.z && other.high.x <= high.x &&
           other.high.y <= high.y && other.high.z <= high.z;
  }
  bool touches(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.z <= other.high.z && other.low.z <= high.z &&
           low.y <= other.high.y && other.low.y <= high.y;
  }
  bool operator==(const Box&) const = default;
  void add(const Vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void add(const Box& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
};

inline Vec3 transformPoint(const Mat4& matrix, const Vec3& point) { return Vec3(matrix * glm::dvec4(point, 1)); }
inline Mat4 turnAbout(const Vec3& point, const Quat& rotation) {
  return Transform{point - rotation * point, rotation}.matrix();
}
inline Vec3 flat(const Vec3& vector) { return {vector.x, 0, vector.z}; }
inline Vec3 unitOr(const Vec3& vector, const Vec3& fallback) {
  const double length = glm::length(vector);
  return length > 1e-12 ? vector / length : fallback;
}
inline double moveToward(double value, double target, double step) {
  return value + std::clamp(target - value, -step, step);
}
/// The yaw of a direction, in radians about +Y from +Z, so positive is to the left.
inline double headingOf(const Vec3& direction) { return std::atan2(direction.x, direction.z); }
inline Quat headingRotation(double heading) { return glm::angleAxis(heading, upward); }
/// `rotation * forward` and `rotation * upward`, in fewer operations.
inline Vec3 forwardOf(const Quat& q) {
  return {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
}
inline Vec3 upOf(const Quat& q) {
  return {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)};
}
/// Wraps an angle into [-pi, pi].
inline double wrapAngle(double radians) { return std::remainder(radians, 2 * pi); }
/// Rounds to millimetres, which keeps the noise of a mouse ray out of saved files.
inline Vec3 rounded(const Vec3& point) { return glm::round(point * 1000.0) / 1000.0 + 0.0; }

/// Degrees about X, Y and Z, applied as roll (Z), then pitch (X), then yaw (Y).
Quat rotationFromDegrees(const Vec3& degrees);
Vec3 degreesFromRotation(const Quat& rotation);
/// The orientation of an object that stands on a slope with the given normal and faces `heading`.
Quat standingOn(const Vec3& normal, double heading);

/// The ray's parameter where it meets either face of the triangle.
std::optional<double> intersect(const Ray& ray, const Vec3& a, const Vec3& b, const Vec3& c);
/// The ray's parameters on entering (zero from inside) and on leaving the box.
std::optional<Vec2> intersect(const Ray& ray, const Box& box);
/// The point of a line segment that is nearest to `point`, as a fraction from `a` (0) to `b` (1).
template <class Vector>
auto nearestFraction(const Vector& a, const Vector& b, const Vector& point) {
  using Real = typename Vector::value_type;
  const Real lengthSquared = glm::dot(b - a, b - a);
  return lengthSquared > 0 ? std::clamp(glm::dot(point - a, b - a) / lengthSquared, Real(0), Real(1)) : Real(0);
}

}  // namespace grouser
