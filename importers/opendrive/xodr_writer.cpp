// Writes OpenDRIVE 1.7 XML with pugixml, with the elements in the order that the schema requires.
#include <cassert>
#include <charconv>
#include <sstream>

#include <pugixml.hpp>

#include "importers/opendrive/xodr_file.h"

namespace grouser::xodr {
namespace {

/// An attribute's value.
struct AttributeText {
  std::string text;

  AttributeText(const char* value) : text(value) {}
  /// XML 1.0 cannot hold most control characters, even escaped.
  AttributeText(std::string value) : text(std::move(value)) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' '; }, ' ');
  }
  AttributeText(int value) : text(std::to_string(value)) {}
  /// Twelve digits keep a micrometre at 100 km from the origin, and the small higher terms of a cubic.
  AttributeText(double value) : text(32, ' ') {
    assert(std::isfinite(value));
    text.resize(std::to_chars(text.data(), &text.back(), value + 0.0, std::chars_format::general, 12).ptr -
                text.data());
  }
};
using Attributes = std::initializer_list<std::pair<const char*, AttributeText>>;

pugi::xml_node withAttributes(pugi::xml_node element, Attributes attributes) {
  for (const auto& [name, value] : attributes) element.append_attribute(name) = value.text.c_str();
  return element;
}

pugi::xml_node append(pugi::xml_node parent, const char* name, Attributes attributes = {}) {
  return withAttributes(parent.append_child(name), attributes);
}

const char* contactName(End end) { return end == Start ? "start" : "end"; }

void appendUserData(pugi::xml_node parent, const std::string& name, const AttributeText& value) {
  append(parent, "userData", {{"code", std::string(userDataPrefix) + name}, {"value", value}});
}

void appendExtras(pugi::xml_node parent, const Extras& extras) {
  for (const auto& [name, value] : extras) appendUserData(parent, name, value);
}

void appendProfile(pugi::xml_node parent, const char* name, const Profile& profile, const char* start = "s") {
  for (const Cubic& piece : profile)
    append(parent, name, {{start, piece.s}, {"a", piece.a}, {"b", piece.b}, {"c", piece.c}, {"d", piece.d}});
}

void appendGeometry(pugi::xml_node parent, const Geometry& piece) {
  const pugi::xml_node element = append(
      parent, "geometry",
      {{"s", piece.s}, {"x", piece.start.x}, {"y", piece.start.y}, {"hdg", piece.heading}, {"length", piece.length}});
  const Cubic& u = piece.u;
  const Cubic& v = piece.v;
  if (piece.kind == Geometry::Kind::ParamPoly3) {
    const pugi::xml_node curve = append(element, "paramPoly3", {{"aU", u.a}, {"bU", u.b}, {"cU", u.c}, {"dU", u.d}});
    withAttributes(curve, {{"aV", v.a}, {"bV", v.b}, {"cV", v.c}, {"dV", v.d}});
    withAttributes(curve, {{"pRange", piece.normalized ? "normalized" : "arcLength"}});
    return;
  }
  assert(piece.kind == Geometry::Kind::Spiral && piece.curvature[0] == piece.curvature[1]);
  piece.curvature[0] == 0 ? append(element, "line") : append(element, "arc", {{"curvature", piece.curvature[0]}});
}

void appendMark(pugi::xml_node lane, const std::string& type) {
  constexpr double lineWidth = 0.15;
  if (type.empty()) return;
  append(lane, "roadMark",
         {{"sOffset", 0},
          {"type", type},
          {"weight", "standard"},
          {"color", "standard"},
          {"width", lineWidth},
          {"laneChange", type == "broken" ? "both" : "none"}});
}

void appendLane(pugi::xml_node side, const Lane& lane) {
  const pugi::xml_node element = append(side, "lane", {{"id", lane.id}, {"type", lane.type}, {"level", "false"}});
  const pugi::xml_node link = append(element, "link");
  if (lane.predecessor != 0) append(link, "predecessor", {{"id", lane.predecessor}});
  if (lane.successor != 0) append(link, "successor", {{"id", lane.successor}});
  appendProfile(element, "width", lane.width, "sOffset");
  appendMark(element, lane.mark);
  for (const Speed& speed : lane.speeds)
    append(element, "speed", {{"sOffset", speed.s}, {"max", speed.limit}, {"unit", "m/s"}});
}

/// Lanes are listed from left to right, and a side that has none is left out.
void appendSection(pugi::xml_node parent, const LaneSection& section) {
  pugi::xml_node element = append(parent, "laneSection", {{"s", section.s}});
  const pugi::xml_node left = append(element, "left");
  appendMark(append(append(element, "center"), "lane", {{"id", 0}, {"type", "none"}, {"level", "false"}}),
             section.centreMark);
  const pugi::xml_node right = append(element, "right");
  std::vector<Lane> lanes = section.lanes;
  std::ranges::sort(lanes, std::greater(), &Lane::id);
  for (const Lane& lane : lanes) appendLane(lane.id > 0 ? left : right, lane);
  for (const pugi::xml_node side : {left, right}) {
    if (!side.first_child()) element.remove_child(side);
  }
}

