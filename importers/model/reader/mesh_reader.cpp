#include "importers/model/reader/mesh_reader.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "importers/model/reader/assimp_math.h"

namespace grouser {
namespace {

/// Null where the mesh has no such set.
const aiVector3D* uvsOf(const aiMesh& source, int set) {
  return set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? source.mTextureCoords[set] : nullptr;
}

std::vector<Vertex> readVertices(const aiMesh& source, const UvSource& uvs) {
  const aiVector3D* first = uvsOf(source, uvs.firstSet) ? uvsOf(source, uvs.firstSet) : uvsOf(source, 0);
  const aiVector3D* second = uvsOf(source, uvs.secondSet);
  const auto finite = [](const Vec2f& uv) { return std::isfinite(uv.x + uv.y) ? uv : Vec2f(0); };
  std::vector<Vertex> vertices(source.mNumVertices);
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    vertices[i].position = fromAssimp(source.mVertices[i]);
    if (source.mNormals) vertices[i].normal = unitOr(fromAssimp(source.mNormals[i]), upward);
    if (first) vertices[i].uv = finite(uvs.firstTransform.apply({first[i].x, first[i].y}));
    if (second) vertices[i].secondUv = finite({second[i].x, second[i].y});
  }
  return vertices;
}

void readColours(std::span<const aiColor4D> colours, bool linear, std::vector<Vertex>& vertices) {
  // Some scanners write an OBJ's colours from 0 to 255. Other files stray a little above one.
  constexpr float brightestFraction = 2;
  const bool inBytes = !linear && std::ranges::any_of(colours, [](const aiColor4D& colour) {
    return std::max({colour.r, colour.g, colour.b}) > brightestFraction;
  });
  // Assimp leaves alpha at zero where a file gives only red, green and blue.
  const bool hasAlpha = std::ranges::any_of(colours, [](const aiColor4D& colour) { return colour.a > 0; });
  const auto byteOf = [](float share, float exponent) {
    return std::lround(255 * std::pow(share > 0 ? std::min(share, 1.F) : 0, exponent));
  };
  const auto shown = [&](float value) { return byteOf(inBytes ? value / 255 : value, linear ? 1 / displayGamma : 1); };
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const aiColor4D& colour = colours[i];
    vertices[i].colour =
        VertexColour(shown(colour.r), shown(colour.g), shown(colour.b), byteOf(hasAlpha ? colour.a : 1, 1));
  }
}

/// Gives face normals to a mesh that has none, splitting shared vertices. Assimp's own step would give a shared vertex
/// the normal of whichever face came last.
void shadeFlat(Mesh& mesh) {
  std::vector<bool> taken(mesh.vertices.size());
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::span triangle = std::span(mesh.indices).subspan(first, 3);
    const auto at = [&](int k) { return Vec3(mesh.vertices[triangle[k]].position); };
    const Vec3 across = glm::cross(at(1) - at(0), at(2) - at(0));
    const Vec3 normal = glm::length(across) > 0 ? glm::normalize(across) : upward;
    for (std::uint32_t& index : triangle) {
      if (taken[index]) {
        mesh.vertices.push_back(mesh.vertices[index]);
        if (mesh.skinned()) mesh.influences.push_back(mesh.influences[index]);
        index = static_cast<std::uint32_t>(mesh.vertices.size()) - 1;
      } else {
        taken[index] = true;
      }
      mesh.vertices[index].normal = normal;
    }
  }
}

/// Adds a joint's weight to a vertex, keeping the four largest in descending order.
void addWeight(Influence& influence, std::uint16_t joint, float weight) {
  for (int i = 0; i < 4; ++i) {
    if (weight <= influence.weights[i]) continue;
    std::swap(weight, influence.weights[i]);
    std::swap(joint, influence.joints[i]);
  }
}

/// Assimp 5.2.5 leaves a mesh's geometric transform out of its bones' offset matrices, and Assimp 6 includes it. Tries
/// both, and keeps the one that puts the skinned vertices nearer to their unskinned positions.
void mendOffsets(Mesh& mesh, const PlacedNode& owner) {
  if (owner.geometric == Mat4(1)) return;
  Mesh mended = mesh;
  for (Joint& joint : mended.joints) {
    if (joint.node != owner.index) joint.toRest *= Mat4f(owner.geometric);
  }
  double gain = 0;
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const Vec3 unskinned = transformPoint(owner.world, mesh.vertices[i].position);
    gain += glm::distance(mesh.restPosition(i), unskinned) - glm::distance(mended.restPosition(i), unskinned);
  }
  if (gain > 0) mesh.joints = std::move(mended.joints);
}

