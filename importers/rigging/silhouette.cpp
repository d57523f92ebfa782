// The underside is reduced to two profiles along the model: one under its flanks, and one under its middle. A stretch
// where the first touches the ground is a wheel if it is short, and a track if it is long.
#include "importers/rigging/silhouette.h"

#include <algorithm>
#include <cmath>

#include "importers/rigging/depth_map.h"
#include "importers/rigging/wheel_relief.h"

namespace grouser {
namespace {

constexpr int footingCells = 200;
// These are shares of the model's length.
constexpr double touchingWithin = 0.006;
constexpr double widestCleatGap = 0.05;
constexpr double shortestRail = 0.3;

Evidence onTrueArcs() {
  Evidence evidence;
  evidence.add(Feature::OnArcs);
  evidence.add(Feature::TrueArcs, 0.5);
  return evidence;
}

/// A stretch of columns, with both ends, that touches the ground.
struct Footprint {
  int first = 0;
  int last = 0;
};

class Underside {
 public:
  Underside(const Survey& survey, const Mat3& turn, double middle)
      : map_(survey, survey.withRole(Role::Hull), fromAbove * turn, footingCells), middle_(middle) {
    const double halfWidth = std::min(map_.bounds().high.y - middle, middle - map_.bounds().low.y);
    flanks_.assign(map_.size().x, infinity);
    keel_.assign(map_.size().x, infinity);
    for (int z = 0; z < map_.size().x; ++z) {
      for (int x = 0; x < map_.size().y; ++x) {
        const double out = std::abs(map_.placeOf(z, x).y - middle) / halfWidth;
        if (out > 0.3) flanks_[z] = std::min(flanks_[z], map_.least(z, x));
        if (out < 0.15) keel_[z] = std::min(keel_[z], map_.least(z, x));
      }
    }
    // A gun's barrel does not count toward the length.
    length_ = map_.cell() * static_cast<double>(std::ranges::count_if(flanks_, [](double y) { return y < infinity; }));
    ground_ = std::ranges::min(flanks_);
  }

  std::optional<Footing> footing(const Survey& survey, const Mat3& turn) const {
    if (length_ <= 0) return {};
    const std::vector<Footprint> strips = footprints(3 * touchingWithin, widestCleatGap);
    const Footprint longest = std::ranges::max(strips, {}, [&](const Footprint& print) { return sizeOf(print); });
    std::optional<Footing> arcs = onArcs();
    if (sizeOf(longest) < shortestRail * length_) return arcs;
    // A very low car has two arcs along its strip. A track has one for each cleat.
    const bool isLowCar = arcs && arcs->stations.size() == 4 && arcs->evidence.score() > onTrueArcs().score();
    return isLowCar ? arcs : onRails(longest, survey, turn);
  }

 private:
  double sizeOf(const Footprint& print) const { return (print.last - print.first + 1) * map_.cell(); }
  double placeOf(double column) const { return map_.placeOf(0, 0).x + column * map_.cell(); }
  double heightAt(int column) const {
    return column >= 0 && column < std::ssize(flanks_) ? flanks_[column] - ground_ : infinity;
  }

  std::vector<Footprint> footprints(double within, double gap) const {
    std::vector<Footprint> prints;
    for (int z = 0; z < std::ssize(flanks_); ++z) {
      if (heightAt(z) > within * length_) continue;
      if (prints.empty() || (z - prints.back().last - 1) * map_.cell() > gap * length_) prints.push_back({z});
      prints.back().last = z;
    }
    return prints;
  }

  /// The share of a footprint's columns in which the middle touches too, so that nothing parts left from right.
  double solidShare(const Footprint& print) const {
    const auto touches = [&](double y) { return y - ground_ < 2 * touchingWithin * length_; };
    return static_cast<double>(std::count_if(&keel_[print.first], &keel_[print.last] + 1, touches)) * map_.cell() /
           sizeOf(print);
  }

  /// The least and the greatest distance from the middle at which a footprint touches.
  Vec2 treadOf(const Footprint& print, double within) const {
    std::vector<double> outs;
    for (int z = print.first; z <= print.last; ++z) {
      for (int x = 0; x < map_.size().y; ++x) {
        if (map_.least(z, x) - ground_ <= within * length_) outs.push_back(std::abs(map_.placeOf(z, x).y - middle_));
      }
    }
    const double outer = percentile(outs, 0.97) + map_.cell() / 2;
    return {std::max(percentile(outs, 0.03) - map_.cell() / 2, 0.4 * outer), outer};
  }

  static void addAxle(Footing& footing, const Vec2& tread, double z, double y, double radius, double roundness) {
    for (const Side side : bothSides)
      footing.stations.push_back(
          {{{signOf(side) * (tread.x + tread.y) / 2, y, z}, radius, tread.y - tread.x, roundness}, true});
  }

