// Each function reduces its argument to a small range, and sums a Taylor series there until the terms no longer count.
#include "simcore/core/elementary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

#include "simcore/core/compiler.h"
#include "simcore/core/math.h"

namespace grouser::elementary {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
/// ln 2 in two parts. The first ends in zeros, so that its product with an exponent is exact.
constexpr double ln2High = 6.93147180369123816490e-01, ln2Low = 1.90821492927058770002e-10;

/// The coefficients `term(0)`, `term(1)` and so on, worked out by the compiler.
template <std::size_t Count>
constexpr std::array<double, Count> seriesOf(double (*term)(int)) {
  std::array<double, Count> terms{};
  for (std::size_t i = 0; i < Count; ++i) terms[i] = term(static_cast<int>(i));
  return terms;
}

constexpr double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
constexpr double alternating(int k) { return k % 2 == 0 ? 1 : -1; }

/// The terms from `First` on, by Horner's rule in x². The odd and the even terms then do not wait for each other.
template <std::size_t First, std::size_t Count>
double everyOtherTerm(const std::array<double, Count>& coefficients, double square) {
  if constexpr (First + 2 < Count) {
    return coefficients[First] + square * everyOtherTerm<First + 2>(coefficients, square);
  } else {
    return coefficients[First];
  }
}

template <std::size_t Count>
GROUSER_FLATTEN double polynomial(const std::array<double, Count>& coefficients, double x) {
  return coefficients[0] + x * (everyOtherTerm<1>(coefficients, x * x) + x * everyOtherTerm<2>(coefficients, x * x));
}

/// For |x| below 2^51. The sum has no bits left for a fraction.
double nearestWhole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

/// An angle as a number of quarter turns, and a rest of at most π/4.
struct Quarters {
  std::int64_t count = 0;
  double rest = 0;
};

/// Cody and Waite's method: π/2 is split into parts of 33 bits, whose products with the count are exact.
Quarters quartersOf(double x) {
  if (std::abs(x) <= pi / 4) return {0, x};
  if (!std::isfinite(x)) return {0, notANumber};
  if (std::abs(x) > 1e6) x = std::fmod(x, 2 * pi);
  const double count = nearestWhole(x * (2 / pi));
  for (const double part : {1.57079632673412561417, 6.07710050630396597660e-11, 2.02226624879595063154e-21})
    x -= count * part;
  return {static_cast<std::int64_t>(count), x};
}

double sineOf(const Quarters& angle) {
  static constexpr auto sine = seriesOf<8>([](int k) { return -alternating(k) / factorial(2 * k + 3); });
  static constexpr auto cosine = seriesOf<9>([](int k) { return alternating(k) / factorial(2 * k); });
  const double x = angle.rest, square = x * x;
  const double value =
      (angle.count & 1) != 0 ? polynomial(cosine, square) : std::copysign(x + x * square * polynomial(sine, square), x);
  return (angle.count & 2) != 0 ? -value : value;
}

double cosineOf(const Quarters& angle) { return sineOf({angle.count + 1, angle.rest}); }

/// For x from 0 to 1, by atan x = atan c + atan((x - c) / (1 + x c)), where c is the nearest eighth.
double smallAtan(double x) {
  static constexpr std::array<double, 9> ofEighths{0.0,
                                                   0.12435499454676144,
                                                   0.24497866312686414,
                                                   0.35877067027057225,
                                                   0.4636476090008061,
                                                   0.5585993153435624,
                                                   0.6435011087932844,
                                                   0.7188299996216245,
                                                   0.7853981633974483};
  static constexpr auto series = seriesOf<7>([](int k) { return -alternating(k) / (2 * k + 3); });
  const double eighths = nearestWhole(8 * x), c = eighths / 8, t = (x - c) / (1 + x * c);
  return ofEighths[static_cast<std::size_t>(eighths)] + (t + t * t * t * polynomial(series, t * t));
}

}  // namespace

double sin(double x) { return sineOf(quartersOf(x)); }

double cos(double x) { return cosineOf(quartersOf(x)); }

double tan(double x) {
  const Quarters angle = quartersOf(x);
  return sineOf(angle) / cosineOf(angle);
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return notANumber;
  const double run = std::abs(x), rise = std::abs(y);
  const double acute = rise == 0     ? 0
                       : rise == run ? pi / 4
                       : rise < run  ? smallAtan(rise / run)
                                     : pi / 2 - smallAtan(run / rise);
  return std::copysign(std::signbit(x) ? pi - acute : acute, y);
}

