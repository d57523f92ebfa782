#include "editor/export/godot/vehicle_files.h"

#include <QRegularExpression>

#include "editor/export/gltf_scene.h"
#include "editor/export/godot/scene_text.h"
#include "simcore/core/text.h"
#include "simcore/level/baked_level.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/record_json.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/view/level_scene.h"
#include "simcore/view/track_links.h"

namespace grouser {
namespace {

/// Builds the GLB of a vehicle that is alone in its level, and the properties that GrouserModel needs for it.
class ModelBuilder {
 public:
  ModelBuilder(const Level& level, const ModelLibrary& models)
      : entity_(*level.entity(level.settings().player)), frame_(LevelScene(level, models).frame(level)) {
    std::map<Id, const Instance*> parts;
    for (const auto& [model, batch] : frame_.batches) {
      for (const Instance* instance : batch->instances())
        (instance->copies.empty() ? body_ : parts[instance->id]) = instance;
    }
    assert(body_ && body_->look.model->chassis.drivable());
    scale_ = body_->look.world.scale.x;
    Instance unplaced = *body_;
    unplaced.look.world = {};
    root = scene.add(unplaced, "vehicle", -1, scale_);
    const auto* tank = entity_.get<TankSettings>();
    if (tank && !parts.contains(partId(entity_.id, Side::Left))) describeBelts(tank->track);
    if (!tank && chassis().isHalfTrack()) describeBelts({});
    for (const auto& [id, part] : parts) {
      if (id == hitchId(entity_.id) || tank) addResting(*part);
      if (id == hitchId(entity_.id)) continue;
      tank ? addLinks(tank->track, part->look)
           : addWheels(*part, id == partId(entity_.id, Side::Left) ? Side::Left : Side::Right);
    }
  }

  GltfScene scene;
  int root = 0;
  tscn::Properties properties;

 private:
  const Chassis& chassis() const { return body_->look.model->chassis; }

  void describeBelts(const TrackSettings& track) {
    std::vector<std::string> numbers;
    const RiggedModel& model = *body_->look.model;
    for (const Side side : bothSides) {
      const Vec2& measured = chassis().tracks[indexOf(side)].uvPerMetre;
      // The material's tiling is baked into the exported UVs.
      const auto belt = std::ranges::find_if(model.model->meshes, [&](const Mesh& mesh) {
        return chassis().roles[mesh.node] == NodeRole{Role::Track, static_cast<int>(indexOf(side))};
      });
      const Vec2 tiling = belt == model.model->meshes.end() ? Vec2(1) : Vec2(model.materials[belt->material].tiling);
      const Vec2 rate = Vec2(track.scrollU.value_or(measured.x), track.scrollV.value_or(measured.y)) * tiling / scale_;
      numbers.insert(numbers.end(), {tscn::number(rate.x), tscn::number(rate.y)});
    }
    properties.emplace_back("belt_scroll", tscn::call("PackedVector2Array", numbers));
  }

  /// Godot's editor shows these. In a running game, the addon draws moving ones in their place.
  void addResting(const Instance& part) {
    if (resting_ < 0) resting_ = scene.file.addNode("resting_parts", root, {});
    scene.add(part, "part", resting_);
  }

  void addLinks(const TrackSettings& track, const Appearance& link) {
    std::vector<std::string> counts;
    std::vector<std::string> thicknesses;
    for (const Side side : bothSides) {
      const LinkPlan plan = planLinks(*body_, side, track, *link.model);
      // The addon copies this node's mesh and scale. It lies within the hull, out of sight.
      const Transform hidden{chassis().bounds.centre() * scale_, Quat(1, 0, 0, 0), plan.scale * scale_};
      scene.add({{}, {link.model, hidden, link.tint}}, "link_" + choiceName(side), root);
      counts.push_back(std::to_string(plan.count));
      thicknesses.push_back(tscn::number(plan.thickness * scale_));
    }
    properties.emplace_back("link_counts", tscn::call("PackedInt32Array", counts));
    properties.emplace_back("link_thicknesses", tscn::call("PackedFloat32Array", thicknesses));
  }

  /// The wheels that take the place of the model's own, as one copy for each road wheel of a side.
  void addWheels(const Instance& wheels, Side side) {
    auto copy = wheels.copies.begin();
    for (const Wheel& wheel : chassis().wheels) {
      if (wheel.side != side || !wheel.road) continue;
      assert(copy != wheels.copies.end());
      const int hub = scene.file.addNode(wheelName(chassis(), wheel), root, {wheel.hub * scale_});
      const Transform fit = Transform{-wheel.hub * scale_, Quat(1, 0, 0, 0), Vec3(scale_)} * *copy++;
      scene.add({{}, {wheels.look.model, fit, wheels.look.tint}}, "tyre", hub);
    }
  }

