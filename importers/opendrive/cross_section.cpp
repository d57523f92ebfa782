#include "importers/opendrive/cross_section.h"

#include <set>

#include "simcore/core/text.h"

namespace grouser::xodr {
namespace {

/// A lane that opens or closes counts from this width, in metres, which is that of a car.
constexpr double usableWidth = 1.8;
/// A direction's first lane counts from the least width that a road's lane can be given.
constexpr double leastWidth = 1;

double limitOf(const Road& road, const Lane& lane, double s, double inSection) {
  if (!lane.speeds.empty() && recordAt(lane.speeds, inSection).limit > 0) return recordAt(lane.speeds, inSection).limit;
  const RoadType type = road.types.empty() ? RoadType() : recordAt(road.types, s);
  if (type.limit > 0) return type.limit;
  // Europe's usual limits, in km/h. A road of any other type is taken to be in a town.
  static const std::map<std::string, double> usual{
      {"motorway", 120}, {"rural", 80}, {"townExpressway", 80}, {"lowSpeed", 30}, {"townPlayStreet", 10}};
  return (usual.contains(type.type) ? usual.at(type.type) : 50) / 3.6;
}

}  // namespace

bool isForCars(const Lane& lane) {
  static const std::set<std::string> types{"driving",        "entry",    "exit",     "onramp",  "offramp",
                                           "connectingramp", "sliplane", "mwyentry", "mwyexit", "hov"};
  return lane.id != 0 && types.contains(lowered(lane.type));
}

std::array<LaneGroup, 2> lanesAt(const Road& road, double s) {
  const LaneSection& section = recordAt(road.sections, s);
  const double inSection = std::max(0.0, s - section.s);
  const double centre = valueAt(road.laneOffset, s);
  std::array<LaneGroup, 2> groups;
  std::array<double, 2> reached{};  // From the centre, to the right and to the left.
  for (const Lane& lane : section.lanes) {
    const double sign = lane.id > 0 ? 1 : -1;
    double& edge = reached[lane.id > 0];
    const double width =
        std::max(0.0, lane.width.empty() && !lane.border.empty() ? sign * valueAt(lane.border, inSection) - edge
                                                                 : valueAt(lane.width, inSection));
    const double middle = centre + sign * (edge + width / 2);
    edge += width;
    if (width == 0 || !isForCars(lane)) continue;
    LaneGroup& group = groups[road.endOfLane(lane.id)];
    group.right = std::min(group.right, middle - width / 2);
    group.left = std::max(group.left, middle + width / 2);
    // A wider lane further out displaces a narrow first one.
    if (width >= usableWidth && group.width < usableWidth) group.ids.clear(), group.width = 0;
    if (width < (group.ids.empty() ? leastWidth : usableWidth)) continue;
    group.ids.insert(group.ids.begin(), lane.id);
    group.width += width;
    group.limit = std::max(group.limit, limitOf(road, lane, s, inSection));
  }
  return groups;
}

}  // namespace grouser::xodr
