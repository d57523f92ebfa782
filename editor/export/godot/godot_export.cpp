#include "editor/export/godot/godot_export.h"

#include <QCoreApplication>
#include <QDirIterator>

#include "editor/export/godot/scene_text.h"
#include "editor/export/godot/vehicle_files.h"
#include "editor/export/level_export.h"
#include "simcore/core/text.h"
#include "simcore/level/baked_level.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/sim/simulation.h"
#include "simcore/sim/traffic_fill.h"
#include "simcore/view/daylight.h"

namespace grouser {
namespace {

std::string projectSettings(const std::string& name) {
  return "config_version=5\n\n[application]\n\nconfig/name=" + tscn::text(name) + R"(
run/main_scene="res://main.tscn"

[physics]

3d/default_gravity=9.81
common/physics_interpolation=true

[rendering]

anti_aliasing/quality/msaa_3d=1
)";
}

/// A scene that inherits one of ours, so that the user's changes to it outlast the next export.
std::string inheritingScene(const std::string& name, const std::string& base) {
  tscn::SceneText scene;
  scene.add({.name = name, .instance = base});
  return scene.finish();
}

void addSky(tscn::SceneText& scene, const SkySettings& sky) {
  const Daylight day = daylightOf(sky);
  const auto shown = [](const Vec3& light) { return tscn::colour(glm::sqrt(light)); };
  const std::string horizon = shown(day.horizon);
  const Quat toSun = headingRotation(headingOf(day.direction)) * glm::angleAxis(-std::asin(day.direction.y), leftward);
  const std::string dome = scene.resource("ProceduralSkyMaterial", {{"sky_top_color", shown(day.zenith)},
                                                                    {"sky_horizon_color", horizon},
                                                                    {"ground_horizon_color", horizon},
                                                                    {"ground_bottom_color", horizon}});
  const std::string environment =
      scene.resource("Environment", {{"background_mode", "2"},
                                     {"sky", scene.resource("Sky", {{"sky_material", dome}})},
                                     {"ambient_light_source", "2"},
                                     {"ambient_light_color", shown(glm::mix(day.fromBelow, day.fromAbove, 0.7))},
                                     {"fog_enabled", "true"},
                                     {"fog_mode", "1"},
                                     {"fog_density", "1.0"},
                                     {"fog_light_color", horizon},
                                     {"fog_sky_affect", "0.0"},
                                     {"fog_depth_begin", "0.0"},
                                     {"fog_depth_end", tscn::number(2 * sky.visibility)}});
  scene.add({"Sky", "WorldEnvironment", {}, {{"environment", environment}}});
  // A light shines along its -Z.
  scene.add({"Sun",
             "DirectionalLight3D",
             {},
             {{"transform", tscn::transform({upward * 50.0, toSun})},
              {"light_color", shown(day.direct)},
              {"shadow_enabled", "true"},
              {"script", scene.script("sun")}}});
}

class GodotExport {
 public:
  GodotExport(const Level& level, const ModelLibrary& models, ProjectFolder& folder)
      : level_(level), models_(models), folder_(folder), files_(level, models, folder), start_(level, models) {
    sortActors();
  }

  /// Returns sentences for the user.
  std::vector<std::string> write() {
    folder_.updateModel("grouser/level.glb",
                        [&](const ByteSink& sink) { return writeLevelGlb(level_, models_, sink, undrawn_); });
    main_.add({"Main", "Node3D"});
    addSky(main_, level_.settings().sky);
    main_.add({.name = "Level", .instance = "grouser/level.glb", .properties = {{"script", main_.script("scenery")}}});
    if (wantsTraffic(level_, start_.traffic().network()) || !inTraffic_.empty()) addTraffic();
    addCamera();
    if (player_) {
      main_.add({"Controls", "Node", {}, {{"script", main_.script("controls")}}, {{"vehicle", "Player"}}});
      addTrain(*player_, "");
    } else {
      notes_.emplace_back("The level has no vehicle to drive, so the project has no player.");
    }
    for (const Actor* vehicle : inGodot_) {
      if (vehicle != player_ && !towerOf(*vehicle)) addTrain(*vehicle, "");
    }
    folder_.update("grouser/main.tscn", main_.finish());
    startScene("Main", "main.tscn");
    return notes_;
  }

 private:
  const Entity& entityOf(const Actor& actor) const { return *level_.entity(actor.state.id); }
  const Actor* towerOf(const Actor& vehicle) const { return start_.actor(start_.snapshotOf(vehicle).towedBy); }

