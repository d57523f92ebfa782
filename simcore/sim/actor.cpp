#include "simcore/sim/actor.h"

#include <cassert>

#include "simcore/level/car_settings.h"
#include "simcore/sim/controllers/character/character_controller.h"
#include "simcore/sim/controllers/vehicles/vehicle_controller.h"
#include "simcore/vehicle/running_gear.h"

namespace grouser {
namespace {

/// Each returns null for an entity that is not its kind. The first controller that is made drives the entity.
constexpr std::array controllerMakers{makeVehicleController, makeCharacter};

Surface surfaceOf(const Level& level, Id id) {
  const GroundMaterial& material = level.settings().groundMaterial(id);
  return {static_cast<float>(material.grip), static_cast<float>(material.rollingResistance)};
}

}  // namespace

WalkerController& Actor::walker() const {
  assert(body->setup().isWalker && dynamic_cast<WalkerController*>(controller.get()));
  return static_cast<WalkerController&>(*controller);
}

void Actor::publish() {
  state.pose = body->pose();
  state.velocity = body->velocity();
  state.spin = body->spin();
}

ActorSnapshot Actor::snapshot() const {
  ActorSnapshot shot{state, static_cast<bool>(inside)};
  if (!controller) return shot;
  shot.readout = controller->readout();
  controller->publish(shot);
  return shot;
}

SavedActor Actor::save() const {
  SavedActor saved{.id = state.id, .body = body->save(), .inside = inside, .parked = parked};
  if (body->vehicle()) saved.vehicle = body->vehicle()->state();
  if (driver) saved.driver = std::make_shared<SavedDriver>(driver->save());
  if (body->setup().isWalker) saved.walker = walker().save();
  return saved;
}

std::unique_ptr<Actor> Spawner::spawn(const Entity& entity) {
  auto actor = std::make_unique<Actor>();
  actor->look = models_.appearance(level_, entity);
  if (!actor->look.model) return nullptr;
  for (const auto make : controllerMakers) {
    if (!actor->controller) actor->controller = make({entity, actor->look, level_, physics_});
  }
  if (const auto* collider = entity.get<ColliderSettings>(); collider && !actor->controller) {
    addCollider(entity, actor->look, *collider);
  }
  actor->body = physics_.find(entity.id);
  if (!actor->body || !actor->body->moves()) return nullptr;
  actor->state = {entity.id, actor->controller ? actor->controller->kind() : BodyKind::Prop};
  actor->publish();
  if (entity.get<DriverSettings>() && actor->body->gear() && actor->state.kind != BodyKind::Trailer)
    addDriver(entity, *actor);
  return actor;
}

void Spawner::addDriver(const Entity& entity, Actor& actor) const {
  DriverSettings settings = *entity.get<DriverSettings>();
  const auto* car = entity.get<CarSettings>();
  sizeDriver(settings, actor.body->gear()->spec(), car ? car->preset : CarPreset::Standard);
  actor.driver = std::make_unique<Driver>(settings, *actor.body, actor.state, Random(seed_, entity.id.value));
  std::uint32_t& sensed = actor.driver->sensedLayers;
  for (const Id layer : settings.sensor.layers) sensed |= filterFor(level_.settings(), layer).layer;
  if (!settings.sensor.layers.empty()) return;
  for (const CollisionLayer& layer : level_.settings().layers) {
    const LayerFilter filter = filterFor(level_.settings(), layer.id);
    if (filter.meets(actor.body->setup().filter)) sensed |= filter.layer;
  }
}

void Spawner::spawnBridges(const CompiledRoads& roads) {
  for (; bridges_ > 0; --bridges_) physics_.remove({firstRoadPartId.value + bridges_ - 1});
  for (const Paving& paving : roads.pavings) {
    if (paving.structure.empty()) continue;
    physics_.add(std::make_unique<Body>(BodySetup{{firstRoadPartId.value + bridges_++},
                                                  {},
                                                  std::make_shared<CollisionShape>(paving.structure),
                                                  0,
                                                  surfaceOf(level_, asphalt),
                                                  filterFor(level_.settings(), terrainLayer)}));
  }
}

void Spawner::addCollider(const Entity& entity, const Appearance& look, const ColliderSettings& collider) {
  if (look.model->chassis.bounds.empty()) return;
  const ColliderShape kind = shapeInPlay(collider, look);
  const Vec3& scale = look.world.scale;
  auto& shape = shapes_[{look.model, kind, scale.x, scale.y, scale.z}];
  if (!shape) shape = std::make_shared<CollisionShape>(*look.model, scale, kind);
  physics_.add(std::make_unique<Body>(BodySetup{entity.id, look.world, shape, collider.mass,
                                                surfaceOf(level_, collider.material),
                                                filterFor(level_.settings(), collider.layer)}));
}

ColliderShape shapeInPlay(const ColliderSettings& collider, const Appearance& look) {
  if (look.model == unitShape(Shape::Box)) return ColliderShape::Box;
  return collider.shape == ColliderShape::Mesh && collider.mass > 0 ? ColliderShape::Convex : collider.shape;
}

Ground groundOf(const Level& level, const CompiledRoads& roads) {
  Ground ground{roads.land, {}, filterFor(level.settings(), terrainLayer), surfaceOf(level, asphalt)};
  const std::vector<Id>& materials = level.terrain()->layout().materials;
  for (std::size_t i = 0; i < std::min(materials.size(), ground.surfaces.size()); ++i) {
    ground.surfaces[i] = surfaceOf(level, materials[i]);
  }
  return ground;
}

}  // namespace grouser
