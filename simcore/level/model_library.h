// Resolves a level's entities and assets to rigged models, and caches the results.
#pragma once

#include <map>
#include <memory>

#include "simcore/level/building_settings.h"
#include "simcore/level/geometry/assets.h"
#include "simcore/level/geometry/rigged_model.h"
#include "simcore/level/level.h"

namespace grouser {

/// How an entity looks: its model or block, and the place and size at which that is drawn and collides.
struct Appearance {
  std::shared_ptr<const RiggedModel> model;  ///< Null where there is nothing to show.
  Transform world;
  Colour tint;
};

/// The axis-aligned bounding box of an appearance, in world space.
inline Box boundsOf(const Appearance& look) { return look.model->chassis.bounds.transformed(look.world.matrix()); }

/// Joins a level's asset entries to the files they name, measuring each rig once.
class ModelLibrary {
 public:
  explicit ModelLibrary(Assets assets = {}) : assets_(std::move(assets)), makeBuildings_(buildingsModel) {}

  /// A library whose models are already measured and have no files. They are by asset, and buildings by their entity.
  explicit ModelLibrary(std::map<Id, std::shared_ptr<const RiggedModel>> baked) : baked_(std::move(baked)) {}

  const Assets& assets() const { return assets_; }
  void setAssets(Assets assets);

  /// Null where the asset or its file is missing.
  std::shared_ptr<const RiggedModel> find(const Level& level, Id asset) const;
  /// A model that cannot be read shows as a magenta box.
  Appearance appearance(const Level& level, const Entity& entity) const;
  /// A copy of an asset's meshes, or of one node's, for instancing: scaled to 1 m wide, and standing on the origin.
  std::shared_ptr<const RiggedModel> part(const Level& level, Id asset, const std::string& node = {}) const;
  /// The model of one of a tank's track links. Null if the tank names none, or if the named one is missing.
  std::shared_ptr<const RiggedModel> link(const Level& level, const Entity& tank) const;

 private:
  struct Measured {
    std::shared_ptr<const AssetEntry> entry;
    std::shared_ptr<const RiggedModel> rigged;
    std::map<std::string, std::shared_ptr<const RiggedModel>> parts;  ///< The results of `part`, by node name.
  };

  Assets assets_;
  /// Null for a baked level. It is a pointer so that a program with only baked levels need not link GEOS.
  decltype(&buildingsModel) makeBuildings_ = nullptr;
  std::map<Id, std::shared_ptr<const RiggedModel>> baked_;
  mutable std::map<Id, Measured> measured_;
  /// For each entity with buildings: its BuildingsSettings, and the model built from them.
  mutable std::map<Id, std::pair<std::shared_ptr<const void>, std::shared_ptr<const RiggedModel>>> built_;
};

/// The kind of rig that the entity's components ask for.
RigKind vehicleKind(const Entity& entity);
inline bool isVehicle(RigKind kind) { return kind == RigKind::Tracked || kind == RigKind::Wheeled; }
struct HitchSettings;
/// Null unless the entity is a tank, a trailer or a car.
const HitchSettings* hitchOf(const Entity& entity);
struct BodySettings;
/// The same.
const BodySettings* bodyOf(const Entity& entity);
HitchSettings& editHitch(Entity& vehicle);
/// Gives the entity the tank, car or character component for `kind`, and removes the other two and any collider. A
/// trailer stays one while its rig is wheeled.
void makeVehicle(Entity& entity, RigKind kind);

}  // namespace grouser
