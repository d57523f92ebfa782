#include "simcore/sim/actor.h"

#include <cassert>

#include "simcore/level/car_settings.h"
#include "simcore/level/landscape/rows.h"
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

/// Rounds a piece's scale to steps of 3%, so that a wood of trees of all sizes needs only a few shapes.
Appearance sharingShape(Appearance piece) {
  constexpr double step = 0.03;
  piece.world.scale = glm::exp(glm::round(glm::log(piece.world.scale) / step) * step);
  return piece;
}

/// In small squares, so that a vehicle has only the ground that is near it to test.
std::vector<std::vector<Face>> lidInSquares(const CompiledRoads& roads) {
  constexpr double side = 32;
  std::map<std::pair<double, double>, std::vector<Face>> squares;
  for (const Face& face : roads.lid)
    squares[{std::floor(face[0].x / side), std::floor(face[0].z / side)}].push_back(face);
  std::vector<std::vector<Face>> all;
  all.reserve(squares.size());
  for (auto& [square, faces] : squares) all.push_back(std::move(faces));
  return all;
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
  constexpr double lightestBraking = 0.05;
  shot.brakes = !isWreck() && !parked && (input.brake > lightestBraking || input.throttle * state.forwardSpeed() < -1);
  shot.isDrowned = isDrowned;
  controller->publish(shot);
  return shot;
}

SavedActor Actor::save() const {
  SavedActor saved{.id = state.id, .body = body->save(), .input = input, .inside = inside, .parked = parked};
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
    addCollider(entity, actor->look, *collider, entity.id);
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
  for (const std::vector<Face>& faces : lidInSquares(roads))
    add({firstRoadPartId.value + roadParts_++}, {}, std::make_shared<CollisionShape>(faces), infinity);
  for (const auto& [id, pieces] : std::map(rows_)) spawnRow(id, roads);
}

void Spawner::spawnRow(Id id, const CompiledRoads& roads) {
  const auto old = rows_.extract(id);
  for (std::size_t i = 0; old && i < old.mapped(); ++i) physics_.remove(postBodyId(pieceNumber(id, i)));
  const Entity* entity = level_.entity(id);
  if (!entity || !entity->get<RowSettings>() || !entity->get<ColliderSettings>()) return;
  ColliderSettings collider = *entity->get<ColliderSettings>();
  collider.mass = 0;
  const std::vector<Appearance> pieces =
      piecesOf(level_, models_, *entity, roads.land, roads.network.findRoad(entity->get<RowSettings>()->road));
  for (std::size_t i = 0; i < pieces.size(); ++i)
    addCollider(*entity, sharingShape(pieces[i]), collider, postBodyId(pieceNumber(id, i)));
  rows_[id] = pieces.size();
}

void Spawner::addCollider(const Entity& entity, const Appearance& look, const ColliderSettings& collider, Id body) {
  if (look.model->chassis.bounds.empty()) return;
  const ColliderShape kind = shapeInPlay(collider, look);
  const Vec3& scale = look.world.scale;
  auto& shape = shapes_[{look.model, kind, scale.x, scale.y, scale.z}];
  if (!shape) shape = std::make_shared<CollisionShape>(*look.model, scale, kind);
  const auto* breakable = collider.mass == 0 ? entity.get<BreakableSettings>() : nullptr;
  physics_.add(std::make_unique<Body>(BodySetup{
      body, look.world, shape, collider.mass, surfaceOf(level_, collider.material),
      filterFor(level_.settings(), collider.layer), false, breakable ? breakable->strength : infinity, entity.id}));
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
  ground.leastGrip = std::ranges::min(ground.surfaces, {}, &Surface::grip).grip;
  std::map<RoadMaterial, std::vector<Face>> unsealed;
  for (const Paving& paving : roads.pavings) {
    if (paving.material == RoadMaterial::Asphalt) continue;
    for (const auto* part : {&paving.grounded, &paving.aloft})
      std::ranges::copy(*part, std::back_inserter(unsealed[paving.material]));
  }
  // The grip and the rolling resistance of dry, packed gravel and earth.
  for (const auto& [material, faces] : unsealed)
    ground.unsealed.emplace_back(std::make_shared<Pavement>(faces),
                                 material == RoadMaterial::Gravel ? Surface{0.6F, 0.02F} : Surface{0.68F, 0.04F});
  return ground;
}

}  // namespace grouser
