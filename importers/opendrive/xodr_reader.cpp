// Reads OpenDRIVE XML with pugixml, and checks its numbers and its size.
#include <set>

#include <pugixml.hpp>

#include "importers/files/files.h"
#include "importers/maps/compressed_file.h"
#include "importers/opendrive/xodr_file.h"
#include "simcore/core/text.h"

namespace grouser {

bool isOpenDriveFile(const std::string& path) { return contentExtension(path) == "xodr"; }

namespace xodr {
namespace {

using Element = pugi::xml_node;

/// pugixml passes invalid UTF-8 through, and a project cannot hold that.
std::string textIn(Element element, const char* name) { return toQt(element.attribute(name).value()).toStdString(); }

std::optional<End> contactIn(Element element) {
  const std::string contact = textIn(element, "contactPoint");
  return contact == "start" ? std::optional(Start) : contact == "end" ? std::optional(Finish) : std::nullopt;
}

template <class Record>
void sortByS(std::vector<Record>& records) {
  std::ranges::stable_sort(records, {}, &Record::s);
}

/// Keeps the first fault and reads on, so that the callers need not check each number.
class DocumentReader {
 public:
  Result<Document> read(Element root) {
    Document document;
    const Element header = root.child("header");
    document.geoReference = trimmed(header.child("geoReference").text().get());
    for (const char* name : {"x", "y", "hdg"})
      document.hasOffset = document.hasOffset || number(header.child("offset"), name, 0) != 0;
    for (const Element data : header.children("userData")) {
      if (textIn(data, "code") == std::string(userDataPrefix) + "credit")
        document.credits.push_back(textIn(data, "value"));
    }
    std::set<std::string> ids;
    for (const Element element : root.children("road")) {
      document.roads.push_back(road(element));
      if (!ids.insert(document.roads.back().id).second) fail("another road has the same id");
      if (document.roads.size() > limits::entities) return failure(limits::exceededMessage(limits::entities, "roads"));
    }
    for (const Element element : root.children("controller")) document.controllers.push_back(controller(element));
    for (const Element element : root.children("junction")) document.junctions.push_back(junction(element));
    if (!fault_.empty()) return failure(fault_);
    if (length_ > 1000.0 * limits::roadKilometres)
      return failure(limits::exceededMessage(limits::roadKilometres, "km of road"));
    return document;
  }

 private:
  void fail(const std::string& cause) {
    if (fault_.empty()) fault_ = "in " + subject_ + ", " + cause;
  }

  std::string enter(Element element) {
    std::string id = textIn(element, "id");
    subject_ = element.name() + (' ' + inQuotes(id));
    return id;
  }

  /// An attribute that has no `fallback` is required.
  double number(Element element, const char* name, std::optional<double> fallback = {}) {
    const pugi::xml_attribute attribute = element.attribute(name);
    if (const std::optional<double> value = attribute ? parseNumber(attribute.value()) : fallback) return *value;
    constexpr int longestQuote = 40;
    const std::string value = toQt(attribute.value()).left(longestQuote).toStdString();
    fail('<' + std::string(element.name()) + "> has " +
         (attribute ? name + ('=' + inQuotes(value)) + ", which is not a number" : std::string("no ") + name));
    return 0;
  }

  int laneId(Element element, const char* name) {
    // A validity may name lanes that the road does not have, to mean all of them.
    constexpr double furthest = 1e6;
    return static_cast<int>(std::clamp(number(element, name), -furthest, furthest));
  }

  double length(Element element) {
    const double metres = number(element, "length");
    if (metres < 0) fail('<' + std::string(element.name()) + "> has a negative length");
    return metres;
  }

  Cubic cubic(Element element, const std::string& suffix = "") {
    const auto term = [&](char name) { return number(element, (name + suffix).c_str(), 0); };
    return {0, term('a'), term('b'), term('c'), term('d')};
  }

  Profile profile(Element parent, const char* name, const char* start = "s") {
    Profile pieces;
    for (const Element element : parent.children(name))
      pieces.emplace_back(cubic(element)).s = number(element, start, 0);
    sortByS(pieces);
    return pieces;
  }

