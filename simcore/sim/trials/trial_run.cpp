#include "simcore/sim/trials/trial_run.h"

#include "simcore/core/text.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/controllers/vehicles/vehicle_controller.h"

namespace grouser {

namespace {

std::vector<Entity> trailersOf(const Level& level, Id vehicle) {
  std::map<Id, const Entity*> byTower;
  for (const auto& [id, entity] : level.entities()) {
    if (id != vehicle && hitchOf(*entity) && level.assetOf(*entity))
      byTower.try_emplace(hitchOf(*entity)->towedBy, entity.get());
  }
  std::vector<Entity> trailers;
  for (Id tower = vehicle; byTower.contains(tower); tower = trailers.back().id) {
    Entity& trailer = trailers.emplace_back(*byTower.at(tower));
    trailer.place({.scale = level.world(trailer.id).scale});
    trailer.parent = trailer.prefab = {};
  }
  return trailers;
}

}  // namespace

Result<TrialSubject> TrialSubject::from(const Level& level, const ModelLibrary& models, Id vehicle) {
  const Entity* original = level.entity(vehicle);
  if (!original) return failure("There is no vehicle to try. Select one, or make one the player.");
  const Appearance look = models.appearance(level, *original);
  TrialSubject subject{Level(), models};
  EditBuilder edit(subject.level, "Trial");
  Entity entity = *original;
  entity.parent = entity.prefab = {};
  entity.place({});
  entity.scale = look.world.scale;
  if (hitchOf(entity)) editHitch(entity).towedBy = {};
  LevelSettings settings = level.settings();
  settings.traffic = {};
  settings.player = edit.put(entity);
  for (CollisionLayer& layer : settings.layers) layer.ignores.clear();
  edit.put(settings);
  if (const AssetEntry* asset = level.assetOf(entity)) edit.put(*asset);
  subject.trailers = trailersOf(level, vehicle);
  for (const Entity& trailer : subject.trailers) edit.put(*level.assetOf(trailer));
  subject.level.apply(edit.finish());
  if (const AssetEntry* asset = level.assetOf(entity))
    subject.models.find(subject.level, asset->id);  // Measured once for all runs.

  const Simulation probe(subject.level, subject.models);
  if (!probe.player() || !probe.player()->body->gear()) {
    const bool hasReason = look.model && !look.model->chassis.errors.empty();
    return failure(inQuotes(entity.name) + " cannot drive. " +
                   (hasReason ? look.model->chassis.errors[0] : "Bind its wheels in the Rig panel."));
  }
  if (probe.player()->state.kind == BodyKind::Trailer)
    return failure(inQuotes(entity.name) + " is a trailer. Try the vehicle that tows it.");
  subject.spec = probe.player()->body->gear()->spec();
  subject.kind = probe.player()->state.kind;
  return subject;
}

TrialRun::TrialRun(const TrialSubject& subject, const TrialCourse& course) {
  Level level = subject.level;
  EditBuilder edit(level, "Course");
  // Flat terrain is cheap at any size, so make it large enough for a top-speed run.
  const bool isFlat = course.slope == Vec2(0);
  const int cells = isFlat ? 4096 : TerrainTile::cells;
  const double cellSize = (isFlat ? 4 : 8) * subject.length();
  const TerrainLayout layout{{}, Vec3(-0.5, 0, -0.5) * (cells * cellSize), cellSize, cells, cells, {asphalt}};
  edit.put(isFlat ? std::make_shared<const Terrain>(layout) : Terrain::generate(layout, [&](double x, double z) {
    return TerrainSample{glm::dot(course.slope, Vec2(x, z))};
  }));
  edit.editEntity(level.settings().player, [&](Entity& vehicle) {
    vehicle.place(
        {upward * course.startHeight, standingOn(glm::normalize(Vec3(-course.slope.x, 1, -course.slope.y)), 0)});
  });
  for (std::size_t i = 0; course.withTrailers && i < subject.trailers.size(); ++i) edit.put(subject.trailers[i]);
  for (const Box& box : course.blocks) {
    Entity block;
    block.position = {box.centre().x, box.low.y, box.centre().z};
    block.edit<BlockSettings>().size = box.size();
    block.edit<ColliderSettings>();
    edit.put(block);
  }
  level.apply(edit.finish());
  simulation_ = std::make_unique<Simulation>(level, subject.models);
  while (seconds() < 1) step({0, 0, 1});
  mark();
}

void TrialRun::mark() {
  start_ = state().pose.position;
  startSeconds_ = simulation_->seconds();
}

void TrialRun::launch(double speed) {
  Body& body = *simulation_->player()->body;
  body.setVelocity(body.axes() * forward * speed, Vec3(0));
  body.gear()->setRolling(speed);
}

Input TrialRun::inputFor(double acceleration, double curvature) const {
  const VehicleInput wanted =
      vehicle().inputFor(acceleration, curvature, rigidStateOf(*simulation_->player()->body, state()));
  return {wanted.throttle, wanted.steer, wanted.brake};
}

void TrialRun::step(Input input) {
  input.automaticGears = true;
  simulation_->submit({simulation_->steps(), input});
  simulation_->step();
}

void TrialRun::stepAt(double speed, double steer) {
  const std::vector<Shaft>& treads = simulation_->player()->body->gear()->shafts;
  double mean = 0;
  for (const Shaft& tread : treads) mean += tread.speed / static_cast<double>(treads.size());
  const double shortfall = 1 - mean / speed;
  trim_ = std::clamp(trim_ + 0.5 * shortfall * stepSeconds, 0.0, 1.0);
  step({std::clamp(trim_ + 0.5 * shortfall, 1e-3, 1.0), steer, std::clamp(-shortfall - 0.1, 0.0, 1.0)});
}

}  // namespace grouser
