// The nodes, ways and relations of an OpenStreetMap file, and the readers of its two encodings.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "importers/maps/geodesy.h"
#include "simcore/core/result.h"

namespace grouser {

using OsmId = std::int64_t;

struct Tags : std::map<std::string, std::string, std::less<>> {
  /// The tag's value, or an empty string if there is no such tag.
  const std::string& of(std::string_view key) const {
    static const std::string none;
    const auto found = find(key);
    return found == end() ? none : found->second;
  }
};

/// A way's reference to a node. Overpass's `out geom` gives the place too, and may leave the id out.
struct OsmNodeRef {
  OsmId id = 0;
  std::optional<LatLon> place;
};

enum class OsmType { Bounds, Node, Way, Relation };

struct OsmMember {
  OsmType type = OsmType::Node;
  OsmId id = 0;
  std::string role;
  std::vector<OsmNodeRef> nodes;  ///< A member way's nodes, if Overpass's `out geom` supplied them.
};

struct OsmElement {
  OsmType type = OsmType::Node;
  OsmId id = 0;
  std::vector<OsmNodeRef> nodes;  ///< A way's nodes, a node itself, or the south-west and north-east of the bounds.
  std::vector<OsmMember> members;
  Tags tags;
};

/// Called for each element that is not marked as deleted. Returning a failure stops the reading.
using OsmVisitor = std::function<Result<>(const OsmElement&)>;

Result<> readOsmXml(std::string_view bytes, const OsmVisitor& visit);
Result<> readOsmPbf(std::string_view bytes, const OsmVisitor& visit);

}  // namespace grouser