double asin(double x) { return atan2(x, std::sqrt((1 - x) * (1 + x))); }

double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double exp(double x) {
  static constexpr auto series = seriesOf<14>([](int k) { return 1 / factorial(k); });
  if (std::isnan(x)) return x;
  x = std::clamp(x, -1000.0, 1000.0);  // The result is zero or infinite well before these.
  const double doublings = nearestWhole(x * std::numbers::log2e);
  const double mantissa = polynomial(series, x - doublings * ln2High - doublings * ln2Low);
  return doublings == 0 ? mantissa : std::ldexp(mantissa, static_cast<int>(doublings));
}

// By ln m = 2 artanh((m - 1) / (m + 1)), for a mantissa m between √½ and √2.
double log(double x) {
  static constexpr auto series = seriesOf<10>([](int k) { return 1.0 / (2 * k + 3); });
  if (x <= 0 || !std::isfinite(x)) return x == 0 ? -infinity : x > 0 ? x : notANumber;
  int doublings = 0;
  double mantissa = std::frexp(x, &doublings);
  if (mantissa < std::numbers::sqrt2 / 2) mantissa *= 2, --doublings;
  const double s = (mantissa - 1) / (mantissa + 1);
  return doublings * ln2High + (2 * s + (2 * s * s * s * polynomial(series, s * s) + doublings * ln2Low));
}

double pow(double base, double exponent) {
  const bool isWhole = std::trunc(exponent) == exponent;
  if (isWhole && std::abs(exponent) <= 64) {
    double product = 1;
    for (auto bits = static_cast<unsigned>(std::abs(exponent)); bits != 0; bits /= 2, base *= base) {
      if (bits % 2 == 1) product *= base;
    }
    return exponent < 0 ? 1 / product : product;
  }
  if (base < 0 && !isWhole) return notANumber;
  const double size = std::abs(base) == 1 ? 1 : exp(exponent * log(std::abs(base)));
  return base < 0 && std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

// One step of Newton's method removes the error of the power.
double cbrt(double x) {
  if (x == 0 || !std::isfinite(x)) return x;
  const double guess = std::copysign(exp(log(std::abs(x)) / 3), x);
  return guess - (guess - x / (guess * guess)) / 3;
}

double hypot(double x, double y) {
  // Scaling by a power of two is exact, and keeps the squares within range.
  const double larger = std::max(std::abs(x), std::abs(y));
  const double scale = larger > 0x1p500 ? 0x1p-600 : larger < 0x1p-500 ? 0x1p600 : 1;
  return std::sqrt(x * scale * (x * scale) + y * scale * (y * scale)) / scale;
}

}  // namespace grouser::elementary

// The linker's --wrap option sends each call of NAME to __wrap_NAME.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
double __wrap_sin(double x) { return grouser::elementary::sin(x); }
double __wrap_cos(double x) { return grouser::elementary::cos(x); }
double __wrap_tan(double x) { return grouser::elementary::tan(x); }
double __wrap_asin(double x) { return grouser::elementary::asin(x); }
double __wrap_acos(double x) { return grouser::elementary::acos(x); }
double __wrap_atan(double x) { return grouser::elementary::atan2(x, 1); }
double __wrap_atan2(double y, double x) { return grouser::elementary::atan2(y, x); }
double __wrap_exp(double x) { return grouser::elementary::exp(x); }
double __wrap_log(double x) { return grouser::elementary::log(x); }
double __wrap_pow(double base, double exponent) { return grouser::elementary::pow(base, exponent); }
double __wrap_cbrt(double x) { return grouser::elementary::cbrt(x); }
double __wrap_hypot(double x, double y) { return grouser::elementary::hypot(x, y); }
float __wrap_sinf(float x) { return static_cast<float>(__wrap_sin(x)); }
float __wrap_cosf(float x) { return static_cast<float>(__wrap_cos(x)); }
float __wrap_tanf(float x) { return static_cast<float>(__wrap_tan(x)); }
float __wrap_atanf(float x) { return static_cast<float>(__wrap_atan(x)); }
float __wrap_atan2f(float y, float x) { return static_cast<float>(__wrap_atan2(y, x)); }
// The compiler joins a sine and a cosine of one angle into a call of these.
void __wrap_sincos(double x, double* sine, double* cosine) { *sine = __wrap_sin(x), *cosine = __wrap_cos(x); }
void __wrap_sincosf(float x, float* sine, float* cosine) { *sine = __wrap_sinf(x), *cosine = __wrap_cosf(x); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
