// The stages run in order: kind, wheels' parts, turrets, front, size. When one finds a part that is fused to a larger
// mesh island, it adds a cut to the rig, and the split model is surveyed again.
#include "importers/rigging/hypothesis.h"

#include <cassert>

#include "importers/rigging/articulation.h"
#include "importers/rigging/bone_pairing.h"
#include "importers/rigging/decoys.h"
#include "importers/rigging/heading.h"
#include "importers/rigging/lamps.h"
#include "importers/rigging/rig_writer.h"
#include "importers/rigging/running_gear.h"
#include "importers/rigging/tracks.h"
#include "importers/rigging/turret.h"
#include "importers/rigging/vehicle_family.h"
#include "importers/rigging/wheels.h"
#include "simcore/level/geometry/pieces.h"
#include "simcore/level/geometry/pivots.h"

namespace grouser {
namespace {

/// The parts that may have to be cut out of a larger island, in the order in which they are looked for.
enum class Cutting { Wheels, Tracks, Turret, Gun, Done };

class Completion {
 public:
  Completion(Survey survey, const Stance& stance, const GuessOptions& options, Rig& rig)
      : survey_(std::move(survey)), source_(stance.source), options_(options), rig_(rig) {
    takeStance(survey_, stance);
  }

  /// Runs the stages before the turrets. Returns false after one that adds a cut. `next` is the first kind of cut that
  /// has not been tried.
  bool findGear(Cutting& next) {
    const std::size_t pieces = rig_.pieces.size();
    const auto cuts = [&](Cutting stage, const auto& work) {
      if (next != stage) return false;
      work();
      next = static_cast<Cutting>(static_cast<int>(stage) + 1);
      return rig_.pieces.size() > pieces;
    };
    chooseKind();
    if (cuts(Cutting::Wheels, [&] { cutFusedWheels(survey_, rig_); })) return false;
    if (cuts(Cutting::Tracks, [&] {
          if (survey_.tracked) cutFusedTracks(survey_, rig_);
        }))
      return false;
    claimWheelParts(survey_);
    hideStrays(survey_);
    if (cuts(Cutting::Turret, [&] { cutFusedTurret(survey_, rig_); })) return false;
    return !cuts(Cutting::Gun, [&] { cutFusedGun(survey_, rig_); });
  }

  /// Writes the rest of the rig. Returns what these stages add to the evidence for the stance.
  Evidence finish(const Model& source) {
    if (!survey_.tracked && !halfTrackEnd_) setTrailerAside();
    chooseTurrets();
    const BodyProfile body(survey_);
    chooseForward(body);
    chooseFamily(body);
    const std::optional<ModelledLink> link = survey_.tracked ? findLink(survey_) : std::nullopt;
    rig_.link = writeRoles(survey_, rig_, reversed_, link ? link->islands : std::vector<int>());
    if (link) rig_.linkPitch = link->pitch;
    for (int index = 0; index < std::ssize(turrets_); ++index) writeTurret(index);
    if (!survey_.tracked) chooseSteering();
    noteParts();
    const Model parted = splitPieces(source, rig_);
    const Chassis chassis = measureChassis(parted, rig_);
    if (survey_.tracked || halfTrackEnd_) fitTracks(parted, chassis);

    const auto isNamedGear = [&](int island) {
      return survey_.isNamed(island, {"wheel", "tyre", "tire", "track", "tread", "caterpillar"});
    };
    Evidence evidence;
    evidence.add(Feature::Undrivable, !chassis.drivable());
    evidence.add(Feature::Armed, !turrets_.empty() && turrets_[0].aim != Vec3(0));
    evidence.add(Feature::Tongue, survey_.axlePlaces().size() == 1 ? std::abs(tongueAhead(body)) : 0);
    evidence.add(Feature::NamedVehicle, isNamedVehicle(survey_) || std::ranges::any_of(survey_.visible(), isNamedGear));
    return evidence;
  }

 private:
  void note(const std::string& what, bool isSure, const std::string& why) {
    std::erase_if(rig_.guesses, [&](const RigGuess& guess) { return guess.what == what; });
    rig_.guesses.push_back(RigGuess::of(what, isSure, why));
  }

  /// Answers a question of yes or no, and notes how sure that is. `otherwise` gives the reasons for no and for yes.
  bool decide(const std::string& what, const Evidence& evidence, const std::array<const char*, 2>& otherwise) {
    const bool isYes = (evidence.score() > 0) != (options_.overruled == what);
    note(what, std::abs(evidence.score()) >= closeMargin,
         (isYes ? evidence : evidence.negated()).reason(otherwise[isYes]));
    return isYes;
  }

