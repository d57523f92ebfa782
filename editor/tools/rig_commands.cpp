#include "editor/tools/rig_commands.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "editor/document/commands.h"
#include "editor/document/rig_changes.h"
#include "editor/tools/rig_slots.h"
#include "importers/files/files.h"
#include "importers/rigging/bone_pairing.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/geometry/mesh_islands.h"
#include "simcore/level/geometry/pieces.h"

namespace grouser {

namespace {

class Mirror {
 public:
  /// Finds the mirror images of nodes. The side that is to be filled must be unbound in `rig`.
  Mirror(const Model& model, Rig& rig)
      : model_(model), rig_(rig), islands_(findIslands(model).list), boxes_(model.nodes.size()) {
    const Mat4 fromModel = measureChassis(model, rig).fromModel;
    reflection_ = glm::inverse(fromModel) * Transform{.scale = {-1, 1, 1}}.matrix() * fromModel;
    for (const MeshIsland& island : islands_) {
      for (int node = island.node; node >= 0; node = model.nodes[node].parent) {
        if (node == island.node || !model.hasMesh(node)) boxes_[node].add(island.box);
      }
    }
  }

  Vec3 of(const Vec3& point) const { return transformPoint(reflection_, point); }

  std::string boneOpposite(const std::string& path) const {
    const int own = model_.find(path);
    if (own < 0) return {};
    const auto miss = [&](const Node& node) {
      return node.isBone == model_.nodes[own].isBone ? glm::distance(Vec3(node.rest[3]), of(model_.origin(own)))
                                                     : infinity;
    };
    const Node& nearest = *std::ranges::min_element(model_.nodes, {}, miss);
    return &nearest == &model_.nodes[own] ? "" : nearest.path;
  }

  Parts of(const Parts& parts) {
    Parts opposite;
    for (const std::string& path : parts) {
      const int node = model_.find(path);
      const std::string found = node < 0 ? "" : boxes_[node].empty() ? boneOpposite(path) : partOpposite(node);
      if (!found.empty()) opposite.push_back(found);
    }
    return opposite;
  }

 private:
  /// How much two boxes differ in position and size, relative to the diagonal of `wanted`. Position weighs less,
  /// because a wheel may be a radius behind its counterpart on the other side.
  static double unlikeness(const Box& wanted, const Box& box) {
    const double size = std::max(glm::length(wanted.size()), 1e-12);
    return box.empty()
               ? infinity
               : (glm::distance(wanted.centre(), box.centre()) + 3 * glm::distance(wanted.size(), box.size())) / size;
  }

  std::string partOpposite(int node) {
    constexpr double likeEnough = 0.45;
    const Box wanted = boxes_[node].transformed(reflection_);
    int best = -1;
    for (int other = 0; other < std::ssize(boxes_); ++other) {
      if (other != node &&
          unlikeness(wanted, boxes_[other]) < (best < 0 ? likeEnough : unlikeness(wanted, boxes_[best])))
        best = other;
    }
    if (best >= 0) return model_.nodes[best].path;
    const auto own = std::ranges::find(rig_.pieces, model_.nodes[node].path, &RigPiece::path);
    if (own != rig_.pieces.end() && own->cut) {
      RigPiece cut = pieceAround(rig_, "piece", own->node, own->box().transformed(reflection_), 0);
      std::tie(cut.cut, cut.radius) = std::tie(own->cut, own->radius);
      return rig_.pieces.emplace_back(std::move(cut)).path();
    }
    const MeshIsland& island = *std::ranges::min_element(islands_, {}, [&](const MeshIsland& other) {
      return other.node == node ? infinity : unlikeness(wanted, other.box);
    });
    Box room = wanted.grown(0.03 * glm::length(wanted.size()));
    if (unlikeness(wanted, island.box) < likeEnough)
      room = {room.low + island.box.centre() - wanted.centre(), room.high + island.box.centre() - wanted.centre()};
    if (!room.holds(island.box)) return {};
    return rig_.pieces.emplace_back(pieceAround(rig_, "piece", model_.nodes[island.node].path, room, 0)).path();
  }

