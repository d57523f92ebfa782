// For each direction of the axles, the ground is a line in the side view. It is level with the file's axes, or it
// touches two wheels, or it is a long edge of the model's outline. So a model that is raked, or lies on its back, is
// found too.
#include "importers/rigging/stance.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "importers/rigging/axles.h"
#include "importers/rigging/depth_map.h"
#include "importers/rigging/rounds.h"
#include "importers/rigging/silhouette.h"
#include "importers/rigging/stations.h"

namespace grouser {
namespace {

/// With this score, round parts leave no doubt, and the slower searches are skipped.
constexpr double convincingScore = 6.5;
/// Two lines for the ground that differ by less are one, in radians.
constexpr double sameTilt = 0.002;

Mat3 aboutAxle(double radians) { return glm::mat3_cast(glm::angleAxis(radians, leftward)); }

/// The turn about X that makes a direction (z, y) of the side view point down.
double tiltToLower(const Vec2& down) { return std::atan2(down.x, -down.y); }

void addTilt(std::vector<double>& tilts, double tilt) {
  if (std::ranges::none_of(tilts, [&](double known) { return std::abs(wrapAngle(known - tilt)) < sameTilt; }))
    tilts.push_back(tilt);
}

/// Marks as road wheels the stations whose bottoms are level with `seed`'s. Returns how many axles that gives.
long markRow(std::vector<WheelStation>& stations, const WheelStation& seed) {
  constexpr double greatestRatio = 2.8;  // Of a tractor's rear wheels to its front ones.
  constexpr double levelWithin = 0.25;   // Of the smaller radius.
  constexpr double narrowestAxle = 0.6;  // As a share of another.
  const double radius = seed.disc.radius;
  constexpr double curvedWithin = 0.9;  // The same for inner wheels of one size, along a track that bellies.
  Box ends;
  for (const WheelStation& station : stations) {
    if (station.disc.radius > 0.9 * radius && std::abs(station.bottom() - seed.bottom()) < 4 * radius)
      ends.add(station.disc.hub);
  }
  std::array<long, 2> counts{};
  for (WheelStation& station : stations) {
    const double own = station.disc.radius;
    const bool inLine =
        station.outer() > narrowestAxle * seed.inner() && narrowestAxle * station.inner() < seed.outer();
    const double z = station.disc.hub.z;
    const bool isInner =
        stations.size() >= 10 && isNear(own, radius, 0.05) && z > ends.low.z + radius && z < ends.high.z - radius;
    station.road =
        inLine && own > radius / greatestRatio && own < greatestRatio * radius &&
        std::abs(station.bottom() - seed.bottom()) < (isInner ? curvedWithin : levelWithin) * std::min(own, radius);
    counts[indexOf(station.side())] += station.road;
  }
  return std::min(counts[0], counts[1]);
}

/// Adds a three-wheeler's single wheel, as a half on each side. Only the left half turns the wheel's parts.
bool addCentralWheel(std::vector<WheelStation>& stations, const std::vector<WheelStation>& central,
                     const WheelStation& seed) {
  const auto single = std::ranges::find_if(central, [&](const WheelStation& wheel) {
    return isNear(wheel.disc.radius, seed.disc.radius, 0.65) &&
           std::abs(wheel.bottom() - seed.bottom()) < 0.25 * seed.disc.radius &&
           std::abs(wheel.disc.hub.z - seed.disc.hub.z) > wheel.disc.radius + seed.disc.radius;
  });
  if (single == central.end()) return false;
  for (const Side side : bothSides) {
    WheelStation& half = stations.emplace_back(*single);
    half.road = true;
    half.disc.hub.x = signOf(side) * 1e-6 * half.disc.radius;
    if (side == Side::Right) half.islands.clear();
  }
  return true;
}

/// The search for one direction of the axles.
class AxleSearch {
 public:
  AxleSearch(const Survey& survey, const Mat3& frame, bool mayTilt)
      : survey_(survey), frame_(frame), mayTilt_(mayTilt) {
    survey_.move(frame);
    symmetry_ = measureSymmetry(survey_);
    samples_ = survey_.sampleSurface(survey_.withRole(Role::Hull));
  }