  /// A circle that touches the ground has r = (z² + h²) / 2h for each of its points. This fits the rise on both sides
  /// of a footprint, up to where it meets the body. Returns the radius, and from 0 to 1 how well it fits.
  Vec2 fitArc(const Footprint& print) const {
    const double centre = (print.first + print.last) / 2.0;
    std::vector<double> radii;
    for (const int step : {-1, 1}) {
      for (int z = step < 0 ? print.first - 1 : print.last + 1;; z += step) {
        const double along = std::abs(z - centre) * map_.cell();
        const double height = heightAt(z);
        if (height > along || height <= heightAt(z - step) + 0.05 * map_.cell()) break;
        radii.push_back((along * along + height * height) / (2 * height));
      }
    }
    // A square wheel rises at once.
    if (radii.size() < 2) return {sizeOf(print) / 2, 0};
    const double radius = percentile(radii, 0.25);
    return {radius, std::clamp(2 - percentile(radii, 0.75) / radius, 0.0, 1.0)};
  }

  std::optional<Footing> onArcs() const {
    Footing footing;
    double round = 0;
    double solid = 0;
    for (const Footprint& print : footprints(touchingWithin, 2 * touchingWithin)) {
      const Vec2 arc = fitArc(print);
      const double radius = arc.x;
      if (radius < 0.02 * length_ || radius > 0.35 * length_) continue;
      const double z = placeOf((print.first + print.last) / 2.0);
      // A tread's blocks touch the ground one by one.
      if (!footing.stations.empty() && z - footing.stations.back().disc.hub.z < radius) continue;
      addAxle(footing, treadOf(print, touchingWithin), z, ground_ + radius, radius, 1);
      round += arc.y;
      solid += solidShare(print);
    }
    const auto axles = static_cast<double>(footing.stations.size()) / 2;
    if (axles < 2) return {};
    footing.evidence.add(Feature::OnArcs);
    footing.evidence.add(Feature::TrueArcs, round / axles);
    footing.evidence.add(Feature::Rollers, solid / axles);
    return footing;
  }

  /// From 0 to 1: how far a rail goes on beyond its footprint while it rises, as a track does round its end wheels.
  double riseBeyond(const Footprint& print) const {
    double rising = 0;
    for (const int step : {-1, 1}) {
      int z = step < 0 ? print.first : print.last;
      while (heightAt(z - step) > 0 && heightAt(z - step) < heightAt(z) &&
             std::abs(z - (print.first + print.last) / 2) > 1)
        z -= step;
      int run = 0;
      for (; heightAt(z + step) < 0.12 * length_ && heightAt(z + step) > heightAt(z); z += step) ++run;
      rising += std::min(run * map_.cell() / (0.04 * length_), 1.0) / 2;
    }
    return rising;
  }

  Footing onRails(const Footprint& print, const Survey& survey, const Mat3& turn) const {
    constexpr int usualWheels = 5;
    Footing footing{.isRails = true};
    const Vec2 tread = treadOf(print, 3 * touchingWithin);
    const Vec2 ends(placeOf(print.first), placeOf(print.last));
    // The search is slow, and most strips that go right across are only the flat side of a body.
    const bool isFlatSide = solidShare(print) > 0.9 && (riseBeyond(print) < 0.5 || (upward * turn).y < 0.8);
    const std::vector<Disc> embossed =
        isFlatSide ? std::vector<Disc>() : findEmbossedWheels(survey, turn, ground_, ends);
    for (const Disc& wheel : embossed) addAxle(footing, tread, wheel.hub.z, wheel.hub.y, wheel.radius, 0);
    const double radius = sizeOf(print) / (2.2 * usualWheels);
    for (int i = 0; i < usualWheels && embossed.empty(); ++i)
      addAxle(footing, tread, glm::mix(ends.x + radius / 2, ends.y - radius / 2, i / (usualWheels - 1.0)),
              ground_ + 1.1 * radius, radius, 0);
    footing.evidence.add(Feature::OnRails);
    footing.evidence.add(Feature::RisingEnds, riseBeyond(print));
    footing.evidence.add(Feature::EmbossedWheels, !embossed.empty());
    const int tenth = (print.last - print.first) / 10;
    const double widthAtEnds = std::max(treadOf({print.first, print.first + tenth}, 3 * touchingWithin).y,
                                        treadOf({print.last - tenth, print.last}, 3 * touchingWithin).y);
    footing.evidence.add(Feature::CurvedRails, widthAtEnds < 0.75 * tread.y);
    footing.evidence.add(Feature::FlatBottom, solidShare(print));
    return footing;
  }

  DepthMap map_;
  double middle_;
  std::vector<double> flanks_;  ///< The lowest height in each column of the map.
  std::vector<double> keel_;
  double length_ = 0;
  double ground_ = 0;
};

}  // namespace

std::optional<Footing> findFooting(const Survey& survey, const Mat3& turn, double middle) {
  return Underside(survey, turn, middle).footing(survey, turn);
}

}  // namespace grouser