  const Entity& entity_;
  Frame frame_;
  const Instance* body_ = nullptr;
  double scale_ = 1;
  int resting_ = -1;
};

}  // namespace

Level VehicleFiles::alone(const Entity& vehicle) const {
  Level level;
  EditBuilder edit(level, "Vehicle");
  // Equal vehicles get equal files, since the id is the first above the assets' and the name is the model's.
  Entity copy{.id = {level_.assets().rbegin()->first.value + 1}, .name = level_.assetOf(vehicle)->name};
  edit.reserve(copy.id);
  copy.scale = models_.appearance(level_, vehicle).world.scale;
  for (const FieldType* type : {&fieldType<ModelSettings>(), &fieldType<TankSettings>(), &fieldType<CarSettings>(),
                                &fieldType<TrailerSettings>()}) {
    const auto own = std::ranges::find(vehicle.components, type, &Entity::Component::type);
    if (own != vehicle.components.end()) copy.put(*type, own->settings);
  }
  editHitch(copy).towedBy = {};
  copy.edit<ModelSettings>().tint = {};
  visitEntity(copy, FieldKind::Id, [&](const Field& row, void* id) {
    const AssetEntry* asset = row.target == Target::Asset ? level_.asset(*static_cast<Id*>(id)) : nullptr;
    if (asset) edit.put(*asset);
    return true;
  });
  LevelSettings settings;
  settings.player = edit.put(std::move(copy));
  settings.layers = level_.settings().layers;
  settings.groundMaterials = level_.settings().groundMaterials;
  edit.put(std::move(settings));
  edit.put(std::make_shared<const Terrain>(TerrainLayout{.cellsX = 1, .cellsZ = 1}));
  level.apply(edit.finish());
  return level;
}

std::string VehicleFiles::newStem(const std::string& folder, const std::string& name) {
  constexpr int longestName = 60;
  static const QRegularExpression unsafe("[^\\p{L}\\p{N}]+");
  QString plain = toQt(name).left(longestName).toLower().replace(unsafe, "_");
  // Windows keeps some names for devices.
  static const QRegularExpression reserved("^(|con|prn|aux|nul|com\\d|lpt\\d)$");
  if (reserved.match(plain).hasMatch()) plain += "_vehicle";
  const std::string wanted = "grouser/" + folder + '/' + plain.toStdString();
  std::string stem = wanted;
  for (int number = 2; !stems_.insert(stem).second; ++number) stem = wanted + '_' + std::to_string(number);
  return stem;
}

std::vector<Id> VehicleFiles::loadOf(Id vehicle) const {
  std::vector<Id> load = level_.entity(vehicle) ? level_.subtree(vehicle) : std::vector<Id>();
  std::erase_if(load, [&](Id id) {
    return level_.entity(id)->get<ColliderSettings>() || vehicleKind(*level_.entity(id)) != RigKind::None;
  });
  return load;
}

std::string VehicleFiles::model(const Entity& vehicle, Colour tint) {
  Level level = alone(vehicle);
  const Id id = level.settings().player;
  EditBuilder edit(level, "Tint");
  edit.editEntity(id, [&](Entity& entity) { entity.edit<ModelSettings>().tint = tint; });
  level.apply(edit.finish());
  const std::vector<Id> load = loadOf(vehicle.id);
  std::string& path =
      written_["model " + compactJson({entityToJson(*level.entity(id)), load.empty() ? 0 : vehicle.id.value})];
  if (!path.empty()) return path;

  ModelBuilder built(level, models_);
  const Transform placed = level_.world(vehicle.id);
  for (const Id carried : load) {
    Appearance look = models_.appearance(level_, *level_.entity(carried));
    look.world = Transform{placed.position, placed.rotation}.localOf(look.world);
    if (look.model) built.scene.add({{}, look}, "load", built.root);
  }
  const std::string stem = newStem("models", level.entity(id)->name);
  folder_.updateModel(stem + ".glb", [&](const ByteSink& sink) { return built.scene.write(sink); });
  tscn::SceneText scene;
  built.properties.insert(built.properties.begin(), {"script", scene.script("model")});
  scene.add({.name = "Model", .instance = stem + ".glb", .properties = built.properties});
  folder_.update(path = stem + ".tscn", scene.finish());
  return path;
}

std::string VehicleFiles::baked(const Entity& vehicle) {
  const Level level = alone(vehicle);
  const Entity& own = *level.entity(level.settings().player);
  std::string& path = written_["baked " + compactJson(entityToJson(own))];
  if (path.empty())
    folder_.update(path = newStem("baked", own.name) + ".tres", tscn::bakedResource(bakeLevel(level, models_)));
  return path;
}

std::string VehicleFiles::sceneText(const Entity& vehicle, const std::string& rootName) {
  tscn::SceneText scene;
  scene.add({rootName,
             "RigidBody3D",
             {},
             {{"script", scene.script("vehicle")}, {"baked", scene.file("Resource", baked(vehicle))}}});
  scene.add({.name = "Model", .instance = model(vehicle, vehicle.get<ModelSettings>()->tint)});
  return scene.finish();
}

std::string VehicleFiles::scene(const Entity& vehicle) {
  const std::string text = sceneText(vehicle, "Vehicle");
  std::string& path = written_[text];
  if (path.empty()) folder_.update(path = newStem("vehicles", vehicle.name) + ".tscn", text);
  return path;
}

}  // namespace grouser
