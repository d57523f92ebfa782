#include "simcore/sim/problems.h"

#include <map>
#include <set>

#include "simcore/core/text.h"
#include "simcore/level/asset_paths.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/level_limits.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/level/record_json.h"
#include "simcore/level/row_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/bridge_problems.h"
#include "simcore/sim/mission/mission_problems.h"
#include "simcore/sim/piles.h"
#include "simcore/sim/road_problems.h"
#include "simcore/sim/traffic_fill.h"

namespace grouser {
namespace {

/// Whether the user has given a texture or a colour to each material whose own texture was not found.
bool hasMendedTextures(const RiggedModel& model) {
  const auto isBare = [](const Material& material) {
    return !material.texture && material.colour == missingTextureGrey;
  };
  return std::ranges::any_of(model.source->materials, isBare) && std::ranges::none_of(model.materials, isBare);
}

class ProblemFinder {
 public:
  ProblemFinder(const Level& level, const ModelLibrary& models, const RoadNetwork& network)
      : level_(level), models_(models), network_(network) {}

  std::vector<Problem> find() {
    checkSettings();
    for (const auto& [id, asset] : level_.assets()) checkAsset(*asset);
    for (const auto& [id, entity] : level_.entities()) checkEntity(*entity);
    checkPiles();
    findMissionProblems(found_, level_, network_);
    findBridgeProblems(found_, level_, network_);
    findRoadProblems(found_, level_, models_, network_);
    std::stable_partition(found_.begin(), found_.end(), [](const Problem& p) { return p.severity == Severity::Error; });
    return std::move(found_);
  }

 private:
  void about(Id subject, std::string name) {
    subject_ = subject;
    name_ = std::move(name);
  }
  void report(Severity severity, const std::string& message) {
    found_.push_back({severity, name_ + ": " + message, subject_});
  }

  /// Reports a warning that groupProblems may collapse under the heading `kind`.
  void warn(std::string kind, const std::string& message) {
    report(Severity::Warning, message);
    found_.back().kind = std::move(kind);
  }

  void reportFile(Severity severity, const std::string& message, const std::string& path) {
    report(severity, message);
    found_.back().file = path;
  }

  bool checkReference(const Field& row, void* value) {
    const Id id = *static_cast<Id*>(value);
    if (!id || level_.holds(row.target, id)) return true;
    report(Severity::Error, "Its " + row.key + " is " + std::to_string(id.value) + ", which the level does not have.");
    found_.back().remedy = "Clear it";
    found_.back().fix = [id, subject = subject_, field = &row](EditBuilder& edit) {
      const auto clear = [&](const Field& other, void* held) {
        if (&other != field || *static_cast<Id*>(held) != id) return true;
        *static_cast<Id*>(held) = {};
        return false;
      };
      if (subject != settingsId)
        return edit.editEntity(subject, [&](Entity& entity) { visitEntity(entity, FieldKind::Id, clear); });
      edit.editSettings(
          [&](LevelSettings& all) { visitFields(&all, fieldType<LevelSettings>(), FieldKind::Id, clear); });
    };
    return true;
  }

