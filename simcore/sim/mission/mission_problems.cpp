#include "simcore/sim/mission/mission_problems.h"

#include <set>

#include "simcore/core/text.h"
#include "simcore/level/components.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/mission/roster.h"

namespace grouser {
namespace {

class MissionChecker {
 public:
  MissionChecker(std::vector<Problem>& found, const Level& level, const RoadNetwork& network)
      : found_(found), level_(level), network_(network) {}

  void run() {
    for (const auto& [id, entity] : level_.entities()) survey(*entity);
    for (const auto& [id, entity] : level_.entities()) {
      entity_ = entity.get();
      if (const auto* rule = entity->get<RuleSettings>()) checkRule(*rule);
      if (const auto* race = entity->get<RaceSettings>()) checkRace(*race);
      checkOpponent();
      checkScenery();
    }
  }

 private:
  void report(Severity severity, const std::string& kind, const std::string& message) {
    found_.push_back({.severity = severity,
                      .message = inQuotes(entity_->name) + ": " + message,
                      .subject = entity_->id,
                      .kind = severity == Severity::Warning ? kind : ""});
  }
  void warn(const std::string& kind, const std::string& message) { report(Severity::Warning, kind, message); }
  std::string nameOf(Id id) const { return inQuotes(level_.nameOf(Target::Entity, id)); }
  bool anyWithin(Id top, const std::function<bool(const Entity&)>& test) const {
    return std::ranges::any_of(level_.subtree(top), [&](Id id) { return test(*level_.entity(id)); });
  }

  void survey(const Entity& entity) {
    if (Roster::isMember(entity) && !teamOf(level_, entity.id).empty()) teams_.insert(teamOf(level_, entity.id));
    const auto* rule = entity.get<RuleSettings>();
    for (std::size_t i = 0; rule && i < rule->actions.size(); ++i) {
      const RuleAction& action = rule->actions[i];
      if (action.kind == ActionKind::Count) counters_.insert(nameKey(action.counter));
      if (action.kind == ActionKind::Drive)
        std::ranges::copy(level_.subtree(action.subject), std::inserter(ordered_, ordered_.end()));
      if (action.kind == ActionKind::Objective) objectives_.insert(nameKey(action.text));
    }
  }

  /// Checks those fields of a struct that apply. `part` names the struct for the user.
  void checkFields(const void* record, const FieldTable& table, const std::string& part) {
    for (const Field& row : table) {
      if (!applies(row, table, record)) continue;
      if (row.type->table) checkFields(row.of(record), row.type->table(), part);
      if (row.type->kind == FieldKind::Id) checkReference(row, *static_cast<const Id*>(row.of(record)), part);
      if (row.type->kind != FieldKind::Text || !row.isRequired) continue;
      const std::string& text = *static_cast<const std::string*>(row.of(record));
      if (row.key == "team" && !teams_.contains(nameKey(text)))
        warn("Rules about teams that are not there",
             part + " names the team " + inQuotes(text) + ", which has no members.");
      if (row.key == "counter" && !counters_.contains(nameKey(text)))
        warn("Counters that nothing changes",
             part + " names the counter " + inQuotes(text) + ", which no rule changes.");
    }
  }

  /// A reference to an id that the level does not have is reported with those of all other components.
  void checkReference(const Field& row, Id id, const std::string& part) {
    if (!id && row.isRequired)
      return report(Severity::Error, "", part + " has no " + row.key + ". It is gone, or was never chosen. Pick one.");
    const Entity* other = level_.entity(id);
    if (!other || row.component.empty() || other->find(*findComponentType(row.component)->type)) return;
    report(Severity::Error, "", part + " names " + nameOf(id) + ", which is no " + row.component + '.');
  }

  void checkTrigger(const RuleTrigger& when) {
    checkFields(&when, RuleTrigger::fields(), "Its trigger " + inQuotes(choiceName(when.kind)));
    if (when.kind == TriggerKind::Delay && when.rule == entity_->id)
      warn("Rules that can never fire", "It waits for itself to fire.");
    const Id subject = when.who == Who::Player ? level_.settings().player : when.subject;
    if (!level_.entity(subject) || (when.who != Who::Player && when.who != Who::Subject)) return;
    const auto isMortal = [](const Entity& entity) {
      return entity.get<HealthSettings>() ||
             (entity.get<TargetSettings>() && entity.get<TargetSettings>()->hitPoints > 0);
    };
    const auto isBreakable = [](const Entity& entity) { return entity.get<BreakableSettings>() != nullptr; };
    if (when.kind == TriggerKind::Destroyed && !anyWithin(subject, isMortal))
      warn("Rules that can never fire", nameOf(subject) + " has no Health, so it is never destroyed.");
    const auto hasOrders = [&](const Entity& entity) {
      return entity.get<OrdersSettings>() || ordered_.contains(entity.id);
    };
    if (when.kind == TriggerKind::Arrived && !anyWithin(subject, hasOrders))
      warn("Rules that can never fire", nameOf(subject) + " never has orders, so it never arrives.");
    if (when.kind == TriggerKind::Broken && !anyWithin(subject, isBreakable))
      warn("Rules that can never fire", nameOf(subject) + " is not Breakable, so it is never broken.");
  }

