#include "importers/project/mission_samples.h"

#include "simcore/level/camera_settings.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/tank_settings.h"

namespace grouser {
namespace {

const std::string playersTeam = "Player", enemyTeam = "Enemy";

Entity solidBlock(const std::string& name, const BlockSettings& block) {
  Entity entity;
  entity.name = name;
  entity.edit<BlockSettings>() = block;
  entity.edit<ColliderSettings>().shape = ColliderShape::Box;
  return entity;
}

template <class Settings>
Id addWith(SampleBuilder& sample, const std::string& name, Settings settings, const Vec3& position = Vec3(0),
           Id parent = {}) {
  Entity entity;
  entity.name = name;
  entity.parent = parent;
  entity.position = position;
  entity.edit<Settings>() = std::move(settings);
  return sample.edit().put(std::move(entity));
}

Id addModel(SampleBuilder& sample, const std::string& asset, const std::string& name, double x, double z,
            double degrees = 0) {
  Entity entity = entityFor(sample.edit(), sample.files(), sample.asset(asset), {x, 0, z}, glm::radians(degrees));
  entity.name = name;
  return sample.edit().put(std::move(entity));
}

void makePlayer(SampleBuilder& sample, Id id) {
  sample.edit().editSettings([&](LevelSettings& settings) { settings.player = id; });
}

RuleAction objective(const std::string& text, Id marker) {
  return {.kind = ActionKind::Objective, .text = text, .marker = marker};
}

}  // namespace

Entity makeFence(const std::string& name) {
  Entity fence = solidBlock(name, {{}, Shape::Fence, {4, 1.3, 0.14}, rgb(0x9a7548)});
  fence.edit<BreakableSettings>().strength = 2000;
  return fence;
}

Entity makePole(const std::string& name) {
  Entity pole = solidBlock(name, {{}, Shape::Pole, {0.28, 7, 0.28}, rgb(0x6b5540)});
  pole.edit<BreakableSettings>().strength = 25'000;
  return pole;
}

Entity makeGate(const std::string& name) {
  Entity gate = solidBlock(name, {{}, Shape::Fence, {8, 2.4, 0.3}, rgb(0xc8372d)});
  gate.edit<GateSettings>();
  return gate;
}

void arm(Entity& entity, const std::string& team) {
  entity.edit<TeamSettings>().name = team;
  if (!entity.get<HealthSettings>())
    entity.edit<HealthSettings>().armour =
        entity.get<TankSettings>() ? ArmourSettings{{}, 0.5, 0.25} : ArmourSettings();
  if (entity.get<TankSettings>() || entity.get<LauncherSettings>()) entity.edit<GunnerSettings>();
  if (vehicleKind(entity) == RigKind::None) entity.edit<ColliderSettings>();
}

void enlist(EditBuilder& edit, Id id, bool asEnemy) {
  // The player outlasts an enemy, since a mission has several.
  constexpr double playersHitPoints = 300;
  std::string ownTeam = playersTeam;
  edit.editEntity(valueAs<LevelSettings>(edit.value(settingsId))->player, [&](Entity& player) {
    if (player.get<TeamSettings>()) return void(ownTeam = player.get<TeamSettings>()->name);
    const bool hadHealth = player.get<HealthSettings>();
    arm(player, ownTeam);
    player.remove<GunnerSettings>();
    if (!hadHealth) player.edit<HealthSettings>().hitPoints = playersHitPoints;
  });
  edit.editEntity(id, [&](Entity& entity) {
    arm(entity, !asEnemy ? ownTeam : nameKey(ownTeam) == nameKey(enemyTeam) ? playersTeam : enemyTeam);
    if (asEnemy && entity.get<ModelSettings>() && entity.get<ModelSettings>()->tint == Colour())
      entity.edit<ModelSettings>().tint = enemyTint;
  });
}

Result<Project> makeCheckpoint() {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"tank", "tree"}); !done) return failure(done.error());
  makePlayer(sample, addModel(sample, "tank", "Tank", 0, 0));
  Entity fence = makeFence("Fence");
  fence.position.z = 30;
  fence.edit<BlockSettings>().size.x = 8;
  sample.edit().put(fence);
  addModel(sample, "tree", "Tree", 0, 60);
  const Id goal = addWith(sample, "Goal", ZoneSettings{.width = 40, .length = 20}, {0, 0, 110});
  addWith(sample, "Briefing", RuleSettings{.actions = {objective("Reach the goal", goal)}});
  addWith(sample, "Arrival",
          RuleSettings{.when = {.kind = TriggerKind::Entered, .zone = goal},
                       .actions = {{.kind = ActionKind::CompleteObjective},
                                   {.kind = ActionKind::Win, .text = "You reached the goal."}}});
  addWith(sample, "Time limit",
          RuleSettings{.when = {.kind = TriggerKind::Time, .seconds = 60},
                       .actions = {{.kind = ActionKind::Lose, .text = "The time is up."}}});
  return sample.finish();
}

