#include "importers/rigging/decoys.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <regex>
#include <span>
#include <string>
#include <vector>

namespace grouser {

namespace {

bool isColliderName(const std::string& name) {
  return hasHint(name, {"collider", "collision", "hitbox", "ucx", "ubx", "usp", "ucp", "colonly", "convcol"});
}

/// For a name such as "Body_LOD2" or "body low": what comes before the level of detail, and that level.
std::optional<std::pair<std::string, long>> levelOfDetail(const std::string& name) {
  static const std::regex numbered(R"((.*)lod[ _.-]?(\d{1,3})(\D.*)?)");
  static const std::regex worded(R"((.*[ _.-])(high|hi|hp|med|medium|mid|low|lo|lp)(poly|res)?)");
  constexpr std::size_t longestName = 200;  // std::regex recurses for each letter.
  const std::string plain = lowered(name.substr(0, longestName));
  std::smatch match;
  if (hasHint(name, {"lod"}) && std::regex_match(plain, match, numbered))
    return std::pair(match.str(1), std::stol(match.str(2)));
  if (!std::regex_match(plain, match, worded)) return {};
  return std::pair(match.str(1) + '*', std::string_view("hml").find(match.str(2)[0]));
}

/// For each node, whether it is a coarser copy of another. A coarse level with no finer one is the model itself.
std::vector<bool> findCoarserLevels(const Survey& survey) {
  const std::vector<Node>& nodes = survey.model.nodes;
  std::vector<Box> boxes(nodes.size());
  for (int node = static_cast<int>(nodes.size()) - 1; node >= 0; --node) {
    boxes[node].add(survey.boundsOf(survey.ofNode[node]));
    if (nodes[node].parent >= 0) boxes[nodes[node].parent].add(boxes[node]);
  }
  std::map<std::string, std::vector<std::pair<long, std::size_t>>> families;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (const auto level = levelOfDetail(nodes[node].name)) families[level->first].emplace_back(level->second, node);
  }
  std::vector<bool> isCoarser(nodes.size());
  for (const auto& [stem, members] : families) {
    const auto [finest, model] = std::ranges::min(members);
    // "Beam_low" and "Beam_high" may be two parts, so a word counts only where both fill the same box.
    for (const auto& [level, node] : members)
      isCoarser[node] = level > finest && (!stem.ends_with('*') || sharedVolume(boxes[node], boxes[model]) > 0.8);
  }
  return isCoarser;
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
  std::vector<bool> isDecoy = findCoarserLevels(survey);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    // Children inherit a decoy name only from a group with no mesh of its own, since a collider may be the parent of a
    // visible mesh. A wheel collider is such a parent and has no mesh, so it is excepted.
    const int parent = nodes[i].parent;
    isDecoy[i] =
        isDecoy[i] || isColliderName(nodes[i].name) ||
        (parent >= 0 && isDecoy[parent] && survey.ofNode[parent].empty() && !hasHint(nodes[parent].name, {"wheel"}));
    if (isDecoy[i]) hide(survey, survey.ofNode[i]);
  }
  if (survey.withRole(Role::Hull).empty()) std::ranges::fill(survey.roles, NodeRole{Role::Hull});
}

void hideGroundPlanes(Survey& survey) {
  constexpr double thickest = 0.04;  // Of its width.
  const auto isSheet = [&](int island, int axis) {
    const Vec3 size = survey.islands[island].box.size();
    return size[axis] < thickest * std::min(size[(axis + 1) % 3], size[(axis + 2) % 3]);
  };
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<int> rest = survey.withRole(Role::Hull);
    std::vector<int> sheets = rest;
    std::erase_if(sheets, [&](int island) { return !isSheet(island, axis); });
    std::erase_if(rest, [&](int island) { return isSheet(island, axis); });
    const Box others = survey.boundsOf(rest);
    for (const int island : sheets) {
      // It lies at one side of all else, and reaches beyond that.
      const Box& box = survey.islands[island].box;
      const Vec3 covered = box.size() / others.size();
      const bool isOutside = std::abs(box.centre()[axis] - others.centre()[axis]) > 0.47 * others.size()[axis];
      if (!others.empty() && isOutside && std::min(covered[(axis + 1) % 3], covered[(axis + 2) % 3]) > 1)
        survey.roles[island] = {Role::Hidden};
    }
  }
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
