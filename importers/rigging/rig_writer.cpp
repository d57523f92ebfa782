#include "importers/rigging/rig_writer.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "simcore/level/geometry/pieces.h"

namespace grouser {

namespace {

/// A pseudo-role that separates the sample link from the rest of its track. Real tracks have index 0 or 1.
constexpr NodeRole linkRole{Role::Track, 2};

class RigWriter {
 public:
  RigWriter(const Survey& survey, Rig& rig, bool reversed)
      : roles(survey.roles), survey_(survey), rig_(rig), reversed_(reversed), wheels_(survey.stations.size()) {}

  void write() {
    const std::vector<Node>& nodes = survey_.model.nodes;
    std::vector<NodeRole> held(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      if (nodes[node].parent >= 0) held[node] = held[nodes[node].parent];
      if (survey_.ofNode[node].empty()) continue;
      const NodeRole own = divide(nodes[node].path, survey_.ofNode[node]);
      if (own != held[node] || own.isWheel()) bind(nodes[node].path, own);
      held[node] = own;
    }
    writeWheels();
  }

  std::vector<NodeRole> roles;
  std::string link;

 private:
  RigSide& sideOf(Side side) { return rig_.side((side == Side::Left) != reversed_ ? Side::Left : Side::Right); }

  /// The name for a piece with this role, such as "L wheel 2". Wheels are numbered from the front.
  std::string nameOf(NodeRole role) const {
    constexpr std::array names{"", "hull", "turret", "gun", "spare", "track"};
    if (!role.isWheel())
      return role == linkRole ? "link" : role == towedRole ? "trailer" : names[static_cast<std::size_t>(role.role)];
    const WheelStation& own = survey_.stations[role.index];
    const auto ahead = std::ranges::count_if(survey_.stations, [&](const WheelStation& other) {
      return other.side() == own.side() && other.road == own.road &&
             (other.disc.hub.z - own.disc.hub.z) * (reversed_ ? -1 : 1) > 0;
    });
    return std::string((own.side() == Side::Left) != reversed_ ? "L" : "R") + (own.road ? " wheel " : " upper ") +
           std::to_string(ahead + 1);
  }

  void bind(const std::string& path, NodeRole role) {
    if (role == linkRole) link = path;
    if (role.isWheel()) return wheels_[role.index].push_back(path);
    if (role.role == Role::Track) return sideOf(role.index == 1 ? Side::Right : Side::Left).track.push_back(path);
    if (role.role == Role::Hidden) return (role == towedRole ? rig_.trailer : rig_.hidden).push_back(path);
    if (role.role == Role::Hull) return rig_.hull.push_back(path);
    if (role.index == 0) return (role.role == Role::Turret ? rig_.turret : rig_.gun).push_back(path);
    rig_.moreTurrets.resize(std::max<std::size_t>(rig_.moreTurrets.size(), role.index));
    RigTurret& more = rig_.moreTurrets[role.index - 1];
    (role.role == Role::Turret ? more.turret : more.gun).push_back(path);
  }

  /// Adds a piece for each role among a node's islands, except the role with the largest bounds, which is returned.
  NodeRole divide(const std::string& node, std::vector<int> islands) {
    std::map<std::pair<Role, int>, Box> boxes;
    for (const int island : islands) boxes[{roles[island].role, roles[island].index}].add(survey_.imported[island]);
    const auto widest =
        std::ranges::max_element(boxes, {}, [](const auto& entry) { return glm::length(entry.second.size()); })->first;
    const NodeRole rest{widest.first, widest.second};
    boxes.erase(widest);
    const std::size_t first = rig_.pieces.size();
    std::vector<NodeRole> given;
    const auto add = [&](NodeRole role, const Box& box, double margin) {
      rig_.pieces.push_back(pieceAround(rig_, nameOf(role), node, box, margin));
      given.push_back(role);
      if (role != rest) bind(rig_.pieces.back().path(), role);
    };
    for (const auto& [role, box] : boxes)
      add({role.first, role.second}, box, role.second == linkRole.index && role.first == Role::Track ? 0.002 : 0.01);
    // A piece's box may capture an island of another role. Give that island a smaller piece of its own. Go from large
    // to small, since the new box may capture other islands in turn.
    std::ranges::stable_sort(islands, std::greater(),
                             [&](int island) { return glm::length(survey_.imported[island].size()); });
    for (const int island : islands) {
      const int piece = pieceHolding(std::span(rig_.pieces).subspan(first), node, survey_.imported[island]);
      if ((piece < 0 ? rest : given[piece]) != roles[island] && roles[island] != linkRole)
        add(roles[island], survey_.imported[island], 0.002);
    }
    return rest;
  }

  void writeWheels() {
    std::vector<int> order(wheels_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](int index) { return survey_.stations[index].disc.hub.z * (reversed_ ? 1 : -1); });
    for (const int index : order) {
      const WheelStation& station = survey_.stations[index];
      RigWheel wheel{{}, wheels_[index]};
      if (wheel.parts.empty() && !station.road) continue;
      if (wheel.parts.empty()) {
        wheel.hub = transformPoint(glm::inverse(survey_.fromModel), station.disc.hub);
        wheel.radius = station.disc.radius;
      }
      sideOf(station.side()).wheels(station.road).push_back(std::move(wheel));
    }
  }

  const Survey& survey_;
  Rig& rig_;
  bool reversed_;
  std::vector<Parts> wheels_;
};

}  // namespace

std::string writeRoles(const Survey& survey, Rig& rig, bool reversed, const std::vector<int>& link) {
  RigWriter writer(survey, rig, reversed);
  for (const int island : link) writer.roles[island] = linkRole;
  writer.write();
  return writer.link;
}

}  // namespace grouser