Result<Project> makeDuel() {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"tank"}); !done) return failure(done.error());
  const Id red = addModel(sample, "tank", "Red", 0, -150), blue = addModel(sample, "tank", "Blue", 0, 150, 180);
  // Blue's crew is slower, so that the two do not fire as one and destroy each other.
  for (const auto& [id, tint, reaction] : {std::tuple(red, 0xff9c8cU, 1.5), {blue, 0x8cb4ffU, 3.5}}) {
    sample.edit().editEntity(id, [tint = tint, reaction = reaction](Entity& tank) {
      arm(tank, tank.name);
      tank.edit<ModelSettings>().tint = rgb(tint);
      tank.edit<GunnerSettings>().reactionTime = reaction;
      tank.edit<TankSettings>().gun.reload = enemyReload;
    });
  }
  Entity wall = solidBlock("Wall", {{}, Shape::Box, {60, 20, 2}, rgb(0xa89580)});
  wall.position.x = 120;
  sample.edit().put(wall);
  addWith(sample, "Camera", FollowCameraSettings{.target = blue});
  return sample.finish();
}

Result<Project> makeRaceSample() {
  SampleBuilder sample;
  if (auto done = sample.addAssets({"car", "tree"}); !done) return failure(done.error());
  RaceSettings race{.laps = 2};
  for (const Vec2& place : {Vec2(10, 110), Vec2(90, 150), Vec2(150, 60), Vec2(100, -60), Vec2(0, 0)}) {
    const std::string name = place == Vec2(0) ? "Finish" : "Checkpoint " + std::to_string(race.checkpoints.size() + 1);
    race.checkpoints.push_back(
        addWith(sample, name, ZoneSettings{.shape = ZoneShape::Circle, .radius = 12}, {place.x, 0, place.y}));
  }
  makePlayer(sample, addModel(sample, "car", "Car", 0, 0));
  for (const auto& [name, x, tint] : {std::tuple("Yellow", -5.0, 0xf0c22eU), {"Green", 5.0, 0x3f8f5aU}}) {
    race.rivals.push_back(addModel(sample, "car", name, x, 0));
    sample.edit().editEntity(race.rivals.back(),
                             [tint = tint](Entity& car) { car.edit<ModelSettings>().tint = rgb(tint); });
  }
  addWith(sample, "Race", race);
  sample.addTrees(60, {{-40, 0, -100}, {190, 0, 190}}, [](const Vec3& point) {
    const double fromMiddle = glm::distance(point, Vec3(75, 0, 50));
    return fromMiddle < 45 || fromMiddle > 130;
  });
  return sample.finish();
}

void addShowcaseMission(SampleBuilder& sample) {
  EditBuilder& edit = sample.edit();
  const Id group = sample.addGroup("Mission");
  const Id pond =
      addWith(sample, "Pond", ZoneSettings{.shape = ZoneShape::Circle, .radius = 15}, sample.onGround(-52, -84), group);
  const Id camp = addWith(sample, "Camp", ZoneSettings{.width = 14, .length = 14, .marked = false},
                          sample.onGround(-17, -28), group);
  const Id route = addWith(sample, "Raiders' patrol", RouteSettings{{}, {{62, 0, -84}, {24, 0, -98}, {-14, 0, -96}}},
                           Vec3(0), group);
  const Id raiders = sample.addGroup("Raiders");
  edit.editEntity(raiders, [&](Entity& entity) { entity.parent = group; });
  const Id leader = addModel(sample, "tank", "Raider 1", 70, -80, -110),
           follower = addModel(sample, "tank", "Raider 2", 88, -72, -110);
  for (const Id raider : {leader, follower}) {
    enlist(edit, raider, true);
    edit.editEntity(raider, [&](Entity& tank) {
      tank.parent = raiders;
      tank.edit<OrdersSettings>() = raider == leader ? OrdersSettings{.task = Task::Patrol, .route = route, .speed = 5}
                                                     : OrdersSettings{.task = Task::Convoy, .leader = leader};
      tank.edit<GunnerSettings>() = {.range = 150, .reactionTime = 3, .spread = 0.6};
      tank.edit<TankSettings>().gun.reload = enemyReload;
    });
  }
  for (int i = 0; i < 5; ++i) {
    Entity fence = makeFence("Fence " + std::to_string(i + 1));
    fence.parent = group;
    fence.position = sample.onGround(-50 + 4 * i, -40);
    edit.put(fence);
  }
  const auto addRule = [&](const std::string& name, RuleSettings rule) {
    return addWith(sample, name, std::move(rule), Vec3(0), group);
  };
  const RuleAction done{.kind = ActionKind::CompleteObjective};
  addRule("Briefing", {.actions = {objective("Drive to the frozen pond", pond)}});
  addRule("Ambush", {.when = {.kind = TriggerKind::Entered, .zone = pond},
                     .actions = {done,
                                 {.kind = ActionKind::Spawn, .subject = raiders},
                                 {.text = "Raiders are coming from the east!"},
                                 objective("Destroy the raiders", raiders)}});
  const Id cleared = addRule("Raiders gone", {.when = {.kind = TriggerKind::TeamGone},
                                              .actions = {done, objective("Return to the camp", camp)}});
  addRule("Home", {.when = {.kind = TriggerKind::Entered, .zone = camp},
                   .conditions = {{.kind = ConditionKind::RuleFired, .rule = cleared}},
                   .actions = {done, {.kind = ActionKind::Win, .text = "The town is safe."}}});
}

}  // namespace grouser
