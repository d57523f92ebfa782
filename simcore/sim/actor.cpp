#include "simcore/sim/actor.h"

#include <cassert>

#include "simcore/level/car_settings.h"
#include "simcore/level/roads/furniture.h"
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
  shot.throttle = std::abs(input.throttle);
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

void Spawner::spawnRoadParts(const CompiledRoads& roads) {
  for (; roadParts_ > 0; --roadParts_) physics_.remove({firstRoadPartId.value + roadParts_ - 1});
  while (posts_ > 0) physics_.remove(postBodyId(--posts_));
  const auto add = [&](Id id, const Transform& pose, std::shared_ptr<const CollisionShape> shape, double strength) {
    physics_.add(std::make_unique<Body>(BodySetup{id, pose, std::move(shape), 0, surfaceOf(level_, asphalt),
                                                  filterFor(level_.settings(), terrainLayer), false, strength}));
  };
  std::vector<Vec3> corners(8);
  for (int i = 0; i < 8; ++i) corners[i] = postSolid.corner(i);
  const auto pole = std::make_shared<const CollisionShape>(corners);
  for (const Paving& paving : roads.pavings) {
    if (!paving.structure.empty())
      add({firstRoadPartId.value + roadParts_++}, {}, std::make_shared<CollisionShape>(solidFacesOf(paving)), infinity);
    // Each post is a body of its own, so that a car in the junction is not within the bounds of any.
    for (const SignPost& post : paving.posts)
      add(postBodyId(posts_++), post.place, pole, level_.settings().traffic.signStrength);
  }
}

void Spawner::addCollider(const Entity& entity, const Appearance& look, const ColliderSettings& collider) {
  if (look.model->chassis.bounds.empty()) return;
  const ColliderShape kind = shapeInPlay(collider, look);
  const Vec3& scale = look.world.scale;
  auto& shape = shapes_[{look.model, kind, scale.x, scale.y, scale.z}];
  if (!shape) shape = std::make_shared<CollisionShape>(*look.model, scale, kind);
  const auto* breakable = collider.mass == 0 ? entity.get<BreakableSettings>() : nullptr;
  physics_.add(std::make_unique<Body>(
      BodySetup{entity.id, look.world, shape, collider.mass, surfaceOf(level_, collider.material),
                filterFor(level_.settings(), collider.layer), false, breakable ? breakable->strength : infinity}));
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
