#include "simcore/view/road_mesh.h"

#include "simcore/level/geometry/primitives.h"
#include "simcore/level/roads/lanes.h"

namespace grouser {
namespace {

const Vec3 paintLift{0, 0.015, 0};
constexpr double stripeWidth = 0.14;

}  // namespace

RoadMesh::RoadMesh(const Vec3& origin) : origin_(origin) {
  for (int layer = 0; layer < LayerCount; ++layer) meshes_.push_back({0, layer});
}

void RoadMesh::add(Layer layer, std::initializer_list<Vec3> corners) {
  std::vector<Vec3f> local;
  for (const Vec3& corner : corners) local.emplace_back(corner - origin_);
  if (layer != Concrete && glm::cross(local[1] - local[0], local[2] - local[0]).y < 0) std::ranges::reverse(local);
  addFace(meshes_[layer], local);
}

void RoadMesh::addPaving(const Paving& paving, const Terrain& terrain) {
  for (const auto* faces : {&paving.grounded, &paving.aloft}) {
    for (const Face& face : *faces) add(Asphalt, {face[0], face[1], face[2]});
  }
  for (const Face& face : paving.structure) add(Concrete, {face[0], face[1], face[2]});
  // Where a lower road's cutting has removed the ground from under this road, draw an underside as for a bridge.
  const Vec3 depth = -upward * 0.6;
  const auto isOverCutting = [&](const Vec3& point) { return point.y - terrain.groundAt(point).y > 3; };
  for (const Face& face : paving.grounded) {
    if (std::ranges::any_of(face, isOverCutting)) add(Concrete, {face[0] + depth, face[2] + depth, face[1] + depth});
  }
  // A gravel shoulder, and from that a bank that reaches the terrain however coarse its cells are.
  const Vec3 drop = -upward * (3 + 0.5 * terrain.layout().cellSize);
  for (const Rim& rim : paving.rims) {
    if (rim.aloft) continue;
    const Vec3 along = unitOr(flat(rim.to - rim.from), forward);
    const Vec3 out = leftOf(along);
    const Vec3 from = rim.from + out * 0.5 - along * 0.05 - upward * 0.025;
    const Vec3 to = rim.to + out * 0.5 + along * 0.05 - upward * 0.025;
    add(Shoulder, {rim.from - upward * 0.005, rim.to - upward * 0.005, to, from});
    if (isOverCutting(rim.from) || isOverCutting(rim.to) || isOverCutting((rim.from + rim.to) / 2.0)) {
      add(Concrete, {to, from, rim.from + depth, rim.to + depth});
    } else {
      add(Shoulder, {from, to, to + drop + out, from + drop + out});
    }
  }
}

/// Paints a line `lanes` lane widths to the left of the centre. Its vertices follow the paving's rows, so it lies flat.
void RoadMesh::addStripe(const Stretch& stretch, const Paving& paving, double from, double to, double lanes) {
  const auto edge = [&](double distance, double side) {
    const Section section = stretch.sectionAt(distance);
    return section.at(lanes * section.laneWidth + side * stripeWidth / 2) + paintLift;
  };
  for (auto row = std::ranges::upper_bound(paving.rows, from); from < to; ++row) {
    const double next = row == paving.rows.end() ? to : std::min(*row, to);
    if (next > from) add(Paint, {edge(from, 1), edge(from, -1), edge(next, -1), edge(next, 1)});
    from = next;
  }
}

void RoadMesh::addArrow(const Stretch& stretch, double distance, double lanes) {
  const auto at = [&](double ahead, double left) {
    const Section section = stretch.sectionAt(distance + ahead);
    return section.at(lanes * section.laneWidth + left * std::min(1.0, section.laneWidth / 3)) + paintLift;
  };
  add(Paint, {at(1.5, 0), at(0.2, 0.4), at(0.2, -0.4)});
  add(Paint, {at(0.2, 0.1), at(-1.5, 0.1), at(-1.5, -0.1), at(0.2, -0.1)});
}

void RoadMesh::addMarkings(const RoadNetwork& network, const Stretch& stretch, const Paving& paving) {
  constexpr double dashPeriod = 8;
  constexpr double arrowPeriod = 40;
  const RoadSettings& road = *network.roads[stretch.road].settings;
  if (!road.surface) return;
  const double length = stretch.centre.length();
  const int count = stretch.lanes[0] + stretch.lanes[1];
  for (int line = 0; line <= count; ++line) {
    const double lanes = laneOffset(stretch, network.side, line - 0.5);
    if (line == 0 || line == count || (line == stretch.lanes[0] && count > 2)) {
      addStripe(stretch, paving, 0, length, lanes);
      continue;
    }
    const int dashes = std::max(1, static_cast<int>(length / dashPeriod));
    for (int dash = 0; dash < dashes; ++dash)
      addStripe(stretch, paving, length * (dash + 0.28) / dashes, length * (dash + 0.72) / dashes, lanes);
  }
  const int arrows = road.twoWay || length < 6 ? 0 : std::max(1, static_cast<int>(length / arrowPeriod));
  for (int arrow = 0; arrow < arrows; ++arrow) {
    for (int lane = 0; lane < count; ++lane)
      addArrow(stretch, length * (arrow + 0.5) / arrows, laneOffset(stretch, network.side, lane));
  }
}

void RoadMesh::addMarkings(const RoadNetwork& network, const Junction& junction) {
  if (!junction.paved || !junction.isCrossing()) return;
  if (junction.kind == JunctionKind::Roundabout) addIsland(junction);
  for (const Arm& arm : junction.arms) {
    const Stretch& stretch = network.stretches[arm.stretch];
    const auto addBar = [&](double left, double right, double nearby, double distant) {
      const auto at = [&](double across, double in) {
        return junction.onPlane(arm.mouth.at(across) - arm.outward() * in) + paintLift;
      };
      add(Paint, {at(left, nearby), at(right, nearby), at(right, distant), at(left, distant)});
    };
    if (junction.kind == JunctionKind::Lights) {
      const int bars = static_cast<int>(arm.mouth.halfWidth);
      for (int bar = -bars; bar < bars; ++bar) addBar(bar + 0.25, bar + 0.75, 1, 3.2);
    }
    if (arm.in < 0 || (junction.kind == JunctionKind::Priority && arm.major)) continue;
    // Negate the offsets, because the mouth faces out of the junction and these lanes run into it.
    const double kerb = -laneOffset(stretch, network.side, -0.5) * arm.mouth.laneWidth;
    const double inner = -laneOffset(stretch, network.side, network.ways[arm.in].lanes - 0.5) * arm.mouth.laneWidth;
    const bool givesWay = !arm.stops && junction.kind != JunctionKind::Lights;
    const int dashes = givesWay ? 4 * network.ways[arm.in].lanes : 1;
    const double gap = givesWay ? 0.18 : 0;
    for (int dash = 0; dash < dashes; ++dash)
      addBar(glm::mix(kerb, inner, (dash + gap) / dashes), glm::mix(kerb, inner, (dash + 1 - gap) / dashes), 0, 0.4);
  }
}

void RoadMesh::addIsland(const Junction& junction) {
  constexpr int sides = 40;
  const double radius = junction.settings.radius - ringVerge;
  const auto at = [&](int corner, double inset, double height) {
    return junction.onPlane(junction.centre + headingRotation(2 * pi * corner / sides) * forward * (radius - inset)) +
           upward * height;
  };
  for (int i = 0; i < sides; ++i) {
    add(Concrete, {at(i, 0, 0), at(i + 1, 0, 0), at(i + 1, 0.9, 0.08), at(i, 0.9, 0.08)});
    add(Grass, {at(i, 0.9, 0.08), at(i + 1, 0.9, 0.08), at(0, radius, 0.1)});
  }
}

bool RoadMesh::matches(const RiggedModel& model) const {
  return std::ranges::equal(meshes_, model.model->meshes, [](const Mesh& a, const Mesh& b) {
    return std::ranges::equal(a.vertices, b.vertices, {}, &Vertex::position, &Vertex::position);
  });
}

std::shared_ptr<const RiggedModel> RoadMesh::finish(bool lasting) {
  return modelOf(std::move(meshes_),
                 {{"Asphalt", rgb(0x4b4e53), nullptr, false, 2},
                  {"Markings", rgb(0xe8e8e0), nullptr, false, 3},
                  {"Shoulder", rgb(0x847e6c), nullptr, false, 1},
                  {"Concrete", rgb(0xa9a79f)},
                  {"Grass", rgb(0x668742), nullptr, false, 3}},
                 lasting);
}

}  // namespace grouser
