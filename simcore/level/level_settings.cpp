#include "simcore/level/level_settings.h"

#include "simcore/level/vehicle_settings.h"

namespace grouser {

const FieldTable& TrafficModel::fields() {
  static const FieldTable table{
      field("asset", &TrafficModel::asset, "A model with a wheeled or tracked rig.").refersTo(Target::Asset),
      field("weight", &TrafficModel::weight, "Its share of the traffic.").range(0, 1000),
      field("preset", &TrafficModel::preset, "The preset of these cars."),
      field("trailer", &TrafficModel::trailer, "A model that each of them tows.").refersTo(Target::Asset),
  };
  return table;
}

const FieldTable& TrafficSettings::fields() {
  static const FieldTable table{
      field("cars", &TrafficSettings::cars, "How many cars Play spreads over the roads, besides those placed by hand.")
          .range(0, 20000),
      field("side", &TrafficSettings::side, "The side of the road that traffic keeps to."),
      field("models", &TrafficSettings::models,
            "What those cars are. If empty, the models that are set to be in traffic, the long ones rarely."),
      field("driver", &TrafficSettings::driver, "How those cars are driven.").folded(),
      field("variety", &TrafficSettings::variety,
            "How much those drivers differ in pace, headway, gap and patience. At 0 they are all alike.")
          .range(0, 0.5),
      field("sign_strength", &TrafficSettings::signStrength, "The impulse that fells a junction's sign or signal.")
          .in("N·s")
          .range(0, 1e9),
  };
  return table;
}

const FieldTable& CollisionLayer::fields() {
  static const FieldTable table{
      field("id", &CollisionLayer::id, "What colliders refer to it by."),
      field("name", &CollisionLayer::name, "Its name in the editor."),
      field("ignores", &CollisionLayer::ignores, "The layers that it passes through.").refersTo(Target::Layer),
  };
  return table;
}

const FieldTable& GroundMaterial::fields() {
  static const FieldTable table{
      field("id", &GroundMaterial::id, "What terrain and colliders refer to it by."),
      field("name", &GroundMaterial::name, "Its name in the editor."),
      field("grip", &GroundMaterial::grip, "The coefficient of friction under a tyre or a track.").range(0, 3),
      field("rolling_resistance", &GroundMaterial::rollingResistance, "The drag on a rolling wheel, over its load.")
          .range(0, 1),
      field("colour", &GroundMaterial::colour, "How terrain of this material looks, if it has no texture."),
      field("texture", &GroundMaterial::texture, "An image that repeats over the ground.").namesFile(),
      field("texture_size", &GroundMaterial::textureSize, "How wide one copy of that image is.")
          .in("m")
          .range(0.05, 1e4),
  };
  return table;
}

LevelSettings::LevelSettings()
    : layers{{{}, terrainLayer, "Terrain"},
             {{}, sceneryLayer, "Scenery"},
             {{}, vehicleLayer, "Vehicles"},
             {{}, missileLayer, "Missiles"},
             {{}, blockLayer, "Blocks"},
             {{}, characterLayer, "Characters"},
             {{}, cameraLayer, "Camera", {vehicleLayer, missileLayer, characterLayer}}},
      groundMaterials{{{}, soil, "Soil", 0.8, 0.03, rgb(0x6b8a45)},
                      {{}, asphalt, "Asphalt", 0.9, 0.012, rgb(0x55585c)},
                      {{}, sand, "Sand", 0.55, 0.1, rgb(0xc9b581)},
                      {{}, mud, "Mud", 0.4, 0.15, rgb(0x63503a)},
                      {{}, ice, "Ice", 0.1, 0.012, rgb(0xc9e2ee)}} {}

const GroundMaterial& LevelSettings::groundMaterial(Id id) const {
  static const GroundMaterial fallback;
  const auto found = std::find_if(groundMaterials.begin(), groundMaterials.end(),
                                  [&](const GroundMaterial& material) { return material.id == id; });
  return found == groundMaterials.end() ? fallback : *found;
}

const FieldTable& SkySettings::fields() {
  static const FieldTable table{
      field("sun_height", &SkySettings::sunHeight, "Above the horizon. Below 20 it is evening, and below -8 night.")
          .in("°")
          .range(-89, 89),
      field("sun_heading", &SkySettings::sunHeading, "Where the sun stands, to the left of +Z.")
          .in("°")
          .range(-360, 360),
      field("visibility", &SkySettings::visibility, "How far off the haze hides half of a thing.")
          .in("m")
          .range(10, 1e5),
  };
  return table;
}

const FieldTable& GeoLocation::fields() {
  static const FieldTable table{
      field("latitude", &GeoLocation::latitude, "Of the level's origin, north of the equator.").in("°").range(-90, 90),
      field("longitude", &GeoLocation::longitude, "Of the level's origin, east of Greenwich.").in("°").range(-180, 180),
      field("bearing", &GeoLocation::bearing, "Of the level's -Z, clockwise from true north.").in("°").range(-180, 180),
  };
  return table;
}

const FieldTable& LevelSettings::fields() {
  static const FieldTable table{
      field("player", &LevelSettings::player, "The vehicle or character that the controls move at first.")
          .refersTo(Target::Entity),
      field("speed_unit", &LevelSettings::speedUnit, "What the editor shows speeds in. Files hold m/s."),
      field("traffic", &LevelSettings::traffic, "Cars that fill the roads by themselves."),
      field("sky", &LevelSettings::sky, "The sun and the haze."),
      field("sea", &LevelSettings::sea, "Water over all low ground."),
      field("layers", &LevelSettings::layers, "Collision layers. The first 32 count."),
      field("ground_materials", &LevelSettings::groundMaterials, "What the ground can be made of."),
      field("credits", &LevelSettings::credits, "Who made the level and what it uses."),
      field("location", &LevelSettings::location,
            "Where the level is on the Earth. The first map or heightmap sets it, and later ones are placed by it.")
          .folded(),
      field("sounds", &LevelSettings::sounds, "Files to play in place of the built-in sounds.").folded(),
  };
  return table;
}

}  // namespace grouser
