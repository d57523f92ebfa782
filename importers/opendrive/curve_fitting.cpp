// Both fits are greedy. Each piece is a Hermite curve between two samples, and is made as long as the tolerance allows.
#include "importers/opendrive/curve_fitting.h"

#include <cassert>

namespace grouser::xodr {
namespace {

/// Calls `add(first, last)` for pieces that cover `count` samples. A piece doubles while it `fits`, and its end is then
/// found by bisection, so a long straight costs n log n.
template <class Fits, class Add>
void coverGreedily(std::size_t count, const Fits& fits, const Add& add) {
  for (std::size_t first = 0; first + 1 < count;) {
    std::size_t good = first + 1;
    std::size_t bad = count;
    while (good + 1 < bad) {
      const std::size_t tried = bad == count ? std::min(2 * good - first, count - 1) : (good + bad) / 2;
      (fits(first, tried) ? good : bad) = tried;
    }
    add(first, good);
    first = good;
  }
}

/// The simplest piece that joins two poses and keeps both headings.
Geometry pieceBetween(const Pose& from, const Pose& to) {
  // In radians and in metres. A line or an arc that misses the end by less than this leaves no visible seam.
  constexpr double negligible = 1e-5;
  const Vec2 ahead = alongHeading(from.heading);
  const Vec2 end(glm::dot(to.point - from.point, ahead), glm::dot(to.point - from.point, leftNormal(ahead)));
  const double chord = glm::length(end);
  const double turn = std::remainder(to.heading - from.heading, 2 * pi);
  Geometry piece{0, from.point, from.heading, chord};
  // The chord of an arc points half way between the headings at its ends.
  if (std::abs(std::atan2(end.y, end.x) - turn / 2) * std::max(chord, 1.0) < negligible) {
    if (std::abs(turn) * std::max(chord, 1.0) < negligible) return piece;
    piece.curvature.fill(2 * std::sin(turn / 2) / chord);
    piece.length = turn / piece.curvature[0];
    return piece;
  }
  // With tangents of this length, a cubic is nearest to a circular arc.
  const double speed = 2 * chord / (1 + std::cos(turn / 2));
  const Vec2 first(speed, 0);
  const Vec2 last = alongHeading(turn) * speed;
  const Vec2 square = 3.0 * end - 2.0 * first - last;
  const Vec2 cube = first + last - 2.0 * end;
  piece.kind = Geometry::Kind::ParamPoly3;
  piece.u = {0, 0, first.x, square.x, cube.x};
  piece.v = {0, 0, first.y, square.y, cube.y};
  constexpr int steps = 8;
  piece.length = 0;
  for (int step = 0; step < steps; ++step) piece.length += cubicLength(piece, 1.0 * step / steps, (step + 1.0) / steps);
  return piece;
}

}  // namespace

FittedLine fitPlanView(std::span<const Pose> poses, double tolerance) {
  assert(poses.size() > 1);
  std::vector<double> run{0};
  for (std::size_t i = 1; i < poses.size(); ++i) {
    run.push_back(run.back() + glm::distance(poses[i - 1].point, poses[i].point));
    assert(run[i] > run[i - 1]);
  }
  const auto share = [&](std::size_t first, std::size_t i, std::size_t last) {
    return (run[i] - run[first]) / (run[last] - run[first]);
  };
  const auto fits = [&](std::size_t first, std::size_t last) {
    if (poses[first].point == poses[last].point) return false;
    const std::vector<Geometry> piece{pieceBetween(poses[first], poses[last])};
    const ReferenceLine line(piece);
    for (std::size_t i = first + 1; i < last; ++i) {
      if (glm::distance(line.at(share(first, i, last) * piece[0].length).point, poses[i].point) > tolerance)
        return false;
    }
    return true;
  };
  FittedLine fitted{{}, {0}};
  coverGreedily(poses.size(), fits, [&](std::size_t first, std::size_t last) {
    Geometry& piece = fitted.planView.emplace_back(pieceBetween(poses[first], poses[last]));
    piece.s = fitted.s.back();
    for (std::size_t i = first + 1; i <= last; ++i) fitted.s.push_back(piece.s + share(first, i, last) * piece.length);
  });
  return fitted;
}

Profile fitProfile(std::span<const double> s, std::span<const double> values, double tolerance) {
  assert(s.size() == values.size() && s.size() > 1);
  const auto slopeAt = [&](std::size_t i) {
    const std::size_t before = i - (i > 0);
    const std::size_t after = i + (i + 1 < s.size());
    return (values[after] - values[before]) / (s[after] - s[before]);
  };
  const auto between = [&](std::size_t first, std::size_t last) {
    const double length = s[last] - s[first];
    const double mean = (values[last] - values[first]) / length;
    const double from = slopeAt(first);
    const double to = slopeAt(last);
    // Rounding errors would otherwise give a level or evenly sloping piece higher terms.
    constexpr double noise = 1e-9;
    if (std::abs(from - mean) + std::abs(to - mean) < noise)
      return Cubic{s[first], values[first], std::abs(mean) < noise ? 0 : mean};
    return Cubic{s[first], values[first], from, (3 * mean - 2 * from - to) / length,
                 (from + to - 2 * mean) / (length * length)};
  };
  const auto fits = [&](std::size_t first, std::size_t last) {
    const Cubic piece = between(first, last);
    for (std::size_t i = first + 1; i < last; ++i) {
      if (std::abs(piece.at(s[i]) - values[i]) > tolerance) return false;
    }
    return true;
  };
  Profile profile;
  coverGreedily(s.size(), fits, [&](std::size_t first, std::size_t last) { profile.push_back(between(first, last)); });
  return profile;
}

}  // namespace grouser::xodr