  void checkSettings() {
    about(settingsId, "Level");
    LevelSettings settings = level_.settings();
    visitFields(&settings, fieldType<LevelSettings>(), FieldKind::Id,
                std::bind_front(&ProblemFinder::checkReference, this));
    for (const Id material : level_.terrain()->layout().materials) {
      if (!level_.holds(Target::GroundMaterial, material))
        report(Severity::Warning, "The terrain is painted with the ground material " + std::to_string(material.value) +
                                      ", which the level does not have.");
    }
    if (const Entity* player = level_.entity(settings.player); player && vehicleKind(*player) == RigKind::None) {
      report(Severity::Warning,
             "The player, " + inQuotes(player->name) +
                 ", cannot move. It needs a Tank, a Car or a Character component, which rigging it adds.");
    }
    checkSounds(settings.sounds);
    for (const std::string& path : groundTexturesOf(level_)) {
      const auto file = models_.assets().images.find(path);
      if (file != models_.assets().images.end() && !file->second)
        reportFile(Severity::Warning, file->second.error(), path);
    }
    if (!wantsTraffic(level_, network_)) return;
    for (const TrafficModel& entry : settings.traffic.models) {
      if (level_.asset(entry.trailer) && !canBeTowed(level_, models_, entry.trailer))
        report(Severity::Warning, "Traffic cannot tow " + inQuotes(level_.asset(entry.trailer)->name) +
                                      ", which is not rigged as a wheeled vehicle.");
    }
    if (trafficModels(level_, models_).empty())
      return report(
          Severity::Error,
          "Traffic has no drivable model to use. Switch on In traffic for a model, or list it in Traffic > Models.");
    if (const auto fit = std::ssize(fillRoads(level_, models_, network_, Random(0))); fit < settings.traffic.cars) {
      report(Severity::Warning, "The roads have room for " + std::to_string(fit) + " of the " +
                                    std::to_string(settings.traffic.cars) + " cars that traffic asks for.");
    }
  }

  void checkSounds(const SoundFiles& files) {
    for (const std::string& path : pathsOf(files)) {
      const auto file = models_.assets().sounds.find(path);
      if (file != models_.assets().sounds.end() && !file->second)
        reportFile(Severity::Warning, file->second.error(), path);
    }
  }

  void checkPiles() {
    for (const auto& [id, place] : spreadPiles(level_, models_)) {
      about(id, inQuotes(level_.entity(id)->name));
      warn("Bodies that are piled in one place", "It lies inside " + std::to_string(mostBodiesInOnePlace) +
                                                     " other moving bodies, so it begins a run beside them.");
    }
  }

  void checkAsset(const AssetEntry& asset) {
    about(asset.id, "Model " + inQuotes(asset.name));
    const auto model = models_.find(level_, asset.id);
    if (!model) {
      const auto file = models_.assets().models.find(asset.path);
      return reportFile(Severity::Error,
                        file == models_.assets().models.end() ? "It names no file." : file->second.error(), asset.path);
    }
    checkSounds(asset.sounds);
    for (const std::string& message : model->chassis.errors) report(Severity::Error, message);
    for (const std::string& message : model->chassis.warnings) warn("Doubts about rigs", message);
    for (const std::string& message : model->model->warnings) {
      if (!isAboutLostTexture(message) || !hasMendedTextures(*model)) warn("Faults in models' files", message);
    }
    for (const MaterialOverride& change : asset.materials) {
      if (change.placeIn(model->materials) < 0) {
        warn("Changes to materials that are not there",
             "The model has no material " +
                 (change.name.empty() ? std::to_string(change.material) : inQuotes(change.name)) +
                 ", so the changes to it are not used.");
      }
      for (const std::string& path : change.files()) {
        const auto file = models_.assets().images.find(path);
        if (file != models_.assets().images.end() && !file->second)
          reportFile(Severity::Warning, file->second.error(), path);
      }
    }
  }

  void checkAxles(const Entity& vehicle) {
    const auto model = models_.appearance(level_, vehicle).model;
    if (!model || !model->chassis.drivable()) return;
    const auto count = std::ranges::count_if(model->chassis.wheels,
                                             [](const Wheel& wheel) { return wheel.road && wheel.side == Side::Left; });
    const auto* tank = vehicle.get<TankSettings>();
    const auto* trailer = vehicle.get<TrailerSettings>();
    for (const AxleSuspension& own : tank      ? tank->suspension.axles
                                     : trailer ? trailer->suspension.axles
                                               : vehicle.get<CarSettings>()->suspension.axles) {
      if (own.axle > count)
        warn("Suspensions that name a missing axle", "Its suspension names axle " + std::to_string(own.axle) +
                                                         ", but it has only " + std::to_string(count) + ".");
    }
  }

