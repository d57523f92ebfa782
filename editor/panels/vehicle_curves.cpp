// The plots of a torque curve and of tyres, and what dragging their handles changes.
#include <algorithm>
#include <cmath>

#include "editor/panels/curve_editor.h"
#include "simcore/level/car_settings.h"
#include "simcore/vehicle/tyre.h"

namespace grouser {
namespace {

constexpr int curveSamples = 90;
/// The room that a plot leaves beyond its furthest handle, as a multiple.
constexpr double headroom = 1.25;

double roundedTo(double value, double perUnit) { return std::round(value * perUnit) / perUnit; }

std::vector<Vec2> torquePoints(const Json& curve) {
  std::vector<Vec2> points;
  for (const Json& point : curve) points.emplace_back(point.at("rpm").get<double>(), point.at("torque").get<double>());
  return points;
}

/// The power is drawn to the height of the torque, since only their shapes are set here.
CurvePlot plotTorque(const Json& shown) {
  CurvePlot plot{" rpm", Vec2(1e-3), {{"Torque"}, {"Power"}}, torquePoints(shown)};
  std::vector<Vec2>& torque = plot.curves[0].points = plot.handles;
  std::vector<Vec2>& power = plot.curves[1].points;
  std::ranges::sort(torque, {}, [](const Vec2& point) { return point.x; });
  double peakPower = 1e-9;
  for (std::size_t i = 0; i < torque.size(); ++i) {
    plot.range = glm::max(plot.range, torque[i]);
    for (int k = 0; i > 0 && k <= 8; ++k) {
      const Vec2 point = glm::mix(torque[i - 1], torque[i], k / 8.0);
      peakPower = std::max(peakPower, power.emplace_back(point.x, point.x * point.y).y);
    }
  }
  for (Vec2& point : power) point.y *= plot.range.y / peakPower;
  plot.range = {std::ceil(plot.range.x * 1.1 / 1000) * 1000, plot.range.y * headroom};
  return plot;
}

Json dragTorque(Json own, const Json& shown, int handle, const Vec2& place) {
  own = shown;
  own.at(handle)["rpm"] = std::max(roundedTo(place.x, 0.02), 50.0);
  own.at(handle)["torque"] = std::max(roundedTo(place.y, 100), 0.01);
  return own;
}

constexpr double widestSlip = 46;  // Degrees.
enum TyreHandle { FrontPeak, RearPeak, Sliding };

/// The front tyre's force at the plot's right edge, as a share of its peak.
double shareAtEdge(const Json& tyres, double slidingGrip) {
  return tyreForce(static_cast<float>(widestSlip / tyres.at("slip_angle").get<double>()),
                   static_cast<float>(slidingGrip));
}

CurvePlot plotTyres(const Json& shown) {
  const double grip = shown.at("peak_grip");
  const double sliding = shown.at("sliding_grip");
  const std::array<Vec2, 2> peaks{
      Vec2(shown.at("slip_angle").get<double>(), grip),
      Vec2(shown.at("rear_slip_angle").get<double>(), grip * shown.at("rear_grip").get<double>())};
  CurvePlot plot{"° slip",
                 {widestSlip, std::ceil(2 * headroom * std::max(peaks[0].y, peaks[1].y)) / 2},
                 {{"Front grip"}, {"Rear grip"}},
                 {peaks[0], peaks[1], {widestSlip, grip * shareAtEdge(shown, sliding)}}};
  for (int i = 0; i <= curveSamples; ++i) {
    const double angle = widestSlip * i / curveSamples;
    for (int end = 0; end < 2; ++end)
      plot.curves[end].points.emplace_back(
          angle, peaks[end].y * tyreForce(static_cast<float>(angle / peaks[end].x), static_cast<float>(sliding)));
  }
  return plot;
}

Json dragTyres(Json own, const Json& shown, int handle, const Vec2& place) {
  const double angle = std::clamp(roundedTo(place.x, 10), 0.5, 45.0);
  const double ofFront = place.y / shown.at("peak_grip").get<double>();
  if (handle == FrontPeak)
    own.update({{"slip_angle", angle}, {"peak_grip", std::clamp(roundedTo(place.y, 100), 0.05, 3.0)}});
  if (handle == RearPeak)
    own.update({{"rear_slip_angle", angle}, {"rear_grip", std::clamp(roundedTo(ofFront, 100), 0.1, 3.0)}});
  if (handle != Sliding) return own;
  // The force at the edge is linear in the sliding grip.
  const double least = shareAtEdge(shown, 0);
  own["sliding_grip"] = std::clamp(roundedTo((ofFront - least) / std::max(1 - least, 1e-3), 100), 0.1, 1.0);
  return own;
}

}  // namespace

const CurveKind* curveKindOf(const FieldType& type) {
  static constexpr CurveKind torque{plotTorque, dragTorque};
  static constexpr CurveKind tyres{plotTyres, dragTyres};
  if (&type == &fieldType<std::vector<TorquePoint>>()) return &torque;
  return &type == &fieldType<TyreSettings>() ? &tyres : nullptr;
}

}  // namespace grouser
