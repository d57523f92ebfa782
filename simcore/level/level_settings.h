// Settings of the whole level: traffic, sky, sea, collision layers, ground materials and geographic location.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/driver_settings.h"
#include "simcore/level/fields/fields.h"
#include "simcore/level/fields/speed.h"
#include "simcore/level/geometry/rig.h"
#include "simcore/level/sound_settings.h"
#include "simcore/level/water_settings.h"

namespace grouser {

enum class CarPreset;

struct TrafficModel : Record {
  Id asset;
  double weight = 1;
  CarPreset preset{};
  Id trailer;

  static const FieldTable& fields();
};

struct TrafficSettings : Record {
  int cars = 0;
  Side side = Side::Right;
  std::vector<TrafficModel> models;
  DriverSettings driver;
  double variety = 0.1;
  double signStrength = 3000;

  static const FieldTable& fields();
};

struct CollisionLayer : Record {
  Id id;
  std::string name = "Layer";
  std::vector<Id> ignores;

  static const FieldTable& fields();
};

struct GroundMaterial : Record {
  Id id;
  std::string name = "Ground";
  double grip = 0.8;
  double rollingResistance = 0.02;
  Colour colour = rgb(0x808080);
  std::string texture;
  double textureSize = 4;

  static const FieldTable& fields();
};

struct SkySettings : Record {
  double sunHeight = 46;
  double sunHeading = 116;
  double visibility = 650;

  static const FieldTable& fields();
};

/// Where a level lies on the Earth, in degrees on WGS 84.
struct GeoLocation : Record {
  std::optional<double> latitude;
  std::optional<double> longitude;
  double bearing = 0;  ///< The compass bearing of the level's -Z axis, clockwise from true north.

  bool isKnown() const { return latitude && longitude; }
  static const FieldTable& fields();
};

// The ids of the layers and materials that a new level has.
inline constexpr Id terrainLayer{1}, sceneryLayer{2}, vehicleLayer{3}, missileLayer{4}, blockLayer{5},
    characterLayer{6}, cameraLayer{7};
inline constexpr Id soil{1}, asphalt{2}, sand{3}, mud{4}, ice{5};

struct LevelSettings : Record {
  LevelSettings();

  Id player;
  SpeedUnit speedUnit = SpeedUnit::KilometresPerHour;
  TrafficSettings traffic;
  SkySettings sky;
  std::vector<CollisionLayer> layers;
  std::vector<GroundMaterial> groundMaterials;
  std::vector<std::string> credits;
  GeoLocation location;
  SoundFiles sounds;
  SeaSettings sea;

  /// The ground material with this id, or a default material if there is none.
  const GroundMaterial& groundMaterial(Id id) const;
  static const FieldTable& fields();
};

}  // namespace grouser