  void chooseKind() {
    const Survey before = survey_;
    const Evidence tracks = weighTracks(survey_, source_, hasBelts_);
    survey_.tracked =
        decide("kind", tracks, {"Nothing runs under the gaps between its wheels.", "It may run on tracks."});
    rig_.kind = survey_.tracked ? RigKind::Tracked : RigKind::Wheeled;
    if (survey_.tracked && hasBelts_) return;
    std::vector<WheelStation> upperKept = std::exchange(survey_.stations, before.stations);
    survey_.roles = before.roles;
    survey_.gear = before.gear;
    halfTrackEnd_ = options_.overruled == "kind" ? std::nullopt : findHalfTrack(survey_);
    if (halfTrackEnd_) {
      survey_.tracked = false;
      rig_.kind = RigKind::Wheeled;
      return note("kind", true, "A belt runs under all its wheels but those of one axle, so it is a half-track.");
    }
    survey_.stations = std::move(upperKept);
    std::erase_if(survey_.stations, [&](const WheelStation& station) { return !station.road && !survey_.tracked; });
  }

  void setTrailerAside() {
    const std::optional<TowedPart> towed = findTrailer(survey_);
    if (!towed) return;
    towingEnd_ = towed->front;
    for (const int island : towed->islands) survey_.roles[island] = towedRole;
    // The tractor's stations keep their places in the list, since the roles refer to those.
    std::vector<WheelStation> kept;
    std::vector<int> places;
    survey_.gear = {};
    for (const WheelStation& station : survey_.stations) {
      places.push_back(towed->front * station.disc.hub.z > towed->behind ? static_cast<int>(kept.size()) : -1);
      if (places.back() >= 0) survey_.gear.add(kept.emplace_back(station).bounds());
    }
    for (NodeRole& role : survey_.roles) {
      if (role.isWheel()) role = places[role.index] < 0 ? towedRole : NodeRole{role.role, places[role.index]};
    }
    survey_.stations = std::move(kept);
    note("trailer", true, "It rests on the last axles, and nothing rigid joins it to the first.");
  }

  void chooseTurrets() {
    constexpr std::size_t mostTurrets = 6;
    std::vector<TurretCandidate> domes = findTurretCandidates(survey_);
    if (domes.empty()) return note("turret", true, "Nothing with a gun stands on the deck.");
    if (!decide("turret", domes[0].evidence,
                {"What stands on the deck does not look like a turret.", "It stands on the deck."})) {
      // A gun that is fixed in the hull still shows the front.
      if (survey_.tracked && domes[0].gun) fixedGun_ = glm::normalize(domes[0].gun->ends[1] - domes[0].gun->ends[0]).z;
      return;
    }
    turrets_.push_back(claimTurret(survey_, std::move(domes[0]), 0));
    while (turrets_.size() < mostTurrets) {
      domes = findTurretCandidates(survey_);
      // Hatches and stowage look like small turrets, so a further one needs more evidence.
      const auto next = std::ranges::find_if(domes, [](const TurretCandidate& dome) {
        Evidence evidence = dome.evidence;
        evidence.add(Feature::FurtherTurret);
        return dome.gun && !dome.gun->islands.empty() && evidence.score() > 0;
      });
      if (next == domes.end()) break;
      turrets_.push_back(claimTurret(survey_, std::move(*next), static_cast<int>(turrets_.size())));
    }
  }

  /// A vehicle whose axles all lie to one side of its middle would fall on its nose, so it can only be a trailer.
  bool isTrailer(const BodyProfile& body) const {
    const std::vector<double> places = survey_.axlePlaces();
    const double middle = body.bounds.centre().z;
    const bool isBunched = places.front() - places.back() < 0.3 * body.bounds.size().z;
    return !survey_.tracked &&
           (places.size() == 1 ||
            (isBunched && (places.front() < middle || places.back() > middle || std::abs(tongueAhead(body)) > 0.5)));
  }

  void chooseForward(const BodyProfile& body) {
    // With this much evidence, the textures need not be decoded for their lamps.
    constexpr double settled = 6;
    Evidence evidence;
    if (isTrailer(body)) {
      evidence.add(Feature::TongueAhead, tongueAhead(body));
      evidence.add(Feature::AxlesBehind, std::clamp(body.bounds.centre().z / body.bounds.size().z / 0.1, -1.0, 1.0));
    } else {
      evidence = weighHeading(survey_, body);
    }
    evidence.add(Feature::GunAhead, turrets_.empty() ? 0 : turrets_[0].aim.z);
    evidence.add(Feature::FixedGunAhead, fixedGun_);
    evidence.add(Feature::TowingEnd, towingEnd_.value_or(0));
    evidence.add(Feature::SteeringEnd, halfTrackEnd_.value_or(0));
    if (std::abs(evidence.score()) < settled) evidence.add(weighLamps(survey_, body.bounds));
    reversed_ = !decide("forward", evidence, {"Its shape does not tell.", "Its shape does not tell."});
    if (reversed_) rig_.reverse();
    hasTool_ = std::ranges::any_of(evidence.values(), [](const auto& entry) {
      return entry.first == Feature::Tool && std::abs(entry.second) > 0.5;
    });
  }

