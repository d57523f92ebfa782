#include "simcore/sim/mission/reserves.h"

#include "simcore/core/limits.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/record_json.h"

namespace grouser {
namespace {

/// Above the ids of traffic and of projectiles, and below the level's scattered ones.
constexpr std::uint64_t firstCopyId = 3'000'000'000'001;

}  // namespace

void Reserves::hold(Id subject) {
  const Level& level = world_.level;
  if (!level.entity(subject) || state.held.contains(subject)) return;
  Reserve reserve{.parent = level.entity(subject)->parent};
  for (const Id id : level.subtree(subject)) {
    const Entity& entity = reserve.entities.emplace_back(*level.entity(id));
    const Appearance look = world_.models.appearance(level, entity);
    if (look.model && (entity.get<ColliderSettings>() || vehicleKind(entity) != RigKind::None))
      reserve.solids.push_back(boundsOf(look));
  }
  Entity& top = reserve.entities[0];
  top.parent = {};
  top.place(level.world(subject));
  top.scale = level.world(subject).scale;
  state.held[subject] = std::make_shared<const Reserve>(std::move(reserve));
}

void Reserves::begin(EditBuilder& edit) {
  for (const auto& [id, entity] : world_.level.entities()) {
    const auto* rule = entity->get<RuleSettings>();
    for (std::size_t i = 0; rule && i < rule->actions.size(); ++i) {
      const RuleAction& action = rule->actions[i];
      if (action.kind == ActionKind::Spawn && canBeSpawned(world_.level, action.subject)) hold(action.subject);
    }
  }
  for (const auto& [id, reserve] : state.held) {
    for (const Entity& entity : reserve->entities) edit.discard(entity.id);
  }
}

void Reserves::note(Id id) {
  if (!world_.level.entity(id)) state.originals.erase(id);
}

void Reserves::call(Id subject, Id place) {
  // A rule that repeats must not pile up calls while its place is blocked.
  constexpr std::size_t mostWaiting = 256;
  if (canBeSpawned(world_.level, subject)) hold(subject);  // The rule may have been added during play.
  if (state.held.contains(subject) && state.calls.size() < mostWaiting) state.calls.push_back({subject, place});
}

std::set<Id> Reserves::instancesOf(Id id, const EditBuilder& edit) const {
  std::vector<Id> tops{id};
  for (const auto& [copy, original] : state.originals) {
    if (original == id) tops.push_back(copy);
  }
  std::set<Id> ids;
  for (const Id top : tops) std::ranges::copy(world_.level.subtree(top), std::inserter(ids, ids.end()));
  for (const Id fresh : fresh_) {
    if (const Value value = edit.value(fresh); valueAs<Entity>(value) && ids.contains(valueAs<Entity>(value)->parent))
      ids.insert(fresh);
  }
  std::erase_if(ids, [&](Id one) { return !valueAs<Entity>(edit.value(one)); });
  return ids;
}

bool Reserves::tryToSpawn(const Call& call, const StepEnd& end) {
  const Level& level = world_.level;
  const Reserve& reserve = *state.held.at(call.subject);
  if (level.entities().size() + reserve.entities.size() > limits::entities ||
      world_.actors.all().size() >= limits::vehicles)
    return false;
  const Transform placed = reserve.entities[0].local();
  Transform pose = placed;
  if (const std::optional<TargetState> place = world_.weapons.targetStateOf(call.place))
    pose = {place->pose.position, place->pose.rotation, placed.scale};
  std::vector<Box> solids = reserve.solids;
  bool isFree = true;
  for (Box& box : solids) {
    box = box.transformed((pose * placed.localOf({})).matrix());
    world_.physics.visitBodies(box,
                               [&](const Body& body) { isFree = isFree && !body.gear() && !body.setup().isWalker; });
    isFree = isFree && std::ranges::none_of(freshSolids_, [&](const Box& other) { return other.touches(box); });
  }
  if (!isFree) return false;
  freshSolids_.insert(freshSolids_.end(), solids.begin(), solids.end());

  std::map<Id, Id> ids;
  for (const Entity& entity : reserve.entities) {
    const bool isCopy = level.entity(entity.id) || !state.spawned.insert(entity.id).second;
    ids[entity.id] = isCopy ? Id{firstCopyId + state.copiesMade++} : entity.id;
    if (isCopy) state.originals[ids[entity.id]] = entity.id;
  }
  for (Entity entity : reserve.entities) {
    if (entity.id == call.subject) {
      entity.parent = level.entity(reserve.parent) ? reserve.parent : Id();
      const Transform local = level.world(entity.parent).localOf(pose);
      entity.place(local);
      entity.scale = local.scale;
    }
    visitEntity(entity, FieldKind::Id, [&](const Field& row, void* value) {
      Id& id = *static_cast<Id*>(value);
      if ((row.target == Target::Self || row.target == Target::Entity) && ids.contains(id)) id = ids.at(id);
      return true;
    });
    fresh_.push_back(end.edit.put(std::move(entity)));
  }
  return true;
}

void Reserves::step(const StepEnd& end) {
  for (const Call& call : std::exchange(state.calls, {})) {
    if (!tryToSpawn(call, end)) state.calls.push_back(call);
  }
}

}  // namespace grouser
