// The ground that a long vehicle sweeps in a bend: the line that it steers, and the lanes that it can take.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "simcore/level/roads/compiled_roads.h"
#include "simcore/level/roads/conflicts.h"
#include "simcore/sim/controllers/traffic/route.h"
#include "simcore/sim/controllers/traffic/turning_limit.h"

namespace grouser {

/// A vehicle and its trailers, seen from above. Lengths are in metres, and positive forward.
struct Train {
  /// One rigid part. Its *lead* is the driver's guide point or a trailer's hitch, and its *pivot* is the point between
  /// its fixed wheels, which trails the lead.
  struct Unit {
    double hitch = 0;  ///< From the pivot of the unit ahead to this one's lead.
    double lever = 0;  ///< From the pivot to the lead.
    double nose = 0;   ///< From the pivot to the front of the body.
    double tail = 0;   ///< From the pivot to the back of the body, so usually negative.
    double halfWidth = 0;

    bool operator==(const Unit&) const = default;
  };

  /// Trailers beyond the capacity only lengthen the last one.
  void add(const Unit& unit);
  /// From the front bumper to the back of the last unit, when they are in line.
  double length() const;
  /// How far outside the lane's centre the guide point should run for each 1/m of curvature, so that the nose swings
  /// out as far as the last wheels cut in.
  double swingPerCurvature() const;
  /// The distance over which the wheels cut in: in a steady bend they run lever² / 2R inside the guide point.
  double effectiveLever() const;
  bool operator==(const Train&) const = default;

  static constexpr int capacity = 5;
  std::array<Unit, capacity> units{};
  int count = 0;
};

/// The point that the guide point should pass, `ahead` metres along a route. It lies outside the lane's centre in
/// bends.
Vec3 steeredPoint(const RoadNetwork& network, const Route& route, const Train& train, double ahead,
                  const Swerve& swerve);

/// How well a way or a turn suits a vehicle, from worst to best.
enum class Fit {
  TooTight,     ///< The vehicle cannot steer it.
  Overruns,     ///< Its wheels would leave the asphalt, or its body would reach into another lane.
  LeadsToTrap,  ///< It fits, but sooner or later leads only to turns that do not.
  Fits
};

/// Which lanes and turns of a network one long vehicle can take.
class Passability {
 public:
  Passability(std::shared_ptr<const CompiledRoads> roads, const Train& train, const TurningLimit& turning,
              SweepClass sweep);

  bool isFor(const CompiledRoads& roads, const Train& train, const TurningLimit& turning) const {
    return &roads == roads_.get() && train == train_ && turning.circle == turning_.circle;
  }
  /// For a connector, this includes the lane that it leads to.
  Fit of(int lane) const { return fits_[lane]; }
  Fit of(const Turn& turn) const;

 private:
  Fit measure(int lane) const;
  bool staysOnRoad(const Route& route, double from, double to) const;
  bool hasRoomAt(const Route& route, const Vec3& point, double along, bool isWheel) const;
  void markTraps();

  std::shared_ptr<const CompiledRoads> roads_;
  Train train_;
  TurningLimit turning_;
  SweepClass sweep_;
  std::vector<Fit> fits_;
};

}  // namespace grouser
