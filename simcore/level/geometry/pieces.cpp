#include "simcore/level/geometry/pieces.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "simcore/core/text.h"
#include "simcore/level/geometry/mesh_islands.h"

namespace grouser {

namespace {

/// Some of a mesh's triangles, with only the vertices that they use.
Mesh subsetOf(const Mesh& mesh, std::vector<std::uint32_t> indices, int node) {
  Mesh part{node, mesh.material, {}, std::move(indices), mesh.joints};
  for (Joint& joint : part.joints) joint.node = joint.node == mesh.node ? node : joint.node;
  std::vector<int> places(mesh.vertices.size(), -1);
  for (std::uint32_t& index : part.indices) {
    if (places[index] < 0) {
      places[index] = static_cast<int>(part.vertices.size());
      part.vertices.push_back(mesh.vertices[index]);
      if (mesh.skinned()) part.influences.push_back(mesh.influences[index]);
    }
    index = places[index];
  }
  return part;
}

class PieceSplitter {
 public:
  PieceSplitter(Model& model, const Rig& rig)
      : model_(model), rig_(rig), axle_(glm::conjugate(rig.turn()) * leftward) {}

  void split() {
    std::map<int, std::string> sources;
    for (const RigPiece& piece : rig_.pieces) {
      const int source = model_.find(piece.node);
      nodes_.push_back(source < 0 ? -1 : static_cast<int>(model_.nodes.size()));
      if (source < 0) continue;
      model_.nodes.push_back({piece.name, piece.path(), source, Transform{piece.box().centre()}.matrix(), false, true});
      sources.emplace(source, piece.node);
    }
    // Nodes are split in index order, so a piece is filled before any piece of it. Cuts go first, because what they
    // leave behind may form new islands.
    for (const auto& [source, path] : sources) {
      const auto isCut = [&, node = path](const RigPiece& piece) { return piece.cut && piece.node == node; };
      if (std::ranges::any_of(rig_.pieces, isCut)) deal(source, path, true);
      deal(source, path, false);
    }
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const auto isFilled = [&](const Mesh& mesh) { return model_.isWithin(mesh.node, nodes_[i]); };
      if (nodes_[i] < 0 || std::ranges::none_of(model_.meshes, isFilled))
        model_.warnings.push_back("The piece " + inQuotes(rig_.pieces[i].path()) +
                                  " matches nothing in the model; bind it again.");
    }
  }

 private:
  bool isInside(const RigPiece& piece, const Vec3& point) const {
    const Vec3 offset = point - piece.box().centre();
    return piece.box().holds({point, point}) &&
           glm::length(offset - axle_ * glm::dot(offset, axle_)) <= piece.radius.value_or(infinity);
  }

  /// For each cut piece of a node, the island to cut from, or -1: of the islands that extend beyond the piece, the one
  /// with the most surface area inside it.
  std::vector<int> hostsAmong(const MeshIslands& islands, const std::string& path) const {
    std::vector<int> hosts(rig_.pieces.size(), -1);
    for (std::size_t i = 0; i < hosts.size(); ++i) {
      const RigPiece& piece = rig_.pieces[i];
      double most = 0;
      for (int s = 0; s < std::ssize(islands.list) && piece.cut && piece.node == path; ++s) {
        const MeshIsland& island = islands.list[s];
        if (piece.box().holds(island.box) || !piece.box().touches(island.box)) continue;
        double area = 0;
        for (const Corners& corners : island.triangles) {
          const auto inside = [&](std::uint32_t corner) { return isInside(piece, island.points[corner]); };
          if (std::ranges::all_of(corners, inside)) area += island.areaOf(corners);
        }
        if (area > most) hosts[i] = s;
        most = std::max(most, area);
      }
    }
    return hosts;
  }

  int cutTaking(const std::vector<int>& hosts, int island, const Mesh& mesh,
                std::span<const std::uint32_t> corners) const {
    for (int i = 0; i < std::ssize(hosts); ++i) {
      const auto inside = [&](std::uint32_t corner) { return isInside(rig_.pieces[i], mesh.restPosition(corner)); };
      if (hosts[i] == island && std::ranges::all_of(corners, inside)) return i;
    }
    return -1;
  }

  void deal(int source, const std::string& path, bool cutting) {
    const MeshIslands islands = findIslands(model_, source);
    std::vector<int> holders;
    holders.reserve(islands.list.size());
    for (const MeshIsland& island : islands.list) holders.push_back(pieceHolding(rig_.pieces, path, island.box));
    const std::vector<int> hosts = cutting ? hostsAmong(islands, path) : std::vector<int>();
    std::vector<Mesh> dealt;
    for (std::size_t m = 0; m < model_.meshes.size(); ++m) {
      Mesh& mesh = model_.meshes[m];
      if (mesh.node != source) {
        dealt.push_back(std::move(mesh));
        continue;
      }
      std::map<int, std::vector<std::uint32_t>> shares;
      for (std::size_t t = 0; t < islands.byMesh[m].size(); ++t) {
        const auto corners = std::span(mesh.indices).subspan(3 * t, 3);
        const int island = islands.byMesh[m][t];
        const int piece = cutting ? cutTaking(hosts, island, mesh, corners) : holders[island];
        std::vector<std::uint32_t>& share = shares[piece < 0 ? source : nodes_[piece]];
        share.insert(share.end(), corners.begin(), corners.end());
      }
      for (auto& [node, indices] : shares) dealt.push_back(subsetOf(mesh, std::move(indices), node));
    }
    model_.meshes = std::move(dealt);
  }

  Model& model_;
  const Rig& rig_;
  Vec3 axle_;
  std::vector<int> nodes_;  ///< The node of each piece, or -1 if its source node is missing.
};

}  // namespace

int pieceHolding(std::span<const RigPiece> pieces, const std::string& node, const Box& island) {
  int best = -1;
  double least = infinity;
  for (int i = 0; i < std::ssize(pieces); ++i) {
    const Box box = pieces[i].box();
    if (pieces[i].cut || !box.holds(island) || glm::length(box.size()) >= least || pieces[i].node != node) continue;
    least = glm::length(box.size());
    best = i;
  }
  return best;
}

RigPiece pieceAround(const Rig& rig, const std::string& name, const std::string& node, const Box& box, double margin) {
  RigPiece piece{{}, name, node};
  for (int n = 2; std::ranges::count(rig.pieces, piece.name, &RigPiece::name) > 0; ++n)
    piece.name = name + ' ' + std::to_string(n);
  const double size = std::max(glm::length(box.size()), 1e-9);
  const double steps = std::pow(10, 4 - std::floor(std::log10(size)));
  piece.low = glm::floor((box.low - margin * size) * steps) / steps + 0.0;
  piece.high = glm::ceil((box.high + margin * size) * steps) / steps + 0.0;
  return piece;
}

Model splitPieces(Model model, const Rig& rig) {
  PieceSplitter(model, rig).split();
  return model;
}

}  // namespace grouser
