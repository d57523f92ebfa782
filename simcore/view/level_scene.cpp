#include "simcore/view/level_scene.h"

#include <utility>

#include "simcore/level/car_settings.h"
#include "simcore/level/geometry/track_link.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/level/tank_settings.h"
#include "simcore/view/hitch_parts.h"
#include "simcore/view/lights.h"
#include "simcore/view/mission_marks.h"
#include "simcore/view/track_links.h"

namespace grouser {
namespace {

template <class Hides>
void hideNodes(Instance& instance, Hides hides) {
  const std::vector<NodeRole>& roles = instance.look.model->chassis.roles;
  instance.pose.resize(roles.size());
  for (std::size_t node = 0; node < roles.size(); ++node) instance.pose[node].hidden = hides(roles[node].role);
}

}  // namespace

LevelScene::LevelScene(const Level& level, const ModelLibrary& models,
                       const std::shared_ptr<const CompiledRoads>& roads)
    : LevelScene(level, models, roads ? roads : compileRoads(level), !roads) {}

LevelScene::LevelScene(const Level& level, const ModelLibrary& models,
                       const std::shared_ptr<const CompiledRoads>& roads, bool editing)
    : editing_(editing) {
  roads_.show(roads);
  for (const auto& [id, entity] : level.entities()) rebuild(level, models, id);
  readSettings(level, models);
}

LandscapeScene::Sources LevelScene::sourcesOf(const Level& level, const ModelLibrary& models) const {
  return {level, models, land(), roads(), roads_.patch().get(), editing_};
}

void LevelScene::readSettings(const Level& level, const ModelLibrary& models) {
  groundTextures_.clear();
  for (const Id material : level.terrain()->layout().materials)
    groundTextures_.push_back(models.assets().image(level.settings().groundMaterial(material).texture));
  landscape_.rebuild(sourcesOf(level, models), settingsId);
}

void LevelScene::followLand(const Level& level, const ModelLibrary& models) {
  for (const Id id : std::set(marked_)) showMark(level, id);
  landscape_.followLand(sourcesOf(level, models));
}

void LevelScene::showLight(const Level& level, Id id, const Transform& place) {
  const Entity* entity = level.entity(id);
  const bool shines = entity && entity->get<LightSettings>() && !entity->get<RowSettings>() &&
                      !(editing_ && level.inherits(id, &Entity::hidden));
  shines ? void(lights_[id] = lightOf(*entity->get<LightSettings>(), place)) : void(lights_.erase(id));
}

void LevelScene::update(const Level& level, const ModelLibrary& models, const Edit& edit,
                        const std::shared_ptr<const CompiledRoads>& roads) {
  for (const Id id : level.touchedBy(edit)) rebuild(level, models, id);
  if (changesRoads(level, edit)) {
    roads ? roads_.show(roads) : updateRoads(level, edit);
    followLand(level, models);
  }
  if (!edit.empty() && edit.changes.back().id >= settingsId) readSettings(level, models);
}

void LevelScene::showMark(const Level& level, Id id) {
  const Entity* entity = level.entity(id);
  const bool shows = entity && (entity->get<ZoneSettings>() || entity->get<RouteSettings>()) &&
                     !(editing_ && level.inherits(id, &Entity::hidden));
  if (shows) {
    marked_.insert(id);
    marks_.put(markOf(level, *entity, land(), editing_));
  } else if (marked_.erase(id) > 0) {
    marks_.remove(id);
  }
}

void LevelScene::updateRoads(const Level& level, const Edit& edit) {
  constexpr std::size_t fewLanes = 300;  // A network this small compiles about as quickly as a patch.
  const RoadPatch* patch = roads_.patch().get();
  std::optional<RoadChanges> changes =
      roads().network.lanes.size() > fewLanes ? roadChangesOf(level, edit, roads(), patch) : std::nullopt;
  if (!changes) {
    sinceStart_.reset();
    return roads_.show(compileRoads(level, roads_.terrain().get()));
  }
  if (sinceStart_) sinceStart_->add(*changes);
  if (patch) changes->add(patch->changes);
  roads_.showPatch(buildRoadPatch(level, roads(), std::move(*changes), *roads_.terrain()));
}

std::function<RoadScene()> LevelScene::startCompiling(const Level& level) {
  sinceStart_.emplace();
  return [level, shown = roads_]() mutable {
    shown.show(compileRoads(level, shown.terrain().get()));
    return std::move(shown);
  };
}

void LevelScene::finishCompiling(const Level& level, const ModelLibrary& models, RoadScene compiled) {
  std::optional<RoadChanges> changes = std::exchange(sinceStart_, {});
  if (!changes) return;
  const std::shared_ptr<const Terrain> shown = roads_.terrain();
  roads_ = std::move(compiled);
  if (changes->area.size() > 0 || !changes->entities.empty())
    roads_.showPatch(buildRoadPatch(level, roads(), std::move(*changes), *shown));
  followLand(level, models);
}

const RoadNetwork& LevelScene::networkAt(const Vec3& point) const {
  return (isPatched() && roads_.patch()->changes.area.holds(point) ? roads_.patch()->local : roads()).network;
}

const Junction* LevelScene::findJunction(Id entity) const {
  for (const CompiledRoads* compiled : {&roads(), isPatched() ? &roads_.patch()->local : nullptr}) {
    if (!compiled || !entity) break;
    const RoadNetwork& network = compiled->network;
    const auto found = std::ranges::find(network.junctions, entity, &Junction::entity);
    if (found != network.junctions.end() && &networkAt(found->centre) == &network) return &*found;
  }
  return nullptr;
}

void LevelScene::rebuild(const Level& level, const ModelLibrary& models, Id id) {
  for (const Side side : bothSides) parts_.remove(partId(id, side));
  parts_.remove(hitchId(id));
  if (editing_) waypoints_.update(level, id);
  showMark(level, id);
  showLight(level, id, level.world(id));
  landscape_.rebuild(sourcesOf(level, models), id);
  const Entity* entity = level.entity(id);
  entity && !(editing_ && level.inherits(id, &Entity::hidden))
      ? show(level, models, {id, models.appearance(level, *entity)})
      : scene_.remove(id);
}

void LevelScene::show(const Level& level, const ModelLibrary& models, Instance instance) {
  if (instance.look.model && instance.look.model->chassis.drivable()) {
    const Entity& entity = *level.entity(instance.id);
    const RigKind kind = vehicleKind(entity);
    if (kind == RigKind::Tracked) showLinks(level, models, instance);
    if (kind == RigKind::Wheeled && entity.get<CarSettings>()) showWheels(level, models, instance);
    Instance hitch{hitchId(instance.id), {unitShape(Shape::Box), instance.look.world, rgb(0x34373c)}};
    if (isVehicle(kind)) hitch.copies = hitchParts(entity, instance);
    hitch.copies.empty() ? parts_.remove(hitch.id) : parts_.put(std::move(hitch));
  }
  scene_.put(std::move(instance));
}

void LevelScene::showLinks(const Level& level, const ModelLibrary& models, Instance& tank) {
  const TrackSettings& track = level.entity(tank.id)->get<TankSettings>()->track;
  if (track.style == TrackStyle::Auto ? !tank.look.model->chassis.links : track.style == TrackStyle::Belt) return;
  Instance links{partId(tank.id, Side::Left), {models.link(level, *level.entity(tank.id)), tank.look.world}};
  if (!links.look.model) links.look.model = builtInLink();
  links.copies = layLinks(tank, track, *links.look.model);
  parts_.put(std::move(links));
  hideNodes(tank, [](Role role) { return role == Role::Track; });
}

void LevelScene::showWheels(const Level& level, const ModelLibrary& models, Instance& car) {
  const CarSettings& settings = *level.entity(car.id)->get<CarSettings>();
  const std::array given{models.part(level, settings.leftWheel), models.part(level, settings.rightWheel)};
  if (!given[0] && !given[1]) return;
  const std::vector<Wheel>& wheels = car.look.model->chassis.wheels;
  for (const Side side : bothSides) {
    // If only the other side has a wheel model, use that one turned through 180°.
    const bool borrowed = !given[indexOf(side)];
    Instance set{partId(car.id, side), {given[borrowed ? 1 - indexOf(side) : indexOf(side)], car.look.world}};
    const Box& bounds = set.look.model->chassis.bounds;
    for (std::size_t i = 0; i < wheels.size(); ++i) {
      if (wheels[i].side != side || !wheels[i].road) continue;
      const Transform fit{wheels[i].hub, headingRotation(borrowed ? pi : 0),
                          Vec3(2 * wheels[i].radius / std::max(bounds.size().y, 1e-6))};
      set.copies.push_back((car.wheels.empty() ? Transform() : car.wheels[i]) * fit * Transform{-bounds.centre()});
    }
    parts_.put(std::move(set));
  }
  hideNodes(car, [](Role role) { return role == Role::RoadWheel; });
}

Frame LevelScene::frame(const Level& level) const {
  Frame frame;
  frame.roads = roads_.roads();
  frame.roadPatch = roads_.patch();
  frame.terrain = roads_.terrain();
  for (const Id material : level.terrain()->layout().materials) {
    const GroundMaterial& ground = level.settings().groundMaterial(material);
    const std::size_t index = frame.groundLooks.size();
    frame.groundLooks.push_back(
        {ground.colour, index < groundTextures_.size() ? groundTextures_[index] : nullptr, ground.textureSize});
  }
  frame.batches = scene_.batches();
  const SkySettings& sky = level.settings().sky;
  frame.daylight = daylightOf(sky);
  for (const auto& [id, light] : lights_) addLight(frame, light);
  landscape_.show(frame);
  frame.visibility = sky.visibility;
  for (const std::string& credit : level.settings().credits)
    frame.captions.push_back({Caption::Bottom, credit, Colour(), 10});
  for (auto id = marked_.begin(); editing_ && id != marked_.end(); ++id) {
    const Entity& entity = *level.entity(*id);
    const Instance* mark = marks_.find(*id);
    const auto* zone = entity.get<ZoneSettings>();
    if (mark)
      frame.labels.push_back({zone ? land().groundAt(middleOf(level, *id)) : mark->look.world.position, entity.name,
                              zone ? zone->colour : routeColour});
  }
  for (auto light = lights_.begin(); editing_ && light != lights_.end(); ++light)
    addDot(frame.lines, light->second.position, rgb(0xffe9a8), 8);
  for (const Scene* more : {&parts_, &marks_, &roads_.scene()})
    frame.batches.insert(more->batches().begin(), more->batches().end());
  return frame;
}

Box LevelScene::boundsOf(Id id) const {
  if (const Instance* instance = scene_.find(id)) return grouser::boundsOf(instance->look);
  if (const Instance* mark = marks_.find(id)) return grouser::boundsOf(mark->look);
  Box box = landscape_.boundsOf(id);
  if (const Road* road = findRoad(id)) {
    for (const Vec3& point : road->centre.points()) box.add(Box{point, point}.grown(road->settings->halfWidth()));
  }
  if (const Junction* junction = box.empty() ? findJunction(id) : nullptr) {
    for (const Arm& arm : junction->arms) box.add(Box{arm.mouth.centre, arm.mouth.centre}.grown(arm.mouth.halfWidth));
  }
  return box;
}

Box LevelScene::bounds() const {
  Box box;
  for (const auto& [model, batch] : scene_.batches()) {
    for (const Instance* instance : batch->instances()) box.add(grouser::boundsOf(instance->look));
  }
  for (const Road& road : roads().network.roads) {
    for (const Vec3& point : road.centre.points()) box.add(point);
  }
  return box;
}

}  // namespace grouser
