// Our elementary functions, beside the C library's for long double, which the linker leaves alone.
#include "simcore/core/elementary.h"

#include "simcore/core/random.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

/// In units in the last place, over arguments of every size up to `most`.
double worstError(double (*ours)(double), long double (*exact)(long double), double most, bool isSigned = true) {
  Random random(1);
  double worst = 0;
  for (int i = 0; i < 50'000; ++i) {
    const double x = std::ldexp(random.uniform(isSigned ? -most : 0, most), -(i % 24));
    const long double wanted = exact(x);
    const double unit = std::ldexp(1.0, std::ilogb(static_cast<double>(wanted)) - 52);
    const auto error = static_cast<double>(std::abs(ours(x) - wanted) / unit);
    worst = std::max(worst, std::isnan(error) ? infinity : error);
  }
  return worst;
}

TEST(Elementary, EachIsWithinFourUnitsInTheLastPlace) {
  EXPECT_LT(worstError(elementary::sin, sinl, 1e6), 4);
  EXPECT_LT(worstError(elementary::cos, cosl, 1e6), 4);
  EXPECT_LT(worstError(elementary::tan, tanl, 1e6), 4);
  EXPECT_LT(worstError(elementary::asin, asinl, 1), 4);
  EXPECT_LT(worstError(elementary::acos, acosl, 1), 4);
  EXPECT_LT(worstError(elementary::exp, expl, 700), 4);
  EXPECT_LT(worstError(elementary::log, logl, 1e4, false), 4);
  EXPECT_LT(worstError(elementary::cbrt, cbrtl, 1e6), 4);
  EXPECT_LT(
      worstError([](double y) { return elementary::atan2(y, -3); }, [](long double y) { return atan2l(y, -3); }, 1e4),
      4);
  EXPECT_LT(
      worstError([](double y) { return elementary::atan2(y, 3); }, [](long double y) { return atan2l(y, 3); }, 1e4), 4);
  EXPECT_LT(
      worstError([](double x) { return elementary::hypot(x, 3); }, [](long double x) { return hypotl(x, 3); }, 1e4), 4);
  EXPECT_LT(worstError([](double y) { return elementary::pow(1.5, y); }, [](long double y) { return powl(1.5, y); }, 3),
            4);
}

TEST(Elementary, SpecialValuesAreThoseOfTheCStandard) {
  EXPECT_EQ(elementary::pow(10, 15), 1e15);
  EXPECT_EQ(elementary::pow(10, -3), 1e-3);
  EXPECT_EQ(elementary::pow(-1, 101), -1);
  EXPECT_EQ(elementary::pow(0, 0.5), 0);
  EXPECT_EQ(elementary::pow(0, 0), 1);
  EXPECT_EQ(elementary::exp(-infinity), 0);
  EXPECT_EQ(elementary::exp(710), infinity);
  EXPECT_EQ(elementary::log(0), -infinity);
  EXPECT_EQ(elementary::atan2(0, 0), 0);
  EXPECT_EQ(elementary::atan2(-0.0, -1), -pi);
  EXPECT_EQ(elementary::atan2(infinity, 1), pi / 2);
  EXPECT_EQ(elementary::acos(-1), pi);
  EXPECT_EQ(elementary::cbrt(-27), -3);
  EXPECT_EQ(elementary::hypot(0x3p900, 0x4p900), 0x5p900);
  for (const double value :
       {elementary::sin(infinity), elementary::asin(1.1), elementary::log(-1), elementary::pow(-2, 0.5)})
    EXPECT_TRUE(std::isnan(value));
}

TEST(Elementary, TheStandardNamesLeadToOurs) {
  Random random(2);
  for (int i = 0; i < 1000; ++i) {
    const double x = random.uniform(0, 10);
    ASSERT_EQ(std::tan(x), elementary::tan(x));
    ASSERT_EQ(std::pow(x, x), elementary::pow(x, x));
  }
}

}  // namespace
}  // namespace grouser
