#include "importers/rigging/humanoid.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "importers/rigging/name_hints.h"

namespace grouser {
namespace {

/// The name of the clip that has one of the `wanted` words and the fewest other words, or "".
std::string clipNamed(const Model& model, Hints wanted) {
  std::string best;
  std::size_t least = SIZE_MAX;
  for (const Clip& clip : model.clips) {
    const std::string own = clip.name.substr(clip.name.rfind('|') + 1);
    const bool odd =
        hasHint(own, {"back", "backward", "left", "right", "strafe", "crouch", "start", "land", "lie", "sit"});
    const std::size_t cost = wordsOf(own).size() + (odd ? 10 : 0) + (hasHint(own, {*wanted.begin()}) ? 0 : 1);
    if (!hasHint(own, wanted) || cost >= least) continue;
    least = cost;
    best = clip.name;
  }
  return best;
}

RigClips guessClips(const Model& model) {
  RigClips clips{{},
                 clipNamed(model, {"idle", "stand", "standing", "breathing"}),
                 clipNamed(model, {"walk", "walking", "walkcycle"}),
                 clipNamed(model, {"run", "running", "jog", "jogging", "sprint"}),
                 clipNamed(model, {"fall", "falling", "air", "airborne"})};
  for (const Clip& clip : model.clips) {
    const bool isJump = hasHint(clip.name, {"jump"});
    if (clips.fall.empty() && isJump && hasHint(clip.name, {"idle", "loop"})) clips.fall = clip.name;
  }
  // A lone clip often has a generic name, with the motion named only by the file. Assume that it is a walk.
  if (model.clips.size() == 1 && clips.idle.empty() && clips.run.empty() && clips.fall.empty())
    clips.walk = model.clips[0].name;
  return clips;
}

class HumanoidGuesser {
 public:
  explicit HumanoidGuesser(const Model& model) : model_(model), influenceBounds_(model.nodes.size()) {
    const bool skinned = std::ranges::any_of(model.meshes, &Mesh::skinned);
    for (const Mesh& mesh : model.meshes) {
      for (std::size_t i = 0; i < mesh.vertices.size() && mesh.skinned() == skinned; ++i)
        influenceBounds_[mesh.mover(i)].add(mesh.restPosition(i));
    }
    for (const Box& box : influenceBounds_) bounds_.add(box);
  }

  std::optional<Rig> guess() {
    const Vec3 size = bounds_.size();
    if (size.y < 1.2 * std::min(size.x, size.z) || size.y < 0.55 * std::max(size.x, size.z)) return {};
    Rig rig;
    rig.kind = RigKind::Humanoid;
    across_ = size.x >= size.z ? leftward : -forward;
    for (const Side side : bothSides) {
      if (!findLimbs(rig.side(side), signOf(side))) return {};
    }
    const bool turned = facesAway(rig);
    if (turned) std::swap(rig.left, rig.right);
    rig.forward = across_ == leftward ? (turned ? Axis::MinusZ : Axis::PlusZ) : (turned ? Axis::MinusX : Axis::PlusX);
    rig.clips = guessClips(model_);
    if (size.y < 0.5 || size.y > 3)
      rig.scale = parseNumber(formatNumber(1.75 / size.y, size.y > 100 ? 6 : 3)).value_or(1);
    noteGuesses(rig);
    return rig;
  }

 private:
  void noteGuesses(Rig& rig) const {
    const auto nameOf = [&](const std::string& path) { return model_.nodes[model_.find(path)].name; };
    const bool sided = sideHint(nameOf(rig.left.hand)) > 0;
    rig.guesses = {
        RigGuess::of("kind", true, "It stands upright, with two arms and two feet."),
        RigGuess::of("forward", true, sided ? "Its left hand is named so." : "Its feet point this way."),
        RigGuess::of("scale", rig.scale == 1, "It is " + formatNumber(bounds_.size().y, 2) + " m tall in its file.")};
    for (const Side side : bothSides) {
      const bool named = hasHint(nameOf(rig.side(side).hand), {"hand", "wrist", "palm"});
      for (const char* bone : {".upper_arm", ".forearm", ".hand"})
        rig.guesses.push_back(
            RigGuess::of(choiceName(side) + bone, named, "The arm's two longest bones meet at the elbow."));
      rig.guesses.push_back(RigGuess::of(choiceName(side) + ".foot", true, "It moves the lowest part of this side."));
    }
  }

