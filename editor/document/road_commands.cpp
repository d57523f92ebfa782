#include "editor/document/road_commands.h"

#include <functional>
#include <utility>

#include "simcore/core/text.h"

namespace grouser {
namespace {

Result<std::array<WaypointRef, 2>> twoChosenEnds(const Document& document) {
  std::vector<WaypointRef> ends = document.chosenWaypoints();
  std::erase_if(ends, [&](WaypointRef ref) { return !endOf(document.level(), ref); });
  if (ends.size() != 2) return failure("Choose two ends first: with Draw Road, click one and Shift+click the other.");
  return std::array{ends[0], ends[1]};
}

double heightOf(const Level& level, WaypointRef ref) {
  return level.entity(ref.road)->get<RoadSettings>()->waypoints[*indexOf(level, ref)].position.y;
}

Result<> editSelectedRoads(Document& document, const std::string& label,
                           const std::function<void(EditBuilder&, Id)>& modify) {
  EditBuilder edit(document.level(), label);
  bool any = false;
  for (const Id id : document.selection()) {
    if (!document.level().holds(Target::Road, id)) continue;
    modify(edit, id);
    any = true;
  }
  if (!any) return failure("Select a road first.");
  document.apply(edit.finish());
  return {};
}

void shiftChosen(Document& document, const std::string& label, const Vec3& step) {
  const Level& level = document.level();
  EditBuilder edit(level, label);
  for (const WaypointRef& ref : document.chosenWaypoints())
    moveWaypoint(edit, ref, positionOf(level, ref) + step, heightOf(level, ref) + step.y);
  document.apply(edit.finish());
}

}  // namespace

Result<> splitAtChosen(Document& document) {
  // Split at one waypoint at a time. An earlier split may have moved a waypoint to a new road, where it keeps its id.
  bool any = false;
  for (WaypointRef ref : std::vector(document.chosenWaypoints())) {
    const Level& level = document.level();
    for (const auto& [road, name] : level.candidates(Target::Road)) {
      if (!indexOf(level, ref) && indexOf(level, {road, ref.waypoint})) ref.road = road;
    }
    if (!indexOf(level, ref) || endOf(level, ref)) continue;
    if (!std::exchange(any, true)) document.endGesture();
    EditBuilder edit(level, "Split road");
    splitRoad(edit, document.wholeNetwork(), ref);
    document.extendGesture(edit.finish());
  }
  if (!any) return failure("Choose a waypoint between a road's ends first, with Draw Road.");
  document.endGesture();
  return {};
}

Result<> joinChosen(Document& document) {
  const auto ends = twoChosenEnds(document);
  if (!ends) return failure(ends.error());
  EditBuilder edit(document.level(), "Join roads");
  joinRoads(edit, ends->front(), ends->back());
  document.apply(edit.finish());
  return {};
}

Result<> linkChosen(Document& document) {
  const auto ends = twoChosenEnds(document);
  if (!ends) return failure(ends.error());
  EditBuilder edit(document.level(), "Link or unlink roads");
  if (!toggleLink(edit, ends->front(), ends->back()))
    return failure("One-way roads link only from an end to a start. Reverse one of them.");
  document.apply(edit.finish());
  return {};
}

Result<> reverseSelectedRoads(Document& document) { return editSelectedRoads(document, "Reverse road", reverseRoad); }

Result<> closeSelectedRoads(Document& document) {
  for (const Id id : document.selection()) {
    if (document.level().holds(Target::Road, id) &&
        document.level().entity(id)->get<RoadSettings>()->waypoints.size() < 3)
      return failure("A loop needs three waypoints.");
  }
  return editSelectedRoads(document, "Close or open loop", [](EditBuilder& edit, Id id) {
    const RoadSettings& road = *edit.level().entity(id)->get<RoadSettings>();
    if (!road.closed) return joinRoads(edit, {id, road.waypoints.front().id}, {id, road.waypoints.back().id});
    edit.editEntity(id, [](Entity& entity) { entity.edit<RoadSettings>().closed = false; });
  });
}

Result<> raiseChosen(Document& document, double metres) {
  if (document.chosenWaypoints().empty()) return failure("Choose waypoints first, with Draw Road.");
  shiftChosen(document, metres > 0 ? "Raise waypoints" : "Lower waypoints", upward * metres);
  return {};
}

Result<> changeLanesFromChosen(Document& document, int change, bool oncoming) {
  const Level& level = document.level();
  // Where a road has been split, a click selects the end of the earlier part too.
  std::vector<WaypointRef> chosen = document.chosenWaypoints();
  std::erase_if(chosen, [&](WaypointRef ref) { return endOf(level, ref) == RoadEnd::End; });
  if (chosen.size() != 1) return failure("Choose one waypoint of one road first, before its end, with Draw Road.");
  const RoadSettings& road = *level.entity(chosen[0].road)->get<RoadSettings>();
  if (road.isLoop()) return failure("A loop has no end for the lane to run to. Split it at a waypoint first.");
  if (oncoming && !road.twoWay) return failure("A one-way road has no oncoming lanes.");
  const int lanes = road.lanes + (oncoming ? 0 : change);
  const int back = road.backwardLanes() + (oncoming ? change : 0);
  const Field& row = *std::ranges::find(RoadSettings::fields(), "lanes", &Field::key);
  if (const int wanted = oncoming ? back : lanes; wanted < row.min || wanted > row.max)
    return failure("A road has from " + formatNumber(row.min) + " to " + formatNumber(row.max) +
                   " lanes in each direction.");

  EditBuilder edit(level, change > 0 ? "Add a lane" : "Drop a lane");
  const Id later = endOf(level, chosen[0]) ? chosen[0].road : splitRoad(edit, document.wholeNetwork(), chosen[0]);
  edit.editEntity(later, [&](Entity& entity) {
    auto& settings = entity.edit<RoadSettings>();
    settings.lanes = lanes;
    if (settings.twoWay) settings.lanesBack = back == lanes ? std::nullopt : std::optional(back);
  });
  document.apply(edit.finish());
  if (const Entity* changed = level.entity(later))
    document.chooseWaypoints({{later, changed->get<RoadSettings>()->waypoints[0].id}});
  return {};
}

void deleteChosen(Document& document) {
  EditBuilder edit(document.level(), "Delete waypoints");
  removeWaypoints(edit, document.chosenWaypoints());
  document.apply(edit.finish());
}

Vec3 middleOfChosen(const Document& document) {
  Vec3 sum(0);
  for (const WaypointRef& ref : document.chosenWaypoints())
    sum += flat(positionOf(document.level(), ref)) + upward * heightOf(document.level(), ref);
  return sum / static_cast<double>(document.chosenWaypoints().size());
}

void moveChosenTo(Document& document, const Vec3& middle) {
  if (!document.chosenWaypoints().empty()) shiftChosen(document, "Move waypoints", middle - middleOfChosen(document));
}

}  // namespace grouser