  const Survey& survey() const { return survey_; }
  double symmetry() const { return symmetry_.share; }

  void tryRounds(const std::vector<WheelStation>& rounds, WheelSource source, std::vector<Stance>& found) const {
    constexpr std::size_t mostSeeds = 30;
    const std::optional<double> middle = findMiddle(rounds);
    if (!middle) return;
    const std::vector<WheelStation> stations = gatherStations(rounds, *middle);
    const std::vector<WheelStation> central = centralWheels(rounds, *middle);
    for (const double tilt : tiltsTouching(stations, central)) {
      const auto tilted = [&](std::vector<WheelStation> all) {
        for (WheelStation& station : all) station.disc.hub = aboutAxle(tilt) * station.disc.hub;
        return all;
      };
      Stance stance{aboutAxle(tilt) * frame_, *middle, tilted(stations), source};
      const std::vector<WheelStation> singles = tilted(central);
      const std::vector<Vec3> samples = samplesAt(tilt, *middle);
      std::vector<bool> isTried(stations.size());
      for (std::size_t i = 0; i < std::min(stations.size(), 2 * mostSeeds); ++i) {
        const WheelStation seed = stance.stations[i];
        if (isTried[i] || !isNearGround(seed, samples)) continue;
        stance.stations.resize(stations.size());
        const long axles = markRow(stance.stations, seed);
        for (std::size_t k = 0; k < stations.size(); ++k)
          isTried[k] =
              isTried[k] || (stance.stations[k].road && isNear(stations[k].disc.radius, seed.disc.radius, 0.05));
        if (axles == 0) continue;
        stance.evidence = {};
        stance.evidence.add(source == WheelSource::Discs ? Feature::RoundParts : Feature::RoundRims);
        if (axles == 1)
          stance.evidence.add(addCentralWheel(stance.stations, singles, seed) ? Feature::ThreeWheels
                                                                              : Feature::OneAxle);
        keep(weighed(stance, samples), found);
      }
    }
  }

  void tryOutline(std::vector<Stance>& found) const {
    for (const double tilt : tiltsAlongOutline()) {
      std::optional<Footing> footing = findFooting(survey_, aboutAxle(tilt), symmetry_.middle);
      if (!footing) continue;
      const Stance stance{aboutAxle(tilt) * frame_, symmetry_.middle, std::move(footing->stations),
                          footing->isRails ? WheelSource::Rails : WheelSource::Arcs, footing->evidence};
      keep(weighed(stance, samplesAt(tilt, symmetry_.middle)), found);
    }
  }

 private:
  std::vector<double> squareTilts() const {
    return mayTilt_ ? std::vector{0.0, pi / 2, pi, -pi / 2} : std::vector{0.0};
  }

  /// Adds the two lines that touch each pair of large wheels from outside.
  std::vector<double> tiltsTouching(const std::vector<WheelStation>& stations, std::vector<WheelStation> wheels) const {
    constexpr std::size_t mostWheels = 14;
    std::vector<double> tilts = squareTilts();
    wheels.resize(std::min<std::size_t>(wheels.size(), 2));
    for (const WheelStation& station : stations) {
      if (station.side() == Side::Left && wheels.size() < mostWheels) wheels.push_back(station);
    }
    for (const WheelStation& a : wheels) {
      for (const WheelStation& b : wheels) {
        const Vec2 apart(b.disc.hub.z - a.disc.hub.z, b.disc.hub.y - a.disc.hub.y);
        if (!mayTilt_ || glm::length(apart) < a.disc.radius + b.disc.radius) continue;
        // The line's normal n has n · apart = r_a − r_b.
        const double along = (a.disc.radius - b.disc.radius) / glm::length(apart);
        const Vec2 unit = glm::normalize(apart);
        addTilt(tilts, tiltToLower(unit * along + Vec2(unit.y, -unit.x) * std::sqrt(1 - along * along)));
      }
    }
    return tilts;
  }

