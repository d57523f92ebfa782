#pragma once

#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "simcore/core/text.h"
#include "simcore/level/geometry/terrain.h"

namespace grouser {

/// Writes OpenStreetMap XML about 45° N, 10° E, from places in metres east and north.
class MapMaker {
 public:
  /// Tags are "key=value" with bars between them. The same place is the same node.
  int node(const Vec2& place, const std::string& tags = "") {
    auto& [id, held] = nodes_.try_emplace({place.x, place.y}, static_cast<int>(nodes_.size()) + 1, "").first->second;
    held += tagsXml(tags);
    return id;
  }
  int way(const std::vector<Vec2>& places, const std::string& tags) {
    std::string text;
    for (const Vec2& place : places) text += "<nd ref='" + std::to_string(node(place)) + "'/>";
    rest += "<way id='" + std::to_string(++last_) + "'>" + text + tagsXml(tags) + "</way>\n";
    return last_;
  }
  void box(const Vec2& low, const Vec2& high, const std::string& tags) {
    way({low, {high.x, low.y}, high, {low.x, high.y}, low}, tags);
  }
  void restrict(int from, const Vec2& via, int to, const std::string& rule) {
    rest += "<relation id='" + std::to_string(++last_) + "'><member type='way' role='from' ref='" +
            std::to_string(from) + "'/><member type='node' role='via' ref='" + std::to_string(node(via)) +
            "'/><member type='way' role='to' ref='" + std::to_string(to) + "'/>" +
            tagsXml("type=restriction|restriction=" + rule) + "</relation>\n";
  }
  /// Four streets of 150 m that meet at the origin, from the west, east, south and north.
  std::vector<int> cross(const std::string& eastWest = "highway=residential") {
    return {way({{-150, 0}, {-10, 0}, {0, 0}}, eastWest), way({{0, 0}, {10, 0}, {150, 0}}, eastWest),
            way({{0, -150}, {0, -10}, {0, 0}}, "highway=residential"),
            way({{0, 0}, {0, 10}, {0, 150}}, "highway=residential")};
  }

  std::string xml() const {
    // The published lengths of a degree at this latitude, on WGS 84.
    constexpr double metresEast = 78847, metresNorth = 111132;
    std::ostringstream text;
    text.precision(10);
    text << "<?xml version='1.0' encoding='UTF-8'?>\n<osm version='0.6'>\n";
    for (const auto& [place, entry] : nodes_)
      text << "<node id='" << entry.first << "' lat='" << 45 + place.second / metresNorth << "' lon='"
           << 10 + place.first / metresEast << "'>" << entry.second << "</node>\n";
    return text.str() + rest + "</osm>\n";
  }

  std::string rest;  ///< The ways and relations.

 private:
  static std::string tagsXml(const std::string& tags) {
    std::string text;
    for (const std::string& tag : split(tags, '|')) {
      const std::size_t equals = tag.find('=');
      if (!tag.empty()) text += "<tag k='" + tag.substr(0, equals) + "' v='" + tag.substr(equals + 1) + "'/>";
    }
    return text;
  }

  std::map<std::pair<double, double>, std::pair<int, std::string>> nodes_;
  int last_ = 0;
};

}  // namespace grouser
