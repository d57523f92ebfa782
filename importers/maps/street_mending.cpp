// Moves street points by iterative constraint projection, as in position-based dynamics. Each round enforces the
// spacing between neighbouring streets and a minimum radius for bends.
#include "importers/maps/street_mending.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "importers/maps/street_strips.h"
#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

/// A constraint: the start of `own` must stay `distance` metres from `other`, on the given side.
struct Spacing {
  const Strip* own;
  const Strip* other;
  double distance;
  double side;
};

/// A constraint: two points of one street must be at least `length` apart, the chord of the tightest drivable bend.
struct Chord {
  int a, b;
  double length;
};

double leastRadius(const RoadStyle& style) { return 5.6 + 0.85 * style.halfWidth(); }

class Mender : StreetStrips {
 public:
  Mender(StreetGraph& graph, MapReport& report) : StreetStrips(graph), report_(report) {}

  void run() {
    for (int pass = 0; pass < 3; ++pass) visitBends(&Mender::smooth);
    std::vector<Overpass> overpasses = findOverpasses(report_);
    const std::vector<Vec3> before = points_;
    const std::vector<Spacing> spacings = findSpacings();
    const std::vector<Chord> chords = findChords();
    for (int round = 0; round < 60; ++round) {
      for (const Spacing& spacing : spacings) keep(spacing);
      visitBends(&Mender::widen);
      for (const Chord& chord : chords) stretch(chord);
    }
    for (const Street& street : graph_.streets) {
      if (std::ranges::any_of(street.points,
                              [&](int point) { return glm::distance(before[point], points_[point]) > 2; }))
        ++report_["Streets moved by over 2 m somewhere, to make room for lanes or bends"];
    }
    markJunctions();
    raiseStreets(graph_, std::move(overpasses), report_);
  }

 private:
  /// Whether two strips are the halves of a dual carriageway: parallel, side by side, and joined nearby only by a third
  /// street. Call routeDistance(own, other) first, since this reads reached_.
  bool areCarriageways(const Strip& own, const Strip& other) const {
    const auto along = [&](const Strip& strip) { return unitOr(points_[strip.b] - points_[strip.a], forward); };
    const Vec3 across = points_[own.a] - nearest(other, points_[own.a]);
    if (std::abs(glm::dot(along(own), along(other))) < 0.9 || std::abs(glm::dot(across, along(other))) > 0.3)
      return false;
    return std::ranges::none_of(reached_, [&](int point) {
      return std::ranges::count(stripsAt_[point], own.street, &Strip::street) > 0 &&
             std::ranges::count(stripsAt_[point], other.street, &Strip::street) > 0;
    });
  }

  std::vector<Spacing> findSpacings() {
    std::vector<Spacing> spacings;
    visitNeighbours(3.5, [&](const Strip& own, const Strip& other) {
      const double full = own.style->halfWidth() + other.style->halfWidth() + 1.2;
      double share =
          std::min((routeDistance(own, other) - 1.5 * full) / std::max(forkLength(own), forkLength(other)), 1.0);
      if (share < 1 && areCarriageways(own, other)) share = 1;
      if (share > 0.1 && !isOverOrUnder(own, other))
        spacings.push_back({&own, &other, share * full, std::copysign(1.0, sideOf(other, points_[own.a]))});
    });
    return spacings;
  }

  /// Fills in StreetGraph::inJunction. A junction extends as far as its streets overlap, plus two points for corners.
  void markJunctions() {
    std::vector<bool>& marks = graph_.inJunction = std::vector<bool>(points_.size());
    visitNeighbours(0, [&](const Strip& own, const Strip& other) {
      const bool isOwnStreet = std::abs(&other - &own) < 8;
      if (!isOwnStreet && routeDistance(own, other) < infinity && !isOverOrUnder(own, other)) marks[own.a] = true;
    });
    for (int point = 0; point < std::ssize(marks); ++point) marks[point] = marks[point] || graph_.isJunction(point);
    for (int step = 0; step < 2; ++step) {
      const std::vector<bool> before = marks;
      for (std::size_t point = 0; point < marks.size(); ++point) {
        for (const StreetGraph::Link& link : graph_.links[point]) marks[point] = marks[point] || before[link.to];
      }
    }
  }

