#pragma once

#include <functional>
#include <memory>
#include <string>

#include "simcore/level/edit_builder.h"
#include "simcore/level/junction_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/sim/simulation.h"
#include "simcore/view/frame.h"
#include "tests/support/stand_ins.h"

namespace grouser {

inline RoadSettings oneWay(int lanes = 1) { return {{}, false, lanes}; }
inline RoadSettings twoWay(int lanes = 1) { return {{}, true, lanes}; }
inline RoadSettings loopOf(RoadSettings road) { return road.closed = true, road; }
inline RoadSettings straight(RoadSettings road) { return road.curved = false, road; }

/// Builds a level in a few lines, for tests and benchmarks. It starts as a kilometre of flat soil.
class Stage {
 public:
  /// `side` metres square, about the origin.
  void shapeGround(double side, double cellSize, const std::function<double(double x, double z)>& height,
                   Id material = soil);

  Id addAsset(const StandIn& standIn);
  /// On the ground. The first vehicle without a driver is the player.
  Id addVehicle(Id asset, const Vec3& position, double headingDegrees = 0, bool withDriver = false);
  Id addVehicle(const StandIn& standIn, const Vec3& position = Vec3(0), double headingDegrees = 0) {
    return addVehicle(addAsset(standIn), position, headingDegrees);
  }
  Id addBlock(const Vec3& position, const Vec3& size, double mass = 0, Shape shape = Shape::Box);
  Id addRoad(const std::vector<Vec2>& points, const RoadSettings& settings = oneWay(),
             const std::string& name = "Road");
  Id addJunction(const Vec2& place, JunctionKind kind);
  /// `count` streets each way, `block` metres apart and centred on the origin, with one kind of junction.
  void addGrid(int count, double block, JunctionKind kind, int lanes = 1);
  void link(Id from, Id to, double weight = 1);
  /// As --set does. It must succeed.
  void set(const std::string& assignment);
  Edit change(const std::function<void(EditBuilder&)>& modify);

  ModelLibrary models() const { return ModelLibrary(assets); }
  std::unique_ptr<Simulation> play(SimulationOptions options = {}) const {
    return std::make_unique<Simulation>(level, models(), options);
  }

  Level level;
  Assets assets;
};

/// What a simulation looks like now, without the smoke and the marks of earlier steps.
Frame frameOf(Simulation& simulation);

/// Holds the player's input for a while, calling `each` after every step.
void drive(Simulation& simulation, double seconds, const Input& input = {}, const std::function<void()>& each = {});

}  // namespace grouser
