#include "importers/rigging/turret.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "importers/rigging/contacts.h"
#include "importers/rigging/turret_shapes.h"
#include "simcore/level/geometry/pieces.h"

namespace grouser {

namespace {

void addCut(const Survey& survey, Rig& rig, const std::string& name, int island, const Box& box) {
  RigPiece cut = pieceAround(rig, name, survey.pathOf(island), box.transformed(glm::inverse(survey.fromModel)), 0.001);
  cut.cut = true;
  rig.pieces.push_back(std::move(cut));
}

class TurretClaimer {
 public:
  TurretClaimer(Survey& survey, TurretCandidate dome)
      : survey_(survey), dome_(std::move(dome)), size_(dome_.body.size()) {
    main_ =
        *std::ranges::max_element(dome_.islands, {}, [&](int island) { return survey.islands[island].box.volume(); });
    node_ = survey.islands[main_].node;
    measureRing();
  }

  FoundTurret claim() {
    hideRivals(node_, {"turret", "tower"});
    if (dome_.gun && !dome_.gun->islands.empty())
      hideRivals(survey_.islands[dome_.gun->islands[0]].node, {"barrel", "cannon", "gun"});
    for (const int island : dome_.islands) give(island, Role::Turret);
    const bool ownNode = isAbove(survey_.ofNode[node_]);
    if (ownNode) giveTree(node_, Role::Turret);
    FoundTurret found{pivot(), {}, Vec3(0)};
    if (dome_.gun) found.aim = glm::normalize(dome_.gun->ends[1] - dome_.gun->ends[0]);
    if (dome_.gun && !dome_.gun->islands.empty()) found.trunnion = claimGun(*dome_.gun, found.aim);
    addRiders(ownNode);
    return found;
  }

 private:
  void give(int island, Role role) {
    if (survey_.isFree(island) || survey_.roles[island].role == Role::Turret) survey_.roles[island] = {role};
  }

  bool isHullSized(const Box& box) const {
    return box.size().z > 0.8 * survey_.gear.size().z && box.low.y < survey_.gear.high.y;
  }

  void giveTree(int top, Role role) {
    for (int node = top; node < std::ssize(survey_.ofNode); ++node) {
      // Some files hang the hull from the turret's node.
      const Box box = survey_.boundsOf(survey_.ofNode[node]);
      const bool isBelow = box.high.y < dome_.body.centre().y && box.size().z > size_.z;
      if (!survey_.model.isWithin(node, top) || (node != top && (isBelow || box.size().x > 1.5 * size_.x))) continue;
      for (const int island : survey_.ofNode[node]) give(island, role);
    }
  }

  /// Hides alternatives to the node `chosen`. A modular model puts its variant turrets and guns in the same place,
  /// under similar names.
  void hideRivals(int chosen, Hints hints) {
    const std::vector<Node>& nodes = survey_.model.nodes;
    const Box place = survey_.boundsOf(survey_.ofNode[chosen]);
    const auto stemOf = [&](int node) {
      std::vector<std::string> words = wordsOf(nodes[node].name);
      std::erase_if(words, [&](const std::string& word) { return !hasHint(word, hints); });
      return words;
    };
    for (int node = 0; node < std::ssize(nodes) && !stemOf(chosen).empty(); ++node) {
      const Box box = survey_.boundsOf(survey_.ofNode[node]);
      const bool related = survey_.model.isWithin(node, chosen) || survey_.model.isWithin(chosen, node);
      if (related || box.empty() || sharedVolume(box, place) < 0.3 || stemOf(node) != stemOf(chosen)) continue;
      if (wordsOf(nodes[node].name).size() > wordsOf(nodes[chosen].name).size() + 1 ||
          !isNear(survey_.areaOf(survey_.ofNode[node]), survey_.areaOf(survey_.ofNode[chosen]), 0.6))
        continue;
      for (const int island : survey_.ofNode[node]) survey_.roles[island] = {Role::Hidden};
    }
  }

  bool isAbove(const std::vector<int>& group) const {
    double above = 0;
    for (const int island : group)
      above += survey_.islands[island].box.high.y > ring_.low.y + 0.25 * size_.y &&
                       survey_.islands[island].box.size().x < 1.5 * size_.x
                   ? survey_.islands[island].area
                   : 0;
    return above > 0.7 * survey_.areaOf(group) &&
           std::ranges::all_of(group, [&](int island) { return survey_.islands[island].box.low.y > survey_.radius; });
  }

