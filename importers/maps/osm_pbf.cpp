// Reads OpenStreetMap's binary encoding, through libosmium.
#include <exception>

#include <osmium/io/pbf_input.hpp>
#include <osmium/osm.hpp>

#include "importers/maps/osm_elements.h"

namespace grouser {
namespace {

OsmNodeRef nodeRefAt(OsmId id, const osmium::Location& location) {
  return {id, location.valid() ? std::optional(LatLon{location.lat(), location.lon()}) : std::nullopt};
}

OsmType osmTypeOf(osmium::item_type type) {
  return type == osmium::item_type::node  ? OsmType::Node
         : type == osmium::item_type::way ? OsmType::Way
                                          : OsmType::Relation;
}

OsmElement elementOf(const osmium::OSMObject& object) {
  OsmElement element{osmTypeOf(object.type()), object.id()};
  for (const osmium::Tag& tag : object.tags()) element.tags.emplace(tag.key(), tag.value());
  if (element.type == OsmType::Node) {
    element.nodes = {nodeRefAt(object.id(), static_cast<const osmium::Node&>(object).location())};
  } else if (element.type == OsmType::Way) {
    for (const osmium::NodeRef& node : static_cast<const osmium::Way&>(object).nodes())
      element.nodes.push_back(nodeRefAt(node.ref(), node.location()));
  } else {
    for (const osmium::RelationMember& member : static_cast<const osmium::Relation&>(object).members())
      element.members.push_back({osmTypeOf(member.type()), member.ref(), member.role()});
  }
  return element;
}

}  // namespace

Result<> readOsmPbf(std::string_view bytes, const OsmVisitor& visit) try {
  // Read from memory: given a file name that looks like a URL, libosmium would run curl.
  osmium::io::Reader reader(osmium::io::File(bytes.data(), bytes.size(), "pbf"), osmium::osm_entity_bits::nwr,
                            osmium::io::read_meta::no);
  const osmium::Box bounds = reader.header().box();
  Result<> done = visit({OsmType::Bounds, 0, {nodeRefAt(0, bounds.bottom_left()), nodeRefAt(0, bounds.top_right())}});
  while (const osmium::memory::Buffer buffer = reader.read()) {
    for (const osmium::OSMObject& object : buffer.select<osmium::OSMObject>()) {
      if (done && object.visible()) done = visit(elementOf(object));
    }
    if (!done) return done;
  }
  reader.close();
  return done;
} catch (const std::exception& error) {
  return failure(std::string("it is not whole OpenStreetMap data (") + error.what() + ")");
}

}  // namespace grouser
