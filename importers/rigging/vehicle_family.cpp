#include "importers/rigging/vehicle_family.h"

#include <algorithm>
#include <cmath>

#include "simcore/core/text.h"

namespace grouser {
namespace {

enum Gear { Wheels, Tracks, Either, Towed };

struct Family {
  const char* noun;
  VehicleType type;
  Gear gear;
  double commonness;  ///< The logarithm of how often games have one, against a car.
  double armed;       ///< From -1 to 1: whether it has a gun.
  double shortest;    ///< These are in metres, without a gun.
  double usual;
  double longest;
  double width;  ///< These are shares of the length.
  double height;
  double wheelRadius;
  int mostAxles;
  const char* names;
};

using Type = VehicleType;
// The proportions are those of games' models, which are a little stubbier than real vehicles.
// clang-format off
constexpr std::array families{
//        Noun               Type             Gear    Common Armed Least Usual Most  Width Height Radius Axles Names
  Family{"a car",            Type::Auto,      Wheels,  0,    -1,   2.9,  4.4,  6.2,  0.44, 0.33,  0.082, 2,  "car auto sedan saloon coupe hatchback taxi police racer racecar sport sports"},
  Family{"an off-roader",    Type::OffRoader, Wheels, -0.8,  -0.3, 2.9,  4.5,  6.4,  0.48, 0.45,  0.105, 2,  "jeep suv pickup offroad buggy humvee hummer monster rover"},
  Family{"a van",            Type::Van,       Wheels, -1.2,  -1,   3.6,  5.2,  7.4,  0.42, 0.45,  0.075, 2,  "van minivan minibus ambulance camper"},
  Family{"a bus",            Type::Bus,       Wheels, -1.5,  -1,   7,    11,   15,   0.26, 0.3,   0.05,  3,  "bus coach autobus schoolbus"},
  Family{"a lorry",          Type::Lorry,     Wheels, -0.8,  -0.5, 5,    7.5,  12.5, 0.35, 0.43,  0.072, 6,  "truck lorry camion firetruck tanker dumper"},
  Family{"a tractor",        Type::Tractor,   Wheels, -5,    -1,   2.4,  4.4,  8.5,  0.52, 0.62,  0.17,  2,  "tractor loader digger harvester excavator roller"},
  Family{"a forklift",       Type::Tractor,   Wheels, -6,    -1,   2,    2.8,  5,    0.48, 0.7,   0.11,  2,  "forklift"},
  Family{"a kart",           Type::Kart,      Wheels, -2.5,  -1,   1.3,  2,    2.8,  0.65, 0.38,  0.09,  2,  "kart gokart quad atv"},
  Family{"an armoured car",  Type::OffRoader, Wheels, -2,     1,   3.8,  6.5,  8.5,  0.42, 0.33,  0.09,  5,  "apc btr armored armoured tank"},
  Family{"a tank",           Type::Auto,      Tracks,  0,     1,   3.8,  6.6,  9.5,  0.52, 0.27,  0,     99, "tank panzer apc ifv"},
  Family{"a crawler",        Type::Crawler,   Tracks, -1,    -1,   2.5,  5.2,  10,   0.6,  0.6,   0,     99, "bulldozer dozer excavator digger crawler crane"},
  Family{"a robot",          Type::Auto,      Either, -4.5,   -1,   0.2,  1.5,  3.2,  0.72, 0.55,  0.16,  99, "robot bot rover rc drone ugv"},
  Family{"a trailer",        Type::Trailer,   Towed,   0,     0,   1.5,  3.8,  8,    0.5,  0.42,  0.09,  2,  "caravan cart"},
  Family{"a semi-trailer",   Type::Trailer,   Towed,   0,     0,   7,    13,   17,   0.2,  0.29,  0.04,  5,  "semi"},
};
// clang-format on

/// Nothing that drives on roads or off them is wider, in metres.
constexpr double widestVehicle = 4.6;

bool isPlausible(const Family& family, const BodyProfile& body, double scale) {
  const double length = body.bounds.size().z * scale;
  return length >= family.shortest && length <= family.longest &&
         body.width * scale <= std::min(widestVehicle, 1.8 * family.width * family.usual);
}

bool isNamedFor(const Family& family, const Survey& survey) {
  return std::ranges::any_of(split(family.names, ' '),
                             [&](const std::string& name) { return survey.isTitled({name}); });
}

Evidence weighFamily(const Family& family, const Survey& survey, const BodyProfile& body, const FamilyClues& clues) {
  const double length = body.bounds.size().z;
  // A cartoon is far from the proportions of what its name says, so these count for less in the family that is named.
  const bool isNamed = isNamedFor(family, survey);
  const auto misfit = [&](double own, double usual) {
    return usual > 0 ? std::min(std::pow(std::log(own / usual), 2), 0.5) * (isNamed ? 0.6 : 1) : 0;
  };
  const auto radiusOf = [](const WheelStation& station) { return station.disc.radius; };
  const double largest = radiusOf(std::ranges::max(survey.stations, {}, radiusOf));
  const double unevenness = std::log(largest / radiusOf(std::ranges::min(survey.stations, {}, radiusOf)));
  Evidence evidence;
  evidence.add(Feature::Commonness, family.commonness);
  evidence.add(Feature::NamedFamily, isNamed);
  evidence.add(Feature::PlausibleSize,
               isPlausible(family, body, 1) && body.height < 1.35 * family.height * family.usual);
  evidence.add(Feature::Armament, clues.isArmed ? family.armed : std::min(-family.armed, 0.0) / 2);
  evidence.add(Feature::WorkingTool, clues.hasTool && (family.type == Type::Tractor || family.type == Type::Crawler));
  evidence.add(Feature::UnevenWheels, family.type == Type::Tractor ? std::min(unevenness / 0.3, 1.0) : 0);
  evidence.add(Feature::TooManyAxles,
               std::ssize(survey.axlePlaces()) > family.mostAxles || (clues.towsTrailer && family.type != Type::Lorry));
  evidence.add(Feature::WidthMisfit, misfit(body.width / length, family.width));
  evidence.add(Feature::HeightMisfit, misfit(body.height / length, family.height));
  evidence.add(Feature::WheelMisfit, survey.tracked ? 0 : misfit(largest / length, family.wheelRadius));
  return evidence;
}

/// A common conversion of units, if one comes near the usual size. Otherwise that size, to three significant digits.
double scaleFor(const Family& family, const BodyProfile& body, bool hasTool) {
  // A bucket or a fork adds to the length of the machine itself.
  const double usual = family.usual * (hasTool ? 1.3 : 1);
  if (isPlausible(family, body, 1)) return 1;
  // A stubby model is made a little short and a little wide, so that it still fits a road.
  const double length = body.bounds.size().z;
  const double stubbiness = body.width / length / family.width;
  const double wanted =
      std::clamp(usual / std::sqrt(stubbiness), 1.15 * family.shortest, 0.9 * family.longest) / length;
  for (const double unit : {0.01, 100.0, 0.001, 1000.0, 0.1, 10.0}) {
    if (isNear(unit, wanted, 0.2) && isPlausible(family, body, unit)) return unit;
  }
  // Inches and feet are rarer, so they must fit better to be more than chance.
  for (const double unit : {0.0254, 0.3048, 2.54, 1 / 2.54, 1 / 0.0254}) {
    if (isNear(unit, wanted, 0.1) && isPlausible(family, body, unit)) return unit;
  }
  const double steps = std::pow(10, 2 - std::floor(std::log10(wanted)));
  return std::clamp(std::round(wanted * steps) / steps, 1e-5, 1e5);
}

}  // namespace

bool isNamedVehicle(const Survey& survey) {
  return survey.isTitled({"vehicle", "trailer"}) ||
         std::ranges::any_of(families, [&](const Family& family) { return isNamedFor(family, survey); });
}

FamilyGuess guessFamily(const Survey& survey, const BodyProfile& body, const FamilyClues& clues) {
  const Gear gear = clues.isTrailer ? Towed : survey.tracked ? Tracks : Wheels;
  std::vector<std::pair<double, const Family*>> scored;
  for (const Family& family : families) {
    if (family.gear == gear || (family.gear == Either && gear != Towed))
      scored.emplace_back(weighFamily(family, survey, body, clues).score(), &family);
  }
  std::ranges::stable_sort(scored, std::greater(), [](const auto& entry) { return entry.first; });
  const Family& best = *scored[0].second;
  const auto rival = std::ranges::find_if(scored, [&](const auto& entry) { return entry.second->type != best.type; });
  return {best.type, scaleFor(best, body, clues.hasTool), best.noun,
          rival == scored.end() ? infinity : scored[0].first - rival->first};
}

}  // namespace grouser
