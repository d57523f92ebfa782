// Edge collapse by quadric error (Garland and Heckbert, 1997), using meshoptimizer. The library keeps seams of normals
// and UVs, and a flat-shaded vehicle is all seams, so it is given only the shape, welded by position. Each remaining
// triangle then takes its normals, UVs and colours from the original vertices at its corners.
#include "editor/viewport/simplify.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include <meshoptimizer.h>

namespace grouser {
namespace {

/// Two vertices are taken to lie in different UV islands if their UVs are this many times further apart than the texel
/// density predicts. A triangle between them would show a smear of the texture between the islands.
constexpr float mostUvStretch = 2;
/// Converts a feature size to meshoptimizer's target error. That error is a mean distance from the original faces, so
/// the library removes parts several times thicker than the error.
constexpr double errorPerFeature = 0.25;

/// Restores normals, UVs and colours to the triangles of a simplified shape.
class AttributeRestorer {
 public:
  /// `welded` is the mesh's indices, with one vertex standing for all those at its position.
  AttributeRestorer(const Mesh& mesh, const std::vector<std::uint32_t>& welded)
      : result{mesh.node, mesh.material, {}, {}, mesh.joints},
        mesh_(mesh),
        coincident_(mesh.vertices.size()),
        uvPerLength_(mesh.vertices.size()) {
    std::vector<bool> listed(mesh.vertices.size());
    for (std::size_t i = 0; i < welded.size(); ++i) {
      const std::uint32_t vertex = mesh.indices[i];
      if (!listed[vertex]) coincident_[welded[i]].push_back(vertex);
      listed[vertex] = true;
      const std::uint32_t next = mesh.indices[i - i % 3 + (i + 1) % 3];
      const float length = distanceBetween(vertex, next);
      if (length == 0) continue;
      for (const std::uint32_t end : {vertex, next})
        uvPerLength_[end] = std::max(uvPerLength_[end], uvDistanceBetween(vertex, next) / length);
    }
  }

  void addTriangle(std::span<const std::uint32_t> corners) {
    const auto at = [&](int k) { return mesh_.vertices[corners[k]].position; };
    const Vec3f normal = glm::cross(at(1) - at(0), at(2) - at(0));
    const auto alignment = [&](std::uint32_t vertex) { return glm::dot(mesh_.vertices[vertex].normal, normal); };
    // The anchor is the original vertex whose normal best matches the triangle's. It decides the triangle's UV island.
    std::uint32_t anchor = corners[0];
    for (const std::uint32_t corner : corners) {
      for (const std::uint32_t vertex : coincident_[corner]) {
        if (alignment(vertex) > alignment(anchor)) anchor = vertex;
      }
    }
    for (const std::uint32_t corner : corners) {
      const float reach = mostUvStretch * uvPerLength_[anchor] * distanceBetween(anchor, corner);
      std::uint32_t source = anchor;
      float best = std::numeric_limits<float>::lowest();
      for (const std::uint32_t vertex : coincident_[corner]) {
        if (uvDistanceBetween(anchor, vertex) > reach || alignment(vertex) <= best) continue;
        source = vertex;
        best = alignment(vertex);
      }
      addCorner(corner, source);
    }
  }

  Mesh result;

 private:
  float distanceBetween(std::uint32_t a, std::uint32_t b) const {
    return glm::distance(mesh_.vertices[a].position, mesh_.vertices[b].position);
  }
  float uvDistanceBetween(std::uint32_t a, std::uint32_t b) const {
    return glm::distance(mesh_.vertices[a].uv, mesh_.vertices[b].uv);
  }

  /// The position and the bones come from `place`, and the rest from `source`.
  void addCorner(std::uint32_t place, std::uint32_t source) {
    const auto [entry, isNew] = added_.try_emplace({place, source}, static_cast<std::uint32_t>(result.vertices.size()));
    result.indices.push_back(entry->second);
    if (!isNew) return;
    result.vertices.emplace_back(mesh_.vertices[source]).position = mesh_.vertices[place].position;
    if (mesh_.skinned()) result.influences.push_back(mesh_.influences[place]);
  }

  const Mesh& mesh_;
  std::vector<std::vector<std::uint32_t>> coincident_;  ///< For each welded vertex, all that it stands for.
  std::vector<float> uvPerLength_;                      ///< For each vertex, the most along any of its edges.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> added_;
};

}  // namespace

Mesh simplified(const Mesh& mesh, double featureSize) {
  if (mesh.indices.empty()) return mesh;
  // Vertices that touch but follow different bones come apart as the model moves, so they are not welded. Nor are
  // those of different colours, so that a window painted on a flat side keeps its edge.
  struct Place {
    Vec3f position;
    int mover;
    VertexColour colour;
  };
  std::vector<Place> places;
  places.reserve(mesh.vertices.size());
  // Adding zero makes -0 into 0, since welding compares bytes.
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
    places.push_back({Vec3f(mesh.restPosition(i)) + 0.F, mesh.mover(i), mesh.vertices[i].colour});
  std::vector<std::uint32_t> welded(mesh.indices.size());
  meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), welded.size(), places.data(), places.size(),
                                    sizeof(Place), sizeof(Place));
  AttributeRestorer restorer(mesh, welded);

  // Drop unused vertices: meshoptimizer takes any two vertices at one position for a seam, even if one is unused.
  std::vector<std::uint32_t> compactOf(places.size());
  std::vector<Place> compact(
      meshopt_optimizeVertexFetchRemap(compactOf.data(), welded.data(), welded.size(), places.size()));
  std::vector<std::uint32_t> originalOf(compact.size());
  for (std::uint32_t& index : welded) {
    compact[compactOf[index]] = places[index];
    originalOf[compactOf[index]] = index;
    index = compactOf[index];
  }
  const float* positions = &compact[0].position.x;
  const float extent = meshopt_simplifyScale(positions, compact.size(), sizeof(Place));
  std::vector<std::uint32_t> kept(welded.size());
  kept.resize(meshopt_simplify(kept.data(), welded.data(), welded.size(), positions, compact.size(), sizeof(Place), 0,
                               static_cast<float>(std::min(errorPerFeature * featureSize / extent, 1.0)), 0, nullptr));
  for (std::uint32_t& index : kept) index = originalOf[index];
  for (std::size_t first = 0; first < kept.size(); first += 3) restorer.addTriangle(std::span(kept).subspan(first, 3));
  return std::move(restorer.result);
}

}  // namespace grouser
