// Gathers the roads, buildings, scenery and rules of an OpenStreetMap file, in metres.
#include "importers/maps/osm_file.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>
#include <utility>

#include "importers/files/files.h"
#include "importers/maps/compressed_file.h"
#include "importers/maps/map_tags.h"

namespace grouser {
namespace {

using NodeList = std::vector<OsmId>;

bool isBuilding(const Tags& tags) { return tags.contains("building") && tags.of("building") != "no"; }

bool isScenery(const Tags& tags) {
  return !isBuilding(tags) && std::ranges::any_of(std::array{"natural", "landuse", "leisure", "waterway", "barrier",
                                                             "man_made", "amenity", "place", "area:highway"},
                                                  [&](const char* key) { return tags.contains(key); });
}

/// A synthetic id for a node that has coordinates but no id. Far below the negative ids that map editors assign.
OsmId idOfPlace(const LatLon& place) {
  constexpr OsmId perDegree = 10'000'000;
  return std::numeric_limits<OsmId>::min() + std::llround((place.latitude + 90) * perDegree) * (361 * perDegree) +
         std::llround((place.longitude + 180) * perDegree);
}

/// Joins ways end to end. A ring that lacks a piece stays open.
std::vector<NodeList> stitchRings(std::vector<NodeList> pieces) {
  std::vector<NodeList> rings;
  while (!pieces.empty()) {
    NodeList& ring = rings.emplace_back(std::move(pieces.back()));
    for (pieces.pop_back(); ring.front() != ring.back();) {
      const auto next = std::ranges::find_if(
          pieces, [&](const auto& piece) { return piece.front() == ring.back() || piece.back() == ring.back(); });
      if (next == pieces.end()) break;
      if (next->front() != ring.back()) std::ranges::reverse(*next);
      ring.insert(ring.end(), next->begin() + 1, next->end());
      pieces.erase(next);
    }
  }
  return rings;
}

/// Gathers elements into MapData. A file may list nodes, ways and relations in any order, so references are resolved at
/// the end. Until parseMap projects it, a place holds its longitude in x and its latitude in z.
class Collector {
 public:
  void add(const OsmElement& element) {
    if (element.type == OsmType::Bounds) {
      for (const OsmNodeRef& corner : element.nodes) {
        if (corner.place) map.declared.add({corner.place->longitude, 0, corner.place->latitude});
      }
    } else if (element.type == OsmType::Node) {
      addPlace(element.nodes[0]);
      if (element.tags.contains("highway") || element.tags.contains("barrier")) map.signs[element.id] = element.tags;
      if (element.tags.of("natural") == "tree") map.trees.push_back(addPlace(element.nodes[0]));
      if (element.tags.of("highway") == "street_lamp") map.lamps.push_back(addPlace(element.nodes[0]));
    } else if (element.type == OsmType::Way) {
      addWay(element);
    } else if (isBuilding(element.tags) || element.tags.of("type") == "multipolygon" ||
               !carRestriction(element.tags).empty()) {
      relations_.push_back(element);
      for (const OsmMember& member : element.members) references += member.nodes.size();
    }
  }

  void finish() {
    for (const OsmElement& relation : relations_) {
      carRestriction(relation.tags).empty() ? addMultipolygon(relation) : addRestriction(relation);
    }
  }

  MapData map;
  std::size_t references = 0;  ///< The number of node references read, for the size limit.

 private:
  OsmId addPlace(const OsmNodeRef& node) {
    if (!node.place) return node.id;
    const OsmId id = node.id != 0 ? node.id : idOfPlace(*node.place);
    map.places[id] = {node.place->longitude, 0, node.place->latitude};
    return id;
  }

  NodeList addPlaces(const std::vector<OsmNodeRef>& nodes) {
    NodeList ids;
    ids.reserve(nodes.size());
    for (const OsmNodeRef& node : nodes) ids.push_back(addPlace(node));
    return ids;
  }

  /// Overpass may give a way twice, once with its tags and once without.
  void addWay(const OsmElement& way) {
    if (way.nodes.size() < 2) return;
    references += way.nodes.size();
    const NodeList& nodes = ways_[way.id] = addPlaces(way.nodes);
    const bool highway = way.tags.contains("highway"), building = isBuilding(way.tags);
    if ((!highway && !building && !isScenery(way.tags)) || !taken_.insert(way.id).second) return;
    if (highway) map.highways.push_back({way.id, nodes, way.tags});
    if (building) map.buildings.push_back({way.id, nodes, way.tags});
    if (isScenery(way.tags)) map.scenery.push_back({way.id, nodes, way.tags});
  }

