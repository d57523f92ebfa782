#include "importers/maps/street_mending.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <queue>
#include <set>
#include <tuple>
#include <utility>

#include "importers/maps/street_heights.h"
#include "simcore/geometry/spatial_grid.h"
#include "simcore/roads/curves.h"

namespace grouser {
namespace {

/// A piece of a street, with what its neighbours need to know.
struct Strip {
  int a, b;
  const RoadStyle* style;
  int layer;  ///< A bridge's goes on a little beyond its ends.
};

/// The start of one strip must keep this far from another strip.
struct Spacing {
  const Strip* own;
  const Strip* other;
  double distance;
  double side;
};

/// Two points of one street, which a bend that cars can take leaves at least this far apart.
struct Chord {
  int a, b;
  double length;
};

double leastRadius(const RoadStyle& style) { return 5.6 + 0.85 * style.halfWidth(); }

class Mender {
 public:
  Mender(StreetGraph& graph, MapReport& report)
      : graph_(graph), points_(graph.points), report_(report), apart_(points_.size(), infinity) {
    for (const Street& street : graph.streets) {
      for (int i = 0; i < std::ssize(street.pieces); ++i) {
        int layer = street.pieces[i].layer;
        for (const int near : {i - 1, i + 1, i - 2, i + 2}) {
          if (layer == 0 && near >= 0 && near < std::ssize(street.pieces)) layer = street.pieces[near].layer;
        }
        strips_.push_back({street.points[i], street.points[i + 1], &graph.styles[street.pieces[i].style], layer});
        widest_ = std::max(widest_, strips_.back().style->halfWidth());
      }
    }
  }

  void run() {
    for (int pass = 0; pass < 3; ++pass) visitBends(&Mender::smooth);
    findOverpasses();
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
        ++report_["streets were moved by over 2 m somewhere, to make room for lanes or bends"];
    }
    markJunctions();
    raiseStreets(graph_, overpasses_, report_);
  }

 private:
  /// Visits each strip with each other one whose edge comes within `margin` of its own at its start.
  template <class Visit>
  void visitNeighbours(double margin, Visit&& visit) {
    SpatialGrid<const Strip*> grid(16);
    for (const Strip& strip : strips_) grid.insert(points_[strip.a], &strip);
    for (const Strip& own : strips_) {
      measuredFrom_ = -1;
      grid.visitNear(points_[own.a], own.style->halfWidth() + widest_ + margin + 6, [&](const Strip* other) {
        const bool inLine = std::abs(other - &own) < 4 && other->style == own.style;
        if (!inLine && glm::distance(nearest(*other, points_[own.a]), points_[own.a]) <
                           own.style->halfWidth() + other->style->halfWidth() + margin)
          visit(own, *other);
      });
    }
  }

  Vec3 nearest(const Strip& strip, const Vec3& point) const {
    return glm::mix(points_[strip.a], points_[strip.b], nearestFraction(points_[strip.a], points_[strip.b], point));
  }

  double sideOf(const Strip& strip, const Vec3& point) const {
    return glm::dot(point - points_[strip.a], leftOf(unitOr(points_[strip.b] - points_[strip.a], forward)));
  }

  /// Along the streets, or infinity beyond what matters.
  double wayBetween(const Strip& own, const Strip& other) {
    const double furthest = forkLength(own) + 20;
    if (std::exchange(measuredFrom_, own.a) != own.a) {
      for (const int point : std::exchange(reached_, {})) apart_[point] = infinity;
      std::priority_queue<std::pair<double, int>> open;
      for (open.emplace(0, own.a); !open.empty();) {
        const auto [negated, point] = open.top();
        open.pop();
        if (-negated > furthest || apart_[point] < infinity) continue;
        apart_[point] = -negated;
        reached_.push_back(point);
        for (const StreetGraph::Link& link : graph_.links[point]) {
          if (apart_[link.to] == infinity) open.emplace(negated - link.length, link.to);
        }
      }
    }
    return std::min(apart_[other.a], apart_[other.b]);
  }

  /// There and back, from where two roads have parted.
  static double forkLength(const Strip& strip) { return strip.style->speedLimit > 16 ? 100 : 45; }
  bool isOverOrUnder(const Strip& own, const Strip& other) const {
    return stacked_.contains({&own, &other}) || stacked_.contains({&other, &own});
  }

  bool hasRoomForRamps(const Strip& own, const Strip& other) { return wayBetween(own, other) > 62; }