void appendSignal(pugi::xml_node parent, const Signal& signal) {
  // In metres: the usual size of a sign and of a three-lamp head, and their clearance above a pavement.
  constexpr double signSize = 0.75, headWidth = 0.3, headHeight = 0.9, clearance = 2.2;
  const bool isLight = signal.type == trafficLight;
  const pugi::xml_node element = append(parent, "signal",
                                        {{"s", signal.s},
                                         {"t", signal.t},
                                         {"id", signal.id},
                                         {"dynamic", isLight ? "yes" : "no"},
                                         {"orientation", signal.orientation > 0 ? "+" : "-"},
                                         {"zOffset", clearance},
                                         {"country", isLight ? "OpenDRIVE" : "DE"},
                                         {"type", signal.type},
                                         {"subtype", "-1"},
                                         {"height", isLight ? headHeight : signSize},
                                         {"width", isLight ? headWidth : signSize}});
  for (const auto& [from, to] : signal.validity) append(element, "validity", {{"fromLane", from}, {"toLane", to}});
}

void appendRoad(pugi::xml_node root, const Road& road) {
  const pugi::xml_node element = append(root, "road",
                                        {{"name", road.name},
                                         {"length", road.length},
                                         {"id", road.id},
                                         {"junction", road.junction.empty() ? "-1" : road.junction},
                                         {"rule", road.leftHand ? "LHT" : "RHT"}});
  const pugi::xml_node links = append(element, "link");
  for (const End end : {Start, Finish}) {
    const std::optional<Link>& link = road.links[end];
    if (!link) continue;
    const pugi::xml_node added =
        append(links, end == Start ? "predecessor" : "successor",
               {{"elementType", link->isJunction ? "junction" : "road"}, {"elementId", link->id}});
    if (link->contact) withAttributes(added, {{"contactPoint", contactName(*link->contact)}});
  }
  for (const RoadType& type : road.types)
    append(append(element, "type", {{"s", type.s}, {"type", type.type}}), "speed",
           {{"max", type.limit}, {"unit", "m/s"}});
  const pugi::xml_node planView = append(element, "planView");
  for (const Geometry& piece : road.planView) appendGeometry(planView, piece);
  appendProfile(append(element, "elevationProfile"), "elevation", road.elevation);
  appendProfile(append(element, "lateralProfile"), "superelevation", road.superelevation);
  const pugi::xml_node lanes = append(element, "lanes");
  appendProfile(lanes, "laneOffset", road.laneOffset);
  for (const LaneSection& section : road.sections) appendSection(lanes, section);
  const pugi::xml_node signals = road.signals.empty() ? pugi::xml_node() : append(element, "signals");
  for (const Signal& signal : road.signals) appendSignal(signals, signal);
  appendExtras(element, road.extras);
}

void appendJunction(pugi::xml_node root, const Junction& junction) {
  const pugi::xml_node element = append(root, "junction", {{"id", junction.id}, {"name", junction.name}});
  int count = 0;
  for (const Connection& connection : junction.connections) {
    const pugi::xml_node added = append(element, "connection",
                                        {{"id", count++},
                                         {"incomingRoad", connection.incoming},
                                         {"connectingRoad", connection.connecting},
                                         {"contactPoint", contactName(connection.contact.value_or(Start))}});
    for (const auto& [from, to] : connection.laneLinks) append(added, "laneLink", {{"from", from}, {"to", to}});
    appendExtras(added, connection.extras);
  }
  count = 0;
  for (const std::string& id : junction.controllers) append(element, "controller", {{"id", id}, {"sequence", count++}});
  appendExtras(element, junction.extras);
}

}  // namespace

std::string format(const Document& document) {
  pugi::xml_document xml;
  withAttributes(xml.append_child(pugi::node_declaration), {{"version", "1.0"}, {"encoding", "UTF-8"}});
  const pugi::xml_node root = append(xml, "OpenDRIVE");
  const pugi::xml_node header = append(root, "header", {{"revMajor", 1}, {"revMinor", 7}, {"vendor", "Grouser"}});
  if (!document.geoReference.empty())
    append(header, "geoReference").append_child(pugi::node_cdata).set_value(document.geoReference.c_str());
  for (const std::string& credit : document.credits) appendUserData(header, "credit", credit);
  for (const Road& road : document.roads) appendRoad(root, road);
  for (const Controller& controller : document.controllers) {
    const pugi::xml_node element = append(root, "controller", {{"id", controller.id}});
    for (const std::string& id : controller.signals) append(element, "control", {{"signalId", id}});
    appendExtras(element, controller.extras);
  }
  for (const Junction& junction : document.junctions) appendJunction(root, junction);
  std::ostringstream text;
  xml.save(text, " ");
  return std::move(text).str();
}

}  // namespace grouser::xodr
