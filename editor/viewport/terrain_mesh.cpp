// A tile is a quadtree of squares, and a square is divided while its error is too large. That error is its greatest
// difference in height from the full grid, or a penalty for blurred ground materials. A square that has smaller
// neighbours is drawn as a fan through their corners, so there are no cracks within a tile.
#include "editor/viewport/terrain_mesh.h"

#include <cassert>

namespace grouser {
namespace {

/// The error that the finest level of detail allows, as a share of a cell's width.
constexpr double finestError = 1.0 / 400;

int pointAt(const glm::ivec2& place) { return place.y * TerrainTile::side + place.x; }

/// A square of a tile's quadtree, in cells from the tile's corner. The quarters of square n are 4n + 1 to 4n + 4.
struct Square {
  int number = 0;
  glm::ivec2 low{0};
  int side = TerrainTile::cells;

  Square quarter(int i) const { return {4 * number + 1 + i, low + glm::ivec2(i % 2, i / 2) * (side / 2), side / 2}; }
};

glm::ivec2 sizeOf(const CellRange& cells) { return {cells.x1 - cells.x0, cells.z1 - cells.z0}; }

double errorOf(const Square& square, const TerrainTile& tile, double cellSize, const TilePoints& paved,
               double pavedWeight) {
  const int first = pointAt(square.low);
  const int rowsDown = square.side * TerrainTile::side;
  const float start = tile.heights[first];
  const float end = tile.heights[first + rowsDown + square.side];
  const float perCell = 1 / static_cast<float>(square.side);
  double error = 0;
  for (int z = 0; z <= square.side; ++z) {
    for (int x = 0, at = first + z * TerrainTile::side; x <= square.side; ++x, ++at) {
      const float middle = tile.heights[first + (x > z ? square.side : rowsDown)];
      const float coarse = start + ((middle - start) * static_cast<float>(std::max(x, z)) +
                                    (end - middle) * static_cast<float>(std::min(x, z))) *
                                       perCell;
      const double blur = tile.materials[at] == tile.materials[first] ? 0 : 0.25 * square.side * cellSize;
      error = std::max({error, std::abs(coarse - tile.heights[at]) * (paved[at] ? pavedWeight : 1), blur});
    }
  }
  return error;
}

/// Calls `visit` with each square that a level of detail draws.
template <class Visit>
void visitSquares(const TileMeasure& tile, int detail, const Square& square, const Visit& visit) {
  const glm::ivec2 size = sizeOf(tile.cells);
  if (square.low.x >= size.x || square.low.y >= size.y) return;
  const bool fits = square.low.x + square.side <= size.x && square.low.y + square.side <= size.y;
  if (square.side == 1 || (fits && (tile.wholeFrom.empty() || detail >= tile.wholeFrom[square.number])))
    return visit(square);
  for (int i = 0; i < 4; ++i) visitSquares(tile, detail, square.quarter(i), visit);
}

class TileMesher {
 public:
  TileMesher(TileMesh& mesh, const Vec3& origin, const Terrain& terrain, const TileMeasure& tile,
             const std::vector<GroundPaint>& paints)
      : mesh_(mesh), origin_(origin), terrain_(terrain), tile_(tile), paints_(paints) {
    vertices_.fill(-1);
  }

  void build(int detail) {
    visitSquares(tile_, detail, {}, [this](const Square& square) {
      for (int i = 0; i < 4; ++i) vertexAt(square.low + glm::ivec2(i % 2, i / 2) * square.side);
    });
    addSkirt(detail);
    visitSquares(tile_, detail, {}, [this](const Square& square) { addSquare(square); });
  }

 private:
  std::uint32_t vertexAt(const glm::ivec2& place) {
    int& index = vertices_[pointAt(place)];
    if (index >= 0) return index;
    const int x = tile_.cells.x0 + place.x;
    const int z = tile_.cells.z0 + place.y;
    const Vec3 point = terrain_.vertex(x, z);
    const std::size_t material = terrain_.material(x, z);
    index = static_cast<int>(mesh_.vertices.size());
    mesh_.vertices.push_back({point - origin_, terrain_.normalAt(point, terrain_.layout().cellSize),
                              material < paints_.size() ? paints_[material] : GroundPaint()});
    return index;
  }

  /// Lists the vertices round a rectangle, anticlockwise seen from above, from its `low` corner.
  void findRim(const glm::ivec2& low, const glm::ivec2& size) {
    rim_.clear();
    glm::ivec2 place = low;
    for (const glm::ivec2 step : {glm::ivec2(0, 1), glm::ivec2(1, 0), glm::ivec2(0, -1), glm::ivec2(-1, 0)}) {
      for (int i = 0; i < (step.x == 0 ? size.y : size.x); ++i, place += step) {
        if (vertices_[pointAt(place)] >= 0) rim_.push_back(vertices_[pointAt(place)]);
      }
    }
    assert(rim_.size() >= 4);
  }