void readSkin(const aiScene& scene, const aiMesh& source, const PlacedNode& owner, const PlacedNodes& nodes,
              Mesh& mesh) {
  // Joint 0 is the mesh's own node. Vertices with no bone weights are bound to it.
  mesh.joints = {{owner.index, Mat4f(owner.world)}};
  mesh.influences.resize(mesh.vertices.size());
  for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
    const auto node = nodes.find(nodes.contains(bone->mNode) ? bone->mNode : scene.mRootNode->FindNode(bone->mName));
    if (node == nodes.end() || !bone->mWeights || mesh.joints.size() > UINT16_MAX) continue;
    bool used = false;
    for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
      if (weight.mVertexId >= mesh.vertices.size() || !(weight.mWeight > 0)) continue;
      addWeight(mesh.influences[weight.mVertexId], static_cast<std::uint16_t>(mesh.joints.size()), weight.mWeight);
      used = true;
    }
    const Mat4 boneWorld = node->second.world * glm::inverse(node->second.geometric);
    if (used) mesh.joints.push_back({node->second.index, Mat4f(boneWorld * fromAssimp(bone->mOffsetMatrix))});
  }
  for (Influence& influence : mesh.influences) {
    const float sum = influence.weights[0] + influence.weights[1] + influence.weights[2] + influence.weights[3];
    for (float& weight : influence.weights) weight = sum > 0 ? weight / sum : 0;
    if (sum == 0) influence.weights[0] = 1;
  }
  mendOffsets(mesh, owner);
}

void bake(Mesh& mesh, const Mat4& world) {
  const Mat3 forNormals = glm::transpose(glm::inverse(Mat3(world)));
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = transformPoint(world, vertex.position);
    vertex.normal = unitOr(forNormals * Vec3(vertex.normal), upward);
  }
}

/// Welds identical vertices, since FBX gives each polygon corner its own. Assimp's own step would also weld vertices
/// that have different bone weights.
void joinEqualVertices(Mesh& mesh) {
  const auto bytesOf = [](const auto& value) {
    return std::string_view(reinterpret_cast<const char*>(&value), sizeof value);
  };
  // An open-addressing hash table: allocating a map's nodes would cost more than the rest of this function.
  constexpr std::uint32_t vacant = UINT32_MAX;
  std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.vertices.size() + 1), vacant);
  std::vector<std::uint32_t> kept;  // The old index of each new vertex.
  for (std::uint32_t& index : mesh.indices) {
    const auto isSame = [&](std::uint32_t known) {
      return bytesOf(mesh.vertices[known]) == bytesOf(mesh.vertices[index]) &&
             (!mesh.skinned() || bytesOf(mesh.influences[known]) == bytesOf(mesh.influences[index]));
    };
    std::size_t slot = std::hash<std::string_view>()(bytesOf(mesh.vertices[index])) & (table.size() - 1);
    while (table[slot] != vacant && !isSame(kept[table[slot]])) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == vacant) {
      table[slot] = static_cast<std::uint32_t>(kept.size());
      kept.push_back(index);
    }
    index = table[slot];
  }
  // Where nothing was joined or reordered, a copy would only double the memory of a large mesh.
  if (kept.size() == mesh.vertices.size() && std::ranges::is_sorted(kept)) return;
  Mesh joined;
  joined.vertices.reserve(kept.size());
  for (const std::uint32_t index : kept) {
    joined.vertices.push_back(mesh.vertices[index]);
    if (mesh.skinned()) joined.influences.push_back(mesh.influences[index]);
  }
  mesh.vertices = std::move(joined.vertices);
  mesh.influences = std::move(joined.influences);
}

}  // namespace

Result<Mesh> readMesh(const aiScene& scene, const aiMesh& source, const PlacedNode& owner, const PlacedNodes& nodes,
                      const VertexSource& how) {
  Mesh mesh{owner.index, static_cast<int>(source.mMaterialIndex), readVertices(source, how.uvs)};
  if (source.mColors[0]) readColours({source.mColors[0], source.mNumVertices}, how.linearColours, mesh.vertices);
  mesh.indices.reserve(std::size_t{3} * source.mNumFaces);
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices != 3 || *std::max_element(face.mIndices, face.mIndices + 3) >= source.mNumVertices) continue;
    mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
  }
  if (source.HasBones()) readSkin(scene, source, owner, nodes, mesh);
  if (!source.mNormals) shadeFlat(mesh);
  if (!source.HasBones()) bake(mesh, owner.world);
  const bool mirrored = glm::determinant(owner.world) < 0;
  for (std::size_t i = 0; mirrored && i < mesh.indices.size(); i += 3)
    std::swap(mesh.indices[i + 1], mesh.indices[i + 2]);
  joinEqualVertices(mesh);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (!(glm::length(mesh.restPosition(i)) < 1e9))
      return failure("it has a vertex that is not a number, or is far away");
  }
  return mesh;
}

}  // namespace grouser