  std::vector<double> tiltsAlongOutline() const {
    constexpr double leastShare = 0.25;  // Of the side view's diagonal.
    std::vector<double> tilts = squareTilts();
    std::vector<Vec2> points;
    for (const Vec3& point : survey_.pointsOf(survey_.withRole(Role::Hull))) points.emplace_back(point.z, point.y);
    const std::vector<Vec2> outline = mayTilt_ ? convexOutline(std::move(points)) : std::vector<Vec2>();
    const Vec3 size = boundsOf(samples_).size();
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Vec2 edge = outline[(i + 1) % outline.size()] - outline[i];
      if (glm::length(edge) > leastShare * std::hypot(size.y, size.z)) addTilt(tilts, tiltToLower({edge.y, -edge.x}));
    }
    return tilts;
  }

  std::vector<Vec3> samplesAt(double tilt, double middle) const {
    std::vector<Vec3> samples = samples_;
    const Mat3 turn = aboutAxle(tilt);
    for (Vec3& point : samples) point = turn * point - leftward * middle;
    return samples;
  }

  /// A quick test that spares most rows their scoring.
  static bool isNearGround(const WheelStation& seed, const std::vector<Vec3>& samples) {
    const auto isBelow = [&](const Vec3& point) { return point.y < seed.bottom() - seed.disc.radius; };
    return std::ranges::count_if(samples, isBelow) < std::ssize(samples) / 4;
  }

  /// Adds the features that every stance has.
  Stance weighed(Stance stance, const std::vector<Vec3>& samples) const {
    // In radii below the wheels.
    constexpr double lowestBody = 0.6;
    constexpr double thickestTrack = 1.1;
    Box row;
    std::vector<double> bottoms;
    double radii = 0;
    double widest = 0;
    for (const WheelStation& station : stance.stations) {
      if (!station.road) continue;
      row.add(station.bounds());
      bottoms.push_back(station.bottom());
      radii += station.disc.radius;
      widest = std::max(widest, station.disc.width);
    }
    assert(!bottoms.empty());
    const double radius = radii / static_cast<double>(bottoms.size());
    const double ground = percentile(bottoms, 0.5);
    // What lies well to one side is a spare part or another model. Under the wheels there may be a thick track.
    Box body = row;
    double beside = 0;
    double below = 0;
    for (const Vec3& point : samples) {
      const bool isBeside = std::abs(point.x) > row.size().x;
      isBeside ? void(++beside) : body.add(point);
      const bool isInRow = std::abs(point.x) > row.high.x - 2 * widest && bottoms.size() > 4;
      below += !isBeside && point.y < ground - (isInRow ? thickestTrack : lowestBody) * radius;
    }
    const auto count = static_cast<double>(samples.size());
    const Vec3 size = body.size();
    const auto ramp = [](double value, double from, double to) {
      return std::clamp((value - from) / (to - from), 0.0, 1.0);
    };
    Evidence& evidence = stance.evidence;
    evidence.add(Feature::Symmetry, ramp(symmetry_.share, 0.2, 0.8));
    evidence.add(Feature::RowSpan, ramp(row.size().z / size.z, 0.2, 0.75));
    evidence.add(Feature::RowWidth, ramp(row.size().x / size.x, 0.4, 0.8));
    evidence.add(Feature::WheelBulk, std::min(std::log(radii / size.z / 0.3), 1.0));
    evidence.add(Feature::BelowGround, ramp(below / count, 0, 0.1));
    const auto isLower = [&](const WheelStation& station) {
      return !station.road && station.disc.radius > 0.3 * radius &&
             station.bottom() < ground - 0.25 * station.disc.radius;
    };
    evidence.add(Feature::LowerWheels,
                 ramp(static_cast<double>(std::ranges::count_if(stance.stations, isLower)), 2, 6));
    evidence.add(Feature::BesideRow, beside / count);
    evidence.add(Feature::WiderThanLong, ramp(size.x / size.z, 0.85, 2));
    evidence.add(Feature::TallerThanLong, ramp(size.y / size.z, 0.9, 2.5));
    evidence.add(Feature::Unlevel, (percentile(bottoms, 1) - percentile(bottoms, 0)) / radius /
                                       std::max(std::ssize(bottoms) / 2 - 1, 1L));
    const Vec3 up = upward * stance.turn;
    const Vec3 axle = leftward * stance.turn;
    const auto offAxis = [](const Vec3& unit) {
      return std::acos(std::min(std::max({std::abs(unit.x), std::abs(unit.y), std::abs(unit.z)}), 1.0));
    };
    evidence.add(Feature::FileUp, up.y > 0.8);
    evidence.add(Feature::ZUp, std::abs(up.z) > 0.8);
    evidence.add(Feature::Askew, (offAxis(up) > sameTilt / 2) + (offAxis(axle) > sameTilt / 2));
    evidence.add(Feature::Tilted, ramp(offAxis(up), 0, glm::radians(30.0)));
    return stance;
  }

