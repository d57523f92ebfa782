// Reads OpenStreetMap XML with Expat. libosmium's own reader refuses what Overpass adds to the format: a way's
// <center>, and the <nd> elements within a relation's <member>.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

#include <expat.h>

#include "importers/maps/osm_elements.h"
#include "simcore/core/limits.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

  /// The attribute's value, or an empty view if it is absent.
  std::string_view operator[](std::string_view key) const {
    for (const char** pair = pairs_; *pair; pair += 2) {
      if (key == pair[0]) return pair[1];
    }
    return {};
  }

 private:
  const char** pairs_;
};

std::optional<OsmType> osmTypeNamed(std::string_view name) {
  if (name == "node") return OsmType::Node;
  if (name == "way") return OsmType::Way;
  if (name == "relation") return OsmType::Relation;
  return {};
}

class OsmXmlReader {
 public:
  explicit OsmXmlReader(const OsmVisitor& visit) : visit_(visit) {}

  Result<> read(std::string_view bytes) {
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    XML_SetElementHandler(
        parser,
        [](void* self, const char* name, const char** pairs) {
          static_cast<OsmXmlReader*>(self)->open(name, XmlAttributes(pairs));
        },
        [](void* self, const char* name) { static_cast<OsmXmlReader*>(self)->close(name); });
    XML_SetCharacterDataHandler(parser, [](void* self, const char* text, int length) {
      if (auto& remark = static_cast<OsmXmlReader*>(self)->remark_) remark->append(text, length);
    });
    XML_SetEntityDeclHandler(parser, [](void* self, auto...) {
      static_cast<OsmXmlReader*>(self)->refuse("XML entities are not part of the format");
    });
    // Expat copies what it is given, so a large file goes in by blocks.
    constexpr std::size_t blockSize = 1 << 20;
    for (bool last = false; !last && done_; bytes.remove_prefix(std::min(blockSize, bytes.size()))) {
      last = bytes.size() <= blockSize;
      if (XML_Parse(parser, bytes.data(), static_cast<int>(std::min(blockSize, bytes.size())), last) != XML_STATUS_OK)
        refuse(XML_ErrorString(XML_GetErrorCode(parser)));
    }
    return done_;
  }

 private:
  void finishStep(const Result<>& step) {
    if (!done_ || step) return;
    done_ = step;
    XML_StopParser(parser_.get(), XML_FALSE);
  }

  void refuse(const std::string& cause) {
    finishStep(failure("it is not whole OpenStreetMap data (line " +
                       std::to_string(XML_GetCurrentLineNumber(parser_.get())) + ": " + cause + ")"));
  }

  OsmId idIn(std::string_view text) {
    OsmId id = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    if (!text.empty() && (error != std::errc() || end != text.data() + text.size()))
      refuse(inQuotes(text) + " is no id");
    return id;
  }

  std::optional<LatLon> placeIn(std::string_view latitude, std::string_view longitude) {
    if (latitude.empty() || longitude.empty()) return {};
    const std::optional<double> north = parseNumber(latitude), east = parseNumber(longitude);
    if (!north || !east) refuse(inQuotes(north ? longitude : latitude) + " is no coordinate");
    if (!north || !east || std::abs(*north) > 90 || std::abs(*east) > 180) return {};
    return LatLon{*north, *east};
  }

  void open(std::string_view name, const XmlAttributes& attributes) {
    if (++depth_ == 1 && name != "osm" && name != "osmChange")
      return refuse("it begins with <" + std::string(name) + '>');
    if (depth_ > limits::nesting) return refuse("its elements are nested too deeply");
    if (elementDepth_ > 0) return openChild(name, attributes);
    if (name == "delete") inDeletions_ = true;
    if (name == "remark") remark_.emplace();
    if (name == "bounds") {
      finishStep(visit_({OsmType::Bounds,
                         0,
                         {{0, placeIn(attributes["minlat"], attributes["minlon"])},
                          {0, placeIn(attributes["maxlat"], attributes["maxlon"])}}}));
    }
    const std::optional<OsmType> type = osmTypeNamed(name);
    if (!type) return;
    elementDepth_ = depth_;
    element_ = {*type, idIn(attributes["id"])};
    // JOSM keeps what the user has deleted in the file until it is uploaded.
    deleted_ = inDeletions_ || attributes["visible"] == "false" || attributes["action"] == "delete";
    if (type == OsmType::Node) element_.nodes = {{element_.id, placeIn(attributes["lat"], attributes["lon"])}};
  }

  void openChild(std::string_view name, const XmlAttributes& attributes) {
    if (name == "tag") {
      element_.tags.emplace(attributes["k"], attributes["v"]);
    } else if (name == "member") {
      element_.members.push_back({osmTypeNamed(attributes["type"]).value_or(OsmType::Relation), idIn(attributes["ref"]),
                                  std::string(attributes["role"])});
    } else if (name == "nd") {
      (element_.members.empty() ? element_.nodes : element_.members.back().nodes)
          .push_back({idIn(attributes["ref"]), placeIn(attributes["lat"], attributes["lon"])});
    }
    if (++children_ > limits::mapNodes) finishStep(failure(limits::exceededMessage(limits::mapNodes, "nodes")));
  }

  void close(std::string_view name) {
    if (depth_-- == elementDepth_) {
      elementDepth_ = children_ = 0;
      if (!deleted_ && done_) finishStep(visit_(element_));
    }
    if (name == "delete") inDeletions_ = false;
    // A query that ran out of time or memory still ends in well-formed XML, with only a part of the map.
    if (remark_ && remark_->find("runtime error") != std::string::npos)
      refuse("Overpass says " + inQuotes(trimmed(*remark_)));
    remark_.reset();
  }

  const OsmVisitor& visit_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr), XML_ParserFree};
  Result<> done_;
  std::size_t depth_ = 0;
  std::size_t elementDepth_ = 0;  ///< The depth of the open node, way or relation, or zero.
  std::size_t children_ = 0;      ///< The number of that element's children read so far.
  OsmElement element_;
  bool deleted_ = false;
  bool inDeletions_ = false;
  std::optional<std::string> remark_;  ///< The text of an open <remark>.
};

}  // namespace

Result<> readOsmXml(std::string_view bytes, const OsmVisitor& visit) { return OsmXmlReader(visit).read(bytes); }

}  // namespace grouser
