#include "importers/rigging/evidence.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace grouser {
namespace {

struct Weight {
  Feature feature;
  double points;       ///< For a value of 1.
  const char* reason;  ///< What the user is told if this feature decides.
};

// Values run from 0 to 1, or from -1 to 1 if they choose between two ends, unless a row says otherwise. One point is
// meant to make an answer about three times as likely, but no rate has been measured for a score.
namespace table {
using enum Feature;
// clang-format off
constexpr std::array weights{
  // Whether the model is a vehicle that stands in this way. Scenery scores zero.
  Weight{RoundParts,            -1, "It stands on round parts that mirror each other."},  // Its wheels are separate discs.
  Weight{RoundRims,           -2.2, "It stands on circles of edges that mirror each other."},  // They are circles within larger parts.
  Weight{OnArcs,              -8.5, ""},  // It only touches the ground in several places.
  Weight{TrueArcs,             3.5, "It stands on arcs."},  // Those places are round.
  Weight{Rollers,               -1, ""},  // They go right across.
  Weight{OnRails,               -9, ""},  // It touches the ground along a long strip.
  Weight{RisingEnds,           2.5, "It stands on two strips that rise at their ends."},
  Weight{EmbossedWheels,       2.5, "A row of wheels shows on its side."},
  Weight{FlatBottom,            -2, ""},  // The strip goes right across.
  Weight{CurvedRails,           -8, ""},  // Seen from above, the strips are not straight.
  Weight{OneAxle,             -4.5, ""},
  Weight{ThreeWheels,           -1, ""},
  Weight{Symmetry,               2, ""},  // Its left mirrors its right.
  Weight{RowSpan,              2.5, ""},  // The wheels span its length.
  Weight{RowWidth,             1.5, ""},  // And its width.
  Weight{WheelBulk,              1, ""},  // The logarithm of the wheels' radii together, against a car's.
  Weight{BelowGround,          -14, ""},  // Its surface reaches below the wheels.
  Weight{LowerWheels,           -3, ""},  // Other wheels stand lower.
  Weight{BesideRow,             -4, ""},  // Its surface lies far to their side.
  Weight{WiderThanLong,         -5, ""},
  Weight{TallerThanLong,        -5, ""},
  Weight{Unlevel,               -4, ""},  // In radii, between the highest wheel and the lowest.
  Weight{FileUp,                 2, ""},  // The file's +Y is up.
  Weight{ZUp,                  0.5, ""},  // Its Z is, which is the commonest mistake.
  Weight{Askew,              -0.15, ""},  // For each of the up and the axles that is off the file's axes.
  Weight{Tilted,              -1.5, ""},
  Weight{Armed,                  3, ""},
  Weight{Tongue,                 3, "It has one axle and a tongue."},
  Weight{NamedVehicle,           3, ""},
  Weight{Clicked,               20, "You clicked one of its wheels."},
  Weight{Undrivable,          -100, ""},
  // Whether it runs on tracks.
  Weight{MostHaveWheels,        -2, ""},
  Weight{Belt,                 5.5, "A belt runs under its wheels."},
  Weight{RaisedEnds,           3.6, "Raised wheels stand beyond the road wheels."},
  Weight{CrowdedWheels,        2.6, "It has many wheels, close together."},
  Weight{FewAxles,            -1.5, "It has too few axles for tracks."},
  Weight{NamedTracked,           1, "Its name says that it has tracks."},
  Weight{NamedWheeled,          -3, "Its name says that it has wheels."},
  // Whether a part is a turret.
  Weight{MostHaveNoTurret,      -5, ""},
  Weight{OnTracks,               3, ""},
  Weight{NamedTurret,          6.5, "It is named as a turret."},
  Weight{NamedArmed,             2, ""},
  Weight{NamedTurretless,       -5, "Such a vehicle has no turret."},
  Weight{OwnNode,              0.7, ""},  // It is not in the node of the hull.
  Weight{Overtopped,            -3, "A larger part stands higher."},
  Weight{SunkInDeck,            -2, "It is sunk in the hull."},
  Weight{FigureShaped,          -6, "It is a crew figure."},  // It is much taller than wide, or named as a person.
  Weight{AsWideAsHull,          -2, "It is as wide as the hull."},
  Weight{HasGun,               3.5, "It stands on the deck and carries the gun."},
  Weight{SlenderGun,           1.8, ""},
  Weight{NamedGun,               2, ""},
  Weight{BoxForGun,           -1.5, ""},
  Weight{GunBelowDeck,          -2, "The gun is in the hull."},
  Weight{GunToOneSide,        -1.5, ""},
  Weight{FurtherTurret,         -4, ""},  // Any but the first needs this much more.
  // Whether its front is at this end.
  Weight{UsualDirection,         1, "Its shape does not tell, and most files point this way."},
  Weight{NamedEnds,              4, "Parts are named for the front and the rear."},
  Weight{NamedSides,           0.8, "Parts are named for the left and the right."},
  Weight{NamedLamps,             3, "Its lamps are named so."},
  Weight{RedLamps,               3, "The red lamps are at the back."},
  Weight{Windscreen,           0.8, "It has more glass at the front."},
  Weight{GunAhead,               6, "The gun points this way."},
  Weight{FixedGunAhead,          2, "The gun points this way."},
  Weight{Tool,                   2, "A blade or a bucket reaches out at the front."},
  Weight{SlopeAhead,             1, "The body slopes more at the front."},
  Weight{LowNose,              1.2, "The nose is lower than the tail."},
  Weight{CabOverDeck,            2, "The cab stands ahead of a low deck."},
  Weight{GapBehindCab,           1, "The cab stands ahead of the load."},
  Weight{Mirrors,                2, "The mirrors are near the front."},
  Weight{TandemBehind,         1.8, "The axles are closer together at the back."},
  Weight{LargerWheelsBehind,   1.8, "The rear wheels are larger."},
  Weight{WiderWheelsBehind,    0.8, "The rear wheels are wider."},
  Weight{SteeredAhead,           3, "The wheels at the front are modelled steered."},
  Weight{OverhangBehind,       0.7, "The body overhangs more at the back."},
  Weight{TowingEnd,             10, "This end tows the other."},
  Weight{SteeringEnd,            6, "A half-track has its tyres at the front."},
  Weight{TongueAhead,            4, "The tongue is at the front."},
  Weight{AxlesBehind,            2, "A trailer's axles are behind its middle."},
  // Whether it belongs to a family of vehicle_family.cpp.
  Weight{Commonness,             1, ""},
  Weight{NamedFamily,            5, ""},
  Weight{PlausibleSize,        1.5, ""},  // In the file's own units.
  Weight{Armament,               3, ""},
  Weight{WorkingTool,            3, ""},
  Weight{UnevenWheels,           4, ""},
  Weight{TooManyAxles,          -5, ""},
  Weight{WidthMisfit,           -9, ""},  // These three are the squares of logarithms.
  Weight{HeightMisfit,         -12, ""},
  Weight{WheelMisfit,           -7, ""},
};
// clang-format on
}  // namespace table
using table::weights;
static_assert(
    [] {
      for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i].feature != static_cast<Feature>(i)) return false;
      }
      return true;
    }(),
    "the table is in the order of the features");

const Weight& weightOf(Feature feature) { return weights.at(static_cast<std::size_t>(feature)); }

}  // namespace

void Evidence::add(Feature feature, double value) {
  if (value == 0 || !std::isfinite(value)) return;
  values_.emplace_back(feature, value);
  score_ += value * weightOf(feature).points;
}

void Evidence::add(const Evidence& more) {
  for (const auto& [feature, value] : more.values_) add(feature, value);
}

Evidence Evidence::negated() const {
  Evidence opposite;
  for (const auto& [feature, value] : values_) opposite.add(feature, -value);
  return opposite;
}

std::string Evidence::reason(const std::string& otherwise) const {
  std::string best = otherwise;
  double most = 0;
  for (const auto& [feature, value] : values_) {
    const Weight& weight = weightOf(feature);
    if (*weight.reason == '\0' || value * weight.points <= most) continue;
    most = value * weight.points;
    best = weight.reason;
  }
  return best;
}

}  // namespace grouser
