#include "importers/maps/osm_file.h"

#include <algorithm>
#include <cmath>
#include <exception>
#include <utility>

#include <osmium/handler.hpp>
#include <osmium/io/pbf_input.hpp>
#include <osmium/io/xml_input.hpp>
#include <osmium/visitor.hpp>

#include "importers/files/files.h"
#include "simcore/base/text.h"

namespace grouser {
namespace {

/// On WGS 84, from the Earth's centre.
Vec3 earthPoint(double latitude, double longitude) {
  constexpr double eccentricitySquared = 0.00669437999014;
  const Vec2 angle = glm::radians(Vec2(latitude, longitude));
  const double radius = 6378137 / std::sqrt(1 - eccentricitySquared * std::pow(std::sin(angle.x), 2));
  return radius * Vec3(std::cos(angle.x) * std::cos(angle.y), std::cos(angle.x) * std::sin(angle.y),
                       (1 - eccentricitySquared) * std::sin(angle.x));
}

class TangentPlane {
 public:
  TangentPlane(double latitude, double longitude)
      : origin_(earthPoint(latitude, longitude)),
        east_(-std::sin(glm::radians(longitude)), std::cos(glm::radians(longitude)), 0),
        south_(glm::normalize(earthPoint(latitude - 1e-3, longitude) - earthPoint(latitude + 1e-3, longitude))) {}

  Vec3 project(double latitude, double longitude) const {
    const Vec3 offset = earthPoint(latitude, longitude) - origin_;
    const Vec3 place(glm::dot(offset, east_), 0, glm::dot(offset, south_));
    // The far side of the Earth would otherwise come back to the middle.
    return glm::length(offset) > 1e6 ? unitOr(place, forward) * 1e6 : place;
  }

 private:
  Vec3 origin_, east_, south_;
};

Tags tagsOf(const osmium::OSMObject& object) {
  Tags tags;
  for (const osmium::Tag& tag : object.tags()) tags.emplace(tag.key(), tag.value());
  return tags;
}

bool isBuilding(const osmium::OSMObject& object) {
  return object.tags().has_key("building") && !object.tags().has_tag("building", "no");
}

/// A file may have its nodes, ways and relations in any order, so references are followed at the end.
class Collector : public osmium::handler::Handler {
 public:
  void node(const osmium::Node& node) {
    if (!node.visible() || !node.location().valid()) return;
    map.places[node.id()] = {node.location().lon(), 0, node.location().lat()};
    if (node.tags().has_key("highway")) map.signs[node.id()] = tagsOf(node);
  }

  void way(const osmium::Way& way) {
    if (!way.visible() || way.nodes().size() < 2 || ways_.contains(way.id())) return;
    std::vector<OsmId>& nodes = ways_[way.id()];
    references += way.nodes().size();
    for (const osmium::NodeRef& node : way.nodes()) {
      nodes.push_back(node.ref());
      if (node.location().valid()) map.places[node.ref()] = {node.location().lon(), 0, node.location().lat()};
    }
    if (way.tags().has_key("highway")) map.highways.push_back({way.id(), nodes, tagsOf(way)});
    if (isBuilding(way)) map.buildings.push_back({way.id(), nodes, tagsOf(way)});
  }

  void relation(const osmium::Relation& relation) {
    const std::string rule =
        relation.tags().get_value_by_key("restriction", relation.tags().get_value_by_key("restriction:motorcar", ""));
    Restriction restriction{.only = rule.starts_with("only_")};
    MapWay outer;
    std::vector<OsmId> viaWays;
    for (const osmium::RelationMember& member : relation.members()) {
      const std::string_view role = member.role();
      const bool isWay = member.type() == osmium::item_type::way;
      if (role == "from") restriction.from = member.ref();
      if (role == "to") restriction.to = member.ref();
      if (role == "via") (isWay ? viaWays : restriction.via).push_back(member.ref());
      if (role == "outer" && isWay) outer.nodes.push_back(member.ref());
    }
    if (!relation.visible()) return;
    if (!rule.empty()) restrictions_.emplace_back(restriction, viaWays);
    if (isBuilding(relation)) polygons_.push_back({relation.id(), outer.nodes, tagsOf(relation)});
  }

