#include "importers/opendrive/opendrive_import.h"

#include "importers/files/files.h"
#include "importers/maps/compressed_file.h"
#include "importers/maps/heightmap.h"
#include "importers/opendrive/junction_import.h"
#include "importers/opendrive/road_ground.h"
#include "importers/opendrive/xodr_file.h"
#include "simcore/core/text.h"
#include "simcore/level/level_limits.h"
#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

// All in metres.
/// Roads whose middle is further from the origin are moved there, or else the terrain would have to reach both.
constexpr double furthestMiddle = 2000;
/// Roads that are nowhere higher or lower than this lie on flat terrain as it is.
constexpr double levelEnough = 0.25;
/// Roads that are mostly further than this above or below a shaped terrain were not made for it.
constexpr double sameGround = 2;
constexpr double groundMargin = 60;

std::vector<Vec3> pointsOf(const xodr::StrandNetwork& network, const Vec3& shift) {
  std::vector<Vec3> points;
  for (const xodr::Strand& strand : network.strands) {
    for (const xodr::Station& station : strand.stations) points.push_back(station.point + shift);
  }
  return points;
}

/// The place on the Earth of the file's point `origin`, if the file says.
std::optional<GeoLocation> geoLocationOf(const xodr::Document& document, const Vec2& origin) {
  // Programs disagree on the sign of the header's offset.
  if (document.geoReference.empty() || document.hasOffset) return {};
  const Result<CoordinateSystem> system = CoordinateSystem::named(document.geoReference);
  if (!system || system->isGeographic()) return {};
  constexpr double step = 100;
  const LatLon place = system->toLatLon(origin);
  const Vec3 gridNorth = TangentPlane(place).project(system->toLatLon(origin + Vec2(0, step)));
  if (!std::isfinite(place.latitude + place.longitude + glm::length(gridNorth))) return {};
  return GeoLocation{
      {}, place.latitude, place.longitude, rounded(Vec3(glm::degrees(std::atan2(gridNorth.x, -gridNorth.z)))).x};
}

/// Makes the terrain and the roads fit each other, by changing the one or by adding to the `shift` of the other.
void prepareGround(StagedImport& staged, const xodr::StrandNetwork& network, Vec3& shift,
                   std::vector<std::string>& warnings) {
  const std::shared_ptr<const Terrain> terrain = staged.level.terrain();
  const Box box{network.bounds.low + shift, network.bounds.high + shift};
  const std::vector<Vec3> points = pointsOf(network, shift);
  const double rise = std::max(box.high.y - terrain->bounds().low.y, terrain->bounds().low.y - box.low.y);
  if (isBlank(*terrain) && staged.level.candidates(Target::Road).empty() && rise > levelEnough) {
    const Vec3 size = glm::max(2.0 * (glm::max(-box.low, box.high) + groundMargin), terrain->bounds().size());
    return staged.apply(
        importHeightmap(staged.level, groundUnder(points, {size.x, size.z}), {{}, size.x, size.z}, box));
  }
  staged.stage([&](EditBuilder& edit) { edit.put(terrainUnder(terrain, box)); });
  std::vector<double> heights;
  heights.reserve(points.size());
  for (const Vec3& point : points) heights.push_back(point.y - terrain->groundAt(point).y);
  const auto median = heights.begin() + std::ssize(heights) / 2;
  std::ranges::nth_element(heights, median);
  if (std::abs(*median) > sameGround) {
    shift.y = -*median;
    warnings.push_back(std::string("The roads were ") + (shift.y > 0 ? "raised" : "lowered") + " by " +
                       formatNumber(std::abs(shift.y), 1) + " m, to meet the level's terrain.");
  }
  if (!staged.level.terrain()->covers(box.low) || !staged.level.terrain()->covers(box.high))
    warnings.emplace_back(
        "The roads reach beyond the terrain. Import them into a new level, or use a wider heightmap.");
}

}  // namespace

Result<ImportedMap> importOpenDrive(const Level& level, const xodr::Document& document, ReadWatch* watch) {
  const auto goesOn = [&](double progress) { return !watch || (watch->progress = progress, !watch->cancelled); };
  MapReport report;
  const Result<xodr::StrandNetwork> network = xodr::traceStrands(document, report);
  if (!network) return failure(network.error());
  ImportedMap imported;
  Vec3 shift(0);
  if (const Vec3 middle = flat(network->bounds.centre()); glm::length(middle) > furthestMiddle) {
    shift = -glm::round(middle);
    imported.notes.push_back("The file's x = " + formatNumber(-shift.x) + ", y = " + formatNumber(shift.z) +
                             " is at the origin.");
  }
  StagedImport staged{level, {"Import OpenDRIVE"}};
  prepareGround(staged, *network, shift, imported.warnings);
  if (!goesOn(0.3)) return failure("it was cancelled");

  const bool isFirst = level.candidates(Target::Road).empty();
  const Side side = network->leftHand ? Side::Left : Side::Right;
  Entity group;
  group.name = "Roads";
  xodr::PlacedStrands placed;
  staged.stage([&](EditBuilder& edit) {
    group.id = edit.put(group);
    placed = xodr::addStrandRoads(edit, document, *network, shift, group.id);
    edit.editSettings([&](LevelSettings& settings) {
      for (const std::string& credit : document.credits) {
        if (std::ranges::count(settings.credits, credit) == 0) settings.credits.push_back(credit);
      }
      if (isFirst) settings.traffic.side = side;
      if (isFirst && !settings.location.isKnown())
        settings.location = geoLocationOf(document, xodr::toPlan(-shift)).value_or(settings.location);
    });
  });
  if (const Result<> fits = checkLimits(staged.level); !fits) return failure(fits.error());
  const RoadNetwork draft = compileRoadNetwork(staged.level);
  if (!goesOn(0.7)) return failure("it was cancelled");
  double length = 0;
  for (const Road& road : draft.roads) length += road.entity->parent == group.id ? road.centre.length() : 0;
  staged.stage([&](EditBuilder& edit) {
    xodr::addJunctionSettings(edit, document, network->graph, placed, draft, group.id);
    edit.editSettings([&](LevelSettings& settings) {
      if (settings.traffic.cars == 0) settings.traffic.cars = usualCarsFor(length);
    });
  });
  xodr::reportLosses(network->graph, placed, compileRoadNetwork(staged.level), report);

  imported.edit = std::move(staged.edit);
  imported.summary = "Imported " + formatNumber(length / 1000, 1) + " km of road.";
  imported.bounds = {network->bounds.low + shift, network->bounds.high + shift};
  for (const auto& [what, count] : report) imported.notes.push_back(what + ": " + std::to_string(count) + '.');
  if (side != staged.level.settings().traffic.side)
    imported.warnings.push_back("The file's traffic keeps " + choiceName(side) +
                                ", and this level's does not. Check Level > Traffic > Side, or traffic.side.");
  return imported;
}

Result<ImportedMap> importOpenDriveFile(const Level& level, const std::string& path, ReadWatch* watch) {
  const bool isPacked = fileExtension(path) != contentExtension(path);
  return (isPacked ? readUnpacked(path) : readFile(path, limits::textMegabytes))
      .and_then(xodr::parse)
      .and_then([&](const xodr::Document& document) { return importOpenDrive(level, document, watch); })
      .map_error([&](const std::string& cause) { return "Cannot import " + path + ": " + cause + "."; });
}

}  // namespace grouser
