#include "importers/model/reader/clip_reader.h"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "importers/model/reader/assimp_math.h"
#include "simcore/level/geometry/skeleton.h"

namespace grouser {
namespace {

constexpr double keysPerSecond = 30;
constexpr double longestSeconds = 120;

template <class Key, class Mix, class Value>
Value valueAt(std::span<const Key> keys, double tick, const Value& resting, Mix mix) {
  if (keys.empty()) return resting;
  const auto after = std::ranges::upper_bound(keys, tick, {}, &Key::mTime);
  const Key& next = after == keys.end() ? keys.back() : *after;
  const Key& last = after == keys.begin() ? next : after[-1];
  return mix(last.mValue, next.mValue, next.mTime > last.mTime ? (tick - last.mTime) / (next.mTime - last.mTime) : 0);
}

Transform transformAt(const aiNodeAnim& channel, const Transform& resting, double tick) {
  const auto line = [](const aiVector3D& a, const aiVector3D& b, double share) {
    return glm::mix(fromAssimp(a), fromAssimp(b), share);
  };
  const auto arc = [](const aiQuaternion& a, const aiQuaternion& b, double share) {
    return glm::normalize(glm::slerp(Quat(a.w, a.x, a.y, a.z), Quat(b.w, b.x, b.y, b.z), share));
  };
  return {valueAt<aiVectorKey>({channel.mPositionKeys, channel.mNumPositionKeys}, tick, resting.position, line),
          valueAt<aiQuatKey>({channel.mRotationKeys, channel.mNumRotationKeys}, tick, resting.rotation, arc),
          valueAt<aiVectorKey>({channel.mScalingKeys, channel.mNumScalingKeys}, tick, resting.scale, line)};
}

/// The times of the first and the last key, in Assimp's ticks.
Vec2 spanOf(const aiAnimation& animation) {
  Vec2 span(infinity, -infinity);
  const auto add = [&](const auto* keys, unsigned count) {
    if (count > 1) span = {std::min(span.x, keys[0].mTime), std::max(span.y, keys[count - 1].mTime)};
  };
  for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
    add(channel->mPositionKeys, channel->mNumPositionKeys);
    add(channel->mRotationKeys, channel->mNumRotationKeys);
    add(channel->mScalingKeys, channel->mNumScalingKeys);
  }
  return span;
}

/// One of the Assimp nodes that lie between a model's node and its parent.
struct Link {
  Mat4 fixed{1};
  const aiNodeAnim* channel = nullptr;
  Transform resting;
};

using Channels = std::unordered_map<std::string_view, const aiNodeAnim*>;

/// The Assimp nodes whose product is `node`'s local transform, outermost first. Empty if the animation moves none.
std::vector<Link> chainOf(const aiNode& node, const PlacedNodes& nodes, const Channels& channels, const Mat4& frame) {
  std::vector<Link> chain;
  const aiNode* link = &node;
  int moved = 0;
  for (; link->mParent && (link == &node || !nodes.contains(link)); link = link->mParent) {
    const std::string_view name = link->mName.C_Str();
    if (name.find("$_Geometric") != std::string::npos) continue;
    const auto found = channels.find(name);
    chain.insert(chain.begin(), {fromAssimp(link->mTransformation), found == channels.end() ? nullptr : found->second});
    if (chain[0].channel) chain[0].resting = decomposed(chain[0].fixed);
    moved += chain[0].channel ? 1 : 0;
  }
  if (moved == 0) return {};
  // Assimp 5 leaves a pre-rotation in its helper node and also puts it into the keys of the node itself.
  if (moved == 1 && chain.back().channel) chain.erase(chain.begin(), chain.end() - 1);
  if (!nodes.contains(link)) chain.insert(chain.begin(), {frame});
  return chain;
}

Channel sampled(const PlacedNode& node, const std::vector<Link>& chain, const Vec2& span, int steps) {
  Channel channel{node.index};
  for (int step = 0; step <= steps; ++step) {
    const double tick = glm::mix(span.x, span.y, 1.0 * step / steps);
    Transform local;
    if (chain.size() == 1) {
      local = transformAt(*chain[0].channel, chain[0].resting, tick);
    } else {
      Mat4 product(1);
      for (const Link& link : chain)
        product *= link.channel ? transformAt(*link.channel, link.resting, tick).matrix() : link.fixed;
      local = decomposed(product);
    }
    if (!std::isfinite(glm::length(local.position + local.scale) + local.rotation.w)) return {};
    channel.keys.push_back({local.position, local.rotation, local.scale * node.rescale});
  }
  if (std::ranges::count(channel.keys, channel.keys[0]) == steps + 1) channel.keys.resize(1);
  return channel;
}

}  // namespace

std::vector<Clip> readClips(const aiScene& scene, const PlacedNodes& nodes, const Mat4& frame) {
  std::vector<Clip> clips;
  std::set<std::string> names;
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    const double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
    Vec2 span = spanOf(*animation);
    span.y = std::min(span.y, span.x + longestSeconds * rate);
    Clip clip{animation->mName.length > 0 ? animation->mName.C_Str() : "Clip", (span.y - span.x) / rate};
    if (!(clip.seconds > 0)) continue;
    Channels channels;
    for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels))
      channels[channel->mNodeName.C_Str()] = channel;
    const int steps = std::max(1, static_cast<int>(std::lround(clip.seconds * keysPerSecond)));
    for (const auto& [node, placed] : nodes) {
      const std::vector<Link> chain = chainOf(*node, nodes, channels, frame);
      if (!chain.empty()) clip.channels.push_back(sampled(placed, chain, span, steps));
    }
    std::erase_if(clip.channels, [](const Channel& channel) { return channel.keys.empty(); });
    std::ranges::sort(clip.channels, {}, &Channel::node);
    const std::string plain = clip.name;
    for (int n = 2; !names.insert(clip.name).second; ++n) clip.name = plain + '[' + std::to_string(n) + ']';
    if (!clip.channels.empty()) clips.push_back(std::move(clip));
  }
  return clips;
}

}  // namespace grouser