  /// A vehicle with a driver, and what it tows, goes into the traffic. Godot's physics carries the other vehicles.
  void sortActors() {
    const auto canLead = [&](const Actor* actor) {
      return actor && actor->body->vehicle() && actor->state.kind != BodyKind::Trailer && !towerOf(*actor);
    };
    if (canLead(start_.player())) player_ = start_.player();
    for (const auto& actor : start_.actors()) {
      if (!level_.entity(actor->state.id) || !actor->controller) continue;
      undrawn_.insert(actor->state.id);
      std::ranges::copy(files_.loadOf(actor->state.id), std::inserter(undrawn_, undrawn_.end()));
      if (!actor->body->vehicle()) continue;
      const Actor* leader = actor.get();
      while (towerOf(*leader)) leader = towerOf(*leader);
      (leader->driver && leader != start_.player() ? inTraffic_ : inGodot_).push_back(actor.get());
      if (towerOf(*actor)) trailers_[towerOf(*actor)] = actor.get();
    }
    if (const auto first = std::ranges::find_if(inGodot_, canLead); !player_ && first != inGodot_.end())
      player_ = *first;
  }

  /// Writes a scene of the user's that inherits ours of that name. Returns the one that the project should use.
  std::string startScene(const std::string& name, const std::string& path) {
    folder_.start(path, inheritingScene(name, "grouser/" + path));
    if (folder_.read(path).find("res://grouser/" + path) != std::string::npos) return path;
    notes_.push_back("The project has a " + path + " of its own, which is left as it is. Ours is grouser/" + path +
                     '.');
    return "grouser/" + path;
  }

  void addTrain(const Actor& vehicle, const std::string& tower) {
    const Entity& entity = entityOf(vehicle);
    tscn::Node node{
        .name = entity.name,
        .properties = {{"transform", tscn::transform({vehicle.state.pose.position, vehicle.state.pose.rotation})}}};
    if (&vehicle == player_) {
      folder_.update("grouser/player.tscn", files_.sceneText(entity, node.name = "Player"));
      node.instance = startScene("Player", "player.tscn");
    } else {
      node.instance = files_.scene(entity);
    }
    if (!tower.empty()) node.references = {{"towed_by", tower}};
    const std::string name = main_.add(node);
    if (trailers_.contains(&vehicle)) addTrain(*trailers_[&vehicle], name);
  }

  void addCamera() {
    const FollowCameraSettings settings = cameraSettingsOf(level_);
    const Camera view = player_ ? restingView(settings, player_->state.pose, player_->look.model->chassis.bounds)
                                : Camera::framing(level_.terrain()->bounds(), glm::normalize(Vec3(1, -1, 1)));
    const double sight = std::max(4 * level_.settings().sky.visibility, 2 * glm::distance(view.eye, view.target));
    tscn::Node node{"Camera",
                    "Camera3D",
                    {},
                    {{"transform", tscn::transform({view.eye, glm::quat_cast(view.axes())})},
                     {"fov", tscn::number(view.fieldOfView)},
                     {"near", tscn::number(glm::distance(view.eye, view.target) / 25)},
                     {"far", tscn::number(sight)},
                     {"script", main_.script("camera")}}};
    if (player_) {
      node.properties.insert(node.properties.end(),
                             {{"aim_height", tscn::number(view.target.y - player_->state.pose.position.y)},
                              {"distance", tscn::number(glm::length(flat(view.eye - view.target)))},
                              {"height", tscn::number(view.eye.y - view.target.y)},
                              {"rotation_damping", tscn::number(settings.rotationDamping)}});
      node.references = {{"target", "Player"}};
    }
    main_.add(node);
  }

  /// The level that the drivers run in has no weapons, and none of the bodies that Godot moves. Those that stand on a
  /// road are listed in `absent` instead, and go only once the roads are filled, so that no car starts inside one.
  Level levelForTraffic(std::vector<std::string>& absent) const {
    Level level = level_;
    EditBuilder edit(level, "Traffic");
    for (const auto& [id, entity] : level_.entities()) {
      // Godot draws the scenery as fixed, so none of it may break or move here.
      for (const FieldType* type : {&fieldType<LauncherSettings>(), &fieldType<TargetSettings>(),
                                    &fieldType<BreakableSettings>(), &fieldType<GateSettings>()}) {
        if (entity->find(*type)) edit.editEntity(id, [&](Entity& copy) { copy.put(*type, nullptr); });
      }
    }
    level.apply(edit.finish());
    const std::set<const Actor*> driven(inTraffic_.begin(), inTraffic_.end());
    std::vector<Id> gone;
    for (const auto& actor : start_.actors()) {
      if (!level_.entity(actor->state.id) || driven.contains(actor.get())) continue;
      constexpr double reach = 3;
      const bool isOnRoad =
          start_.traffic().roads()->land.pavement->heightAt(actor->state.pose.position, reach, reach).has_value();
      isOnRoad ? absent.push_back(std::to_string(actor->state.id.value)) : gone.push_back(actor->state.id);
    }
    EditBuilder removal(level, "Traffic");
    removal.remove(gone);
    level.apply(removal.finish());
    return level;
  }

