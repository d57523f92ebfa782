// Portable SIMD. A Pack is four floats, which need only SSE2 or NEON, and a WidePack is eight, for AVX2. Each lane
// gives exactly the scalar result, and code written with these functions and `?:` also compiles for a plain float.
#pragma once

#include <cmath>
#include <cstring>
#include <type_traits>

#include "simcore/core/compiler.h"
#include "simcore/core/math.h"

namespace grouser {

#if defined(__GNUC__)
using Pack = float __attribute__((vector_size(16)));
#else
using Pack = float;
#endif

#ifdef GROUSER_WIDE_PACKS
/// Use it only within a GROUSER_HOT function, and only if `widestPack()` is its size.
using WidePack = float __attribute__((vector_size(32)));
#else
using WidePack = Pack;
#endif

template <class F>
inline constexpr int sizeOfPack = sizeof(F) / sizeof(float);
inline constexpr int packSize = sizeOfPack<Pack>;
inline constexpr int widePackSize = sizeOfPack<WidePack>;

/// How many floats this processor works on at once.
inline int widestPack() {
#ifdef GROUSER_WIDE_PACKS
  if (__builtin_cpu_supports("avx2")) return widePackSize;
#endif
  return packSize;
}

template <class F = Pack, class ValueAt>
F gather(ValueAt&& valueAt) {
  if constexpr (sizeOfPack<F> == 1) {
    return valueAt(0);
  } else if constexpr (sizeOfPack<F> == 4) {
    return F{valueAt(0), valueAt(1), valueAt(2), valueAt(3)};
  } else {
    return F{valueAt(0), valueAt(1), valueAt(2), valueAt(3), valueAt(4), valueAt(5), valueAt(6), valueAt(7)};
  }
}

template <class F>
F packFrom(const float* first) {
  F pack;
  std::memcpy(&pack, first, sizeof pack);
  return pack;
}

template <class F = Pack>
F spread(float value) {
  return gather<F>([value](int) { return value; });
}

template <class F>
float partOf(const F& pack, [[maybe_unused]] int index) {
  if constexpr (std::is_same_v<F, float>) {
    return pack;
  } else {
    return pack[index];
  }
}

template <class F>
F min(F a, F b) {
  return a < b ? a : b;
}

/// The least of three or more values. Unlike std::min of an initializer list, this compiles without a loop.
template <class F, class... More>
F min(F a, F b, More... more) {
  return min(min(a, b), more...);
}

template <class F>
F max(F a, F b) {
  return a > b ? a : b;
}

template <class F>
F clamped(F value, F low, F high) {
  return min(max(value, low), high);
}

template <class F>
F root(F value) {
#if defined(__GNUC__) && defined(__SSE__)
  if constexpr (sizeOfPack<F> == 4) return __builtin_ia32_sqrtps(value);
#endif
  return gather<F>([&](int i) { return std::sqrt(partOf(value, i)); });
}

/// A 3D vector whose components are floats or Packs. With Packs it holds one vector in each SIMD lane.
template <class F>
struct alignas(sizeof(F)) Triple {
  F x{}, y{}, z{};

  friend Triple operator+(const Triple& a, const Triple& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Triple operator-(const Triple& a, const Triple& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Triple operator*(const Triple& a, const Triple& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
  friend Triple operator*(const Triple& a, F b) { return {a.x * b, a.y * b, a.z * b}; }
  friend F dot(const Triple& a, const Triple& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend Triple cross(const Triple& a, const Triple& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
};

template <class F = Pack, class VectorAt>
Triple<F> gatherTriple(VectorAt&& at) {
  return {gather<F>([&](int i) { return static_cast<float>(at(i).x); }),
          gather<F>([&](int i) { return static_cast<float>(at(i).y); }),
          gather<F>([&](int i) { return static_cast<float>(at(i).z); })};
}

template <class F>
Vec3f vectorOf(const Triple<F>& triple, int index = 0) {
  return {partOf(triple.x, index), partOf(triple.y, index), partOf(triple.z, index)};
}

template <class Mask, class F>
Triple<F> choose(const Mask& first, const Triple<F>& a, const Triple<F>& b) {
  return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

}  // namespace grouser
