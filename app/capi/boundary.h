// The border between C and C++: turns failures and exceptions into the last error, and checks and converts numbers.
#pragma once

#include <algorithm>
#include <exception>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "app/capi/include/grouser/grouser.h"
#include "simcore/core/result.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser::capi {

void setError(std::string_view message) noexcept;

/// Runs the body of a C function, which returns a Result. A plain `Result<>` becomes 0 or -1. Any other gives its
/// value, or else zero or null.
template <class Work>
auto guarded(Work&& work) noexcept {
  using Given = typename std::invoke_result_t<Work>::value_type;
  try {
    const Result<Given> result = work();
    if (!result) {
      setError(result.error());
    } else if constexpr (std::is_void_v<Given>) {
      return 0;
    } else {
      return Given(*result);
    }
  } catch (const std::exception& error) {
    setError(error.what());
  }
  if constexpr (std::is_void_v<Given>) {
    return -1;
  } else {
    return Given();
  }
}

template <class... Pointers>
bool anyNull(const Pointers*... pointers) {
  return (... || !pointers);
}
inline auto nullArgument() { return failure("an argument is NULL"); }

/// Fills a caller's list with what `convert` makes of the items, and returns how many there are.
template <class Items, class Out, class Convert>
Result<std::size_t> fillList(const Items& items, Out* out, std::size_t capacity, Convert convert) {
  if (!out && capacity > 0) return nullArgument();
  std::transform(items.begin(), items.begin() + std::min(capacity, items.size()), out, convert);
  return items.size();
}

/// No position, velocity or scale from a caller may be larger. This also keeps out what is not a number.
inline constexpr double largestNumber = 1e7;
inline bool isSound(const Vec3& vector) { return glm::length(vector) <= largestNumber; }

inline Vec3 vectorFrom(const double* xyz) { return {xyz[0], xyz[1], xyz[2]}; }
inline void store(const Vec3& vector, double* xyz) { std::copy_n(&vector.x, 3, xyz); }
void store(const Quat& rotation, double* xyzw);

Result<Transform> poseFrom(const double* position, const double* xyzw);
Result<Transform> transformFrom(const grouser_transform& transform);
/// The result has no id.
Result<BodyState> stateFrom(const grouser_motion& motion);
grouser_transform transformOf(const Transform& transform);
grouser_motion motionOf(const BodyState& state);

/// Sets one control of an input, by its name in an input file.
Result<> setControl(Input& input, const char* control, double value);

}  // namespace grouser::capi