  double sideways(const Vec3& point) const { return glm::dot(point - bounds_.centre(), across_) / bounds_.size().y; }
  double heightOf(const Vec3& point) const { return (point.y - bounds_.low.y) / bounds_.size().y; }
  bool isHelper(int node) const {
    return hasHint(model_.nodes[node].name, {"twist", "roll", "ik", "pole", "target", "ctrl"});
  }

  /// The chain of bones from the body's midline out to `tip`, without twist and IK helper bones.
  std::vector<int> limbTo(int tip, double sign) const {
    std::vector<int> chain;
    for (int node = tip; node >= 0 && sign * sideways(model_.origin(node)) > 0.015; node = model_.nodes[node].parent) {
      if (!isHelper(node)) chain.insert(chain.begin(), node);
    }
    return chain;
  }

  /// Scores chain[i] as the elbow. The upper arm and the forearm are the two longest consecutive bones.
  double scoreAsElbow(const std::vector<int>& chain, std::size_t i) const {
    const auto apart = [&](std::size_t k) {
      return glm::distance(model_.origin(chain[k]), model_.origin(chain[k + 1]));
    };
    const std::string& name = model_.nodes[chain[i]].name;
    const bool named = hasHint(name, {"forearm", "lowerarm", "elbow"}) ||
                       (hasHint(name, {"fore", "lower", "low"}) && hasHint(name, {"arm"}));
    const bool isLeg =
        hasHint(name, {"leg", "knee", "shin", "calf", "lowerleg"}) || heightOf(model_.origin(chain[i + 1])) < 0.25;
    if (isLeg || heightOf(model_.origin(chain[i - 1])) < 0.4) return 0;
    return std::min(apart(i - 1), apart(i)) / bounds_.size().y * (named ? 10 : 1);
  }

  bool findLimbs(RigSide& limbs, double sign) const {
    double best = 0.06;
    int foot = -1;
    for (int node = 0; node < std::ssize(influenceBounds_); ++node) {
      if (influenceBounds_[node].empty() || sign * sideways(influenceBounds_[node].centre()) < 0.015) continue;
      if (foot < 0 || influenceBounds_[node].centre().y < influenceBounds_[foot].centre().y) foot = node;
      const std::vector<int> chain = limbTo(node, sign);
      for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
        if (scoreAsElbow(chain, i) <= best) continue;
        best = scoreAsElbow(chain, i);
        limbs.upperArm = model_.nodes[chain[i - 1]].path;
        limbs.forearm = model_.nodes[chain[i]].path;
        limbs.hand = model_.nodes[chain[i + 1]].path;
      }
    }
    if (foot < 0 || heightOf(influenceBounds_[foot].low) > 0.1 || limbs.hand.empty()) return false;
    // The lowest bone may be a toe, so climb its parents to the ankle.
    for (int above = model_.nodes[foot].parent;
         above >= 0 && !influenceBounds_[above].empty() && heightOf(influenceBounds_[above].low) < 0.03 &&
         heightOf(model_.origin(above)) < 0.1 && sign * sideways(model_.origin(above)) > 0.015;
         above = model_.nodes[above].parent)
      foot = above;
    limbs.foot = model_.nodes[foot].path;
    return true;
  }

  /// Whether the guessed left and right must be swapped. Weighs the hands' names against the way that the toes point.
  bool facesAway(const Rig& rig) const {
    const int named = sideHint(model_.nodes[model_.find(rig.left.hand)].name) -
                      sideHint(model_.nodes[model_.find(rig.right.hand)].name);
    const int foot = model_.find(rig.left.foot);
    Box shoe;
    for (int node = foot; node < std::ssize(influenceBounds_); ++node) {
      if (model_.isWithin(node, foot)) shoe.add(influenceBounds_[node]);
    }
    const double toes = glm::dot(shoe.centre() - model_.origin(foot), glm::cross(across_, upward)) / bounds_.size().y;
    return named + 100 * toes < 0;
  }

  const Model& model_;
  std::vector<Box> influenceBounds_;  ///< For each node, the bounds of the vertices that it influences most.
  Box bounds_;
  Vec3 across_{0};  ///< The shoulder axis: towards the model's left or its right.
};

}  // namespace

std::optional<Rig> guessHumanoid(const Model& model) { return HumanoidGuesser(model).guess(); }

}  // namespace grouser
