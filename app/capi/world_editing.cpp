// The C functions that change a running world: they add, move and remove things, and set fields.
#include "app/capi/world.h"
#include "simcore/core/limits.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/field_path.h"

using namespace grouser;
using namespace grouser::capi;

namespace {

void applyNow(grouser_world& world, const EditBuilder& edit) {
  world.simulation.submit({world.simulation.steps(), edit.finish()});
  world.simulation.applyDueEvents();
}

/// Stages a copy of an entity or an instance of a prefab, with no parent.
Result<Id> stageCopy(EditBuilder& edit, Id original) {
  const Level& level = edit.level();
  if (level.entities().size() >= limits::entities)
    return failure(limits::exceededMessage(limits::entities, "entities"));
  if (const Prefab* prefab = level.prefab(original)) {
    Entity instance = *prefab;
    instance.id = {};
    instance.prefab = original;
    return edit.put(std::move(instance));
  }
  if (!level.entity(original)) return noEntity(original.value);
  // The library cannot make the triangles of buildings. It has only those that were baked.
  if (std::ranges::any_of(level.subtree(original), [&](Id id) { return level.entity(id)->get<BuildingsSettings>(); }))
    return failure("buildings cannot be copied");
  const Id copy = edit.duplicate({original}).at(0);
  edit.editEntity(copy, [&](Entity& entity) {
    entity.parent = {};
    entity.scale = level.world(original).scale;
  });
  return copy;
}

}  // namespace

uint64_t grouser_spawn(grouser_world* world, uint64_t original, const double position[3],
                       const double rotation_xyzw[4]) {
  return guarded([&]() -> Result<uint64_t> {
    if (!world) return nullArgument();
    const Result<Transform> pose = poseFrom(position, rotation_xyzw);
    if (!pose) return failure(pose.error());
    EditBuilder edit(world->simulation.level(), "Spawn");
    return stageCopy(edit, {original}).map([&](Id copy) {
      edit.editEntity(copy, [&](Entity& entity) {
        entity.place(*pose);
        if (hitchOf(entity)) editHitch(entity).towedBy = {};
      });
      applyNow(*world, edit);
      return copy.value;
    });
  });
}

int grouser_remove(grouser_world* world, uint64_t entity) {
  return guarded([&]() -> Result<> {
    if (!world) return nullArgument();
    if (world->simulation.removeObstacle({entity})) return {};
    if (!world->simulation.level().entity({entity})) return noEntity(entity);
    EditBuilder edit(world->simulation.level(), "Remove");
    edit.remove({{entity}});
    applyNow(*world, edit);
    return {};
  });
}

int grouser_set_field(grouser_world* world, const char* path, const char* value) {
  return guarded([&]() -> Result<> {
    if (anyNull(world, path, value)) return nullArgument();
    EditBuilder edit(world->simulation.level(), "Set");
    return assignField(edit, std::string(path) + '=' + value).map([&] { applyNow(*world, edit); });
  });
}

int grouser_place(grouser_world* world, uint64_t entity, const grouser_motion* motion) {
  return guarded([&]() -> Result<> {
    if (anyNull(world, motion)) return nullArgument();
    return stateFrom(*motion).and_then([&](BodyState state) -> Result<> {
      state.id = {entity};
      if (!world->simulation.place(state)) return failure("there is no moving body " + std::to_string(entity));
      return {};
    });
  });
}

uint64_t grouser_add_obstacle(grouser_world* world, const double low[3], const double high[3],
                              const grouser_motion* motion) {
  return guarded([&]() -> Result<uint64_t> {
    if (anyNull(world, low, high, motion)) return nullArgument();
    const Box box{vectorFrom(low), vectorFrom(high)};
    constexpr double longestSide = 1000;
    if (!isSound(box.low) || !glm::all(glm::greaterThan(box.high, box.low)) || !(glm::length(box.size()) < longestSide))
      return failure("an obstacle's high corner must lie above its low one on each axis, and within 1 km of it");
    return stateFrom(*motion).map(
        [&](const BodyState& state) { return world->simulation.addObstacle(box, state).value; });
  });
}
