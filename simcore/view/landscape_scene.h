// What is drawn that takes its shape from the land: water, rows, and the ground over tunnels.
#pragma once

#include "simcore/level/landscape/rows.h"
#include "simcore/view/frame.h"

namespace grouser {

/// The instance of the sea. That of a lake or a river has its entity's id.
inline constexpr Id seaId = settingsId;

class LandscapeScene {
 public:
  struct Sources {
    const Level& level;
    const ModelLibrary& models;
    Land land;
    const CompiledRoads& roads;
    const RoadPatch* patch = nullptr;
    bool editing = false;
  };

  /// Call it after an entity has changed, or with `settingsId` after the settings or the terrain have.
  void rebuild(const Sources& sources, Id id);
  /// Rebuilds only what stands on terrain tiles or beside roads that have changed.
  void followLand(const Sources& sources);
  /// Tilts these pieces, and stands up any that it has tilted before.
  void showFallen(const std::vector<FallenPost>& posts);
  void show(Frame& frame) const;
  Box boundsOf(Id id) const;

 private:
  /// The terrain under something, as it was when that was built.
  struct Footing {
    Box bounds;
    Terrain::Tiles tiles;
    Vec3 origin{0};
    double cellSize = 0;

    Footing() = default;
    Footing(const Box& box, const Terrain& terrain);
    bool holds(const Terrain& terrain) const;
  };
  struct Row {
    std::size_t pieces = 0;
    Box bounds;
    Footing footing;
    std::vector<Vec3> beside;    ///< The middle of its road.
    bool isProvisional = false;  ///< It was laid while the roads were only patched.
    std::vector<LightSource> lights;
  };

  void layRow(const Sources& sources, Id id);
  void fillWater(const Sources& sources, Id id);
  void coverTunnels(const Sources& sources);

  Scene scene_;
  std::map<Id, Row> rows_;
  std::map<Id, Footing> waters_;
  std::optional<SeaSettings> sea_;  ///< As it is drawn.
  std::shared_ptr<const Pavement> lid_;
  std::map<Id, Transform> fallen_;  ///< How each piece that is tilted stood.
};

}  // namespace grouser
