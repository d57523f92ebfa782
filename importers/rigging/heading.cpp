// Each feature is from -1 to 1, and changes its sign when the vehicle is turned round.
#include "importers/rigging/heading.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "importers/rigging/depth_map.h"

namespace grouser {
namespace {

/// Scales a measure so that `full` counts as 1.
double upTo(double value, double full) { return std::clamp(value / full, -1.0, 1.0); }

/// A measure of the end at +Z, less the same of the other end.
double aheadLessBehind(const auto& ofEnd) { return ofEnd(1.0) - ofEnd(-1.0); }

/// From -1 to 1: how well islands with `toward` names lie along `direction`, and those with `away` names against it.
double namedAlong(const Survey& survey, const Vec3& direction, Hints toward, Hints away) {
  double sum = 0;
  double count = 0;
  for (const std::vector<int>& group : survey.ofNode) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      if (i > 0 && survey.islands[group[i]].mover == survey.islands[group[i - 1]].mover) continue;
      const double says = static_cast<double>(survey.isNamed(group[i], toward)) - survey.isNamed(group[i], away);
      const double place = glm::dot(survey.islands[group[i]].box.centre(), direction);
      if (says == 0 || std::abs(place) < 0.2 * glm::dot(survey.gear.size(), direction)) continue;
      sum += says * glm::sign(place);
      ++count;
    }
  }
  return sum / std::max(count, 1.0);
}

/// Axles that are close together, as a tandem, are usually at the rear. So the mean axle lies behind the middle.
double tandemBehind(const Survey& survey) {
  const std::vector<double> places = survey.axlePlaces();
  return upTo(
      -std::accumulate(places.begin(), places.end(), 0.0) / static_cast<double>(places.size()) / survey.gear.size().z,
      0.08);
}

/// Larger or wider wheels are at the rear, as on a tractor, a racing car or a lorry with twin tyres.
double largerWheelsBehind(const Survey& survey, double Disc::*size) {
  const auto endWheel = [&](double sign) {
    const auto ahead = [&](const WheelStation& station) {
      return station.road ? sign * station.disc.hub.z : -infinity;
    };
    return std::log(std::ranges::max(survey.stations, {}, ahead).disc.*size);
  };
  return upTo(-aheadLessBehind(endWheel), 0.2);
}

/// A windscreen and a bonnet slope, where the back is steep or level. This compares the heights that the top climbs on
/// such slopes, coming from each end.
double slopeAhead(const BodyProfile& body) {
  const double run = body.bounds.size().z / static_cast<double>(body.tops.size());
  double sum = 0;
  for (std::size_t i = 2; i + 1 < body.tops.size(); ++i) {
    const double fall = body.tops[i - 1] - body.tops[i];
    const bool goesOn = std::max(fall * (body.tops[i - 2] - body.tops[i - 1]),
                                 fall * (body.tops[i] - body.tops[i + 1])) > 0.3 * fall * fall;
    if (goesOn && std::abs(fall) < 4 * run) sum += fall;
  }
  return upTo(sum / body.height, 0.3);
}

/// From 0 to 1: how much one end is a short, tall cab before a long, low deck, as on a flatbed or a tractor unit.
double cabOverDeck(const BodyProfile& body, double sign) {
  const double cab =
      std::max(BodyProfile::meanFrom(body.tops, sign, 0.08, 0.22), BodyProfile::meanFrom(body.tops, sign, 0.2, 0.34));
  const double deck =
      std::max(BodyProfile::meanFrom(body.tops, sign, 0.47, 0.62), BodyProfile::meanFrom(body.tops, sign, 0.62, 0.95));
  return std::clamp(((cab - deck) / body.height - 0.12) / 0.2, 0.0, 1.0);
}

/// From 0 to 1: the depth of the narrow gap between a cab and its load, which lies within the front half.
double gapBehindCab(const BodyProfile& body, double sign) {
  constexpr std::size_t reach = 5;  // In slices.
  double deepest = 0;
  for (std::size_t i = reach; i + reach < body.tops.size(); ++i) {
    const double place = sign * body.placeOf(i);
    const auto at = body.tops.begin() + static_cast<std::ptrdiff_t>(i);
    const double rim = std::min(*std::max_element(at - reach, at), *std::max_element(at, at + reach + 1));
    if (place > 0.05 && place < 0.36) deepest = std::max(deepest, rim - *at);
  }
  return std::clamp((deepest / body.height - 0.08) / 0.2, 0.0, 1.0);
}

/// Mirrors stand out from the upper body over a short length, ahead of the middle.
double mirrorsAhead(const Survey& survey, const BodyProfile& body) {
  constexpr int cells = 96;
  const DepthMap side(survey, survey.withRole(Role::Hull), fromTheSide, cells);
  const int reach = cells / 20;
  double best = 0;
  for (int y = reach; y < side.size().y; ++y) {
    if (side.placeOf(0, y).y < std::max(0.45 * body.height, 1.9 * survey.radius)) continue;
    for (int z = reach; z + reach < side.size().x; ++z) {
      const auto outAt = [&](int along, int up) {
        return std::max({side.greatest(along, up), -side.least(along, up), 0.0});
      };
      const double standsOut = outAt(z, y) - std::max({outAt(z - reach, y), outAt(z + reach, y), 0.46 * body.width});
      const double place = (side.placeOf(z, y).x - body.bounds.centre().z) / body.bounds.size().z;
      const double says = std::clamp((standsOut / body.width - 0.015) / 0.025, 0.0, 1.0) * upTo(place, 0.06);
      if (std::abs(says) > std::abs(best)) best = says;
    }
  }
  return best;
}

