#include "editor/export/level_export.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "editor/export/gltf_physics.h"
#include "editor/export/gltf_scene.h"
#include "editor/export/lane_graph.h"
#include "editor/export/obj_text.h"
#include "editor/export/terrain_meshes.h"
#include "simcore/core/text.h"
#include "simcore/level/geometry/track_link.h"
#include "simcore/level/record_json.h"
#include "simcore/level/tank_settings.h"
#include "simcore/view/level_scene.h"
#include "simcore/view/run_view.h"
#include "simcore/view/track_links.h"

namespace grouser {
namespace {

/// `physics` may be null.
void addTerrain(GltfFile& file, const Level& level, const Frame& frame, GltfPhysics* physics) {
  // Godot takes at most 256 primitives in a mesh. Those after the first mesh's go into children of its node.
  constexpr std::size_t mostInMesh = 64;
  std::vector<Material> materials = mappedMaterials(*frame.terrain, terrainMaterials(level));
  for (std::size_t i = 0; i < frame.groundLooks.size(); ++i) {
    if (!frame.groundLooks[i].texture) continue;
    materials[i].texture = frame.groundLooks[i].texture;
    materials[i].textureWrap = {};
  }
  const std::vector<Id>& ids = level.terrain()->layout().materials;
  const int top = file.addNode("Terrain", -1, {});
  int mesh = file.model.nodes[top].mesh = file.addMesh("Terrain", {});
  visitTerrainMeshes(*frame.terrain, [&](Mesh piece) {
    if (piece.material < std::ssize(frame.groundLooks) && frame.groundLooks[piece.material].texture) {
      for (Vertex& vertex : piece.vertices)
        vertex.uv = Vec2(vertex.position.x, vertex.position.z) / frame.groundLooks[piece.material].textureSize;
    }
    if (file.model.meshes[mesh].primitives.size() == mostInMesh) {
      const int more = file.addNode("Terrain part", top, {});
      mesh = file.model.nodes[more].mesh = file.addMesh("Terrain", {});
    }
    tinygltf::Primitive primitive = file.addPrimitive(piece);
    primitive.material = file.addMaterial(materials[piece.material]);
    file.model.meshes[mesh].primitives.push_back(primitive);
    if (physics) physics->addTerrain(primitive, ids.empty() ? soil : ids[piece.material]);
    return !file.isTooLarge();
  });
}

/// The frame's instances in order of id, without effects such as smoke, flames and marks.
std::vector<const Instance*> solidInstances(const Frame& frame) {
  std::vector<const Instance*> all;
  for (const auto& [model, batch] : frame.batches) {
    const auto isFlame = [](const Material& material) { return material.glows; };
    const auto isFaint = [](const Material& material) { return material.opacity < 1; };
    for (const Instance* instance : batch->instances()) {
      if (std::ranges::none_of(model->materials, isFaint) &&
          (instance->copies.empty() || std::ranges::none_of(model->materials, isFlame)))
        all.push_back(instance);
    }
  }
  std::ranges::stable_sort(all, {},
                           [](const Instance* instance) { return std::pair(instance->id, instance->copies.size()); });
  return all;
}

std::string nameFor(const Level& level, const Instance& instance) {
  if (const Entity* entity = level.entity(ownerOf(instance))) {
    if (instance.copies.empty()) return entity->name;
    return entity->name + (instance.id == hitchId(entity->id) ? " hitch"
                           : entity->get<TankSettings>()      ? " links"
                                                              : " wheels");
  }
  if (instance.id == seaId) return "Sea";
  return instance.id > terrainId ? "Road part" : "Projectile";
}

/// Adds the entity to what the node's extras already hold.
void describeEntity(tinygltf::Node& node, const Entity& entity) {
  Json json = entityToJson(entity);
  if (json.contains("buildings")) {
    for (Json& building : json["buildings"]["list"]) building.erase("parts");
  }
  tinygltf::Value::Object extras = node.extras.Get<tinygltf::Value::Object>();
  extras["grouser"] = GltfFile::valueOf(json);
  node.extras = tinygltf::Value(std::move(extras));
}

void showInScene(GltfScene& scene, const Level& level, const Instance& instance, double seconds) {
  const bool isNew = !scene.has(instance);
  const int node = scene.show(instance, isNew ? nameFor(level, instance) : "", seconds);
  if (!isNew || !instance.copies.empty() || !level.entity(instance.id)) return;
  describeEntity(scene.file.model.nodes[node], *level.entity(instance.id));
}

/// Writes KHR_lights_punctual, in which a spot light shines along its node's -Z.
void addLights(GltfFile& file, const std::vector<LightSource>& lights) {
  Json list = Json::array();
  for (const LightSource& light : lights) {
    const double strongest = std::max({light.colour.r, light.colour.g, light.colour.b});
    Json& written = list.emplace_back(Json{{"type", light.angle < pi ? "spot" : "point"},
                                           {"color", toJson(light.colour / strongest)},
                                           {"intensity", strongest},
                                           {"range", light.range}});
    if (light.angle < pi) written["spot"] = {{"innerConeAngle", light.angle / 2}, {"outerConeAngle", light.angle}};
    const Vec3 back = -light.direction;
    const Quat turn =
        headingRotation(headingOf(back)) * glm::angleAxis(-std::asin(std::clamp(back.y, -1.0, 1.0)), leftward);
    file.model.nodes[file.addNode("Light", -1, {light.position, turn})].extensions["KHR_lights_punctual"] =
        GltfFile::valueOf({{"light", list.size() - 1}});
  }
  if (list.empty()) return;
  file.useExtension("KHR_lights_punctual");
  file.model.extensions["KHR_lights_punctual"] = GltfFile::valueOf({{"lights", list}});
}

void showGround(GltfScene& scene, const Level& level, const Frame& frame, GltfPhysics* physics = nullptr) {
  scene.file.model.scenes[0].extras = GltfFile::valueOf(
      {{"grouser", {{"settings", toJson(level.settings())}, {"lane_graph", laneGraph(level, frame.roads->network)}}}});
  scene.file.model.asset.copyright = joined(level.settings().credits, "; ");
  addTerrain(scene.file, level, frame, physics);
  // Entities without a mesh of their own (roads, junctions, groups, cameras) become empty nodes.
  std::set<Id> drawn;
  for (const Instance* instance : solidInstances(frame)) drawn.insert(instance->row ? Id() : ownerOf(*instance));
  for (const auto& [id, entity] : level.entities()) {
    if (drawn.contains(id)) continue;
    const int node = scene.file.addNode(entity->name, -1, level.world(id));
    describeEntity(scene.file.model.nodes[node], *entity);
  }
  addLights(scene.file, frame.lights);
  scene.keepShowing();
}

Frame frameAtRest(const Level& level, const ModelLibrary& models) {
  return LevelScene(level, models, compileRoads(level)).frame(level);
}

}  // namespace

Result<> writeLevelGlb(const Level& level, const ModelLibrary& models, const ByteSink& sink,
                       const std::set<Id>& leftOut) {
  const Frame frame = frameAtRest(level, models);
  GltfScene scene;
  GltfPhysics physics(scene.file, level);
  showGround(scene, level, frame, &physics);
  physics.addRoads(*frame.roads);
  std::map<Id, int> bodies;
  // An entity's id is below its parts' ids, so its body is made before they need it.
  for (const Instance* instance : solidInstances(frame)) {
    const Id owner = ownerOf(*instance);
    if (leftOut.contains(owner)) continue;
    const Entity* entity = instance->copies.empty() ? level.entity(owner) : nullptr;
    if (instance->row) bodies.erase(owner);
    if (const std::optional<int> body = entity ? physics.addBody(*entity, instance->look) : std::nullopt) {
      if (!instance->row) describeEntity(scene.file.model.nodes[*body], *entity);
      bodies[owner] = *body;
    }
    if (!bodies.contains(owner)) {
      showInScene(scene, level, *instance, 0);
      continue;
    }
    Instance within = *instance;
    within.look.world = {.scale = instance->look.world.scale};
    scene.add(within, entity ? "model" : nameFor(level, *instance), bodies[owner]);
  }
  physics.finish();
  return scene.write(sink);
}

void writeLevelObj(const Level& level, const ModelLibrary& models, const ByteSink& sink) {
  const Frame frame = frameAtRest(level, models);
  std::string credits = joined(level.settings().credits, "; ");
  std::ranges::replace_if(
      credits, [](unsigned char letter) { return letter < ' ' || letter == '\\'; }, ' ');
  if (!credits.empty()) sink("# " + credits + '\n');
  ObjWriter writer(std::ranges::any_of(frame.batches, [](const auto& entry) {
    return std::ranges::any_of(entry.first->model->meshes, &Mesh::hasVertexColours);
  }));
  for (const Instance* instance : solidInstances(frame)) {
    const RiggedModel& rigged = *instance->look.model;
    for (const Transform& copy : instance->copies.empty() ? std::vector<Transform>(1) : instance->copies) {
      const Mat4 placing = instance->look.world.matrix() * copy.matrix() * rigged.chassis.fromModel;
      const Mat3 turning = glm::transpose(glm::inverse(Mat3(placing)));
      for (const Mesh& mesh : rigged.model->meshes) {
        if (!rigged.shows(mesh) || (!instance->pose.empty() && instance->pose[mesh.node].hidden)) continue;
        Mesh placed{.indices = mesh.indices};
        for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
          placed.vertices.push_back(mesh.vertices[i].movedTo(transformPoint(placing, mesh.restPosition(i)),
                                                             unitOr(turning * mesh.restNormal(i), upward)));
        if (!sink(writer.textOf(placed, nameFor(level, *instance), rigged.materials[mesh.material]))) return;
      }
    }
  }
  const std::vector<Material> materials = terrainMaterials(level);
  visitTerrainMeshes(*frame.terrain,
                     [&](const Mesh& mesh) { return sink(writer.textOf(mesh, "Terrain", materials[mesh.material])); });
}

Result<> writeRunGlb(Run& run, std::int64_t last, const ByteSink& sink, ReadWatch* watch) {
  constexpr std::size_t mostKeys = 40'000'000;
  GltfScene scene;
  RunView view(run);
  showGround(scene, run.level(), view.frame());
  // Key every step: at a lower rate, aliasing would make a fast wheel seem to turn backward.
  for (;; run.step()) {
    const double seconds = run.snapshot().seconds();
    const Level& level = run.level();
    const Frame frame = view.frame();
    for (const Instance* shown : solidInstances(frame)) {
      const Entity* entity = shown->copies.empty() ? level.entity(shown->id) : nullptr;
      const auto* tank = entity && shown->look.model->chassis.drivable() ? entity->get<TankSettings>() : nullptr;
      if (!tank || std::ranges::any_of(shown->pose, &NodePose::hidden)) {
        showInScene(scene, level, *shown, seconds);
        continue;
      }
      // glTF cannot scroll a texture, so hide the track's belt mesh and animate separate links instead.
      Instance bare = *shown;
      for (std::size_t node = 0; node < bare.pose.size(); ++node)
        bare.pose[node].hidden = bare.look.model->chassis.roles[node].role == Role::Track;
      const std::shared_ptr<const RiggedModel> own = run.models().link(level, *entity);
      Instance links{partId(bare.id, Side::Left), {own ? own : builtInLink(), bare.look.world}};
      links.copies = layLinks(bare, tank->track, *links.look.model);
      for (const Instance* part : {&bare, &links}) showInScene(scene, level, *part, seconds);
    }
    scene.endFrame(seconds);
    if (run.steps() >= last) return scene.write(sink);
    if (scene.keyCount() > mostKeys)
      return failure("by " + formatNumber(seconds, 0) +
                     " s it has over 40 million keys. Export a shorter run, or one with fewer vehicles");
    if (watch) watch->progress = static_cast<double>(run.steps()) / static_cast<double>(last);
    if (watch && watch->cancelled) return failure("it was cancelled");
  }
}

}  // namespace grouser
