// An imported model: nodes, meshes, materials, skins and animation clips. All are in the "imported frame", which is the
// file's declared axes and unit converted to +Y up and metres.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simcore/core/math.h"

namespace grouser {

/// An image file's bytes, still encoded: only drawing needs the pixels.
struct Image {
  std::string name;
  std::string bytes;
};

/// A display colour raised to this power is linear in light. This approximates the sRGB transfer function.
inline constexpr float displayGamma = 2.2F;

/// What a texture shows beyond its edges.
enum class Wrap { Repeat, Clamp, Mirror };

/// Scales UVs, turns them, then shifts them, as glTF's KHR_texture_transform does.
struct UvTransform {
  Vec2f offset{0};
  float rotation = 0;  ///< Radians, anticlockwise as the image is seen.
  Vec2f scale{1};

  Vec2f apply(const Vec2f& uv) const;
  bool operator==(const UvTransform&) const = default;
};

/// How one of a material's images lies on a mesh.
struct TextureMapping {
  int uvSet = 0;  ///< 0 for a vertex's `uv`, and 1 for its `secondUv`.
  UvTransform transform;
  std::array<Wrap, 2> wrap{};  ///< Along U and V.

  bool operator==(const TextureMapping&) const = default;
};

/// The colour of a material whose texture is missing. Its own colour is usually white, which would glare.
inline constexpr Colour missingTextureGrey = rgb(0x9a9a9a);

struct Material {
  std::string name;
  Colour colour;
  std::shared_ptr<const Image> texture;
  /// Alpha test: whether texels below `alphaCutoff` are holes. If unset, this is guessed from the texture.
  std::optional<bool> cutOut;
  int decal = 0;  ///< Above zero, a decal on the terrain, drawn in front of the terrain and of lower decals.
  bool glows = false;
  std::shared_ptr<const Image> mask;  ///< Gives the opacity in place of the texture's own.
  Vec2f tiling{1};
  Vec2f offset{0};
  bool twoSided = true;
  std::shared_ptr<const Image> normalMap;   ///< In tangent space, with green up the image, as in glTF.
  std::shared_ptr<const Image> surfaceMap;  ///< Green multiplies `roughness`, and blue multiplies `metallic`.
  float roughness = 0.75F;
  float metallic = 0;
  /// For smoke and ground marks. Below one, the material is blended over the scene and casts no shadow. A decal is
  /// uniformly translucent; anything else fades toward its edges.
  float opacity = 1;
  float alpha = 1;  ///< Multiplies the alpha of the texture and of the vertices.
  float alphaCutoff = 0.5F;
  bool blends = false;                       ///< Alpha blending, as for glass. When set, `cutOut` is ignored.
  Vec3f emission{0};                         ///< Emitted light, in linear RGB. May exceed one.
  std::shared_ptr<const Image> emissionMap;  ///< Multiplies `emission`.
  /// `texture` needs only a wrap mode: its UV set and transform are baked into each vertex's `uv`, which is what track
  /// scrolling and the exporters read.
  std::array<Wrap, 2> textureWrap{};
  TextureMapping normalMapping;
  TextureMapping surfaceMapping;
  TextureMapping emissionMapping;
  bool emitsAtNight = false;  ///< The emission comes on only as the sun sets, as in a window.
  bool isWater = false;       ///< It ripples and mirrors the sky. A vertex's UV is the current, in m/s.
  bool isGrainy = false;      ///< It has the mottling of the terrain.
  bool keepsDetail = false;   ///< Its model is too large, or meets the terrain too closely, to be drawn more coarsely.

  bool operator==(const Material&) const = default;
};

struct Node {
  std::string name;
  /// Names from the root, joined by '/'. A repeated path ends in "[2]", "[3]", ..., so each is unique.
  std::string path;
  int parent = -1;  ///< Always an earlier node.
  Mat4 rest{1};     ///< From the node to the imported frame, in the default pose.
  bool isBone = false;
  bool isMade = false;  ///< Added by the rig, as a piece or a track bone, and not read from the file.
};

/// Red, green and blue in display (gamma) space, and alpha.
using VertexColour = glm::vec<4, std::uint8_t>;

struct Vertex {
  Vec3f position{0};
  Vec3f normal{0};
  Vec2f uv{0};  ///< V runs down the image, as in glTF.
  Vec2f secondUv{0};
  VertexColour colour{255};  ///< Multiplies the material's colour.

  /// A copy of this vertex with a new position and normal.
  Vertex movedTo(const Vec3f& newPosition, const Vec3f& newNormal) const {
    return {newPosition, newNormal, uv, secondUv, colour};
  }
};

/// Interpolates linearly from `a` (share 0) to `b` (share 1).
Vertex vertexBetween(const Vertex& a, const Vertex& b, float share);

struct Joint {
  int node = 0;
  Mat4f toRest{1};  ///< From the mesh's bind pose to the default pose.
};

/// A vertex's joints, heaviest first. The weights sum to one.
struct Influence {
  std::array<std::uint16_t, 4> joints{};
  std::array<float, 4> weights{};
};

/// Triangles of one material on one node. A rigid mesh is stored in the default pose, a skin in its bind pose.
struct Mesh {
  int node = 0;
  int material = 0;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Joint> joints;
  std::vector<Influence> influences;  ///< One for each vertex, or none.

  bool skinned() const { return !influences.empty(); }
  bool hasVertexColours() const;
  bool hasSecondUvs() const;
  /// Where a vertex is in the default pose.
  Vec3 restPosition(std::size_t vertex) const;
  Vec3 restNormal(std::size_t vertex) const;
  /// The joint's node with the greatest weight on a vertex, or the mesh's own node if the mesh is rigid.
  int mover(std::size_t vertex) const { return skinned() ? joints[influences[vertex].joints[0]].node : node; }
};

/// A keyframe: a node's transform relative to its parent.
struct Key {
  Vec3f position{0};
  glm::quat rotation{1, 0, 0, 0};
  Vec3f scale{1};

  Transform transform() const { return {position, rotation, scale}; }
  bool operator==(const Key&) const = default;
};

struct Channel {
  int node = 0;
  std::vector<Key> keys;  ///< Evenly spaced from the clip's start to its end. There is at least one.
};

struct Clip {
  std::string name;  ///< Unique in its model.
  double seconds = 0;
  std::vector<Channel> channels;
};

/// Whether one of a model's warnings is about a texture that was not found.
inline bool isAboutLostTexture(const std::string& warning) {
  return warning.starts_with("The texture ") && warning.find(" was not found.") != std::string::npos;
}

struct Model {
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<std::string> warnings;
  std::vector<Clip> clips;
  std::vector<std::string> files;  ///< The other files read with the model: textures, buffers, material libraries.
  /// Maps each file name written in the model to the entry of `files` that it resolved to.
  std::map<std::string, std::string> references;

  /// The index of the node with this path. A new export may regroup nodes, so the fallback is the node that shares the
  /// longest path suffix. Returns -1 if there is none, or more than one.
  int find(const std::string& path) const;
  bool hasMesh(int node) const;
  /// Whether `node` is `top` or one of its descendants.
  bool isWithin(int node, int top) const {
    while (node > top) node = nodes[node].parent;
    return node == top;
  }
  Vec3 origin(int node) const { return Vec3(nodes[node].rest[3]); }
  std::size_t triangleCount() const;
  Box bounds() const;
  /// Fills in each node's path from the names.
  void assignPaths();
};

}  // namespace grouser