  double speed(Element element) {
    const std::string most = textIn(element, "max");
    // Germany advises 130 km/h where there is no limit.
    if (most == "no limit") return 130 / 3.6;
    if (most.empty() || most == "undefined") return 0;
    static const std::map<std::string, double> units{{"", 1}, {"m/s", 1}, {"km/h", 1 / 3.6}, {"mph", 0.44704}};
    const auto unit = units.find(lowered(textIn(element, "unit")));
    if (unit != units.end()) return std::max(0.0, number(element, "max") * unit->second);
    fail("the unit of a speed is " + inQuotes(textIn(element, "unit")) + ", and must be m/s, km/h or mph");
    return 0;
  }

  Geometry geometry(Element element) {
    Geometry piece{
        number(element, "s"), {number(element, "x"), number(element, "y")}, number(element, "hdg"), length(element)};
    if (const Element arc = element.child("arc")) {
      piece.curvature.fill(number(arc, "curvature"));
    } else if (const Element spiral = element.child("spiral")) {
      piece.curvature = {number(spiral, "curvStart"), number(spiral, "curvEnd")};
    } else if (const Element poly = element.child("poly3")) {
      piece.kind = Geometry::Kind::Poly3;
      piece.u.b = 1;
      piece.v = cubic(poly);
    } else if (const Element curve = element.child("paramPoly3")) {
      piece.kind = Geometry::Kind::ParamPoly3;
      piece.u = cubic(curve, "U");
      piece.v = cubic(curve, "V");
      piece.normalized = lowered(textIn(curve, "pRange")) != "arclength";
    } else if (!element.child("line")) {
      fail("a <geometry> is no line, arc, spiral, poly3 or paramPoly3");
    }
    return piece;
  }

  Lane lane(Element element) {
    Lane read{laneId(element, "id"), textIn(element, "type"), profile(element, "width", "sOffset"),
              profile(element, "border", "sOffset")};
    for (const Element limit : element.children("speed"))
      read.speeds.push_back({number(limit, "sOffset", 0), speed(limit)});
    sortByS(read.speeds);
    if (const Element link = element.child("link").child("predecessor")) read.predecessor = laneId(link, "id");
    if (const Element link = element.child("link").child("successor")) read.successor = laneId(link, "id");
    return read;
  }

  LaneSection section(Element element, const LaneSection* before) {
    LaneSection read{number(element, "s")};
    for (const auto& [name, sign] : {std::pair("left", 1), {"right", -1}}) {
      for (const Element child : element.child(name).children("lane")) read.lanes.push_back(lane(child));
      if (element.child(name) || !before || !element.attribute("singleSide").as_bool()) continue;
      // A section for one side only leaves the lanes of the other side as they were.
      for (const Lane& old : before->lanes) {
        if (old.id * sign > 0) read.lanes.push_back(continued(old, read.s - before->s));
      }
    }
    if (read.lanes.size() > mostLanesAcross) {
      fail(limits::exceededMessage(mostLanesAcross, "lanes side by side"));
      read.lanes.clear();
    }
    std::ranges::stable_sort(read.lanes, {}, [](const Lane& lane) { return std::abs(lane.id); });
    return read;
  }

  /// A lane for a section that begins `offset` metres after its own, with the records that are in force there.
  static Lane continued(const Lane& old, double offset) {
    Lane lane{old.id, old.type};
    const auto carry = [&](const auto& from, auto& to) {
      if (!from.empty()) to.emplace_back(recordAt(from, offset)).s -= offset;
    };
    carry(old.width, lane.width);
    carry(old.border, lane.border);
    carry(old.speeds, lane.speeds);
    return lane;
  }

  Signal signal(Element element) {
    const std::string orientation = textIn(element, "orientation");
    Signal read{textIn(element, "id"), textIn(element, "type"), number(element, "s"), number(element, "t", 0),
                (orientation == "+") - (orientation == "-")};
    for (const Element range : element.children("validity"))
      read.validity.push_back({laneId(range, "fromLane"), laneId(range, "toLane")});
    return read;
  }