  void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const auto textureOf = [this](std::uint32_t vertex) { return mesh_.vertices[vertex].paint.texture; };
    std::vector<std::uint32_t>& indices = mesh_.indices[std::max({textureOf(a), textureOf(b), textureOf(c)}) >= 0];
    indices.insert(indices.end(), {a, b, c});
  }

  void addSquare(const Square& square) {
    findRim(square.low, glm::ivec2(square.side));
    if (rim_.size() == 4) return addTriangle(rim_[0], rim_[2], rim_[3]), addTriangle(rim_[0], rim_[1], rim_[2]);
    const std::uint32_t middle = vertexAt(square.low + square.side / 2);
    for (std::size_t i = 0; i < rim_.size(); ++i) addTriangle(middle, rim_[i], rim_[(i + 1) % rim_.size()]);
  }

  /// The skirt repeats the tile's rim lower down, by as much as a coarser neighbour can stray.
  void addSkirt(int detail) {
    const double deepest = terrain_.layout().cellSize * std::max(2.0, 6 * std::ldexp(finestError, detail));
    const auto depth = static_cast<float>(0.02 + std::min(tile_.bounds.size().y, deepest));
    findRim(glm::ivec2(0), sizeOf(tile_.cells));
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (const std::uint32_t vertex : rim_) {
      TileMesh::Corner hanging = mesh_.vertices[vertex];
      hanging.position.y -= depth;
      mesh_.vertices.push_back(hanging);
    }
    for (std::uint32_t i = 0; i < rim_.size(); ++i) {
      const auto next = static_cast<std::uint32_t>((i + 1) % rim_.size());
      addTriangle(rim_[i], first + i, first + next);
      addTriangle(rim_[i], first + next, rim_[next]);
    }
  }

  TileMesh& mesh_;
  Vec3 origin_;
  const Terrain& terrain_;
  const TileMeasure& tile_;
  const std::vector<GroundPaint>& paints_;
  std::array<int, TerrainTile::side * TerrainTile::side> vertices_;  ///< For each grid point: its vertex, or -1.
  std::vector<std::uint32_t> rim_;
};

}  // namespace

int terrainDetailFor(const Terrain& terrain, double metres) {
  return std::min(std::ilogb(std::max(metres / (finestError * terrain.layout().cellSize), 1.0)), terrainDetails - 1);
}

TileMeasure measureTile(const Terrain& terrain, int tile, const TilePoints& paved, double pavedWeight) {
  const TerrainLayout& layout = terrain.layout();
  const int x0 = tile % layout.tilesX() * TerrainTile::cells;
  const int z0 = tile / layout.tilesX() * TerrainTile::cells;
  TileMeasure measure{
      {x0, z0, std::min(x0 + TerrainTile::cells, layout.cellsX), std::min(z0 + TerrainTile::cells, layout.cellsZ)}};
  const CellRange& cells = measure.cells;
  measure.bounds.add(terrain.vertex(x0, z0));
  measure.bounds.add(terrain.vertex(cells.x1, cells.z1));
  measure.squares.fill(1);
  if (terrain.tiles()[tile] == TerrainTile::blank()) return measure;

  for (int z = z0; z <= cells.z1; ++z) {
    for (int x = x0; x <= cells.x1; ++x) measure.bounds.add(terrain.vertex(x, z));
  }
  measure.wholeFrom.resize((TerrainTile::cells * TerrainTile::cells - 1) / 3);
  // `limit` is the first level of detail at which a larger square round this one is whole.
  const auto judge = [&](const auto& self, const Square& square, int limit) -> void {
    const double error = errorOf(square, *terrain.tiles()[tile], layout.cellSize, paved, pavedWeight);
    const int needed = error <= finestError * layout.cellSize ? 0 : terrainDetailFor(terrain, error) + 1;
    const int whole = measure.wholeFrom[square.number] = static_cast<std::uint8_t>(std::min(needed, limit));
    for (int detail = 0; detail < whole; ++detail) measure.squares[detail] += 3;
    for (int i = 0; i < 4 && whole > 0 && square.side > 2; ++i) self(self, square.quarter(i), whole);
  };
  judge(judge, {}, terrainDetails - 1);
  return measure;
}

void addTileMesh(TileMesh& mesh, const Vec3& origin, const Terrain& terrain, const TileMeasure& tile, int detail,
                 const std::vector<GroundPaint>& paints) {
  TileMesher(mesh, origin, terrain, tile, paints).build(detail);
}

}  // namespace grouser
