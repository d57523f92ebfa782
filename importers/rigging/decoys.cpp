#include "importers/rigging/decoys.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace grouser {

namespace {

bool isDecoyName(const std::string& name) {
  const std::string plain = lowered(name);
  const std::size_t level = plain.rfind("lod");
  if (level != std::string::npos && hasHint(name, {"lod"})) {
    const std::size_t digit = plain.find_first_not_of("_ .-0", level + 3);
    if (digit != std::string::npos && plain[digit] >= '1' && plain[digit] <= '9') return true;
  }
  return hasHint(name, {"collider", "collision", "hitbox", "ucx", "ubx", "usp", "ucp", "colonly", "convcol"});
}

void hide(Survey& survey, std::span<const int> islands) {
  for (const int island : islands) survey.roles[island] = {Role::Hidden};
}

/// The hull islands that are not connected to the running gear by a chain of nearly touching bounding boxes.
std::vector<int> lyingApart(const Survey& survey) {
  std::vector<int> apart = survey.withRole(Role::Hull);
  Box reached = survey.gear;
  const auto joins = [&](int island) {
    const Box& box = survey.islands[island].box;
    const Box near{reached.low - Vec3(0.03, 0.02, 0.05) * survey.gear.size().z,
                   reached.high + Vec3(0.03, 0.15, 0.05) * survey.gear.size().z};
    if (!near.touches(box)) return false;
    reached.add(box);
    return true;
  };
  while (std::erase_if(apart, joins) > 0) continue;
  return apart;
}

}  // namespace

void hideCollidersAndLods(Survey& survey) {
  const std::vector<Node>& nodes = survey.model.nodes;
  std::vector<bool> isDecoy(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    // Children inherit a decoy name only from a group with no mesh of its own, since a collider may be the parent of a
    // visible mesh. A wheel collider is such a parent and has no mesh, so it is excepted.
    const int parent = nodes[i].parent;
    isDecoy[i] = isDecoyName(nodes[i].name) || (parent >= 0 && isDecoy[parent] && survey.ofNode[parent].empty() &&
                                                !hasHint(nodes[parent].name, {"wheel"}));
    if (isDecoy[i]) hide(survey, survey.ofNode[i]);
  }
  if (survey.withRole(Role::Hull).empty()) std::ranges::fill(survey.roles, NodeRole{Role::Hull});
}

void hideStrays(Survey& survey) {
  const Box& gear = survey.gear;
  const double ground = gear.low.y;
  const std::vector<int> free = survey.withRole(Role::Hull);
  const double total = survey.areaOf(free);
  for (const int index : free) {
    const MeshIsland& island = survey.islands[index];
    const bool isGround = island.box.high.y < 0.15 * survey.radius && island.box.size().x > 0.8 * gear.size().x;
    const bool isCrate =
        island.points.size() == 8 && island.box.grown(0.05 * survey.radius).holds(gear) && island.area < 0.8 * total;
    if (isGround || isCrate) survey.roles[index] = {Role::Hidden};
  }
  for (const std::vector<int>& group : survey.ofNode) {
    const Box box = survey.boundsOf(group);
    const bool sunk = !group.empty() && box.low.y < ground - 0.2 * survey.radius && box.size().z < 0.5 * gear.size().z;
    if (sunk && std::ranges::all_of(group, [&](int island) { return survey.isFree(island); })) hide(survey, group);
  }
  hide(survey, lyingApart(survey));
}

}  // namespace grouser
