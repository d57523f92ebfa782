// Writes a level's bodies and colliders into a glTF file, by the extensions OMI_physics_body and OMI_physics_shape.
#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "editor/export/gltf_file.h"
#include "simcore/level/model_library.h"
#include "simcore/level/roads/compiled_roads.h"
#include "simcore/sim/physics/collision_shape.h"

namespace grouser {

/// A body is a node with no scale, and each of its colliders is a child of that node.
class GltfPhysics {
 public:
  GltfPhysics(GltfFile& file, const Level& level) : file_(file), level_(level) {}

  /// Adds an entity's body at the root of the scene, and returns its node. Nothing, if it has no body in play.
  std::optional<int> addBody(const Entity& entity, const Appearance& look);
  /// Adds one piece of the terrain, whose triangles are already in the file.
  void addTerrain(tinygltf::Primitive triangles, Id material);
  void addRoads(const CompiledRoads& roads);
  /// Call it last.
  void finish();

 private:
  struct Placed {
    int shape = 0;
    Vec3 position{0};
  };

  int addVehicle(const std::string& name, const Transform& pose, const VehicleSpec& spec);
  int addProp(const std::string& name, const Appearance& look, const ColliderSettings& collider);
  void addGround(const std::string& name, tinygltf::Primitive triangles, Id material, bool isTerrain);
  Placed addModelShape(const Appearance& look, ColliderShape kind);
  Placed addHull(const CollisionShape& hull);
  int addShape(const std::string& type, const Json& figures);
  void setBody(int node, const Json& body);
  void addCollider(int body, const std::string& name, const Placed& placed);
  Json surfaceExtras(Id material) const;

  GltfFile& file_;
  const Level& level_;
  Json shapes_ = Json::array();
  std::map<std::tuple<std::shared_ptr<const RiggedModel>, ColliderShape, double, double, double>, Placed> modelShapes_;
  int ground_ = -1;  ///< The node that holds the bodies of the terrain and the roads.
};

}  // namespace grouser