  const Model& model_;
  Rig& rig_;
  std::vector<MeshIsland> islands_;
  std::vector<Box> boxes_;  ///< The bounds of each node's meshes, or of a group node's descendants.
  Mat4 reflection_{1};
};

}  // namespace

Rig flipped(Rig rig) {
  rig.reverse();
  std::swap(rig.left, rig.right);
  for (const Side side : bothSides) {
    for (const bool road : {true, false}) std::ranges::reverse(rig.side(side).wheels(road));
    for (RigWheel& wheel : rig.side(side).roadWheels) wheel.steers.reset();
  }
  const auto reversed = [](double degrees) { return std::remainder(degrees + 180, 360) + 0.0; };
  if (!rig.gun.empty() && !rig.turret.empty()) rig.turretTurn = reversed(rig.turretTurn);
  for (RigTurret& more : rig.moreTurrets) {
    if (!more.gun.empty()) more.turretTurn = reversed(more.turretTurn);
  }
  return rig;
}

void flipForward(Document& document) {
  const AssetEntry& asset = *document.level().asset(document.selectedAsset());
  setRig(document, asset.id, flipped(asset.rig), "Flip forward");
}

void guessAgain(Document& document, const std::optional<Vec3>& wheelAt) {
  const AssetEntry& asset = *document.level().asset(document.selectedAsset());
  const Model& model = *document.models().find(document.level(), asset.id)->source;
  Rig rig = guessRig(model, {.name = fileStem(asset.path), .wheelAt = wheelAt});
  // A click that finds nothing must not discard what the user has set.
  if (wheelAt && rig.kind == RigKind::None) return;
  const auto isUsers = [&](const char* what) {
    return wheelAt && std::ranges::count(asset.rig.guesses, what, &RigGuess::what) == 0;
  };
  const Rig guessed = rig;
  if (isUsers("scale") && asset.rig.scale != 1) rig.scale = asset.rig.scale;
  if (isUsers("type") && asset.rig.type != VehicleType::Auto) rig.type = asset.rig.type;
  forgetChangedGuesses(guessed, rig);
  if (asset.rig.type == VehicleType::Trailer && !rig.trailer.empty()) rig = guessTrailerRig(model, rig);
  replaceRig(document, asset.id, rig, wheelAt ? "Find the wheels" : "Guess");
}

void mirrorSide(Document& document, Side from) {
  const auto rigged = document.models().find(document.level(), document.selectedAsset());
  Rig rig = document.level().asset(document.selectedAsset())->rig;
  RigSide side = rig.side(from);
  rig.side(opposite(from)) = {};
  Mirror mirror(*rigged->parted, rig);
  Parts taken = side.track = mirror.of(side.track);
  for (const bool road : {true, false}) {
    for (RigWheel& wheel : side.wheels(road)) {
      wheel.parts = mirror.of(wheel.parts);
      wheel.bone.clear();
      if (wheel.hub) wheel.hub = mirror.of(*wheel.hub);
      taken.insert(taken.end(), wheel.parts.begin(), wheel.parts.end());
    }
    std::erase_if(side.wheels(road),
                  [](const RigWheel& wheel) { return wheel.parts.empty() && !(wheel.hub && wheel.radius); });
  }
  for (std::string* bone : {&side.upperArm, &side.forearm, &side.hand, &side.foot}) *bone = mirror.boneOpposite(*bone);
  for (Parts* parts : {&rig.hull, &rig.turret, &rig.gun, &rig.hidden})
    std::erase_if(*parts, [&](const std::string& path) { return std::ranges::count(taken, path) > 0; });
  rig.side(opposite(from)) = std::move(side);
  pairBones(splitPieces(*rigged->source, rig), rig, opposite(from));
  setRig(document, document.selectedAsset(), rig, "Mirror the " + choiceName(from) + " side");
}

}  // namespace grouser
