#include "importers/model/reader/mesh_reader.h"

#include <bit>
#include <span>
#include <string_view>

#include "importers/model/reader/assimp_math.h"

namespace grouser {
namespace {

/// Keeps the four heaviest.
void addWeight(Influence& influence, std::uint16_t joint, float weight) {
  for (int i = 0; i < 4; ++i) {
    if (weight <= influence.weights[i]) continue;
    std::swap(weight, influence.weights[i]);
    std::swap(joint, influence.joints[i]);
  }
}

/// Assimp 5.2.5 leaves a mesh's geometric transform out of its bones' offsets, and Assimp 6 puts it in. The version
/// that leaves the skin nearer to where the mesh stands unskinned is the right one.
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
  // The first joint is the mesh's own node, which holds the vertices that no bone does.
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

/// FBX gives each corner its own vertex. Assimp's own step for this would also join vertices of different bones.
void joinEqualVertices(Mesh& mesh) {
  Mesh joined;
  const auto bytesOf = [](const auto& value) {
    return std::string_view(reinterpret_cast<const char*>(&value), sizeof value);
  };
  // Open addressing, since a map's nodes would cost more than all the rest.
  constexpr std::uint32_t vacant = UINT32_MAX;
  std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.vertices.size() + 1), vacant);
  for (std::uint32_t& index : mesh.indices) {
    const auto isSame = [&](std::uint32_t known) {
      return bytesOf(joined.vertices[known]) == bytesOf(mesh.vertices[index]) &&
             (!mesh.skinned() || bytesOf(joined.influences[known]) == bytesOf(mesh.influences[index]));
    };
    std::size_t slot = std::hash<std::string_view>()(bytesOf(mesh.vertices[index])) & (table.size() - 1);
    while (table[slot] != vacant && !isSame(table[slot])) slot = (slot + 1) & (table.size() - 1);
    if (table[slot] == vacant) {
      table[slot] = static_cast<std::uint32_t>(joined.vertices.size());
      joined.vertices.push_back(mesh.vertices[index]);
      if (mesh.skinned()) joined.influences.push_back(mesh.influences[index]);
    }
    index = table[slot];
  }
  mesh.vertices = std::move(joined.vertices);
  mesh.influences = std::move(joined.influences);
}

}  // namespace

Result<Mesh> readMesh(const aiScene& scene, const aiMesh& source, const PlacedNode& owner, const PlacedNodes& nodes) {
  Mesh mesh{owner.index, static_cast<int>(source.mMaterialIndex)};
  mesh.vertices.reserve(source.mNumVertices);
  mesh.indices.reserve(std::size_t{3} * source.mNumFaces);
  for (unsigned i = 0; i < source.mNumVertices; ++i) {
    const Vec3 normal = source.mNormals ? unitOr(fromAssimp(source.mNormals[i]), upward) : upward;
    const Vec3 uv = source.mTextureCoords[0] ? fromAssimp(source.mTextureCoords[0][i]) : Vec3(0);
    mesh.vertices.push_back(
        {fromAssimp(source.mVertices[i]), normal, std::isfinite(uv.x + uv.y) ? Vec2f(uv) : Vec2f(0)});
  }
  const bool mirrored = glm::determinant(owner.world) < 0;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices != 3 || *std::max_element(face.mIndices, face.mIndices + 3) >= source.mNumVertices) continue;
    mesh.indices.insert(mesh.indices.end(),
                        {face.mIndices[0], face.mIndices[mirrored ? 2 : 1], face.mIndices[mirrored ? 1 : 2]});
  }
  if (source.HasBones()) {
    readSkin(scene, source, owner, nodes, mesh);
  } else {
    bake(mesh, owner.world);
  }
  joinEqualVertices(mesh);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    if (!(glm::length(mesh.restPosition(i)) < 1e9))
      return failure("it has a vertex that is not a number, or is far away");
  }
  return mesh;
}

}  // namespace grouser