  void checkHitch(const Entity& vehicle) {
    const Entity* tower = level_.entity(hitchOf(vehicle)->towedBy);
    if (!tower) return;
    const std::string kind = "Trailers that cannot be coupled";
    if (!hitchOf(*tower)) return warn(kind, "It is towed by " + inQuotes(tower->name) + ", which is no vehicle.");
    if (!towers_.insert(tower->id).second)
      return warn(kind,
                  inQuotes(tower->name) + " already tows another vehicle. Couple this one to the last of that chain.");
    // Each vehicle is followed once, so that a long chain costs no more than its length.
    std::set<Id> chain{vehicle.id};
    for (const Entity* at = tower; at && hitchOf(*at) && !followed_.contains(at->id);
         at = level_.entity(hitchOf(*at)->towedBy)) {
      if (chain.insert(at->id).second) continue;
      warn(kind, "Its chain of hitches runs in a circle, so one of them stays open.");
      break;
    }
    followed_.merge(chain);
  }

  void checkTracks(const Entity& tank) {
    const TrackSettings& track = tank.get<TankSettings>()->track;
    const auto model = models_.appearance(level_, tank).model;
    if (!model || !model->chassis.drivable()) return;
    const auto isMissing = [](const Track& side) { return side.bounds.empty(); };
    if (track.style == TrackStyle::Belt && std::ranges::any_of(model->chassis.tracks, isMissing)) {
      warn("Tanks that lack a track mesh", "A side has no track mesh. Bind one, or set the track style to links.");
    } else if (track.style != TrackStyle::Belt && !track.linkNode.empty() && !models_.link(level_, tank)) {
      warn("Tanks that lack their link mesh",
           "No mesh is named " + inQuotes(track.linkNode) + ", so its tracks use the built-in link.");
    }
  }

  void checkEntity(Entity entity) {
    about(entity.id, inQuotes(entity.name));
    visitEntity(entity, FieldKind::Id, std::bind_front(&ProblemFinder::checkReference, this));
    const Vec3 position = level_.world(entity.id).position;
    if (entity.get<ModelSettings>() && !entity.get<ModelSettings>()->asset)
      warn("Entities with no model chosen", "No model is chosen.");
    const auto* row = entity.get<RowSettings>();
    if (row && ((row->path == RowPath::Road && !row->road) || (row->style == RowStyle::Models && !row->model)))
      warn("Rows with nothing in them", "Its row shows nothing, until you choose its road or its model.");
    if (entity.get<TankSettings>() && entity.get<CarSettings>())
      warn("Entities that are both a tank and a car", "It is both a tank and a car, and drives as a tank.");
    if (entity.get<TankSettings>() && entity.get<TrailerSettings>())
      warn("Entities that are both a tank and a trailer", "It is both a tank and a trailer, and drives as a tank.");
    if (vehicleKind(entity) == RigKind::Humanoid && !models_.appearance(level_, entity).model)
      report(Severity::Error, "A character needs a model.");
    if (isVehicle(vehicleKind(entity))) {
      const AssetEntry* asset = level_.assetOf(entity);
      if (!asset || !isVehicle(asset->rig.kind))
        report(Severity::Error, "It cannot drive without a model whose wheels are bound.");
      checkAxles(entity);
      checkHitch(entity);
      if (!level_.terrain()->covers(position))
        warn("Vehicles beyond the edge of the terrain", "It stands beyond the edge of the terrain.");
    }
    if (entity.get<TankSettings>()) checkTracks(entity);
    if (const auto* launcher = entity.get<LauncherSettings>();
        launcher && launcher->trigger == Trigger::Timer && teamOf(level_, entity.id).empty()) {
      const auto isTarget = [](const auto& entry) { return entry.second->template get<TargetSettings>() != nullptr; };
      if (launcher->targeting == Targeting::Chosen ? !launcher->target
                                                   : std::ranges::none_of(level_.entities(), isTarget))
        warn("Launchers with no target", "It has no target, so it will not fire. Add one, or choose one.");
    }
    if (entity.get<DriverSettings>() && !isVehicle(vehicleKind(entity))) {
      warn("Drivers with nothing to drive", "It has a driver, but no car or tank to drive.");
    }
  }

