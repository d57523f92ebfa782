// Proposes stances, completes the likeliest into whole hypotheses, and takes the one with the highest score.
#include "importers/rigging/guess_rig.h"

#include <algorithm>

#include "importers/rigging/humanoid.h"
#include "importers/rigging/hypothesis.h"
#include "importers/rigging/rig_writer.h"
#include "importers/rigging/wheels.h"
#include "simcore/level/geometry/pieces.h"

namespace grouser {
namespace {

/// Best first.
std::vector<Hypothesis> proposeHypotheses(const Survey& survey, const GuessOptions& options) {
  constexpr std::size_t most = 3;
  // The later stages seldom add more than this to a stance's score, so one that is further behind is not completed.
  constexpr double reach = 3;
  std::vector<Hypothesis> all;
  double best = 0;
  for (const Stance& stance : proposeStances(survey, clickedWheel(survey, options))) {
    const double own = all.empty() ? stance.evidence.score() + reach : stance.evidence.score();
    if (all.size() == most || (own + reach < best && !options.wheelAt)) break;
    all.push_back(completeStance(survey, stance, options));
    all.back().evidence.add(Feature::Clicked, options.wheelAt.has_value());
    best = std::max(best, all.back().evidence.score());
  }
  std::erase_if(all, [](const Hypothesis& whole) { return whole.rig.kind == RigKind::None; });
  std::ranges::stable_sort(all, std::greater(), [](const Hypothesis& whole) { return whole.evidence.score(); });
  return all;
}

/// A vehicle may carry a figure, and a figure may carry round things. What has most of the surface counts.
bool isMostlyFigure(const Model& model) {
  double skinned = 0;
  double rigid = 0;
  for (const Mesh& mesh : model.meshes) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto at = [&](std::size_t k) { return mesh.restPosition(mesh.indices[i + k]); };
      (mesh.skinned() ? skinned : rigid) += glm::length(glm::cross(at(1) - at(0), at(2) - at(0)));
    }
  }
  return skinned > rigid;
}

}  // namespace

Rig guessRig(const Model& model, const GuessOptions& options) {
  // A vehicle that has a figure's limbs too must score this much.
  constexpr double overFigure = 5;
  const std::optional<Rig> figure = options.wheelAt ? std::nullopt : guessHumanoid(model);
  const Vec3 size = model.bounds().size();
  if (figure && isMostlyFigure(model) && size.y > std::min(size.x, size.z) * 1.5) return *figure;
  const Survey survey = startSurvey(model, options);
  // The second-best kind is scenery if that is close. Only otherwise is it the other running gear.
  GuessOptions plain = options;
  if (plain.overruled == "kind") plain.overruled.clear();
  const std::vector<Hypothesis> all = proposeHypotheses(survey, plain);
  const double best = all.empty() ? -infinity : all[0].evidence.score();
  if (figure && best < overFigure) return *figure;

  // Scenery scores zero.
  const bool isClose = std::abs(best) < closeMargin;
  const bool isVehicle = (best > 0) != (isClose && options.overruled == "kind");
  if (!isVehicle)
    return {.guesses = {RigGuess::of("kind", !isClose, "It stands on nothing that looks like wheels or tracks.")}};
  if (!isClose && options.overruled == "kind") return proposeHypotheses(survey, options).at(0).rig;
  const bool hasRival = all.size() > 1 && all[1].evidence.score() > std::max(best - closeMargin, 0.0);
  const Hypothesis& chosen = all[hasRival && options.overruled == "up" ? 1 : 0];
  Rig rig = chosen.rig;
  rig.guesses.push_back(RigGuess::of("up", !hasRival, chosen.evidence.reason("It stands this way up.")));
  if (isClose)
    *std::ranges::find(rig.guesses, "kind", &RigGuess::what) = RigGuess::of("kind", false, "It may also be scenery.");
  return rig;
}

Rig guessTrailerRig(const Model& model, const Rig& tractor) {
  const Model parted = splitPieces(model, tractor);
  Rig rig{.kind = RigKind::Wheeled, .scale = tractor.scale, .pieces = tractor.pieces, .type = VehicleType::Trailer};
  rig.setTurn(tractor.turn());
  // With nothing else hidden, the tractor's chassis tells which nodes are its trailer's.
  Rig marking = tractor;
  marking.hull.insert(marking.hull.end(), tractor.hidden.begin(), tractor.hidden.end());
  marking.hidden.clear();
  const std::vector<NodeRole> roles = measureChassis(parted, marking).roles;
  Survey survey(parted);
  for (std::size_t island = 0; island < survey.islands.size(); ++island) {
    if (roles[survey.islands[island].node].role != Role::Hidden) survey.roles[island] = {Role::Hidden};
  }
  const std::vector<Stance> stances = proposeStances(survey, {}, glm::mat3_cast(rig.turn()));
  if (stances.empty()) {
    rig.kind = RigKind::None;
    writeRoles(survey, rig, false, {});
    return rig;
  }
  takeStance(survey, stances[0]);
  std::erase_if(survey.stations, [](const WheelStation& station) { return !station.road; });
  claimWheelParts(survey);
  writeRoles(survey, rig, false, {});
  for (const Side side : bothSides) {
    for (RigWheel& wheel : rig.side(side).roadWheels) wheel.steers = false;
  }
  return rig;
}

}  // namespace grouser
