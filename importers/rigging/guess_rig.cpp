// Runs the stages of rig guessing on a Survey: stance, wheels, tracks, turret, then forward direction and scale. When a
// stage finds a part fused to a larger mesh island, it adds a cut, and the split model is surveyed again.
#include "importers/rigging/guess_rig.h"

#include "importers/rigging/bone_pairing.h"
#include "importers/rigging/decoys.h"
#include "importers/rigging/heading.h"
#include "importers/rigging/humanoid.h"
#include "importers/rigging/rig_writer.h"
#include "importers/rigging/stance.h"
#include "importers/rigging/tracks.h"
#include "importers/rigging/turret.h"
#include "importers/rigging/wheels.h"
#include "simcore/level/geometry/pieces.h"
#include "simcore/level/geometry/pivots.h"

namespace grouser {

namespace {

/// The parts that may have to be cut out of a larger island, in the order in which they are looked for.
enum class Cutting { Wheels, Tracks, Turret, Gun, Done };

/// The scale factor that brings `size` near `usual`: a common unit conversion if one fits within 25%, or else the ratio
/// to three significant digits.
double scaleToward(double usual, double size) {
  for (const double unit : {0.01, 100.0, 0.001, 1000.0, 0.1, 10.0, 0.0254, 2.54, 1 / 2.54, 1 / 0.0254}) {
    if (isNear(size * unit, usual, 0.25)) return unit;
  }
  const double steps = std::pow(10, 2 - std::floor(std::log10(usual / size)));
  return std::clamp(std::round(usual / size * steps) / steps, 1e-5, 1e5);
}

class RigGuesser {
 public:
  RigGuesser(const Model& parted, Rig& rig) : survey_(parted), rig_(rig) {}

  /// Runs the stages up to the turret. Returns false after a stage that adds a cut, since the model must then be split
  /// and surveyed again. `next` is the first kind of cut that has not been tried.
  bool survey(Cutting& next) {
    const std::size_t pieces = rig_.pieces.size();
    const auto cuts = [&](Cutting stage, const auto& work) {
      if (next != stage) return false;
      work();
      next = static_cast<Cutting>(static_cast<int>(stage) + 1);
      return rig_.pieces.size() > pieces;
    };
    hideCollidersAndLods(survey_);
    if (!findStance(survey_, rig_)) return true;
    chooseUpperWheels(survey_);
    hasBelts_ = findTracks(survey_);
    chooseKind();
    if (cuts(Cutting::Wheels, [&] { cutFusedWheels(survey_, rig_); })) return false;
    if (cuts(Cutting::Tracks, [&] { cutFusedTracks(survey_, rig_); })) return false;
    claimWheelParts(survey_);
    hideStrays(survey_);
    if (cuts(Cutting::Turret, [&] { cutFusedTurret(survey_, rig_); })) return false;
    return !cuts(Cutting::Gun, [&] { cutFusedGun(survey_, rig_); });
  }

  void finish(const Model& source) {
    if (survey_.stations.empty()) return giveUp();
    turret_ = claimTurret(survey_);
    // Skids and rockers have the silhouette of solid tracks, so without round wheels, require a turret or a name.
    const auto isTrack = [&](int island) { return survey_.isNamed(island, {"track", "tread", "caterpillar", "tank"}); };
    if (survey_.stations[0].disc.roundness == 0 && !turret_ &&
        std::ranges::none_of(survey_.withRole(Role::Track), isTrack))
      return giveUp();
    const bool reversed = chooseForward();
    chooseScale();
    const std::optional<ModelledLink> link = findLink(survey_);
    rig_.link = writeRoles(survey_, rig_, reversed, link ? link->islands : std::vector<int>());
    if (link) rig_.linkPitch = link->pitch;
    if (rig_.kind == RigKind::Wheeled) chooseSteeredAxles(reversed);
    noteParts();
    if (turret_) rig_.turretPivot = pivotToKeep(Role::Turret, turret_->pivot, reversed);
    if (turret_ && turret_->trunnion) rig_.gunPivot = pivotToKeep(Role::Gun, *turret_->trunnion, reversed);
    if (rig_.kind == RigKind::Tracked) fitTracks(source);
  }

 private:
  void note(const std::string& what, double sure, const std::string& why) {
    std::erase_if(rig_.guesses, [&](const RigGuess& guess) { return guess.what == what; });
    rig_.guesses.push_back({{}, what, std::round(sure * 100) / 100, why});
  }

