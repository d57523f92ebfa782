#include "importers/opendrive/reference_line.h"

#include <cassert>

namespace grouser::xodr {
namespace {

/// In metres. Five-point quadrature over this length is exact to a nanometre on a bend of 2 m radius.
constexpr double knotSpacing = 2;

/// Five-point Gauss-Legendre quadrature.
template <class Function>
auto integrate(const Function& function, double from, double to) {
  constexpr std::array<std::pair<double, double>, 2> nodes{
      {{0.5384693101056831, 0.4786286704993665}, {0.9061798459386640, 0.2369268850561891}}};
  const double middle = (from + to) / 2;
  const double half = (to - from) / 2;
  auto sum = function(middle) * (128.0 / 225);
  for (const auto& [place, weight] : nodes)
    sum += (function(middle - half * place) + function(middle + half * place)) * weight;
  return sum * half;
}

/// How far a spiral has turned after `s` metres. Its curvature changes in proportion to s.
double spiralTurn(const Geometry& piece, double s) {
  const double rate = piece.length > 0 ? (piece.curvature[1] - piece.curvature[0]) / piece.length : 0;
  return s * (piece.curvature[0] + rate * s / 2);
}

Vec2 spiralChord(const Geometry& piece, double from, double to) {
  return integrate([&](double s) { return alongHeading(spiralTurn(piece, s)); }, from, to);
}

Vec2 cubicTangent(const Geometry& piece, double parameter) {
  return {piece.u.slopeAt(parameter), piece.v.slopeAt(parameter)};
}

}  // namespace

double cubicLength(const Geometry& piece, double from, double to) {
  return integrate([&](double parameter) { return glm::length(cubicTangent(piece, parameter)); }, from, to);
}

ReferenceLine::ReferenceLine(const std::vector<Geometry>& planView) : planView_(planView) {
  assert(!planView.empty());
  for (const Geometry& piece : planView) knots_.push_back(knotsOf(piece));
}

std::vector<ReferenceLine::Knot> ReferenceLine::knotsOf(const Geometry& piece) {
  const bool isParametric = piece.kind == Geometry::Kind::ParamPoly3;
  // A short cubic may still turn sharply. A poly3 is at least as long as its u, so its end lies within this range.
  constexpr int fewestSteps = 4;
  const double range = isParametric && piece.normalized ? 1 : piece.length;
  const int steps = fewestSteps + static_cast<int>(piece.length / knotSpacing);
  std::vector<Knot> knots(1);
  for (int step = 1; step <= steps; ++step) {
    const Knot last = knots.back();
    const double next = range * step / steps;
    knots.push_back(piece.kind == Geometry::Kind::Spiral
                        ? Knot{next, next, last.point + spiralChord(piece, last.s, next)}
                        : Knot{last.s + cubicLength(piece, last.parameter, next), next});
  }
  return knots;
}

Pose ReferenceLine::at(double s) const {
  const Geometry& piece = recordAt(planView_, s);
  const std::vector<Knot>& knots = knots_[&piece - planView_.data()];
  const double along = std::clamp(s - piece.s, 0.0, piece.length);
  Pose local;
  if (piece.kind == Geometry::Kind::Spiral) {
    const Knot& knot = recordAt(knots, along);
    local = {knot.point + spiralChord(piece, knot.s, along), spiralTurn(piece, along)};
  } else {
    // Many programs give a paramPoly3 only a rough length. It must still end where its parameter does.
    const bool stretches = piece.kind == Geometry::Kind::ParamPoly3 && piece.length > 0;
    const double wanted = stretches ? along / piece.length * knots.back().s : along;
    const Knot& knot = *std::min(&recordAt(knots, wanted), &knots.back() - 1);
    const Knot& next = *(&knot + 1);
    const double share = next.s > knot.s ? (wanted - knot.s) / (next.s - knot.s) : 0;
    double parameter = glm::mix(knot.parameter, next.parameter, share);
    // Newton's method on the length, from a guess that is already within centimetres.
    for (int round = 0; round < 2; ++round) {
      const double rate = glm::length(cubicTangent(piece, parameter));
      const double excess = knot.s + cubicLength(piece, knot.parameter, parameter) - wanted;
      if (rate > 0) parameter = std::clamp(parameter - excess / rate, knot.parameter, next.parameter);
    }
    const auto pointAt = [&](double p) { return Vec2(piece.u.at(p), piece.v.at(p)); };
    Vec2 tangent = cubicTangent(piece, parameter);
    if (tangent == Vec2(0)) tangent = pointAt(next.parameter) - pointAt(knot.parameter);
    local = {pointAt(parameter), std::atan2(tangent.y, tangent.x)};
  }
  local.point += alongHeading(local.heading) * (s - piece.s - along);
  const Vec2 ahead = alongHeading(piece.heading);
  return {piece.start + ahead * local.point.x + leftNormal(ahead) * local.point.y, piece.heading + local.heading};
}

}  // namespace grouser::xodr
