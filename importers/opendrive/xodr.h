// The records of an ASAM OpenDRIVE file that Grouser reads and writes, under the specification's names.
// x is east, y is north and z is up. A place on a road is s metres along its reference line and t metres to its left.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "simcore/core/math.h"

namespace grouser::xodr {

// The limits of a file, beyond those in core/limits.h. docs/limits.md lists them.
inline constexpr std::size_t mostTags = 5'000'000;
inline constexpr std::size_t mostLanesAcross = 64;   ///< Of any type, in one lane section.
inline constexpr std::size_t mostConnections = 500;  ///< From one end of a road.

inline Vec2 toPlan(const Vec3& point) { return {point.x, -point.z}; }
inline Vec3 toLevel(const Vec2& plan, double height = 0) { return {plan.x, height, -plan.y}; }
inline Vec2 alongHeading(double heading) { return {std::cos(heading), std::sin(heading)}; }
inline Vec2 leftNormal(const Vec2& direction) { return {-direction.y, direction.x}; }

/// The last of `records`, which are sorted by `s`, that begins at or before `s`; or else the first.
template <class Record>
const Record& recordAt(const std::vector<Record>& records, double s) {
  return *(std::ranges::upper_bound(records.begin() + 1, records.end(), s, {}, &Record::s) - 1);
}

/// a + b·ds + c·ds² + d·ds³, where ds is measured from `s`.
struct Cubic {
  double s = 0;
  double a = 0, b = 0, c = 0, d = 0;

  double at(double place) const { return a + (place - s) * (b + (place - s) * (c + (place - s) * d)); }
  double slopeAt(double place) const { return b + (place - s) * (2 * c + (place - s) * 3 * d); }
};

/// A piecewise cubic, such as a height or a width. It is zero before its first piece.
using Profile = std::vector<Cubic>;
inline double valueAt(const Profile& profile, double s) {
  return profile.empty() || s < profile[0].s ? 0 : recordAt(profile, s).at(s);
}

/// A piece of a reference line.
struct Geometry {
  /// A line and an arc are spirals whose curvature does not change. A poly3 is v(u), and a paramPoly3 is u(p) and v(p).
  enum class Kind { Spiral, Poly3, ParamPoly3 };

  double s = 0;
  Vec2 start{0};
  double heading = 0;  ///< In radians, anticlockwise from x.
  double length = 0;
  Kind kind = Kind::Spiral;
  std::array<double, 2> curvature{};  ///< At a spiral's start and end, in 1/m and positive to the left.
  Cubic u, v;                         ///< Ahead of the start and to its left.
  bool normalized = true;             ///< A paramPoly3's p ends at 1, or else at `length`.
};

struct Speed {
  double s = 0;
  double limit = 0;  ///< In m/s, or 0 if the file does not say.
};

/// The `s` of a lane's records counts from the start of its section.
struct Lane {
  int id = 0;  ///< 1, 2 and so on to the left of the centre, and -1, -2 and so on to its right.
  std::string type = "driving";
  Profile width;
  Profile border;  ///< The t of its outer edge. It counts only where there is no width.
  std::vector<Speed> speeds;
  int predecessor = 0;  ///< A lane's id, or 0 for none.
  int successor = 0;
  std::string mark;  ///< The line on its outer edge, such as "solid". It is written, but not read.
};

struct LaneSection {
  double s = 0;
  std::vector<Lane> lanes;  ///< From the centre outward on each side, without the centre lane.
  std::string centreMark;
};

enum End { Start, Finish };
inline End otherEnd(End end) { return end == Start ? Finish : Start; }

/// What an end of a road leads to.
struct Link {
  std::string id;
  bool isJunction = false;
  std::optional<End> contact;
};

/// A signal, or a reference to one that stands on another road.
struct Signal {
  std::string id;
  std::string type;  ///< Empty for a reference.
  double s = 0;
  double t = 0;
  int orientation = 0;                       ///< 1 for traffic along s, -1 for traffic against it, and 0 for both.
  std::vector<std::array<int, 2>> validity;  ///< Ranges of lane ids. If there are none, `orientation` decides.
};

// Signals' types, from the German catalogue and from OpenDRIVE's own, which most programs use in any country.
inline constexpr const char* trafficLight = "1000001";
inline constexpr const char* giveWaySign = "205";
inline constexpr const char* stopSign = "206";
inline constexpr const char* prioritySign = "306";

/// Numbers for which the format has no place, such as the length of a green. They are kept in userData elements.
using Extras = std::map<std::string, double>;
inline std::optional<double> extra(const Extras& extras, const std::string& name) {
  return extras.contains(name) ? std::optional(extras.at(name)) : std::nullopt;
}

struct RoadType {
  double s = 0;
  std::string type;
  double limit = 0;  ///< In m/s, or 0 if the file does not say.
};

struct Road {
  std::string id;
  std::string name;
  std::string junction;  ///< Set for a connecting road, which leads through that junction.
  double length = 0;
  bool leftHand = false;
  std::array<std::optional<Link>, 2> links;  ///< By End: its predecessor and its successor.
  std::vector<RoadType> types;
  std::vector<Geometry> planView;
  Profile elevation;
  Profile superelevation;  ///< In radians, positive where the left side is the higher.
  Profile laneOffset;
  std::vector<LaneSection> sections;
  std::vector<Signal> signals;
  Extras extras;

  /// The end toward which the lane with this id is driven.
  End endOfLane(int lane) const { return (lane < 0) != leftHand ? Finish : Start; }
  double sAt(End end) const { return end == Finish ? length : 0; }
};

struct Connection {
  std::string incoming;
  std::string connecting;  ///< In a direct junction, this is the linked road.
  std::optional<End> contact;
  std::vector<std::array<int, 2>> laneLinks;  ///< From a lane of the incoming road to one of the other.
  Extras extras;
};

struct Junction {
  std::string id;
  std::string name;
  std::vector<Connection> connections;
  std::vector<std::string> controllers;
  Extras extras;
};

/// Signals that change together.
struct Controller {
  std::string id;
  std::vector<std::string> signals;
  Extras extras;
};

struct Document {
  std::string geoReference;  ///< A PROJ string or WKT.
  bool hasOffset = false;    ///< The header shifts the file's coordinates against those of `geoReference`.
  std::vector<std::string> credits;
  std::vector<Road> roads;
  std::vector<Controller> controllers;
  std::vector<Junction> junctions;
};

}  // namespace grouser::xodr