  Road road(Element element) {
    Road read{enter(element), textIn(element, "name"), textIn(element, "junction"), length(element),
              lowered(textIn(element, "rule")) == "lht"};
    if (read.junction == "-1") read.junction.clear();
    for (const auto& [name, end] : {std::pair("predecessor", Start), {"successor", Finish}}) {
      // A link with an elementS joins the side of a road, in a virtual junction.
      if (const Element link = element.child("link").child(name); link && !link.attribute("elementS"))
        read.links[end] = {textIn(link, "elementId"), textIn(link, "elementType") == "junction", contactIn(link)};
    }
    for (const Element type : element.children("type"))
      read.types.push_back({number(type, "s", 0), textIn(type, "type"), speed(type.child("speed"))});
    double traced = 0;
    for (const Element piece : element.child("planView").children("geometry"))
      traced += read.planView.emplace_back(geometry(piece)).length;
    length_ += std::max(traced, read.length);
    read.elevation = profile(element.child("elevationProfile"), "elevation");
    read.superelevation = profile(element.child("lateralProfile"), "superelevation");
    read.laneOffset = profile(element.child("lanes"), "laneOffset");
    for (const Element lanes : element.child("lanes").children("laneSection"))
      read.sections.push_back(section(lanes, read.sections.empty() ? nullptr : &read.sections.back()));
    for (const char* name : {"signal", "signalReference"}) {
      for (const Element child : element.child("signals").children(name)) read.signals.push_back(signal(child));
    }
    read.extras = extras(element);
    if (read.planView.empty()) fail("there is no <geometry>");
    if (read.sections.empty()) fail("there is no <laneSection>");
    sortByS(read.types);
    sortByS(read.planView);
    sortByS(read.sections);
    return read;
  }

  Extras extras(Element element) {
    Extras read;
    for (const Element data : element.children("userData")) {
      if (const std::string code = textIn(data, "code"); code.starts_with(userDataPrefix))
        read[code.substr(userDataPrefix.size())] = number(data, "value");
    }
    return read;
  }

  Controller controller(Element element) {
    Controller read{enter(element), {}, extras(element)};
    for (const Element control : element.children("control")) read.signals.push_back(textIn(control, "signalId"));
    return read;
  }

  Junction junction(Element element) {
    Junction read{enter(element), textIn(element, "name"), {}, {}, extras(element)};
    for (const Element child : element.children("connection")) {
      Connection& connection = read.connections.emplace_back(
          Connection{textIn(child, "incomingRoad"),
                     textIn(child, child.attribute("linkedRoad") ? "linkedRoad" : "connectingRoad"),
                     contactIn(child),
                     {},
                     extras(child)});
      for (const Element link : child.children("laneLink"))
        connection.laneLinks.push_back({laneId(link, "from"), laneId(link, "to")});
    }
    std::multimap<double, std::string> inSequence;
    for (const Element child : element.children("controller"))
      inSequence.emplace(number(child, "sequence", 0), textIn(child, "id"));
    for (const auto& [sequence, id] : inSequence) read.controllers.push_back(id);
    return read;
  }

  std::string subject_ = "the header";
  std::string fault_;
  double length_ = 0;  ///< Of all roads, in metres.
};

}  // namespace

Result<Document> parse(const std::string& bytes) {
  if (bytes.size() > limits::textMegabytes << 20) return failure(limits::exceededMessage(limits::textMegabytes, "MB"));
  if (std::cmp_greater(std::ranges::count(bytes, '<'), mostTags))
    return failure(limits::exceededMessage(mostTags, "tags"));
  pugi::xml_document xml;
  const pugi::xml_parse_result parsed = xml.load_buffer(bytes.data(), bytes.size());
  if (parsed.status == pugi::status_no_document_element) return failure("it is empty, or is not XML");
  if (!parsed) {
    // The offset counts bytes of UTF-8, so it gives the line only in a file that needed no conversion.
    const auto line = std::ranges::count(std::string_view(bytes).substr(0, parsed.offset), '\n') + 1;
    return failure("its XML is damaged or cut short" +
                   (parsed.encoding == pugi::encoding_utf8 ? " at line " + std::to_string(line) : "") + " (" +
                   lowered(parsed.description()) + ')');
  }
  if (!xml.child("OpenDRIVE")) return failure("it is XML, but has no <OpenDRIVE> element at its root");
  return DocumentReader().read(xml.child("OpenDRIVE"));
}

}  // namespace xodr
}  // namespace grouser
