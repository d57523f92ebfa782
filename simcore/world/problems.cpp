#include "simcore/world/problems.h"

#include "simcore/base/text.h"
#include "simcore/level/record_json.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/roads/segment.h"
#include "simcore/world/traffic_fill.h"

namespace grouser {
namespace {

class ProblemFinder {
 public:
  ProblemFinder(const Level& level, const ModelLibrary& models) : level_(level), models_(models), lanes_(level) {}

  std::vector<Problem> find() {
    checkSettings();
    for (const auto& [id, asset] : level_.assets()) checkAsset(*asset);
    for (const auto& [id, entity] : level_.entities()) checkEntity(*entity);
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

  bool checkReference(const Field& row, void* value) {
    const Id id = *static_cast<Id*>(value);
    if (id && !level_.holds(row.target, id)) {
      report(Severity::Error,
             "Its " + row.key + " is " + std::to_string(id.value) + ", which the level does not have.");
    }
    return true;
  }

  void checkSettings() {
    about(settingsId, "Level");
    LevelSettings settings = level_.settings();
    visitFields(&settings, fieldType<LevelSettings>(), FieldKind::Id,
                std::bind_front(&ProblemFinder::checkReference, this));
    if (const Entity* player = level_.entity(settings.player); player && vehicleKind(*player) == RigKind::None) {
      report(Severity::Warning,
             "The player, " + inQuotes(player->name) +
                 ", is no vehicle. It needs a Tank or a Car component, which binding its wheels adds.");
    }
    if (settings.traffic.cars == 0) return;
    if (trafficModels(level_, models_).empty()) return report(Severity::Error, "Traffic has no drivable model to use.");
    if (const auto fit = std::ssize(fillRoads(level_, models_, lanes_, 0)); fit < settings.traffic.cars) {
      report(Severity::Warning, "The roads have room for " + std::to_string(fit) + " of the " +
                                    std::to_string(settings.traffic.cars) + " cars that traffic asks for.");
    }
  }

  void checkAsset(const AssetEntry& asset) {
    about(asset.id, "Model " + inQuotes(asset.name));
    const auto model = models_.find(level_, asset.id);
    if (!model) {
      const auto file = models_.assets().models.find(asset.path);
      return report(Severity::Error,
                    file == models_.assets().models.end() ? "It names no file." : file->second.error());
    }
    for (const std::string& message : model->chassis.errors) report(Severity::Error, message);
    for (const std::string& message : model->chassis.warnings) report(Severity::Warning, message);
    for (const std::string& message : model->model->warnings) report(Severity::Warning, message);
    for (const MaterialOverride& change : asset.materials) {
      const auto file = models_.assets().images.find(change.texture);
      if (file != models_.assets().images.end() && !file->second) report(Severity::Warning, file->second.error());
    }
  }

  void checkTracks(const Entity& tank) {
    const TrackSettings& track = tank.get<TankSettings>()->track;
    const auto model = models_.appearance(level_, tank).model;
    if (!model || !model->chassis.drivable()) return;
    const auto isMissing = [](const Track& side) { return side.bounds.empty(); };
    if (track.style == TrackStyle::Belt && std::ranges::any_of(model->chassis.tracks, isMissing)) {
      report(Severity::Warning, "A side has no track mesh. Bind one, or set the track style to links.");
    } else if (track.style == TrackStyle::Links && !track.linkNode.empty() && !models_.link(level_, tank)) {
      report(Severity::Warning,
             "No mesh is named " + inQuotes(track.linkNode) + ", so its tracks use the built-in link.");
    }
  }

  void checkEntity(Entity entity) {
    about(entity.id, inQuotes(entity.name));
    visitEntity(entity, FieldKind::Id, std::bind_front(&ProblemFinder::checkReference, this));
    const Vec3 position = level_.world(entity.id).position;
    if (entity.get<ModelSettings>() && !entity.get<ModelSettings>()->asset)
      report(Severity::Warning, "No model is chosen.");
    if (entity.get<TankSettings>() && entity.get<CarSettings>())
      report(Severity::Warning, "It is both a tank and a car, and drives as a tank.");
    if (vehicleKind(entity) != RigKind::None) {
      const AssetEntry* asset = level_.assetOf(entity);
      if (!asset || asset->rig.kind == RigKind::None)
        report(Severity::Error, "It cannot drive without a model whose wheels are bound.");
      if (!level_.terrain()->covers(position)) report(Severity::Warning, "It stands beyond the edge of the terrain.");
    }
    if (entity.get<TankSettings>()) checkTracks(entity);
    if (entity.get<DriverSettings>() && vehicleKind(entity) == RigKind::None) {
      report(Severity::Warning, "It has a driver, but no car or tank to drive.");
    } else if (entity.get<DriverSettings>() && !lanes_.locate(position, Vec3(0), laneReach)) {
      report(Severity::Warning, "No road is within " + formatNumber(laneReach) + " m, so it will stay parked.");
    }
    if (const auto* road = entity.get<RoadSettings>()) {
      if (centreLine(level_, entity.id).empty()) {
        report(Severity::Warning, "A road needs two waypoints.");
      } else if (road->next.empty()) {
        report(Severity::Warning, "It is a dead end, where cars will stop. Link it to a next segment.");
      }
    }
  }

  const Level& level_;
  const ModelLibrary& models_;
  LaneGraph lanes_;
  std::vector<Problem> found_;
  Id subject_;
  std::string name_;
};

}  // namespace

std::vector<Problem> findProblems(const Level& level, const ModelLibrary& models) {
  return ProblemFinder(level, models).find();
}

LevelCounts countLevel(const Level& level) {
  LevelCounts counts{level.entities().size()};
  // Links that share an end or a start are one junction. Ends are kept as (road, true), starts as (road, false).
  using End = std::pair<Id, bool>;
  std::map<End, End> groups;
  const auto groupOf = [&](End end) {
    while (groups.contains(end)) end = groups[end];
    return end;
  };
  std::vector<End> links;
  for (const auto& [id, name] : level.candidates(Target::Road)) {
    ++counts.segments;
    counts.roadKilometres += centreLine(level, id).length() / 1000;
    for (const RoadLink& link : level.entity(id)->get<RoadSettings>()->next) {
      const End from = groupOf({id, true});
      const End to = groupOf({link.road, false});
      if (from != to) groups[from] = to;
      links.push_back(to);
    }
  }
  std::map<End, int> sizes;
  for (const End& link : links) counts.junctions += ++sizes[groupOf(link)] == 2;
  return counts;
}

}  // namespace grouser