/// From 0 to 1: how far a blade, a bucket or a fork reaches beyond the wheels at one end. One that is raised must
/// reach further, on something thin, since a lorry's deck also overhangs.
double toolAt(const Survey& survey, const BodyProfile& body, double sign) {
  const double wheels = sign > 0 ? survey.gear.high.z : -survey.gear.low.z;
  double furthest = 0;
  double raised = 0;
  bool hasArm = false;
  for (std::size_t i = 0; i < body.bottoms.size(); ++i) {
    const double beyond = sign * (body.bounds.centre().z + body.placeOf(i) * body.bounds.size().z) - wheels;
    if (body.bottoms[i] < 0.1 * body.height) furthest = std::max(furthest, beyond);
    raised = std::max(raised, beyond);
    hasArm = hasArm || (beyond > 0 && body.widths[i] < 0.8 * body.width &&
                        body.tops[i] - body.bottoms[i] < 0.15 * body.height && std::abs(body.placeOf(i)) < 0.35);
  }
  const double length = survey.gear.size().z;
  return std::clamp(std::max(furthest / length - 0.22, hasArm ? raised / length - 0.35 : 0) / 0.15, 0.0, 1.0);
}

/// Most files face +Z, and the rest mostly +X or -Z. With Z up, Blender's face -Y.
double usualDirection(const Survey& survey) {
  const Vec3 ahead = forward * Mat3(survey.fromModel);
  return ahead.z + 0.4 * ahead.x - 0.6 * ahead.y;
}

/// 1 if only the wheels at +Z are turned to one side, and -1 if only those at -Z are. Toe, which is opposite on the two
/// sides, cancels.
double steeredAhead(const Survey& survey) {
  constexpr double leastRadians = 0.06;  // For each wheel of an axle.
  std::array<double, 2> turns{};
  for (const WheelStation& station : survey.stations) {
    if (!station.road || station.fused || station.islands.empty()) continue;
    std::vector<Vec3> points = survey.pointsOf(station.islands);
    turns[station.disc.hub.z > 0] += (straightenDisc(points) * leftward).z;
  }
  return (std::abs(turns[1]) > 2 * leastRadians) - (std::abs(turns[0]) > 2 * leastRadians);
}

}  // namespace

double tongueAhead(const BodyProfile& body) {
  return aheadLessBehind([&](double sign) {
    return std::clamp((0.55 - BodyProfile::meanFrom(body.widths, sign, 0, 0.14) / body.width) / 0.25, 0.0, 1.0);
  });
}

Evidence weighHeading(const Survey& survey, const BodyProfile& body) {
  const auto topNear = [&](double sign, double from, double to) {
    return BodyProfile::meanFrom(body.tops, sign, from, to) / body.height;
  };
  const double cab = aheadLessBehind([&](double sign) { return cabOverDeck(body, sign); });
  Evidence evidence;
  evidence.add(Feature::UsualDirection, usualDirection(survey));
  evidence.add(Feature::NamedEnds,
               namedAlong(survey, forward, {"front", "fl", "fr", "lf", "rf", "headlight", "hood", "bonnet", "steering"},
                          {"rear", "back", "rl", "rr", "lr", "bl", "br", "lb", "rb", "tail", "trunk", "spoiler"}));
  evidence.add(Feature::NamedSides, namedAlong(survey, leftward, {"left", "l"}, {"right", "r"}));
  const double tool = aheadLessBehind([&](double sign) { return toolAt(survey, body, sign); });
  evidence.add(Feature::Tool, tool);
  evidence.add(Feature::SlopeAhead, slopeAhead(body));
  evidence.add(
      Feature::LowNose,
      (1 - std::abs(cab)) * upTo(-aheadLessBehind([&](double sign) { return topNear(sign, 0.02, 0.25); }), 0.15));
  if (survey.tracked) return evidence;
  evidence.add(Feature::CabOverDeck, cab);
  evidence.add(Feature::GapBehindCab, aheadLessBehind([&](double sign) { return gapBehindCab(body, sign); }));
  evidence.add(Feature::Mirrors, mirrorsAhead(survey, body));
  evidence.add(Feature::TandemBehind, tandemBehind(survey));
  // A machine with a tool has its large wheels and its overhang at either end.
  const double plain = 1 - std::abs(tool);
  evidence.add(Feature::LargerWheelsBehind, plain * largerWheelsBehind(survey, &Disc::radius));
  evidence.add(Feature::WiderWheelsBehind, plain * largerWheelsBehind(survey, &Disc::width));
  evidence.add(Feature::SteeredAhead, steeredAhead(survey));
  evidence.add(Feature::OverhangBehind, plain * upTo(-body.bounds.centre().z / body.bounds.size().z, 0.05));
  return evidence;
}

}  // namespace grouser