  /// Of stances that turn the model in nearly the same way, only the best is kept.
  static void keep(Stance stance, std::vector<Stance>& found) {
    const auto isAlike = [&](const Stance& other) {
      const Mat3 between = other.turn * glm::transpose(stance.turn);
      return between[1].y > 0.8 && std::abs(between[0].x) > 0.8;
    };
    const auto rival = std::ranges::find_if(found, isAlike);
    if (rival == found.end()) return found.push_back(std::move(stance));
    if (stance.evidence.score() > rival->evidence.score() + 1e-6) *rival = std::move(stance);
  }

  Survey survey_;
  Mat3 frame_;
  bool mayTilt_;
  Symmetry symmetry_;
  std::vector<Vec3> samples_;
};

}  // namespace

std::vector<Stance> proposeStances(const Survey& survey, std::optional<int> wheel, const std::optional<Mat3>& only) {
  constexpr double leastSymmetry = 0.25;  // For the slower searches.
  std::vector<Stance> found;
  const std::vector<Mat3> frames = only ? std::vector{*only} : proposeAxleFrames(survey);
  // Each search holds a copy of the model, so only one exists at a time.
  std::vector<Mat3> mirrored;
  for (const Mat3& frame : frames) {
    const AxleSearch search(survey, frame, !only);
    search.tryRounds(wheel ? partsLike(search.survey(), *wheel) : findWheelCandidates(search.survey(), false),
                     WheelSource::Discs, found);
    if (search.symmetry() > leastSymmetry || only) mirrored.push_back(frame);
  }
  const auto isConvincing = [](const Stance& stance) { return stance.evidence.score() > convincingScore; };
  if (wheel || std::ranges::any_of(found, isConvincing)) mirrored.clear();
  for (const Mat3& frame : mirrored) {
    const AxleSearch search(survey, frame, !only);
    search.tryRounds(findWheelCandidates(search.survey(), true), WheelSource::Rings, found);
    search.tryOutline(found);
  }
  std::ranges::stable_sort(found, std::greater(), [](const Stance& stance) { return stance.evidence.score(); });
  return found;
}

void takeStance(Survey& survey, Stance stance) {
  std::vector<double> radii;
  Box bottoms;
  for (const WheelStation& station : stance.stations) {
    if (!station.road) continue;
    radii.push_back(station.disc.radius);
    bottoms.add(station.disc.hub - upward * station.disc.radius);
  }
  survey.radius = percentile(radii, 0.5);
  const Vec3 origin(0, bottoms.low.y, bottoms.centre().z);
  survey.move(Transform{-origin - leftward * stance.middle}.matrix() * Mat4(stance.turn));
  survey.stations = std::move(stance.stations);
  for (WheelStation& station : survey.stations) {
    station.disc.hub -= origin;
    if (station.road) survey.gear.add(station.bounds());
  }
}

}  // namespace grouser
