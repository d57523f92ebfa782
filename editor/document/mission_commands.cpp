#include "editor/document/mission_commands.h"

#include "importers/project/mission_samples.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

/// The selected entities and their descendants that `counts` accepts.
std::vector<Id> selectedParts(const Document& document, const std::function<bool(const Entity&)>& counts) {
  std::vector<Id> parts;
  for (const Id top : topmost(document.level(), document.selection())) {
    for (const Id id : document.level().subtree(top)) {
      if (counts(*document.level().entity(id))) parts.push_back(id);
    }
  }
  return parts;
}

RuleTrigger triggerAbout(const Entity* subject) {
  if (!subject) return {};
  if (subject->get<ZoneSettings>()) return {.kind = TriggerKind::Entered, .zone = subject->id};
  if (subject->get<HealthSettings>())
    return {.kind = TriggerKind::Destroyed, .who = Who::Subject, .subject = subject->id};
  if (subject->get<BreakableSettings>())
    return {.kind = TriggerKind::Broken, .who = Who::Subject, .subject = subject->id};
  return {};
}

}  // namespace

Id addRule(Document& document) {
  const Level& level = document.level();
  Entity entity;
  entity.name = freeName(level, "Rule");
  RuleSettings& rule = entity.edit<RuleSettings>();
  rule.when = triggerAbout(document.selection().size() == 1 ? level.entity(document.selection()[0]) : nullptr);
  rule.actions.emplace_back();
  EditBuilder edit(level, "Add rule");
  const Id id = edit.put(std::move(entity));
  document.apply(edit.finish());
  document.select({id});
  return id;
}

Result<> makeRace(Document& document) {
  const Level& level = document.level();
  Entity entity;
  entity.name = freeName(level, "Race");
  RaceSettings& race = entity.edit<RaceSettings>();
  race.checkpoints = selectedParts(document, [](const Entity& part) { return part.get<ZoneSettings>() != nullptr; });
  race.rivals = selectedParts(
      document, [&](const Entity& part) { return isVehicle(vehicleKind(part)) && part.id != level.settings().player; });
  if (race.checkpoints.empty()) return failure("Select the zones of the race first, in their order, and any rivals.");
  EditBuilder edit(level, "Make race");
  const Id id = edit.put(std::move(entity));
  document.apply(edit.finish());
  document.select({id});
  return {};
}

Result<> enlistSelection(Document& document, bool asEnemy) {
  const std::vector<Id> parts = selectedParts(document, [&](const Entity& part) {
    // What rides on a vehicle belongs to that vehicle's team.
    const Entity* parent = document.level().entity(part.parent);
    return document.models().appearance(document.level(), part).model &&
           (!parent || vehicleKind(*parent) == RigKind::None);
  });
  if (parts.empty()) return failure("Select a vehicle, a launcher or a building first.");
  EditBuilder edit(document.level(), asEnemy ? "Make enemy" : "Make ally");
  for (const Id id : parts) enlist(edit, id, asEnemy);
  document.apply(edit.finish());
  return {};
}

Result<> makeSelectionBreakable(Document& document) {
  const std::vector<Id> parts = selectedParts(document, [](const Entity& part) {
    return part.get<ColliderSettings>() && part.get<ColliderSettings>()->mass == 0;
  });
  if (parts.empty()) return failure("Select something solid that has no mass first.");
  EditBuilder edit(document.level(), "Make breakable");
  for (const Id id : parts) edit.editEntity(id, [](Entity& entity) { entity.edit<BreakableSettings>(); });
  document.apply(edit.finish());
  return {};
}

}  // namespace grouser
