#include "editor/document/landscape_commands.h"

#include "importers/files/files.h"
#include "simcore/level/landscape/digging.h"
#include "simcore/level/landscape/rows.h"

namespace grouser {

void addWater(Document& document, Entity entity) {
  const Level& level = document.level();
  const bool isLake = entity.get<WaterSettings>()->kind == WaterKind::Lake;
  EditBuilder edit(level, isLake ? "Draw lake" : "Draw river");
  entity.name = freeName(level, isLake ? "Lake" : "River");
  settleWater(entity, *level.terrain());
  Digger digger(level, document.wholeNetwork());
  digger.dig(WaterBody(entity.local(), *entity.get<WaterSettings>()), entity.get<WaterSettings>()->depth);
  digger.finish(edit);
  const Id id = edit.put(std::move(entity));
  document.apply(edit.finish());
  document.select({id});
}

bool digBeds(Document& document, EditBuilder& edit) {
  const Level& level = document.level();
  Digger digger(level, document.wholeNetwork());
  bool hasWater = false;
  for (const Id id : document.selection()) {
    const std::optional<WaterBody> water = level.entity(id) ? waterOf(level, id) : std::nullopt;
    if (water) digger.dig(*water, level.entity(id)->get<WaterSettings>()->depth);
    hasWater = hasWater || water;
  }
  digger.finish(edit);
  return hasWater;
}

Result<> digSelectedBeds(Document& document) {
  EditBuilder edit(document.level(), "Dig bed");
  if (!digBeds(document, edit)) return failure("Select a lake or a river first.");
  document.apply(edit.finish());
  return {};
}

Result<> lineSelectedRoads(Document& document, RowStyle style) {
  const Level& level = document.level();
  EditBuilder edit(level, "Add " + choiceName(style));
  std::vector<Id> rows;
  for (const Id id : document.selection()) {
    if (!level.holds(Target::Road, id)) continue;
    Entity entity;
    entity.name = level.entity(id)->name + ' ' + choiceName(style);
    entity.parent = id;
    RowSettings& row = makeRow(entity, style);
    row.path = RowPath::Road;
    row.road = id;
    row.offset += level.entity(id)->get<RoadSettings>()->footway;
    if (style == RowStyle::Lamps) row.side = RowSide::Right;
    rows.push_back(edit.put(std::move(entity)));
  }
  if (rows.empty()) return failure("Select a road first.");
  document.apply(edit.finish());
  document.select(rows);
  return {};
}

Result<> toggleTunnel(Document& document) {
  const Level& level = document.level();
  const std::vector<WaypointRef>& chosen = document.chosenWaypoints();
  if (chosen.size() < 2) return failure("Choose the waypoints at both ends of the tunnel first, with Draw Road.");
  const bool isTunnel = std::ranges::all_of(chosen, [&](WaypointRef ref) {
    return level.entity(ref.road)->get<RoadSettings>()->waypoints[*indexOf(level, ref)].structure ==
           RoadStructure::Tunnel;
  });
  EditBuilder edit(level, isTunnel ? "Remove tunnel" : "Make tunnel");
  for (const WaypointRef& ref : chosen) {
    edit.editEntity(ref.road, [&](Entity& road) {
      road.edit<RoadSettings>().waypoints[*indexOf(level, ref)].structure =
          isTunnel ? RoadStructure::Ground : RoadStructure::Tunnel;
    });
  }
  document.apply(edit.finish());
  return {};
}

Id addGroundTexture(Document& document, const std::string& path) {
  EditBuilder edit(document.level(), "Add ground texture");
  const Id id = edit.newId();
  edit.editSettings([&](LevelSettings& settings) {
    settings.groundMaterials.push_back({.id = id, .name = fileStem(path), .texture = absolutePath(path)});
  });
  document.apply(edit.finish());
  return id;
}

}  // namespace grouser
