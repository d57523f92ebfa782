#pragma once

#include <memory>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// A tracked vehicle of boxes and discs. Lengths are in metres.
struct TankShape {
  int roadWheels = 7;
  double contact = 4.6;  ///< From the first road wheel's hub to the last one's.
  double gauge = 2.8;
  double radius = 0.34;
  double thickness = 0.07;
  double trackWidth = 0.6;
  double endRadius = 0.3;
  double endHeight = 0.88;  ///< Of the hubs of the idler and the sprocket.
  double length = 7.1;
  double beltLength = 6.89;  ///< From the front of the idler to the back of the sprocket.
  double clearance = 0.46;
  double noseHeight = 1.25;  ///< Of the underside of the deck, which overhangs the belts.
  double height = 1.7;

  TankShape scaled(double factor) const;
};

struct StandIn {
  std::shared_ptr<const Model> model;
  Rig rig;
};

/// Its track's texture runs along U, two repeats to the metre, and the nodes have the usual names.
StandIn standInTank(const TankShape& shape = {});
/// A box on four wheels, 0.2 m above the ground.
StandIn standInWheeled(const Vec3& size, double wheelbase, double radius, std::optional<double> rearRadius = {});
/// A box that lies `underside` above the ground, with an axle at each Z.
StandIn standInTrailer(const Vec3& size, double underside, const std::vector<double>& axles, double radius);
/// 4.4 m long.
StandIn standInCar();
/// 10 m long.
StandIn standInBus();

}  // namespace grouser
