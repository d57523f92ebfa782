#include "simcore/world/actor.h"

#include "simcore/controllers/car/car_controller.h"
#include "simcore/controllers/tank/tank_controller.h"

namespace grouser {
namespace {

/// The first that takes an entity drives it.
constexpr std::array controllerMakers{makeTank, makeCar};

Surface surfaceOf(const Level& level, Id id) {
  const GroundMaterial& material = level.settings().groundMaterial(id);
  return {static_cast<float>(material.grip), static_cast<float>(material.rollingResistance)};
}

}  // namespace

void Actor::publish() {
  state.pose = body->pose();
  state.velocity = body->velocity();
  state.spin = body->spin();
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
  if (const auto* driver = entity.get<DriverSettings>(); driver && actor->body->gear()) {
    actor->driver = std::make_unique<TrafficDriver>(*driver, *actor->body, Random(seed_, entity.id.value));
  }
  actor->state = {entity.id, actor->controller ? actor->controller->kind() : BodyKind::Prop};
  actor->publish();
  return actor;
}

void Spawner::addCollider(const Entity& entity, const Appearance& look, const ColliderSettings& collider) {
  if (look.model->chassis.bounds.empty()) return;
  ColliderShape kind = collider.shape;
  if (kind == ColliderShape::Mesh && collider.mass > 0) kind = ColliderShape::Convex;
  if (look.model == unitShape(Shape::Box)) kind = ColliderShape::Box;
  const Vec3& scale = look.world.scale;
  auto& shape = shapes_[{look.model, kind, scale.x, scale.y, scale.z}];
  if (!shape) shape = std::make_shared<CollisionShape>(*look.model, scale, kind);
  physics_.add(std::make_unique<Body>(BodySetup{entity.id, look.world, shape, collider.mass,
                                                surfaceOf(level_, collider.material),
                                                filterFor(level_.settings(), collider.layer)}));
}

Ground groundOf(const Level& level) {
  Ground ground{level.terrain(), {}, filterFor(level.settings(), terrainLayer)};
  const std::vector<Id>& materials = level.terrain()->layout().materials;
  for (std::size_t i = 0; i < std::min(materials.size(), ground.surfaces.size()); ++i) {
    ground.surfaces[i] = surfaceOf(level, materials[i]);
  }
  return ground;
}

}  // namespace grouser
