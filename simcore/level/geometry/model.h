#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "simcore/core/math.h"

// A model in its imported frame: the file's declared axes and unit turned into +Y up and metres.
namespace grouser {

/// An image file's bytes, still encoded: only drawing needs the pixels.
struct Image {
  std::string name;
  std::string bytes;
};

/// A colour as it is shown, raised to this power, is proportional to light. It is near enough to sRGB.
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

struct Material {
  std::string name;
  Colour colour;
  std::shared_ptr<const Image> texture;
  /// Whether texels under `alphaCutoff` are holes. Where nobody has said, they are if the texture looks made for that.
  std::optional<bool> cutOut;
  int decal = 0;  ///< Above zero, it lies on the terrain and is drawn in front of that and of lower decals.
  bool glows = false;
  std::shared_ptr<const Image> mask;  ///< Gives the opacity in place of the texture's own.
  Vec2f tiling{1};
  Vec2f offset{0};
  bool twoSided = true;
  std::shared_ptr<const Image> normalMap;   ///< In tangent space, with green up the image, as in glTF.
  std::shared_ptr<const Image> surfaceMap;  ///< Green multiplies the roughness, and blue how metallic it is.
  float roughness = 0.75F;
  float metallic = 0;
  /// For smoke and marks. Below one it is laid over the scene and casts no shadow. A decal is even; else its edges
  /// fade.
  float opacity = 1;
  float alpha = 1;  ///< Multiplies the alpha of the texture and of the vertices.
  float alphaCutoff = 0.5F;
  bool blends = false;  ///< Whether alpha makes it see-through, as glass is. Then `cutOut` does not count.
  Vec3f emission{0};    ///< The light that it gives off, in linear RGB. It may be above one.
  std::shared_ptr<const Image> emissionMap;  ///< Multiplies `emission`.
  /// The UV set and the transform of `texture` are baked into each vertex's `uv`, where tracks scroll and exports find
  /// it.
  std::array<Wrap, 2> textureWrap{};
  TextureMapping normalMapping;
  TextureMapping surfaceMapping;
  TextureMapping emissionMapping;

  bool operator==(const Material&) const = default;
};

struct Node {
  std::string name;
  /// Names from the root, joined by '/'. A repeated path ends in "[2]", "[3]", ..., so each is unique.
  std::string path;
  int parent = -1;  ///< Always an earlier node.
  Mat4 rest{1};     ///< From the node to the imported frame, in the default pose.
  bool isBone = false;
  bool isMade = false;  ///< By the rig, as a piece or a track's bone, and not in the file.
};

/// Red, green and blue as they are shown, and alpha.
using VertexColour = glm::vec<4, std::uint8_t>;

struct Vertex {
  Vec3f position{0};
  Vec3f normal{0};
  Vec2f uv{0};  ///< V runs down the image, as in glTF.
  Vec2f secondUv{0};
  VertexColour colour{255};  ///< Multiplies the material's.

  /// The same vertex in another place.
  Vertex movedTo(const Vec3f& newPosition, const Vec3f& newNormal) const {
    return {newPosition, newNormal, uv, secondUv, colour};
  }
};

/// The vertex that lies a share of the way from `a` to `b`.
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
  /// The node that moves a vertex most.
  int mover(std::size_t vertex) const { return skinned() ? joints[influences[vertex].joints[0]].node : node; }
};

/// A node's transform within its parent.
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

struct Model {
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<std::string> warnings;
  std::vector<Clip> clips;
  std::vector<std::string> files;  ///< What else was read for it: textures, buffers, material libraries.
  /// For each name by which the model refers to another file, which of `files` that turned out to be.
  std::map<std::string, std::string> references;

  /// The node with that path. Else the one whose path ends most like it, since a new export may regroup nodes. Else -1.
  int find(const std::string& path) const;
  bool hasMesh(int node) const;
  /// Whether a node is `top` or hangs below it.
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