  void checkAction(const RuleAction& action, const std::string& part) {
    const char* const kind = "Actions that do nothing";
    checkFields(&action, RuleAction::fields(), part);
    const std::vector<std::string> pieces = split(action.text, '{');
    for (std::size_t i = 1; i < pieces.size(); ++i) {
      const std::string name = pieces[i].substr(0, pieces[i].find('}'));
      if (name != pieces[i] && !counters_.contains(nameKey(name)))
        warn("Counters that nothing changes",
             part + " shows the counter " + inQuotes(name) + ", which no rule changes.");
    }
    const bool hasText = !nameKey(action.text).empty();
    if ((action.kind == ActionKind::Message || action.kind == ActionKind::Objective) && !hasText)
      warn(kind, part + " has no text.");
    if (action.kind == ActionKind::CompleteObjective && hasText && !objectives_.contains(nameKey(action.text)))
      warn(kind, part + " completes " + inQuotes(action.text) + ", but no objective has that text.");
    if (action.kind == ActionKind::Signal && level_.entity(action.junction)) {
      const auto junction = std::ranges::find(network_.junctions, action.junction, &Junction::entity);
      if (junction == network_.junctions.end() || junction->kind != JunctionKind::Lights)
        warn(kind, part + " sets the signals of " + nameOf(action.junction) + ", which has no lights.");
      else if (action.light == SignalCommand::Green && action.phase > std::ssize(junction->signals.phases))
        warn(kind, part + " names a phase that " + nameOf(action.junction) + " does not have.");
    }
    if (!level_.entity(action.subject)) return;
    if (action.kind == ActionKind::Spawn && !canBeSpawned(level_, action.subject))
      report(Severity::Error, "", part + " cannot spawn the player, a road, a junction or buildings.");
    if (action.kind == ActionKind::Drive &&
        !anyWithin(action.subject, [](const Entity& entity) { return isVehicle(vehicleKind(entity)); }))
      warn(kind, part + " gives orders to " + nameOf(action.subject) + ", which is no vehicle.");
  }

  void checkRule(const RuleSettings& rule) {
    checkTrigger(rule.when);
    for (const RuleCondition& condition : rule.conditions)
      checkFields(&condition, RuleCondition::fields(), "Its condition " + inQuotes(choiceName(condition.kind)));
    for (const RuleAction& action : rule.actions)
      checkAction(action, "Its action " + inQuotes(choiceName(action.kind)));
  }

  void checkRace(const RaceSettings& race) {
    const char* const kind = "Races that cannot be run";
    if (std::exchange(hasRace_, true)) warn(kind, "The level already has a race, and only the first is run.");
    if (race.checkpoints.empty()) warn(kind, "It has no checkpoints.");
    const Field& row = *std::ranges::find(RaceSettings::fields(), "checkpoints", &Field::key);
    for (const Id checkpoint : race.checkpoints) checkReference(row, checkpoint, "A checkpoint");
    for (const Id rival : race.rivals) {
      if (level_.entity(rival) && !isVehicle(vehicleKind(*level_.entity(rival))))
        warn(kind, "Its rival " + nameOf(rival) + " is no vehicle.");
      if (rival && rival == level_.settings().player) warn(kind, "The player is listed as its own rival.");
    }
  }

  void checkOpponent() {
    const Entity& entity = *entity_;
    if (const auto* orders = entity.get<OrdersSettings>()) {
      checkFields(orders, OrdersSettings::fields(), "Its Orders component");
      if (!isVehicle(vehicleKind(entity)))
        warn("Orders with nothing to drive", "It has orders, but is no car or tank.");
    }
    if (entity.get<GunnerSettings>()) {
      const std::string team = teamOf(level_, entity.id);
      const auto isLauncher = [](const Entity& part) { return part.get<LauncherSettings>() != nullptr; };
      if (!entity.get<TankSettings>() && !anyWithin(entity.id, isLauncher))
        warn("Gunners that will not fire", "It has a gunner, but neither a tank's gun nor a launcher.");
      else if (std::ranges::none_of(teams_, [&](const std::string& other) { return areEnemies(team, other); }))
        warn("Gunners that will not fire",
             "Its gunner has no enemy. It and its target each need a Team, of different names.");
    }
    const auto isSolid = [](const Entity& part) {
      return part.get<ColliderSettings>() || vehicleKind(part) != RigKind::None;
    };
    if (entity.get<HealthSettings>() && !anyWithin(entity.id, isSolid))
      warn("Things that cannot be hit", "It has health, but no collider for a shell to hit.");
  }

  void checkScenery() {
    const auto* collider = entity_->get<ColliderSettings>();
    if (entity_->get<BreakableSettings>() && (!collider || collider->mass > 0))
      warn("Things that cannot break", "Only a collider with no mass can break.");
    if (entity_->get<GateSettings>() && collider && collider->mass > 0)
      warn("Gates that cannot move", "A gate's collider must have no mass.");
    const auto* zone = entity_->get<ZoneSettings>();
    if (zone && zone->shape == ZoneShape::Outline && zone->points.size() < 3)
      warn("Zones with no area", "Its outline needs at least three points.");
  }

  std::set<Id> ordered_;  ///< What some rule gives orders to.
  std::vector<Problem>& found_;
  const Level& level_;
  const RoadNetwork& network_;
  const Entity* entity_ = nullptr;
  std::set<std::string> teams_, counters_, objectives_;
  bool hasRace_ = false;
};

}  // namespace

void findMissionProblems(std::vector<Problem>& found, const Level& level, const RoadNetwork& network) {
  MissionChecker(found, level, network).run();
}

}  // namespace grouser