  void addTraffic() {
    std::map<Id, Entity> kinds;
    for (const Actor* vehicle : inTraffic_) kinds[vehicle->state.id] = entityOf(*vehicle);
    Random random(0);
    for (const TrafficModel& model : trafficModels(level_, models_)) {
      const RoadTrain train = makeTrafficTrain(level_, models_, {model}, random);
      for (const Entity& vehicle : train.vehicles()) kinds.emplace(vehicle.get<ModelSettings>()->asset, vehicle);
    }
    std::vector<std::string> looks;
    std::vector<std::string> bodies;
    for (const auto& [id, vehicle] : kinds) {
      const std::string key = std::to_string(id.value) + ": ";
      looks.push_back(key + main_.file("PackedScene", files_.model(vehicle, Colour())));
      bodies.push_back(key + main_.file("Resource", files_.baked(vehicle)));
    }
    std::vector<std::string> absent;
    folder_.update("grouser/traffic.tres", tscn::bakedResource(bakeLevel(levelForTraffic(absent), models_)));
    main_.add({"Traffic",
               "Node3D",
               {},
               {{"script", main_.script("traffic")},
                {"baked", main_.file("Resource", "grouser/traffic.tres")},
                {"models", '{' + joined(looks, ", ") + '}'},
                {"bodies", '{' + joined(bodies, ", ") + '}'},
                {"absent", tscn::call("PackedInt64Array", absent)}}});
  }

  const Level& level_;
  const ModelLibrary& models_;
  ProjectFolder& folder_;
  VehicleFiles files_;
  /// The level before its first step, when vehicles stand on the ground and trailers on their hitches.
  const Simulation start_;
  const Actor* player_ = nullptr;
  std::vector<const Actor*> inGodot_;
  std::vector<const Actor*> inTraffic_;
  std::map<const Actor*, const Actor*> trailers_;  ///< By tower.
  std::set<Id> undrawn_;  ///< What the level's GLB leaves out: vehicles, characters, and what they carry.
  tscn::SceneText main_;
  std::vector<std::string> notes_;
};

}  // namespace

Result<std::string> exportGodot(const Level& level, const ModelLibrary& models, const OutputGuard& guard,
                                const std::string& folder) {
  const QDir addon(QCoreApplication::applicationDirPath() + "/../lib/grouser/godot");
  if (!addon.exists("bin/grouser-godot.so"))
    return failure("the Godot addon is missing from " + addon.absolutePath().toStdString() + "; install Grouser again");
  if (const QFileInfo target(toQt(folder)); target.exists() && !target.isDir())
    return failure("it is a file, and not a folder");

  ProjectFolder project(folder, guard);
  for (QDirIterator files(addon.path(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
    const QString file = files.next();
    project.update("addons/grouser/" + addon.relativeFilePath(file).toStdString(), [&](const ByteSink& sink) {
      return readFile(file.toStdString()).map([&](const std::string& bytes) { sink(bytes); });
    });
  }
  std::vector<std::string> notes = GodotExport(withoutMission(level), models, project).write();
  // Godot 4.6 aborts on leaving a headless import in which it first met an extension, so a new project lists ours.
  if (project.read("project.godot").empty())
    project.start(".godot/extension_list.cfg", "res://addons/grouser/grouser.gdextension\n");
  project.start("project.godot", projectSettings(fileName(absolutePath(folder))));
  if (!addon.exists("bin/grouser-godot.dll"))
    notes.emplace_back(
        "The addon runs only on Linux, because this build of Grouser has no Windows DLL. `./dev windows` builds it.");
  return project.finish().map([&](const std::vector<std::string>& backups) {
    notes.insert(notes.begin(), backups.begin(), backups.end());
    return joined(notes, "\n");
  });
}

}  // namespace grouser
