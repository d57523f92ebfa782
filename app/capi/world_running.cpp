// The C functions that open, step, control and read a world.
#include <charconv>

#include "app/capi/world.h"

using namespace grouser;
using namespace grouser::capi;

namespace {

static_assert(GROUSER_SPAWNED == static_cast<int>(EventKind::Spawned) &&
              GROUSER_REMOVED == static_cast<int>(EventKind::Removed) &&
              GROUSER_FIRED == static_cast<int>(EventKind::Fired) && GROUSER_HIT == static_cast<int>(EventKind::Hit) &&
              GROUSER_DESTROYED == static_cast<int>(EventKind::Destroyed) &&
              GROUSER_EXPLODED == static_cast<int>(EventKind::Exploded) &&
              GROUSER_ENTERED == static_cast<int>(EventKind::Entered) &&
              GROUSER_BROKEN == static_cast<int>(EventKind::Broken) &&
              GROUSER_ARRIVED == static_cast<int>(EventKind::Arrived) &&
              GROUSER_RULE == static_cast<int>(EventKind::Rule) && GROUSER_LOST == static_cast<int>(EventKind::Lost));

template <class T>
Id firstNamed(const Level::Table<T>& table, std::string_view name) {
  const auto found = std::ranges::find_if(table, [&](const auto& entry) { return entry.second->name == name; });
  return found == table.end() ? Id() : found->first;
}

Result<const Actor*> controllable(const grouser_world* world, uint64_t entity) {
  if (!world) return nullArgument();
  const Actor* actor = world->simulation.actor({entity});
  if (!actor || !actor->controller) return failure("there is no vehicle or character " + std::to_string(entity));
  return actor;
}

}  // namespace

grouser_world* grouser_open(const void* baked, size_t size, uint64_t seed) {
  return guarded([&]() -> Result<grouser_world*> {
    if (!baked) return nullArgument();
    return readBakedLevel({static_cast<const char*>(baked), size}).map([&](BakedLevel level) {
      return new grouser_world(std::move(level), seed);
    });
  });
}

void grouser_close(grouser_world* world) { delete world; }

void grouser_step(grouser_world* world) {
  guarded([&]() -> Result<> {
    if (!world) return nullArgument();
    if (std::exchange(world->heldChanged, false)) world->simulation.submit({world->simulation.steps(), world->held});
    world->simulation.step();
    return {};
  });
}

double grouser_seconds(const grouser_world* world) {
  return guarded([&]() -> Result<double> {
    if (!world) return nullArgument();
    return world->simulation.seconds();
  });
}

uint64_t grouser_state_hash(const grouser_world* world) {
  return guarded([&]() -> Result<uint64_t> {
    if (!world) return nullArgument();
    const std::string digits = world->simulation.stateHash();
    uint64_t hash = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), hash, 16);
    return hash;
  });
}

uint64_t grouser_player(const grouser_world* world) {
  return guarded([&]() -> Result<uint64_t> {
    if (!world) return nullArgument();
    if (!world->simulation.player()) return failure("the level has no player");
    return world->simulation.player()->state.id.value;
  });
}

uint64_t grouser_find(const grouser_world* world, const char* name) {
  return guarded([&]() -> Result<uint64_t> {
    if (anyNull(world, name)) return nullArgument();
    const Level& level = world->simulation.level();
    if (const Id entity = firstNamed(level.entities(), name)) return entity.value;
    if (const Id prefab = firstNamed(level.prefabs(), name)) return prefab.value;
    return failure(std::string("no entity or prefab is named ") + name);
  });
}

const char* grouser_name(const grouser_world* world, uint64_t entity) {
  return guarded([&]() -> Result<const char*> {
    if (!world) return nullArgument();
    const Entity* found = world->simulation.level().entity({entity});
    if (!found) return noEntity(entity);
    return found->name.c_str();
  });
}

size_t grouser_bodies(const grouser_world* world, uint64_t* entities, size_t capacity) {
  return guarded([&]() -> Result<size_t> {
    if (!world) return nullArgument();
    return fillList(world->simulation.bodies(), entities, capacity,
                    [](const BodyState& body) { return body.id.value; });
  });
}

int grouser_pose(const grouser_world* world, uint64_t entity, double position[3], double rotation_xyzw[4]) {
  return guarded([&]() -> Result<> {
    if (anyNull(world, position, rotation_xyzw)) return nullArgument();
    const std::optional<BodyState> state = world->simulation.stateOf({entity});
    if (!state) return noEntity(entity);
    store(state->pose.position, position);
    store(state->pose.rotation, rotation_xyzw);
    return {};
  });
}

int grouser_camera(const grouser_world* world, double eye[3], double target[3], double* field_of_view) {
  return guarded([&]() -> Result<> {
    if (anyNull(world, eye, target, field_of_view)) return nullArgument();
    const std::optional<Camera> camera = world->simulation.camera();
    if (!camera) return failure("the level has no player");
    store(camera->eye, eye);
    store(camera->target, target);
    *field_of_view = glm::radians(camera->fieldOfView);
    return {};
  });
}

int grouser_set_control(grouser_world* world, uint64_t entity, const char* control, double value) {
  return guarded([&] {
    return controllable(world, entity).and_then([&](const Actor* actor) {
      if (actor == world->simulation.player())
        return setControl(world->held, control, value).map([&] { world->heldChanged = true; });
      Input input = actor->commanded ? *actor->commanded : Input();
      return setControl(input, control, value).map([&] { world->simulation.command({entity}, input); });
    });
  });
}

int grouser_release(grouser_world* world, uint64_t entity) {
  return guarded(
      [&] { return controllable(world, entity).map([&](const Actor*) { world->simulation.command({entity}, {}); }); });
}

size_t grouser_events(const grouser_world* world, grouser_event* events, size_t capacity) {
  return guarded([&]() -> Result<size_t> {
    if (!world) return nullArgument();
    return fillList(world->simulation.events(), events, capacity, [](const Event& event) {
      grouser_event given{
          .subject = event.subject.value, .other = event.other.value, .kind = static_cast<int32_t>(event.kind)};
      store(event.position, given.position);
      return given;
    });
  });
}

const char* grouser_event_text(const grouser_world* world, size_t index) {
  return guarded([&]() -> Result<const char*> {
    if (!world) return nullArgument();
    if (index >= world->simulation.events().size())
      return failure("the last step has no event " + std::to_string(index));
    return world->simulation.events()[index].text.c_str();
  });
}

int grouser_health(const grouser_world* world, uint64_t entity, double* share) {
  return guarded([&]() -> Result<> {
    if (anyNull(world, share)) return nullArgument();
    const std::optional<double> left = world->simulation.mission().healthOf({entity});
    if (!left) return failure("there is no entity " + std::to_string(entity) + " with health");
    *share = *left;
    return {};
  });
}

const grouser_actor* grouser_look(grouser_world* world, uint64_t entity) {
  return guarded([&]() -> Result<const grouser_actor*> {
    if (!world) return nullArgument();
    const Simulation& simulation = world->simulation;
    const Value record = simulation.level().value({entity});
    const auto* own = std::get_if<std::shared_ptr<const Entity>>(&record);
    if (const Actor* actor = simulation.actor({entity})) {
      assert(own);
      return &(world->looked = {simulation.snapshotOf(*actor), *own, actor->look});
    }
    const std::optional<BodyState> state = simulation.stateOf({entity});
    if (!state) return noEntity(entity);
    if (!own) return &(world->looked = {{*state}});
    return &(world->looked = {{*state}, *own, simulation.models().appearance(simulation.level(), **own)});
  });
}
