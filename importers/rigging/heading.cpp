#include "importers/rigging/heading.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace grouser {

namespace {

/// From -1 to 1: how well islands with `toward` names lie along `direction`, and those with `away` names against it.
double namedAlong(const Survey& survey, const Vec3& direction, Hints toward, Hints away) {
  double sum = 0;
  double count = 0;
  for (const std::vector<int>& group : survey.ofNode) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      if (i > 0 && survey.islands[group[i]].mover == survey.islands[group[i - 1]].mover) continue;
      const double says = static_cast<double>(survey.isNamed(group[i], toward)) - survey.isNamed(group[i], away);
      const double place = glm::dot(survey.islands[group[i]].box.centre(), direction);
      if (says == 0 || std::abs(place) < 0.2 * glm::dot(survey.gear.size(), direction)) continue;
      sum += says * glm::sign(place);
      ++count;
    }
  }
  return sum / std::max(count, 1.0);
}

/// Votes 1 for +Z or -1 for -Z from lamp materials: red lamps are at the back, and headlights at the front.
double lampVotes(const Survey& survey, const Box& body) {
  Vec2 areas(0);  // x is 1 if a lamp votes for +Z, and y if one votes for -Z.
  for (const Mesh& mesh : survey.model.meshes) {
    const Material& material = survey.model.materials[mesh.material];
    const Colour& colour = material.colour;
    const bool isRed = colour.r > 0.35 && std::max(colour.g, colour.b) < 0.45 * colour.r;
    const bool isTail = hasHint(material.name, {"tail", "taillight", "brakelight"});
    const double says = hasHint(material.name, {"headlight", "headlamp"}) ? -1 : isRed || isTail ? 1 : 0;
    Box box;
    for (std::size_t i = 0; i < mesh.vertices.size() && says != 0; ++i)
      box.add(transformPoint(survey.fromModel, mesh.restPosition(i)));
    const double offset = (box.centre().z - body.centre().z) / body.size().z;
    if (says != 0 && box.size().z < 0.2 * body.size().z && std::abs(offset) > 0.35) areas[says * offset > 0] = 1;
  }
  return areas.x - areas.y;
}

/// Votes from -1 to 1 by the axles' spacing: a tandem (axles close together) is usually at the rear.
double tandemVotes(const Survey& survey) {
  double sum = 0;
  double count = 0;
  for (const WheelStation& station : survey.stations) {
    sum += station.road ? station.disc.hub.z : 0;
    count += station.road;
  }
  return std::clamp(-12 * sum / count / survey.gear.size().z, -1.0, 1.0);
}

/// Votes from -1 to 1 by the body's slope. A windscreen and a bonnet slope more than the back does, so more of the
/// upper body's area faces up and forward than up and backward.
double slopeVotes(const Survey& survey, const Box& body) {
  Vec2 areas(0);
  for (const int index : survey.withRole(Role::Hull)) {
    const MeshIsland& island = survey.islands[index];
    for (const Corners& corners : island.triangles) {
      const Vec3& a = island.points[corners[0]];
      const Vec3 normal = glm::cross(island.points[corners[1]] - a, island.points[corners[2]] - a);
      const Vec3 unit = unitOr(normal, upward);
      if (a.y > 0.45 * body.high.y) areas[unit.y * unit.z > 0] += glm::length(normal) * std::abs(unit.y * unit.z);
    }
  }
  return std::clamp(3 * (areas.y - areas.x) / std::max(areas.x + areas.y, 1e-30), -1.0, 1.0);
}

}  // namespace

Heading weighHeading(const Survey& survey, double usual) {
  const Box body = survey.boundsOf(survey.withRole(Role::Hull));
  std::array<std::pair<double, const char*>, 7> clues{{
      {4 * namedAlong(survey, forward, {"front", "fl", "fr", "lf", "rf", "headlight", "hood", "bonnet"},
                      {"rear", "back", "rl", "rr", "lr", "bl", "br", "tail", "trunk"}),
       "Parts are named for the front and the rear."},
      {1.2 * namedAlong(survey, leftward, {"left", "l"}, {"right", "r"}),
       "Parts are named for the left and the right."},
      {2.5 * lampVotes(survey, body), "The red lamps are at the back."},
      {1.5 * tandemVotes(survey), "The axles are closer together at the back."},
      {slopeVotes(survey, body), "The body slopes more at the front."},
      {std::clamp(-15 * body.centre().z / body.size().z, -0.8, 0.8), "The body overhangs more at the back."},
      {0.7 * usual, "Its shape does not tell; most files point this way."},
  }};
  Heading heading;
  for (auto& [votes, reason] : clues) {
    // A clue is 0/0 where there is nothing to measure, as when every island has a role and none is left for the hull.
    if (!std::isfinite(votes)) votes = 0;
    heading.votes += votes;
  }
  heading.reason =
      std::ranges::max_element(clues, {}, [&](const auto& clue) { return clue.first * heading.votes; })->second;
  return heading;
}

}  // namespace grouser
