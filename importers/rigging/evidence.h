// Scores hypotheses about a model. A hypothesis has measured features, and its score is their sum, each times its
// weight in the one table of evidence.cpp.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace grouser {

/// The table says what each one measures.
enum class Feature {
  RoundParts,
  RoundRims,
  OnArcs,
  TrueArcs,
  Rollers,
  OnRails,
  RisingEnds,
  EmbossedWheels,
  FlatBottom,
  CurvedRails,
  OneAxle,
  ThreeWheels,
  Symmetry,
  RowSpan,
  RowWidth,
  WheelBulk,
  BelowGround,
  LowerWheels,
  BesideRow,
  WiderThanLong,
  TallerThanLong,
  Unlevel,
  FileUp,
  ZUp,
  Askew,
  Tilted,
  Armed,
  Tongue,
  NamedVehicle,
  Clicked,
  Undrivable,
  MostHaveWheels,
  Belt,
  RaisedEnds,
  CrowdedWheels,
  FewAxles,
  NamedTracked,
  NamedWheeled,
  MostHaveNoTurret,
  OnTracks,
  NamedTurret,
  NamedArmed,
  NamedTurretless,
  OwnNode,
  Overtopped,
  SunkInDeck,
  FigureShaped,
  AsWideAsHull,
  HasGun,
  SlenderGun,
  NamedGun,
  BoxForGun,
  GunBelowDeck,
  GunToOneSide,
  FurtherTurret,
  UsualDirection,
  NamedEnds,
  NamedSides,
  NamedLamps,
  RedLamps,
  Windscreen,
  GunAhead,
  FixedGunAhead,
  Tool,
  SlopeAhead,
  LowNose,
  CabOverDeck,
  GapBehindCab,
  Mirrors,
  TandemBehind,
  LargerWheelsBehind,
  WiderWheelsBehind,
  SteeredAhead,
  OverhangBehind,
  TowingEnd,
  SteeringEnd,
  TongueAhead,
  AxlesBehind,
  Commonness,
  NamedFamily,
  PlausibleSize,
  Armament,
  WorkingTool,
  UnevenWheels,
  TooManyAxles,
  WidthMisfit,
  HeightMisfit,
  WheelMisfit,
};

class Evidence {
 public:
  /// A value that is not a number counts as zero, since it is a ratio with nothing to measure.
  void add(Feature feature, double value = 1);
  void add(const Evidence& more);
  /// The evidence for the opposite, where every feature speaks for one of two answers.
  Evidence negated() const;

  double score() const { return score_; }
  /// A sentence about the feature that adds most to the score. It is `otherwise` if none with a sentence does.
  std::string reason(const std::string& otherwise) const;
  const std::vector<std::pair<Feature, double>>& values() const { return values_; }

 private:
  std::vector<std::pair<Feature, double>> values_;
  double score_ = 0;
};

/// Two answers whose scores differ by less than this are close, and the user is asked to check.
inline constexpr double closeMargin = 1.5;

}  // namespace grouser