  void finish() {
    for (auto& [restriction, viaWays] : restrictions_) {
      for (const OsmId way : viaWays) {
        if (ways_.contains(way)) restriction.via.insert(restriction.via.end(), {ways_[way].front(), ways_[way].back()});
      }
      map.restrictions.push_back(restriction);
    }
    for (const MapWay& polygon : polygons_) stitch(polygon);
  }

  MapData map;
  std::size_t references = 0;  ///< Of ways to nodes.

 private:
  void stitch(const MapWay& polygon) {
    std::vector<std::vector<OsmId>> pieces;
    for (const OsmId way : polygon.nodes) {
      if (ways_.contains(way)) pieces.push_back(ways_[way]);
    }
    while (!pieces.empty()) {
      std::vector<OsmId> ring = std::move(pieces.back());
      for (pieces.pop_back(); ring.front() != ring.back();) {
        const auto next = std::ranges::find_if(
            pieces, [&](const auto& piece) { return piece.front() == ring.back() || piece.back() == ring.back(); });
        if (next == pieces.end()) break;
        if (next->front() != ring.back()) std::ranges::reverse(*next);
        ring.insert(ring.end(), next->begin() + 1, next->end());
        pieces.erase(next);
      }
      map.buildings.push_back({polygon.id, ring, polygon.tags});
    }
  }

  std::unordered_map<OsmId, std::vector<OsmId>> ways_;
  std::vector<std::pair<Restriction, std::vector<OsmId>>> restrictions_;
  std::vector<MapWay> polygons_;  ///< With ways for nodes.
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

Result<MapData> parseMap(const std::string& bytes, const char* format, ReadWatch* watch) {
  // From memory, since for a name that looks like a URL the library would run curl.
  osmium::io::Reader reader(osmium::io::File(bytes.data(), bytes.size(), format), osmium::osm_entity_bits::nwr,
                            osmium::io::read_meta::no);
  const osmium::Box asked = reader.header().box();
  Collector collector;
  while (const osmium::memory::Buffer buffer = reader.read()) {
    if (watch && watch->cancelled) return failure("it was cancelled");
    osmium::apply(buffer, collector);
    if (std::max(collector.map.places.size(), collector.references) > limits::mapNodes)
      return failure(limits::passed(limits::mapNodes, "nodes") + ". Cut out the part that you need");
  }
  reader.close();
  collector.finish();
  MapData& map = collector.map;
  const Box degrees = boundsOfWays(map);
  if (degrees.empty()) return failure("it has no roads and no buildings, or lacks their nodes");
  map.latitude = degrees.centre().z;
  map.longitude = degrees.size().x > 350 ? 180 : degrees.centre().x;
  const TangentPlane plane(map.latitude, map.longitude);
  for (auto& [id, place] : map.places) place = plane.project(place.z, place.x);
  map.bounds = boundsOfWays(map);
  for (const osmium::Location& corner : {asked.bottom_left(), asked.top_right()}) {
    if (asked.valid()) map.declared.add(plane.project(corner.lat(), corner.lon()));
  }
  return std::move(map);
}

}  // namespace

const std::string& Tags::of(std::string_view key) const {
  static const std::string none;
  const auto found = find(key);
  return found == end() ? none : found->second;
}

Vec3 MapData::project(double north, double east) const {
  return TangentPlane(latitude, longitude).project(north, east);
}

bool isMapFile(const std::string& path) {
  const std::string name = lowered(path);
  return name.ends_with(".osm") || name.ends_with(".pbf") || name.ends_with(".osm.gz") || name.ends_with(".osm.bz2");
}

Result<MapData> readMap(const std::string& path, ReadWatch* watch) {
  const auto parse = [&](const std::string& bytes) -> Result<MapData> {
    if (bytes.empty()) return failure("it is empty");
    if (bytes.starts_with("\x1f\x8b") || bytes.starts_with("BZh")) return failure("it is compressed. Unpack it first");
    try {
      return parseMap(bytes, bytes.find("OSMHeader") < 16 ? "pbf" : "osm", watch);
    } catch (const std::exception& error) {
      return failure(std::string("it is not whole OpenStreetMap data (") + error.what() + ")");
    }
  };
  return readFile(path).and_then(parse).map_error(
      [&](const std::string& cause) { return "Cannot import " + path + ": " + cause + "."; });
}

}  // namespace grouser