  void giveUp() {
    rig_ = {};
    note("kind", 0.7, "It stands on no row of wheels that mirror each other.");
  }

  long axles() const { return std::ranges::count(survey_.stations, true, &WheelStation::road) / 2; }

  void chooseKind() {
    const bool raised = hasRaisedEnds(survey_);
    const bool crowded = axles() >= 5 && survey_.gear.size().z < 2.7 * survey_.radius * static_cast<double>(axles());
    rig_.kind = hasBelts_ || raised || crowded ? RigKind::Tracked : RigKind::Wheeled;
    note("kind",
         hasBelts_     ? 0.98
         : raised      ? 0.85
         : crowded     ? 0.55
         : axles() > 3 ? 0.75
                       : 0.95,
         hasBelts_ ? "A belt runs under its wheels."
         : raised  ? "Raised wheels stand beyond the road wheels."
         : crowded ? "It has many wheels, close together."
                   : "Nothing runs under the gaps between its wheels.");
    survey_.tracked = rig_.kind == RigKind::Tracked;
    note("up", rig_.up == Axis::PlusY ? 0.99 : 0.8, "It stands on its wheels this way up.");
    if (rig_.kind == RigKind::Wheeled)
      std::erase_if(survey_.stations, [](const WheelStation& station) { return !station.road; });
  }

  /// Returns whether the front is the survey's -Z.
  bool chooseForward() {
    const bool positive = rig_.forward == Axis::PlusZ || rig_.forward == Axis::PlusX || rig_.forward == Axis::MinusY;
    Heading heading = weighHeading(survey_, positive ? 1 : -1);
    if (const double gun = turret_ ? turret_->aim.z * (rig_.kind == RigKind::Tracked ? 6 : 4) : 0; std::abs(gun) > 1) {
      heading.votes += gun;
      if (gun * heading.votes > 0) heading.reason = "The gun points this way.";
    }
    note("forward", 1 / (1 + std::exp(-0.6 * std::abs(heading.votes))), heading.reason);
    if (heading.votes < 0) rig_.forward = opposite(rig_.forward);
    const double turned = turret_ && turret_->aim != Vec3(0)
                              ? glm::degrees(headingOf(turret_->aim * (heading.votes < 0 ? -1.0 : 1.0)))
                              : 0;
    if (std::abs(turned) > 4) rig_.turretTurn = std::round(turned * 10) / 10;
    return heading.votes < 0;
  }

  void chooseScale() {
    Box body = survey_.boundsOf(survey_.withRole(Role::Hull));
    body.add(survey_.gear);
    const double length = body.size().z;
    const bool tracked = rig_.kind == RigKind::Tracked;
    const double proportion = length / survey_.gear.size().x;
    const std::string text = "It is " + formatNumber(length, length < 1 ? 3 : 1) + " m long";
    if (length >= 2.2 && length <= (tracked ? 11 : 20) && survey_.gear.size().x <= 4.6)
      return note("scale", 0.85, text + ", as such vehicles are.");
    // Aim for a typical width in metres, since vehicles' widths vary less than their lengths.
    rig_.scale = scaleToward(proportion * (tracked ? 3.1 : axles() > 2 || proportion > 3.2 ? 2.5 : 1.9), length);
    note("scale", 0.5, text + " in its file, which no such vehicle is.");
  }

  /// Steers the axles ahead of the widest gap between axles, or the front half if the gaps are even.
  void chooseSteeredAxles(bool reversed) {
    std::vector<double> places;
    for (const WheelStation& station : survey_.stations) {
      if (station.side() == Side::Left) places.push_back(station.disc.hub.z * (reversed ? -1 : 1));
    }
    std::sort(places.begin(), places.end(), std::greater());
    std::size_t steered = places.size() / 2;
    for (std::size_t i = 1; i < places.size() / 2; ++i) {
      if (places[i - 1] - places[i] > 1.3 * (places[steered - 1] - places[steered])) steered = i;
    }
    // With three axles, steer the second too unless the rear two are close: two fixed axles far apart scrub.
    if (places.size() == 3 && places[1] - places[2] > 0.7 * (places[0] - places[1])) steered = 2;
    for (const Side side : bothSides) {
      std::vector<RigWheel>& wheels = rig_.side(side).roadWheels;
      for (std::size_t i = 0; i < wheels.size(); ++i) wheels[i].steers = i < steered;
    }
  }

