#pragma once

#include "importers/project/project.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/rule_settings.h"
#include "simcore/level/tank_settings.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {

/// A level with a tank and a car model, whose run keeps a list of its events.
class MissionFixture : public testing::Test {
 protected:
  struct Timed : Event {
    double seconds = 0;
  };

  template <class Settings>
  void give(Id id, const Settings& settings) {
    stage.change(
        [&](EditBuilder& edit) { edit.editEntity(id, [&](Entity& entity) { entity.edit<Settings>() = settings; }); });
  }
  template <class Settings>
  Id add(const Settings& settings, const Vec3& position = Vec3(0)) {
    Entity entity;
    entity.name = "Part " + std::to_string(stage.level.entities().size());
    entity.position = position;
    entity.edit<Settings>() = settings;
    Id id;
    stage.change([&](EditBuilder& edit) { id = edit.put(entity); });
    return id;
  }
  void set(Id id, const std::string& assignment) { stage.set(std::to_string(id.value) + '.' + assignment); }
  /// A vehicle that is not the player, unless `asPlayer`.
  Id addVehicle(Id model, double x, double z, double degrees = 0, bool asPlayer = false) {
    const Id player = stage.level.settings().player;
    const Id id = stage.addVehicle(model, {x, 0, z}, degrees);
    stage.change([&](EditBuilder& edit) {
      edit.editSettings([&](LevelSettings& all) { all.player = asPlayer ? id : player; });
    });
    return id;
  }

  void run(double seconds, const Input& input = {}, const std::function<void()>& each = {}) {
    if (!simulation) simulation = stage.play({.seed = seed});
    drive(*simulation, seconds, input, [&] {
      for (const Event& event : simulation->events()) events.push_back({event, simulation->seconds()});
      if (each) each();
    });
  }
  void restart() { simulation.reset(), events.clear(); }
  std::vector<Timed> all(EventKind kind, Id subject = {}) const {
    std::vector<Timed> found = events;
    std::erase_if(found,
                  [&](const Timed& event) { return event.kind != kind || (subject && event.subject != subject); });
    return found;
  }
  int count(EventKind kind, Id subject = {}) const { return static_cast<int>(all(kind, subject).size()); }
  const BodyState& state(Id id) const { return simulation->actor(id)->state; }
  const Vec3& at(Id id) const { return state(id).pose.position; }
  Verdict verdict() const { return simulation->mission().verdict(); }

  Stage stage;
  Id tank = stage.addAsset(sampleTank());
  Id car = stage.addAsset(standInCar());
  std::uint64_t seed = 0;
  std::unique_ptr<Simulation> simulation;
  std::vector<Timed> events;

 private:
  static StandIn sampleTank() {
    const LoadedModel loaded = loadModel(sampleTankPath).value();
    return {loaded.model, loaded.rig};
  }
};

}  // namespace grouser