  void chooseFamily(const BodyProfile& body) {
    const FamilyGuess family =
        guessFamily(survey_, body, {!turrets_.empty(), hasTool_, isTrailer(body), towingEnd_.has_value()});
    rig_.type = halfTrackEnd_ ? VehicleType::Lorry : family.type;
    rig_.scale = family.scale;
    const double length = body.bounds.size().z;
    const std::string text = "It is " + formatNumber(length, length < 1 ? 3 : 1) + " m long in its file, which ";
    note("type", family.lead >= closeMargin, "Its proportions and its names suit " + family.noun + " best.");
    note("scale", rig_.scale == 1, text + (rig_.scale == 1 ? "suits " : "does not suit ") + family.noun + '.');
  }

  void chooseSteering() {
    std::vector<double> places = survey_.axlePlaces();
    for (double& place : places) place *= reversed_ ? -1 : 1;
    std::ranges::sort(places, std::greater());
    const std::size_t steered = halfTrackEnd_ ? 1 : steeredAxles(places);
    for (const Side side : bothSides) {
      std::vector<RigWheel>& wheels = rig_.side(side).roadWheels;
      for (std::size_t i = 0; i < wheels.size(); ++i) wheels[i].steers = i < steered;
    }
  }

  void noteParts() {
    const bool isEven = rig_.left.roadWheels.size() == rig_.right.roadWheels.size();
    const bool isInferred = source_ == WheelSource::Arcs || source_ == WheelSource::Rails;
    for (const Side side : bothSides) {
      const RigSide& gear = rig_.side(side);
      note(choiceName(side) + ".road_wheels", isEven && !isInferred,
           !isEven      ? "The two sides have different numbers."
           : isInferred ? "They follow its outline, since it has no round parts."
                        : "They mirror the other side's, and make the lowest row.");
      if (!gear.upperWheels.empty())
        note(choiceName(side) + ".upper_wheels", true, "They are round, and lie where the belt does.");
      if (!gear.track.empty()) note(choiceName(side) + ".track", true, "It runs under the road wheels.");
    }
    note("hull", true, "It is all that has no other role.");
    if (!rig_.hidden.empty()) note("hidden", true, "They are colliders, ground or spare parts.");
    if (!rig_.gun.empty()) note("gun", true, "It is long and thin, and points out of the turret.");
  }

  void writeTurret(int index) {
    constexpr double leastTurn = 4;  // In degrees. A gun that points less far aside is only off the turret's middle.
    const FoundTurret& found = turrets_[index];
    rig_.moreTurrets.resize(std::max<std::size_t>(rig_.moreTurrets.size(), index));
    RigTurret entry = rig_.turrets()[index];
    entry.turretPivot = pivotToKeep({Role::Turret, index}, entry.turret, found.pivot);
    if (found.trunnion) entry.gunPivot = pivotToKeep({Role::Gun, index}, entry.gun, *found.trunnion);
    const double turned = found.aim == Vec3(0) ? 0 : glm::degrees(headingOf(reversed_ ? -found.aim : found.aim));
    if (std::abs(turned) > leastTurn) entry.turretTurn = std::round(turned * 10) / 10;
    if (index > 0) return void(rig_.moreTurrets[index - 1] = entry);
    std::tie(rig_.turretPivot, rig_.gunPivot, rig_.turretTurn) =
        std::tie(entry.turretPivot, entry.gunPivot, entry.turretTurn);
  }

  /// The pivot to store in the rig, or nothing if measurePivot finds the same point. A pivot that is not stored is
  /// measured on loading, and so follows the model when it is exported again.
  std::optional<Vec3> pivotToKeep(NodeRole role, const Parts& parts, const Vec3& pivot) const {
    const Mat4 turn = glm::mat4_cast(headingRotation(reversed_ ? pi : 0));
    std::vector<int> islands = survey_.withRole(role.role);
    std::erase_if(islands, [&](int island) { return survey_.roles[island] != role; });
    std::vector<Vec3> points = survey_.pointsOf(islands);
    for (Vec3& point : points) point = transformPoint(turn, point);
    const std::optional<Vec3> measured =
        measurePivot(role.role, points, survey_.model, parts, turn * survey_.fromModel);
    const Vec3 miss = measured ? transformPoint(turn, pivot) - *measured : Vec3(0);
    if (glm::length(role.role == Role::Gun ? miss : flat(miss)) < 0.01 * survey_.gear.size().z) return {};
    return transformPoint(glm::inverse(survey_.fromModel), pivot);
  }