  /// Only streets that cross are one above the other. The rest are side by side, whatever their layers.
  void findOverpasses() {
    std::vector<std::pair<const Strip*, const Strip*>> crossings;
    visitNeighbours(3, [&](const Strip& own, const Strip& other) {
      const auto straddles = [&](const Strip& line, const Strip& strip) {
        const double a = sideOf(line, points_[strip.a]);
        const double b = sideOf(line, points_[strip.b]);
        return a * b <= 0 && std::abs(a - b) > 0.05;
      };
      if (own.layer < other.layer || !straddles(own, other) || !straddles(other, own)) return;
      if (own.layer > other.layer && hasRoomForRamps(own, other)) return void(crossings.emplace_back(&own, &other));
      if (wayBetween(own, other) < 12) return;
      graph_.link(own.a, other.a);
      measuredFrom_ = -1;
      ++report_["crossings without a node became junctions"];
    });
    std::vector<std::vector<const Strip*>> stripsAt(points_.size());
    for (const Strip& strip : strips_) stripsAt[strip.a].push_back(&strip), stripsAt[strip.b].push_back(&strip);
    for (const auto& [upper, lower] : crossings) {
      if (!isOverOrUnder(*upper, *lower)) overpasses_.push_back(growOverpass(*upper, *lower, stripsAt));
    }
  }

  /// Outward from a crossing, for as long as the two lie on each other.
  Overpass growOverpass(const Strip& top, const Strip& bottom, const std::vector<std::vector<const Strip*>>& stripsAt) {
    constexpr int mostUntagged = 8;
    Overpass pass;
    std::deque<std::tuple<const Strip*, const Strip*, int>> open{{&top, &bottom, 0}};
    for (; !open.empty(); open.pop_front()) {
      const auto [upper, lower, untagged] = open.front();
      const double apart = std::min(glm::distance(nearest(*lower, points_[upper->a]), points_[upper->a]),
                                    glm::distance(nearest(*upper, points_[lower->a]), points_[lower->a]));
      if (untagged > mostUntagged || apart > upper->style->halfWidth() + lower->style->halfWidth() + 3.5 ||
          isOverOrUnder(*upper, *lower) || !hasRoomForRamps(*upper, *lower))
        continue;
      stacked_.emplace(upper, lower);
      pass.push_back({upper->a, lower->a});
      const int count = upper->layer > lower->layer ? 0 : untagged + 1;
      for (const int end : {upper->a, upper->b}) {
        for (const Strip* next : stripsAt[end]) open.emplace_back(next, lower, count);
      }
      for (const int end : {lower->a, lower->b}) {
        for (const Strip* next : stripsAt[end]) open.emplace_back(upper, next, count);
      }
    }
    return pass;
  }

  std::vector<Spacing> findSpacings() {
    std::vector<Spacing> spacings;
    visitNeighbours(3.5, [&](const Strip& own, const Strip& other) {
      const double full = own.style->halfWidth() + other.style->halfWidth() + 1.2;
      const double share =
          std::min((wayBetween(own, other) - 1.5 * full) / std::max(forkLength(own), forkLength(other)), 1.0);
      if (share > 0.1 && !isOverOrUnder(own, other))
        spacings.push_back({&own, &other, share * full, std::copysign(1.0, sideOf(other, points_[own.a]))});
    });
    return spacings;
  }

  /// A junction reaches as far as its streets lie on each other, and its corners further.
  void markJunctions() {
    std::vector<bool>& marks = graph_.inJunction = std::vector<bool>(points_.size());
    visitNeighbours(0, [&](const Strip& own, const Strip& other) {
      const bool isOwnStreet = std::abs(&other - &own) < 8;
      if (!isOwnStreet && wayBetween(own, other) < infinity && !isOverOrUnder(own, other)) marks[own.a] = true;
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

  /// Its neighbours give way, so a hairpin opens and does not shrink.
  void widen(int a, int b, int c, const RoadStyle& style) {
    const double radius = leastRadius(style);
    const double before = glm::distance(points_[a], points_[b]);
    const double after = glm::distance(points_[b], points_[c]);
    const Vec3 inward = towardChord(a, b, c);
    const double excess = glm::length(inward) - before * after / (2 * radius);
    if (excess <= 0 && !pushed_[b]) return;
    // What has been pushed aside is also eased, so that no kink is left.
    const Vec3 step = excess > 0 ? unitOr(inward, Vec3(0)) * std::min(0.6 * excess, 0.4) : inward * 0.3;
    const double share = before / std::max(before + after, 1e-9);
    points_[b] += step * (2.0 / 3);
    points_[a] -= step * (2.0 / 3 * (1 - share));
    points_[c] -= step * (2.0 / 3 * share);
    if (excess > 0 && graph_.links[b].size() == 2) points_[b] += (points_[c] - points_[a]) * (0.2 * (0.5 - share));
    if (glm::length(step) > 0.03) pushed_[a] = pushed_[c] = true;
  }

  StreetGraph& graph_;
  std::vector<Vec3>& points_;
  MapReport& report_;
  std::vector<Strip> strips_;
  std::set<std::pair<const Strip*, const Strip*>> stacked_;  ///< Upper and lower.
  std::vector<Overpass> overpasses_;
  double widest_ = 0;
  std::vector<double> apart_;  ///< From `measuredFrom_`.
  std::vector<int> reached_;
  int measuredFrom_ = -1;
  std::vector<bool> pushed_ = std::vector<bool>(points_.size());
};

}  // namespace

void mendStreets(StreetGraph& graph, MapReport& report) { Mender(graph, report).run(); }

}  // namespace grouser