  /// Finds the turret ring: the lowest horizontal slice that spans over 35% of the turret's width. A turret basket may
  /// hang lower, but shares the ring's axis, so it gives the same pivot.
  void measureRing() {
    std::vector<Vec3> points = survey_.pointsOf(dome_.islands);
    std::ranges::sort(points, {}, [](const Vec3& point) { return point.y; });
    for (const Vec3& point : points) {
      if (std::min(ring_.size().x, ring_.size().z) > 0.35 * size_.x && point.y > ring_.high.y + 0.02 * size_.y) break;
      if (point.z >= dome_.body.low.z && point.z <= dome_.body.high.z) ring_.add(point);
    }
  }

  /// Returns the origin of the island's node or bone, or of its parent, if that is within `slack` of the `measured`
  /// pivot, since the artist probably put it there on purpose. Otherwise returns `measured`.
  Vec3 preferOrigin(int island, const Vec3& measured, const Vec3& slack) const {
    for (const int node : {survey_.islands[island].mover, survey_.model.nodes[survey_.islands[island].mover].parent}) {
      if (node < 0 || survey_.model.nodes[node].isMade) continue;
      const Vec3 origin = transformPoint(survey_.fromModel, survey_.model.origin(node));
      if (glm::all(glm::lessThan(glm::abs(origin - measured), slack))) return origin;
    }
    return measured;
  }

  Vec3 pivot() const {
    Vec3 measured(ring_.centre().x, ring_.low.y, ring_.centre().z);
    if (std::abs(measured.x) < 0.04 * size_.x) measured.x = 0;
    const bool isRound = isNear(ring_.size().x, ring_.size().z, 0.05);
    return preferOrigin(main_, measured, {0.05 * size_.x, 2 * size_.y, (isRound ? 0.04 : 0.2) * size_.z});
  }

  /// Gives the role Gun to the barrel and the parts in line with it, and returns the trunnion.
  Vec3 claimGun(const Barrel& gun, const Vec3& aim) {
    const int node = survey_.islands[gun.islands[0]].node;
    const Vec3 centre = dome_.body.centre();
    const auto along = [&](const Vec3& point) { return glm::dot(point - centre, aim); };
    const auto aside = [&](const Vec3& point) { return glm::length(glm::cross(point - gun.ends[1], aim)); };
    const double face = std::abs(aim.z) * size_.z / 2 + std::abs(aim.x) * size_.x / 2;
    const auto isCoaxial = [&](int island) {
      const Box& box = survey_.islands[island].box;
      const double slack = std::max(1.5 * gun.radius, 0.25 * std::min(box.size().x, box.size().y));
      const bool slim = std::ranges::all_of(survey_.islands[island].points,
                                            [&](const Vec3& point) { return aside(point) < 0.42 * size_.x; });
      return island != main_ && aside(box.centre()) < slack && along(box.centre()) > 0.45 * face && slim;
    };
    const std::vector<int>& fellows = survey_.ofNode[node];
    const auto isNearAxis = [&](int island) { return aside(survey_.islands[island].box.centre()) < 0.5 * size_.x; };
    if (node != node_ && !survey_.model.isWithin(node_, node) && std::ranges::all_of(fellows, isNearAxis))
      giveTree(node, Role::Gun);
    for (const int island : gun.islands) give(island, Role::Gun);
    for (int island = 0; island < std::ssize(survey_.islands); ++island) {
      const MeshIsland& own = survey_.islands[island];
      const MeshIsland& barrel = survey_.islands[gun.islands[0]];
      const bool isTwin = isNear(own.area, barrel.area, 0.02) &&
                          std::abs(along(own.box.centre()) - along(barrel.box.centre())) < gun.radius &&
                          own.box.low.y > dome_.body.low.y;
      if (isTwin || (aside(own.box.centre()) < 0.3 * size_.x && isCoaxial(island))) give(island, Role::Gun);
    }
    double breech = infinity;
    for (const Vec3& point : survey_.pointsOf(survey_.withRole(Role::Gun))) breech = std::min(breech, along(point));
    const Vec3 measured =
        gun.ends[1] + aim * (std::clamp(breech + gun.radius, 0.7 * face, 1.05 * face) - along(gun.ends[1]));
    return preferOrigin(gun.islands[0], measured,
                        Vec3(std::max(2 * gun.radius, 0.1 * size_.y)) + glm::abs(aim) * (0.4 * face));
  }