  /// Chooses how the tracks are seen to move: as links, by their own texture, or by a painted tread.
  void fitTracks(const Model& parted, const Chassis& chassis) {
    for (const Side side : bothSides) pairBones(parted, chassis, rig_, side);
    const auto isTexturedBelt = [&](const Mesh& mesh) {
      return chassis.roles[mesh.node].role == Role::Track && parted.materials[mesh.material].texture;
    };
    const bool canScroll =
        chassis.tracks[0].uvPerMetre != Vec2(0) && std::ranges::any_of(parted.meshes, isTexturedBelt);
    // Generated links wrap tightly round the wheels, so they cannot replace a belt that runs far from the wheels.
    const bool hugsWheels = source_ != WheelSource::Rails && survey_.gear.low.y > -0.6 * survey_.radius;
    const bool isCleated = !canScroll && hugsWheels && hasCleats(survey_);
    const bool hasNone = rig_.left.track.empty();
    rig_.links = survey_.tracked && (!rig_.link.empty() || hasNone || isCleated);
    // A belt that is mapped, but whose image is missing, keeps its UVs for when the user gives it one.
    rig_.tread =
        !rig_.links && !hasNone && !canScroll && !(chassis.tracks[0].uvPerMetre != Vec2(0) && !parted.warnings.empty());
    note("links", true,
         !rig_.link.empty() ? "Its track is modelled link by link."
         : hasNone          ? "It has no track."
         : rig_.links       ? "Its track has cleats, and no texture that can scroll."
                            : "Its track is a band.");
  }

  Survey survey_;
  WheelSource source_;
  const GuessOptions& options_;
  Rig& rig_;
  bool hasBelts_ = false;
  bool hasTool_ = false;
  bool reversed_ = false;  ///< The front is the survey's -Z.
  // These three are signs of Z.
  std::optional<double> halfTrackEnd_;
  std::optional<double> towingEnd_;
  double fixedGun_ = 0;
  std::vector<FoundTurret> turrets_;
};

}  // namespace

Survey startSurvey(const Model& model, const GuessOptions& options) {
  Survey survey(model, options.name);
  hideCollidersAndLods(survey);
  hideGroundPlanes(survey);
  return survey;
}

std::optional<int> clickedWheel(const Survey& survey, const GuessOptions& options) {
  if (!options.wheelAt) return {};
  std::optional<int> nearest;
  double least = infinity;
  for (const int index : survey.withRole(Role::Hull)) {
    const MeshIsland& island = survey.islands[index];
    for (const Corners& corners : island.triangles) {
      const Vec3 &a = island.points[corners[0]], &b = island.points[corners[1]], &c = island.points[corners[2]];
      const Vec3 normal = unitOr(glm::cross(b - a, c - a), upward);
      const double slack = 0.01 * glm::length(island.box.size());
      const double away =
          std::abs(intersect({*options.wheelAt + normal * slack, -normal}, a, b, c).value_or(infinity) - slack);
      if (away < least) nearest = index;
      least = std::min(least, away);
    }
  }
  // A wheel that is fused to the body has no island of its own, so the usual search must find it.
  const double whole = glm::length(survey.boundsOf(survey.withRole(Role::Hull)).size());
  return nearest && glm::length(survey.islands[*nearest].box.size()) < 0.7 * whole ? nearest : std::nullopt;
}

Hypothesis completeStance(const Survey& survey, const Stance& stance, const GuessOptions& options) {
  Hypothesis whole{{}, stance.evidence};
  Rig& rig = whole.rig;
  rig.setTurn(glm::quat_cast(stance.turn));
  std::optional<Model> parted;
  for (Cutting next = Cutting::Wheels;; parted = splitPieces(survey.model, rig)) {
    Survey own = parted ? startSurvey(*parted, options) : survey;
    // A cut makes new islands. A stance that has none keeps its stations.
    const bool isOutline = stance.source == WheelSource::Arcs || stance.source == WheelSource::Rails;
    const std::vector<Stance> again =
        parted && !isOutline ? proposeStances(own, clickedWheel(own, options), stance.turn) : std::vector{stance};
    if (again.empty()) return {};
    Completion completion(std::move(own), again[0], options, rig);
    if (!completion.findGear(next)) continue;
    whole.evidence.add(completion.finish(survey.model));
    return whole;
  }
}

}  // namespace grouser