  void noteParts() {
    const bool even = rig_.left.roadWheels.size() == rig_.right.roadWheels.size();
    for (const Side side : bothSides) {
      const RigSide& gear = rig_.side(side);
      const bool unseen =
          std::ranges::any_of(gear.roadWheels, [](const RigWheel& wheel) { return wheel.parts.empty(); });
      const bool cut = std::ranges::any_of(rig_.pieces, [](const RigPiece& piece) { return piece.radius.has_value(); });
      note(choiceName(side) + ".road_wheels",
           !even || unseen ? 0.5
           : cut           ? 0.8
                           : 0.95,
           !even    ? "The two sides have different numbers."
           : unseen ? "They follow its outline; no round part was found to turn."
                    : "They are round, mirror the other side's, and make the lowest row.");
      if (!gear.upperWheels.empty())
        note(choiceName(side) + ".upper_wheels", 0.85, "They are round, and lie where the belt does.");
      if (!gear.track.empty()) note(choiceName(side) + ".track", 0.9, "It runs under the road wheels.");
    }
    note("hull", 0.9, "It is all that has no other role.");
    if (!rig_.hidden.empty()) note("hidden", 0.75, "They are colliders, ground or spare parts.");
    if (!turret_) return note("turret", 0.7, "Nothing with a gun stands on the deck.");
    note("turret", 0.6 + (turret_->named ? 0.18 : 0) + (turret_->trunnion ? 0.2 : 0),
         turret_->trunnion ? "It stands on the deck and carries the gun." : "It stands on the deck.");
    if (turret_->trunnion) note("gun", 0.85, "It is long and thin, and points out of the turret.");
  }

  /// The pivot to store in the rig, or nothing if measurePivot finds the same point. A pivot that is not stored is
  /// measured on loading, and so follows the model when it is exported again.
  std::optional<Vec3> pivotToKeep(Role role, const Vec3& pivot, bool reversed) const {
    const Mat4 turn = glm::mat4_cast(headingRotation(reversed ? pi : 0));
    std::vector<Vec3> points = survey_.pointsOf(survey_.withRole(role));
    for (Vec3& point : points) point = transformPoint(turn, point);
    const std::optional<Vec3> measured =
        measurePivot(role, points, survey_.model, role == Role::Gun ? rig_.gun : rig_.turret, turn * survey_.fromModel);
    const Vec3 miss = measured ? transformPoint(turn, pivot) - *measured : Vec3(0);
    if (glm::length(role == Role::Gun ? miss : flat(miss)) < 0.01 * survey_.gear.size().z) return {};
    return transformPoint(glm::inverse(survey_.fromModel), pivot);
  }

  void fitTracks(const Model& source) {
    rig_.links = !rig_.link.empty() || !hasBelts_;
    // Generated links wrap tightly round the wheels, so they cannot replace a belt that runs far from the wheels.
    const bool cleated = !rig_.links && survey_.gear.low.y > -0.6 * survey_.radius && hasCleats(survey_);
    if (cleated || std::ranges::any_of(source.meshes, &Mesh::skinned)) {
      const Model parted = splitPieces(source, rig_);
      const Chassis chassis = measureChassis(parted, rig_);
      for (const Side side : bothSides) pairBones(parted, chassis, rig_, side);
      rig_.links = rig_.links || (cleated && chassis.tracks[0].uvPerMetre == Vec2(0));
    }
    note("links", 0.8,
         !rig_.link.empty() ? "Its track is modelled link by link."
         : !hasBelts_       ? "It has no track."
         : rig_.links       ? "Its track has cleats, and no texture that can scroll."
                            : "Its track is a band.");
  }

  Survey survey_;
  Rig& rig_;
  bool hasBelts_ = false;
  std::optional<FoundTurret> turret_;
};

}  // namespace

Rig guessRig(const Model& model) {
  if (std::optional<Rig> humanoid = guessHumanoid(model)) return *humanoid;
  Rig rig;
  std::optional<Model> parted;
  for (Cutting next = Cutting::Wheels;; parted = splitPieces(model, rig)) {
    RigGuesser guesser(parted ? *parted : model, rig);
    if (!guesser.survey(next)) continue;
    guesser.finish(model);
    return rig;
  }
}

}  // namespace grouser