  void addRiders(bool ownNode) {
    std::vector<int> anchors;
    std::vector<int> loose;
    const double deck = std::max(ring_.low.y, dome_.body.high.y - 0.7 * size_.x);
    for (int island = 0; island < std::ssize(survey_.islands); ++island) {
      const Box& box = survey_.islands[island].box;
      const Role role = survey_.roles[island].role;
      const bool mayRide = box.centre().y > deck + 0.04 * size_.y && box.low.y > deck - 0.25 * size_.y &&
                           box.size().x < 1.6 * size_.x && !isHullSized(box);
      if (role == Role::Hull && mayRide) {
        loose.push_back(island);
      } else if (role == Role::Hull || role == Role::Turret || role == Role::Gun) {
        anchors.push_back(island);
      }
    }
    for (const int island : spreadByContact(survey_, anchors, loose)) {
      const Box& box = survey_.islands[island].box;
      if (box.low.y > deck + 0.15 * size_.y && glm::length(flat(box.centre() - dome_.body.centre())) < 0.8 * size_.z)
        give(island, Role::Turret);
    }
    // A fitting that only touches the gun, and lies within the turret's bounds, belongs to the turret.
    for (const int island : loose) {
      if (survey_.roles[island].role == Role::Gun && dome_.body.holds(survey_.islands[island].box))
        survey_.roles[island] = {Role::Turret};
    }
    if (ownNode && !survey_.model.nodes[node_].isMade) keepNodesWhole(deck);
  }

  /// Gives a node's few stray islands the role of the rest of that node. An artist who gave the turret its own node has
  /// probably separated its fittings from the hull's too.
  void keepNodesWhole(double deck) {
    for (const std::vector<int>& group : survey_.ofNode) {
      std::map<Role, double> areas;
      for (const int island : group) areas[survey_.roles[island].role] += survey_.islands[island].area;
      const double all = areas[Role::Hull] + areas[Role::Turret] + areas[Role::Gun];
      for (const int island : group) {
        Role& role = survey_.roles[island].role;
        if (role == Role::Hull && areas[Role::Hull] < 0.15 * all) role = Role::Turret;
        const bool mayRest = survey_.islands[island].box.low.y < deck + 0.15 * size_.y;
        if ((role == Role::Turret || role == Role::Gun) && mayRest && areas[Role::Hull] > 0.9 * all) role = Role::Hull;
      }
    }
  }

  Survey& survey_;
  TurretCandidate dome_;
  Vec3 size_;
  int main_ = 0;  ///< The dome's largest island.
  int node_ = 0;
  Box ring_;
};

}  // namespace

void cutFusedTurret(const Survey& survey, Rig& rig) {
  const std::vector<TurretCandidate> domes = findTurretCandidates(survey);
  if (!domes.empty() && domes[0].evidence.score() > 0 &&
      (domes[0].named || domes[0].body.size().x > 0.3 * survey.gear.size().x))
    return;
  if (const auto fused = findFusedDome(survey)) addCut(survey, rig, "turret", fused->second, fused->first);
}

void cutFusedGun(const Survey& survey, Rig& rig) {
  const std::vector<TurretCandidate> domes = findTurretCandidates(survey);
  if (domes.empty() || domes[0].evidence.score() <= 0 || !domes[0].gun || !domes[0].gun->islands.empty()) return;
  const Barrel& gun = *domes[0].gun;
  Box box{gun.ends[1], gun.ends[1]};
  box.add(glm::mix(gun.ends[0], Vec3(gun.ends[0].x, gun.ends[0].y, domes[0].body.centre().z), 0.4));
  addCut(survey, rig, "gun", domes[0].islands[0],
         box.grown(gun.radius + std::min(0.6 * gun.radius, 0.04 * domes[0].body.size().x)));
}

FoundTurret claimTurret(Survey& survey, TurretCandidate dome, int index) {
  // Earlier turrets are put out of sight, so that this one takes none of their parts.
  const std::vector<NodeRole> before = survey.roles;
  const auto isMounted = [](NodeRole role) { return role.role == Role::Turret || role.role == Role::Gun; };
  std::ranges::replace_if(survey.roles, isMounted, NodeRole{Role::Hidden});
  const FoundTurret found = TurretClaimer(survey, std::move(dome)).claim();
  for (std::size_t island = 0; island < before.size(); ++island) {
    if (isMounted(survey.roles[island])) survey.roles[island].index = index;
    if (isMounted(before[island])) survey.roles[island] = before[island];
  }
  return found;
}

}  // namespace grouser
