#include "editor/export/gltf_physics.h"

#include "simcore/level/roads/furniture.h"
#include "simcore/sim/actor.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/vehicle/solids.h"

namespace grouser {

std::optional<int> GltfPhysics::addBody(const Entity& entity, const Appearance& look) {
  if (const std::optional<SizedVehicle> vehicle = sizeVehicle(entity, look))
    return addVehicle(entity.name, {look.world.position, look.world.rotation}, vehicle->spec);
  const auto* collider = entity.get<ColliderSettings>();
  if (!collider || !look.model || look.model->chassis.bounds.empty()) return {};
  return addProp(entity.name, look, *collider);
}

int GltfPhysics::addVehicle(const std::string& name, const Transform& pose, const VehicleSpec& spec) {
  const int node = file_.addNode(name, -1, pose);
  setBody(node, {{"motion",
                  {{"type", "dynamic"},
                   {"mass", spec.mass},
                   {"centerOfMass", toJson(spec.centreOfMass)},
                   {"inertiaDiagonal", toJson(spec.inertia)}}}});
  for (const Solid& solid : solidsOf(spec)) addCollider(node, "collider", addHull(CollisionShape(solid.points)));
  // Spheres hold it at its height until the game gives it wheels of its own.
  for (const WheelSpec& wheel : spec.wheels)
    addCollider(node, "wheel collider", {addShape("sphere", {{"radius", wheel.radius}}), wheel.hub});
  return node;
}

int GltfPhysics::addProp(const std::string& name, const Appearance& look, const ColliderSettings& collider) {
  const int node = file_.addNode(name, -1, {look.world.position, look.world.rotation});
  const Vec3& scale = look.world.scale;
  const Json loose{{"type", "dynamic"},
                   {"mass", collider.mass},
                   {"centerOfMass", toJson(look.model->chassis.bounds.centre() * scale)}};
  setBody(node, {{"motion", collider.mass > 0 ? loose : Json{{"type", "static"}}}});
  file_.model.nodes[node].extras = GltfFile::valueOf(surfaceExtras(collider.material));
  const ColliderShape kind = shapeInPlay(collider, look);
  const auto [entry, isNew] = modelShapes_.try_emplace({look.model, kind, scale.x, scale.y, scale.z});
  if (isNew) entry->second = addModelShape(look, kind);
  addCollider(node, "collider", entry->second);
  return node;
}

GltfPhysics::Placed GltfPhysics::addModelShape(const Appearance& look, ColliderShape kind) {
  constexpr double thinnest = 0.01;
  const Box& bounds = look.model->chassis.bounds;
  const Vec3& scale = look.world.scale;
  std::vector<Vec3> corners = kind == ColliderShape::Box ? std::vector<Vec3>() : cornersOf(*look.model);
  if (corners.empty())
    return {addShape("box", {{"size", toJson(glm::max(bounds.size() * scale, Vec3(thinnest)))}}),
            bounds.centre() * scale};
  if (kind == ColliderShape::Convex) return addHull(CollisionShape(*look.model, scale, kind));
  for (Vec3& corner : corners) corner *= scale;
  return {addShape("trimesh", {{"mesh", file_.addMesh("collider", {file_.addTriangles(corners)})}})};
}

GltfPhysics::Placed GltfPhysics::addHull(const CollisionShape& hull) {
  std::vector<Vec3> corners;
  hull.visitFaces({}, [&](const Face& face) { corners.insert(corners.end(), face.begin(), face.end()); });
  // Points on one line have no faces.
  if (corners.empty()) return {addShape("sphere", {{"radius", 0.01}}), hull.centre()};
  return {addShape("convex", {{"mesh", file_.addMesh("collider", {file_.addTriangles(corners)})}}), hull.centre()};
}

void GltfPhysics::addTerrain(tinygltf::Primitive triangles, Id material) {
  triangles.attributes = {{"POSITION", triangles.attributes.at("POSITION")}};
  triangles.material = -1;
  addGround("Terrain body", std::move(triangles), material, true);
}

void GltfPhysics::addRoads(const CompiledRoads& roads) {
  constexpr double squareSide = 128;
  // The key is a square of the level, and whether the faces are the surface or else bridges, islands and posts.
  std::map<std::tuple<double, double, bool>, std::vector<Vec3>> squares;
  const auto add = [&](const std::vector<Face>& faces, bool isSurface) {
    for (const Face& face : faces) {
      const Vec3 square = glm::floor(face[0] / squareSide);
      std::vector<Vec3>& corners = squares[{square.x, square.z, isSurface}];
      corners.insert(corners.end(), face.begin(), face.end());
    }
  };
  for (const Paving& paving : roads.pavings) {
    add(paving.grounded, true);
    add(paving.aloft, true);
    add(solidFacesOf(paving), false);
    for (const SignPost& post : paving.posts) add(facesOf(post), false);
  }
  add(roads.lid, false);
  for (const auto& [square, corners] : squares) {
    const bool isSurface = std::get<bool>(square);
    addGround(isSurface ? "Road body" : "Road structure body", file_.addTriangles(corners), asphalt, isSurface);
  }
}

void GltfPhysics::addGround(const std::string& name, tinygltf::Primitive triangles, Id material, bool isTerrain) {
  if (ground_ < 0) ground_ = file_.addNode("Ground bodies", -1, {});
  const int node = file_.addNode(name, ground_, {});
  setBody(node, {{"motion", {{"type", "static"}}}});
  Json extras = surfaceExtras(material);
  extras["grouser_terrain"] = isTerrain;
  file_.model.nodes[node].extras = GltfFile::valueOf(extras);
  addCollider(node, "collider", {addShape("trimesh", {{"mesh", file_.addMesh("collider", {std::move(triangles)})}})});
}

Json GltfPhysics::surfaceExtras(Id material) const {
  const GroundMaterial& ground = level_.settings().groundMaterial(material);
  return {{"grouser_material", ground.name}, {"grouser_grip", ground.grip}};
}

int GltfPhysics::addShape(const std::string& type, const Json& figures) {
  shapes_.push_back({{"type", type}, {type, figures}});
  return static_cast<int>(shapes_.size()) - 1;
}

void GltfPhysics::setBody(int node, const Json& body) {
  file_.model.nodes[node].extensions["OMI_physics_body"] = GltfFile::valueOf(body);
}

void GltfPhysics::addCollider(int body, const std::string& name, const Placed& placed) {
  setBody(file_.addNode(name, body, {placed.position}), {{"collider", {{"shape", placed.shape}}}});
}

void GltfPhysics::finish() {
  file_.useExtension("OMI_physics_body");
  file_.useExtension("OMI_physics_shape");
  file_.model.extensions["OMI_physics_shape"] = GltfFile::valueOf({{"shapes", shapes_}});
}

}  // namespace grouser