  std::vector<Chord> findChords() const {
    std::vector<Chord> chords;
    for (const Street& street : graph_.streets) {
      for (std::size_t i = 0; i < street.pieces.size() && !graph_.styles[street.pieces[i].style].roundabout; ++i) {
        const double radius = leastRadius(graph_.styles[street.pieces[i].style]);
        double arc = 0;
        for (std::size_t k = i + 1; k < street.points.size() && arc < 3.5 * radius; ++k) {
          arc += glm::distance(points_[street.points[k - 1]], points_[street.points[k]]);
          const Chord chord{street.points[i], street.points[k],
                            2 * radius * std::sin(std::min(arc / (2 * radius), pi / 2))};
          if (k > i + 1 && chord.a != chord.b && glm::distance(points_[chord.a], points_[chord.b]) < 0.95 * arc)
            chords.push_back(chord);
        }
      }
    }
    return chords;
  }

  void stretch(const Chord& chord) {
    const Vec3 offset = points_[chord.b] - points_[chord.a];
    const double lack = chord.length - glm::length(offset);
    if (lack <= 0) return;
    const Vec3 push = unitOr(offset, Vec3(0)) * std::min(0.4 * lack, 0.3);
    points_[chord.a] -= push;
    points_[chord.b] += push;
    pushed_[chord.a] = pushed_[chord.b] = true;
  }

  void keep(const Spacing& spacing) {
    const Strip& other = *spacing.other;
    Vec3& point = points_[spacing.own->a];
    const double t = nearestFraction(points_[other.a], points_[other.b], point);
    const Vec3 offset = point - glm::mix(points_[other.a], points_[other.b], t);
    if (glm::dot(offset, offset) >= spacing.distance * spacing.distance) return;
    const Vec3 way = t > 0 && t < 1 ? leftOf(unitOr(points_[other.b] - points_[other.a], forward)) * spacing.side
                                    : unitOr(offset, Vec3(0));
    const Vec3 push = way * std::min(0.5 * (spacing.distance - glm::dot(offset, way)), 0.3);
    // The faster road stays straighter.
    const double share = 1 / (1 + std::pow(spacing.own->style->speedLimit / other.style->speedLimit, 3));
    point += push * share;
    points_[other.a] -= push * ((1 - share) * (1 - t));
    points_[other.b] -= push * ((1 - share) * t);
    for (const int moved : {spacing.own->a, other.a, other.b}) pushed_[moved] = true;
  }

  void visitBends(void (Mender::*visit)(int, int, int, const RoadStyle&)) {
    for (const Street& street : graph_.streets) {
      const std::size_t count = street.pieces.size();
      for (std::size_t i = street.isRing() ? 0 : 1; i < count; ++i)
        (this->*visit)(street.points[(i + count - 1) % count], street.points[i], street.points[i + 1],
                       graph_.styles[street.pieces[i].style]);
    }
  }

  Vec3 towardChord(int a, int b, int c) const {
    return glm::mix(points_[a], points_[c], nearestFraction(points_[a], points_[c], points_[b])) - points_[b];
  }

  void smooth(int a, int b, int c, const RoadStyle& style) {
    const Vec3 step = towardChord(a, b, c) * 0.5;
    if (!style.roundabout) points_[b] += step * std::min(1.0, 0.25 / std::max(glm::length(step), 1e-9));
  }

  /// Eases the bend a-b-c towards the minimum radius. a and c move outwards, so a hairpin opens instead of shrinking.
  void widen(int a, int b, int c, const RoadStyle& style) {
    const double radius = leastRadius(style);
    const double before = glm::distance(points_[a], points_[b]);
    const double after = glm::distance(points_[b], points_[c]);
    const Vec3 inward = towardChord(a, b, c);
    const double excess = glm::length(inward) - before * after / (2 * radius);
    if (excess <= 0 && !pushed_[b]) return;
    // A point that another constraint has pushed is smoothed too, so that no kink is left.
    const Vec3 step = excess > 0 ? unitOr(inward, Vec3(0)) * std::min(0.6 * excess, 0.4) : inward * 0.3;
    const double share = before / std::max(before + after, 1e-9);
    points_[b] += step * (2.0 / 3);
    points_[a] -= step * (2.0 / 3 * (1 - share));
    points_[c] -= step * (2.0 / 3 * share);
    if (excess > 0 && graph_.links[b].size() == 2) points_[b] += (points_[c] - points_[a]) * (0.2 * (0.5 - share));
    if (glm::length(step) > 0.03) pushed_[a] = pushed_[c] = true;
  }

  MapReport& report_;
  std::vector<bool> pushed_ = std::vector<bool>(points_.size());
};

}  // namespace

void mendStreets(StreetGraph& graph, MapReport& report) { Mender(graph, report).run(); }

}  // namespace grouser
