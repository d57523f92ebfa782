#include "simcore/view/play_scene.h"

#include "simcore/level/geometry/weapon_models.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/view/actor_pose.h"
#include "simcore/view/mission_text.h"

namespace grouser {

PlayScene::PlayScene(const Level& level, const ModelLibrary& models, std::shared_ptr<const CompiledRoads> roads)
    : level_(level),
      models_(models),
      roads_(roads ? std::move(roads) : compileRoads(level)),
      scene_(level, models, roads_) {}

void PlayScene::update(const Edit& edit, std::shared_ptr<const CompiledRoads> roads) {
  if (changesRoads(level_, edit)) roads_ = roads ? std::move(roads) : compileRoads(level_, roads_->land.terrain.get());
  scene_.update(level_, models_, edit, roads_);
}

void PlayScene::addEffects(const Snapshot& snapshot) {
  constexpr double marksSeenFrom = 120;  // Metres from the camera.
  constexpr double exhaustOffset = 0.6;  // Metres behind a missile's middle.
  const Vec3 eye = snapshot.player.camera ? snapshot.player.camera->eye : Vec3(0);
  for (const ActorSnapshot& actor : snapshot.actors) {
    if (actor.wheels.empty() || glm::distance(actor.pose.position, eye) >= marksSeenFrom) continue;
    const Entity* entity = level_.entity(actor.id);
    const Appearance look = entity ? models_.appearance(level_, *entity) : Appearance();
    if (look.model) marks_.follow(actor, look, level_, roads_->land, snapshot.seconds());
  }
  for (const ProjectileSnapshot& projectile : snapshot.projectiles) {
    const Vec3 exhaust = projectile.pose.position - projectile.ahead() * exhaustOffset;
    if (!projectile.isShell) smoke_.addTrail(exhaust - projectile.velocity * stepSeconds, exhaust, snapshot.seconds());
  }
  for (const Explosion& explosion : snapshot.explosions) {
    if (glm::length(explosion.jet) > 0.5) {
      smoke_.addMuzzleFlash(explosion.centre, explosion.jet * explosion.radius, snapshot.seconds());
    } else {
      smoke_.addExplosion(explosion.centre, explosion.radius, snapshot.seconds());
    }
  }
  for (const EventSnapshot& event : snapshot.events) {
    if (event.kind == EventKind::Broken) smoke_.addDust(event.position, event.amount, snapshot.seconds());
  }
  burnWrecks(snapshot);
}

void PlayScene::burnWrecks(const Snapshot& snapshot) {
  constexpr int stepsBetweenPuffs = 6;
  if (snapshot.step % stepsBetweenPuffs != 0) return;
  for (const HealthSnapshot& health : snapshot.mission.health) {
    const ActorSnapshot* wreck = health.share == 0 ? snapshot.actor(health.id) : nullptr;
    const Entity* entity = level_.entity(health.id);
    const Appearance look = wreck && entity ? models_.appearance(level_, *entity) : Appearance();
    if (!look.model) continue;
    const Vec3 size = look.model->chassis.bounds.size() * look.world.scale;
    smoke_.addFire(wreck->pose.position + wreck->up() * (0.6 * std::min(size.y, size.x)), size.x, snapshot.seconds());
  }
}

void PlayScene::clearEffects() {
  smoke_ = {};
  marks_ = {};
}

void PlayScene::showActor(const Snapshot& snapshot, const ActorSnapshot& actor) {
  const Entity* entity = level_.entity(actor.id);
  if (!entity) return;
  Instance instance{actor.id, models_.appearance(level_, *entity)};
  if (!instance.look.model) return;
  const Transform placed = instance.look.world;
  const Transform moved{actor.pose.position, actor.pose.rotation, placed.scale};
  instance.look.world = moved;
  poseActor(instance, *entity, actor);
  if (snapshot.mission.isWreck(actor.id)) {
    const Vec4f soot(0.13F, 0.115F, 0.1F, 0.7F);
    for (NodePose& node : instance.pose) node.highlight = soot;
  }
  if (actor.hidden) instance.look.model = nullptr;
  scene_.show(level_, models_, std::move(instance));
  scene_.showLight(level_, actor.id, moved);
  // Descendants that have no physics body of their own move with the actor.
  for (const Id below : level_.subtree(actor.id)) {
    if (snapshot.actor(below) || level_.entity(below)->get<ColliderSettings>()) continue;
    Appearance look = models_.appearance(level_, *level_.entity(below));
    look.world = moved * placed.localOf(look.world);
    scene_.showLight(level_, below, moved * placed.localOf(level_.world(below)));
    if (look.model) scene_.show(level_, models_, {below, std::move(look)});
  }
}

void PlayScene::addLamps(Frame& frame, const Snapshot& snapshot) {
  for (const ActorSnapshot& actor : snapshot.actors) {
    const Entity* entity = actor.brakes || frame.daylight.night > 0 ? level_.entity(actor.id) : nullptr;
    const Instance* shown = entity && !actor.wheels.empty() ? scene_.scene().find(actor.id) : nullptr;
    if (shown && bodyOf(*entity) && bodyOf(*entity)->lights && !snapshot.mission.isWreck(actor.id))
      lamps_.add(frame, actor, shown->look);
  }
  lamps_.show(frame);
}

void PlayScene::addWeapons(Frame& frame, const Snapshot& snapshot) const {
  Scene scene;
  for (const ProjectileSnapshot& projectile : snapshot.projectiles) {
    Instance instance{projectile.id, {projectile.isShell ? tracerModel() : missileModel(), projectile.pose}};
    instance.copies.emplace_back();
    if (projectile.isShell) instance.copies[0].scale = {0.08, 0.08, 1.2};
    if (const auto own = models_.part(level_, projectile.model)) {
      const double width = models_.find(level_, projectile.model)->chassis.bounds.size().x;
      instance.look.model = own;
      instance.copies[0] = {-own->chassis.bounds.centre() * width, Quat(1, 0, 0, 0), Vec3(width)};
    }
    scene.put(std::move(instance));
  }
  smoke_.show(scene, {1}, snapshot.seconds());
  frame.batches.insert(scene.batches().begin(), scene.batches().end());
  for (const auto& [id, hits, top] : snapshot.targets) {
    const std::string count = hits == 1 ? "1 hit" : std::to_string(hits) + " hits";
    frame.labels.push_back(id == snapshot.player.lock
                               ? Label{top, hits == 0 ? "Lock" : "Lock · " + count, rgb(0xff6257)}
                               : Label{top, count, Colour()});
  }
}

void PlayScene::addPlayer(Frame& frame, const Snapshot& snapshot) const {
  const PlayerSnapshot& player = snapshot.player;
  const auto nameOf = [&](Id id) { return level_.nameOf(Target::Entity, id); };
  frame.camera = player.camera;
  PlayStatus& status = frame.status;
  status.camera = player.cameraMode;
  status.canSwitch = player.canSwitch;
  const ActorSnapshot* actor = snapshot.actor(player.id);
  if (!actor) return;
  frame.player = *actor;
  frame.readout = actor->readout;
  status.name = nameOf(player.id);
  status.hitch = player.hitch;
  status.shifts = player.shifts;
  status.slip = actor->slip;
  status.isDrowned = actor->isDrowned;
  status.armed = player.armed;
  status.canAlight = player.canAlight;
  if (player.lock) status.lock = nameOf(player.lock);
  if (player.beside) status.beside = nameOf(player.beside);
}

Frame PlayScene::frame(const Snapshot& snapshot) {
  scene_.setTime(snapshot.seconds());
  scene_.showFallenPosts(snapshot.mission.fallenPosts);
  for (const ActorSnapshot& actor : snapshot.actors) showActor(snapshot, actor);
  for (const BodyState& target : snapshot.kinematics) {
    if (!level_.entity(target.id)) continue;
    Appearance look = models_.appearance(level_, *level_.entity(target.id));
    look.world = {target.pose.position, target.pose.rotation, look.world.scale};
    scene_.show(level_, models_, {target.id, std::move(look)});
  }
  Frame frame = scene_.frame(level_);
  frame.step = snapshot.step;
  addWeapons(frame, snapshot);
  addLamps(frame, snapshot);
  marks_.show(frame, snapshot.seconds());
  addPlayer(frame, snapshot);
  addMission(frame, snapshot, level_, models_);
  return frame;
}

}  // namespace grouser
