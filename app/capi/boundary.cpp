#include "app/capi/boundary.h"

#include <array>

#include "simcore/core/text.h"
#include "simcore/sim/state/controls.h"

namespace grouser::capi {
namespace {

/// A fixed array, so that reporting a lack of memory needs none.
thread_local std::array<char, 1024> lastError{};

}  // namespace

void setError(std::string_view message) noexcept {
  std::size_t length = std::min(message.size(), lastError.size() - 1);
  // Cut before a UTF-8 character, never within one.
  while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;
  *std::copy_n(message.begin(), length, lastError.begin()) = '\0';
}

void store(const Quat& rotation, double* xyzw) {
  store(Vec3(rotation.x, rotation.y, rotation.z), xyzw);
  xyzw[3] = rotation.w;
}

Result<Transform> poseFrom(const double* position, const double* xyzw) {
  if (anyNull(position, xyzw)) return nullArgument();
  const Quat rotation(xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
  if (!isSound(vectorFrom(position))) return failure("a position is not a number, or is over 10,000 km away");
  if (!(std::abs(glm::length(rotation) - 1) < 0.01)) return failure("a rotation is not a quaternion of length 1");
  return Transform{vectorFrom(position), glm::normalize(rotation)};
}

Result<Transform> transformFrom(const grouser_transform& transform) {
  const Vec3 scale = vectorFrom(transform.scale);
  if (!isSound(scale) || !isSound(1.0 / scale)) return failure("a scale is zero, too large or not a number");
  return poseFrom(transform.position, transform.rotation).map([&](const Transform& pose) {
    return Transform{pose.position, pose.rotation, scale};
  });
}

Result<BodyState> stateFrom(const grouser_motion& motion) {
  const Vec3 velocity = vectorFrom(motion.velocity);
  const Vec3 spin = vectorFrom(motion.spin);
  if (!isSound(velocity) || !isSound(spin)) return failure("a velocity is too large or not a number");
  return poseFrom(motion.position, motion.rotation).map([&](const Transform& pose) {
    return BodyState{.pose = pose, .velocity = velocity, .spin = spin};
  });
}

grouser_transform transformOf(const Transform& transform) {
  grouser_transform given{};
  store(transform.position, given.position);
  store(transform.rotation, given.rotation);
  store(transform.scale, given.scale);
  return given;
}

grouser_motion motionOf(const BodyState& state) {
  grouser_motion motion{};
  store(state.pose.position, motion.position);
  store(state.pose.rotation, motion.rotation);
  store(state.velocity, motion.velocity);
  store(state.spin, motion.spin);
  return motion;
}

Result<> setControl(Input& input, const char* control, double value) {
  if (!control) return nullArgument();
  const Control* named = controlNamed(control);
  if (!named) return failure("there is no control named " + inQuotes(control));
  if (!std::isfinite(value) || value < named->min || value > named->max)
    return failure(control + (" must be from " + formatNumber(named->min) + " to " + formatNumber(named->max)));
  named->set(input, value);
  return {};
}

}  // namespace grouser::capi

const char* grouser_error() { return grouser::capi::lastError.data(); }
const char* grouser_version() { return GROUSER_VERSION; }