  /// A no_entry restriction has several "from" ways, and a no_exit has several "to" ways.
  void addRestriction(const OsmElement& relation) {
    std::vector<OsmId> from, to, via;
    for (const OsmMember& member : relation.members) {
      if (member.role == "from") from.push_back(member.id);
      if (member.role == "to") to.push_back(member.id);
      if (member.role == "via" && member.type == OsmType::Node) via.push_back(member.id);
      if (member.role == "via" && member.type == OsmType::Way && ways_.contains(member.id))
        via.insert(via.end(), {ways_[member.id].front(), ways_[member.id].back()});
    }
    // More arms than any junction has. The cap keeps a damaged relation from making millions of pairs.
    constexpr std::size_t mostArms = 16;
    for (std::vector<OsmId>* ways : {&from, &to}) ways->resize(std::clamp<std::size_t>(ways->size(), 1, mostArms));
    for (const OsmId first : from) {
      for (const OsmId second : to)
        map.restrictions.push_back({first, second, via, carRestriction(relation.tags).starts_with("only_")});
    }
  }

  void addMultipolygon(const OsmElement& relation) {
    if (!isBuilding(relation.tags) && !isScenery(relation.tags) && !relation.tags.contains("highway")) return;
    std::vector<NodeList> outer, inner;
    for (const OsmMember& member : relation.members) {
      if (member.type != OsmType::Way || (member.role != "outer" && member.role != "inner")) continue;
      std::vector<NodeList>& pieces = member.role == "outer" ? outer : inner;
      if (member.nodes.size() > 1) {
        pieces.push_back(addPlaces(member.nodes));
      } else if (ways_.contains(member.id)) {
        pieces.push_back(ways_[member.id]);
      }
    }
    const std::vector<NodeList> courtyards = stitchRings(std::move(inner));
    for (NodeList& ring : stitchRings(std::move(outer)))
      (isBuilding(relation.tags) ? map.buildings : map.scenery)
          .push_back({relation.id, std::move(ring), relation.tags, courtyards});
  }

  std::unordered_map<OsmId, NodeList> ways_;
  std::unordered_set<OsmId> taken_;  ///< The ways that are already gathered.
  std::vector<OsmElement> relations_;
};

Box boundsOfWays(const MapData& map) {
  Box box;
  for (const std::vector<MapWay>* ways : {&map.highways, &map.buildings}) {
    for (const MapWay& way : *ways) {
      for (const OsmId node : way.nodes) {
        if (const auto place = map.places.find(node); place != map.places.end()) box.add(place->second);
      }
    }
  }
  return box;
}

/// Gives every place, and the corners of the declared bounds and of `area`, new coordinates.
template <class Convert>
void convertPlaces(MapData& map, Box& area, Convert&& convert) {
  for (auto& [id, place] : map.places) place = convert(place);
  map.bounds = boundsOfWays(map);
  for (Box* box : {&map.declared, &area}) {
    if (box->empty()) continue;
    const Box before = std::exchange(*box, {});
    for (const int corner : {0, 1, 4, 5}) box->add(convert(before.corner(corner)));
  }
}

Result<MapData> parseMap(const std::string& bytes, ReadWatch* watch) {
  if (bytes.empty()) return failure("it is empty");
  if (bytes.starts_with("\x1f\x8b") || bytes.starts_with("BZh"))
    return failure("it is compressed. End its name in .osm.gz or .osm.bz2");
  Collector collector;
  const bool pbf = std::string_view(bytes).substr(0, 32).find("OSMHeader") != std::string_view::npos;
  const Result<> read = (pbf ? readOsmPbf : readOsmXml)(bytes, [&](const OsmElement& element) -> Result<> {
    if (watch && watch->cancelled) return failure("it was cancelled");
    collector.add(element);
    if (std::max(collector.map.places.size(), collector.references) > limits::mapNodes)
      return failure(limits::exceededMessage(limits::mapNodes, "nodes") + ". Cut out the part that you need");
    return {};
  });
  if (!read) return failure(read.error());
  collector.finish();
  MapData& map = collector.map;
  const Box degrees = boundsOfWays(map);
  if (degrees.empty()) {
    return failure(map.highways.empty() && map.buildings.empty()
                       ? "it has no roads and no buildings, or lacks their nodes"
                       : "its ways lack the coordinates of their nodes. In Overpass, end the query with \"out geom;\"");
  }
  const bool crossesDateLine = degrees.size().x > 350;
  const LatLon middle{degrees.centre().z, crossesDateLine ? 180 : degrees.centre().x};
  map.plane = TangentPlane(middle);
  Box none;
  convertPlaces(map, none, [&](const Vec3& place) { return map.plane.project({place.z, place.x}); });
  return std::move(map);
}

}  // namespace

void MapData::moveTo(const TangentPlane& other, Box& area) {
  convertPlaces(*this, area, [&](const Vec3& place) { return other.project(plane.unproject(place)); });
  plane = other;
}

bool isMapFile(const std::string& path) { return contentExtension(path) == "osm" || fileExtension(path) == "pbf"; }

Result<MapData> readMap(const std::string& path, ReadWatch* watch) {
  return readUnpacked(path)
      .and_then([&](const std::string& bytes) { return parseMap(bytes, watch); })
      .map_error([&](const std::string& cause) { return "Cannot import " + path + ": " + cause + "."; });
}

}  // namespace grouser
