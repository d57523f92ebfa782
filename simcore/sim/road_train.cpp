#include "simcore/sim/road_train.h"

#include <cassert>

#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/sim/hitch_placement.h"

namespace grouser {

RoadTrain::RoadTrain(std::vector<Entity> vehicles, const Level& level, const ModelLibrary& models)
    : vehicles_(std::move(vehicles)) {
  assert(!vehicles_.empty());
  std::optional<SizedVehicle> tower;
  Transform pose;
  for (const Entity& vehicle : vehicles_) {
    const Appearance look = models.appearance(level, vehicle);
    assert(look.model && !vehicle.parent);
    // Sizing is slow, and only a hitch needs it.
    std::optional<SizedVehicle> sized = vehicles_.size() > 1 ? sizeVehicle(vehicle, look) : std::nullopt;
    if (tower && sized) pose = poseOnHitch(tower->spec, pose, sized->spec, pose);
    tower = std::move(sized);
    const Box own{look.model->chassis.bounds.low * look.world.scale,
                  look.model->chassis.bounds.high * look.world.scale};
    units_.push_back({own, pose.position.z});
    bounds_.add(Box{own.low + forward * pose.position.z, own.high + forward * pose.position.z});
  }
}

std::vector<Footprint> RoadTrain::footprintsAt(const RoadNetwork& network, LanePlace place) const {
  std::vector<Footprint> footprints;
  footprints.reserve(units_.size());
  for (const Unit& unit : units_)
    footprints.push_back({poseOnLane(network, {place.lane, place.distance + unit.ahead}), unit.bounds});
  return footprints;
}

void RoadTrain::placeAt(const RoadNetwork& network, LanePlace place) {
  const std::vector<Footprint> footprints = footprintsAt(network, place);
  for (std::size_t i = 0; i < vehicles_.size(); ++i) vehicles_[i].place(footprints[i].pose);
}

Transform poseOnLane(const RoadNetwork& network, LanePlace place) {
  constexpr double halfWheelbase = 1.3;
  const Lane& lane = network.lanes[place.lane];
  const Vec3 along = lane.path.at(place.distance + halfWheelbase) - lane.path.at(place.distance - halfWheelbase);
  Vec3 left = leftOf(unitOr(flat(along), forward));
  if (lane.isConnector()) {
    left.y = glm::dot(left, network.junctions[lane.junction].slope);
  } else {
    const Way& way = network.ways[lane.way];
    const Stretch& stretch = network.stretches[way.stretch];
    const double share = std::clamp(place.distance / lane.path.length(), 0.0, 1.0);
    left.y = stretch.sectionAt((way.backward ? 1 - share : share) * stretch.centre.length()).left.y *
             (way.backward ? -1 : 1);
  }
  return {lane.path.at(place.distance), standingOn(unitOr(glm::cross(along, left), upward), headingOf(along))};
}

}  // namespace grouser
