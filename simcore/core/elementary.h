// Sines, logarithms and powers that give the same bits on every platform.
//
// C libraries differ in the last digit of these functions, and a simulation magnifies that. These use only the
// operations that IEEE 754 defines exactly. Other code calls std::sin and the like as usual: simcore/CMakeLists.txt has
// the linker send those calls here, which also catches the ones inside GLM and Bullet.
#pragma once

/// Each is within four units in the last place, except as noted.
namespace grouser::elementary {

/// These three lose accuracy beyond a million radians.
double sin(double x);
double cos(double x);
double tan(double x);
double atan2(double y, double x);
double asin(double x);
double acos(double x);
double exp(double x);
double log(double x);
/// The error grows with the logarithm of the result. A small whole exponent gives an exact result if there is one.
double pow(double base, double exponent);
double cbrt(double x);
double hypot(double x, double y);

}  // namespace grouser::elementary
