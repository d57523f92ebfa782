#include "simcore/frame/level_scene.h"

#include "simcore/frame/track_links.h"
#include "simcore/geometry/track_link.h"
#include "simcore/roads/road_surface.h"
#include "simcore/roads/segment.h"

namespace grouser {

LevelScene::LevelScene(const Level& level, const ModelLibrary& models) {
  for (const auto& [id, entity] : level.entities()) rebuild(level, models, id);
}

void LevelScene::update(const Level& level, const ModelLibrary& models, const Edit& edit) {
  const std::set<Id> touched = level.touchedBy(edit);
  std::set<Id> stale = touched;
  const bool groundMoved = !edit.empty() && edit.changes.back().id == terrainId;
  if (groundMoved) {
    for (const auto& [id, name] : level.candidates(Target::Road)) stale.insert(id);
  }
  for (const Id id : touched) {
    if (const auto found = feeders_.find(id); found != feeders_.end())
      stale.insert(found->second.begin(), found->second.end());
  }
  for (const Id id : stale) rebuild(level, models, id);
}

void LevelScene::rebuild(const Level& level, const ModelLibrary& models, Id id) {
  const Entity* entity = level.entity(id);
  links_.remove(id);
  if (!entity) return scene_.remove(id);
  const auto* road = entity->get<RoadSettings>();
  if (!road) return show(level, models, {id, models.appearance(level, *entity)});

  const Path centre = centreLine(level, id);
  if (centre.empty()) return scene_.remove(id);
  std::vector<Path> joins;
  for (const RoadLink& link : road->next) {
    feeders_[link.road].insert(id);
    joins.push_back(Path::joining(centre, centreLine(level, link.road)));
  }
  const Vec3 origin = centre.at(0);
  scene_.put({id, {buildRoadSurface(centre, joins, road->width, *level.terrain(), origin), {origin}}});
}

void LevelScene::show(const Level& level, const ModelLibrary& models, Instance instance) {
  const auto* tank = level.entity(instance.id)->get<TankSettings>();
  if (tank && tank->track.style == TrackStyle::Links && instance.look.model &&
      instance.look.model->chassis.drivable()) {
    Instance links{instance.id, {models.link(level, *level.entity(instance.id)), instance.look.world}};
    if (!links.look.model) links.look.model = builtInLink();
    links.copies = layLinks(instance, tank->track, *links.look.model);
    links_.put(std::move(links));
    const std::vector<NodeRole>& roles = instance.look.model->chassis.roles;
    instance.pose.resize(roles.size());
    for (std::size_t node = 0; node < roles.size(); ++node)
      instance.pose[node].hidden = roles[node].role == Role::Track;
  }
  scene_.put(std::move(instance));
}

Frame LevelScene::frame(const Level& level) const {
  Frame frame;
  frame.terrain = level.terrain();
  for (const Id material : level.terrain()->layout().materials) {
    frame.groundColours.push_back(level.settings().groundMaterial(material).colour);
  }
  frame.batches = scene_.batches();
  frame.batches.insert(links_.batches().begin(), links_.batches().end());
  return frame;
}

Box LevelScene::boundsOf(Id id) const {
  const Instance* instance = scene_.find(id);
  return instance ? grouser::boundsOf(instance->look) : Box();
}

Box LevelScene::bounds() const {
  Box box;
  for (const auto& [model, batch] : scene_.batches()) {
    for (const Instance& instance : batch->instances) box.add(boundsOf(instance.id));
  }
  return box;
}

}  // namespace grouser