  const Level& level_;
  const ModelLibrary& models_;
  const RoadNetwork& network_;
  std::vector<Problem> found_;
  std::set<Id> towers_;    ///< The vehicles that tow one that has been checked.
  std::set<Id> followed_;  ///< Those whose chains have been checked for circles.
  Id subject_;
  std::string name_;
};

}  // namespace

Json problemToJson(const Problem& problem) {
  return {{"severity", choiceName(problem.severity)},
          {"message", problem.message},
          {"id", problem.subject && problem.subject < settingsId ? Json(problem.subject.value) : Json()},
          {"position", problem.place ? toJson(rounded(*problem.place)) : Json()}};
}

std::string ProblemGroup::title() const {
  return problems.size() == 1 ? problems[0].message : problems[0].kind + ": " + std::to_string(problems.size());
}

std::vector<ProblemGroup> groupProblems(const std::vector<Problem>& problems) {
  // Collapsing a list this short would save the reader nothing.
  constexpr int mostUngrouped = 3;
  std::map<std::string, int> counts;
  for (const Problem& problem : problems) ++counts[problem.kind];
  std::vector<ProblemGroup> groups;
  std::map<std::string, std::size_t> groupOfKind;
  for (const Problem& problem : problems) {
    const bool alone = problem.kind.empty() || counts[problem.kind] <= mostUngrouped;
    const std::size_t place =
        alone ? groups.size() : groupOfKind.try_emplace(problem.kind, groups.size()).first->second;
    if (place == groups.size()) groups.emplace_back();
    groups[place].problems.push_back(problem);
  }
  return groups;
}

std::string describeGroup(const ProblemGroup& group) {
  return group.title() + (group.problems.size() == 1 ? "" : ". `grouser check --all` lists them.");
}

std::vector<Problem> findProblems(const Level& level, const ModelLibrary& models, const RoadNetwork* network) {
  if (const Result<> fits = checkLimits(level); !fits)
    return {{Severity::Error, "Level: It would not open again, as " + fits.error() + "."}};
  return network ? ProblemFinder(level, models, *network).find()
                 : ProblemFinder(level, models, compileRoadNetwork(level)).find();
}

std::vector<Problem> findTrafficProblems(const TrafficFigures& figures, const RoadNetwork& network) {
  std::vector<Problem> found;
  for (const CircularWait& wait : figures.circularWaits) {
    const std::optional<LanePlace> place = network.locate(wait.place, Vec3(0), laneReach);
    const Road* road = place ? &network.roadOf(network.ways[network.lanes[place->lane].way]) : nullptr;
    found.push_back({Severity::Warning,
                     "Circular wait" + (road ? " on " + inQuotes(road->entity->name) : "") + ": " +
                         std::to_string(wait.vehicles.size()) +
                         " vehicles each wait for the next. Use fewer cars, or give them another way out.",
                     road ? road->id() : Id(), wait.place});
  }
  return found;
}

LevelCounts countLevel(const Level& level) { return countLevel(level, compileRoadNetwork(level)); }

LevelCounts countLevel(const Level& level, const RoadNetwork& network) {
  LevelCounts counts{level.entities().size()};
  counts.segments = level.candidates(Target::Road).size();
  for (const auto& [id, entity] : level.entities()) {
    if (const auto* buildings = entity->get<BuildingsSettings>()) counts.buildings += buildings->list.size();
  }
  counts.junctions = std::ranges::count_if(network.junctions, &Junction::isCrossing);
  for (const Road& road : network.roads) counts.roadKilometres += road.centre.length() / 1000;
  return counts;
}

}  // namespace grouser
