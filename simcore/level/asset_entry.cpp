#include "simcore/level/asset_entry.h"

#include <algorithm>

namespace grouser {

int MaterialOverride::placeIn(const std::vector<Material>& materials) const {
  if (material < std::ssize(materials) && (name.empty() || materials[material].name == name)) return material;
  const auto found = std::ranges::find(materials, name, &Material::name);
  return name.empty() || found == materials.end() ? -1 : static_cast<int>(found - materials.begin());
}

const FieldTable& MaterialOverride::fields() {
  static const FieldTable table{
      field("material", &MaterialOverride::material, "Which of the model's materials, counting from 0.")
          .range(0, 65535),
      field("name", &MaterialOverride::name, "Its name, by which it is found when a new export reorders them."),
      field("texture", &MaterialOverride::texture, "An image to use in place of the model's own.").namesFile(),
      field("colour", &MaterialOverride::colour, "A colour in place of the model's own. It tints a texture."),
      field("mask", &MaterialOverride::mask, "An image whose dark or clear parts are holes.").namesFile(),
      field("tiling_u", &MaterialOverride::tilingU, "How many times the texture repeats across.").range(-1000, 1000),
      field("tiling_v", &MaterialOverride::tilingV, "How many times it repeats down.").range(-1000, 1000),
      field("offset_u", &MaterialOverride::offsetU, "Shifts it across, in widths.").range(-1000, 1000),
      field("offset_v", &MaterialOverride::offsetV, "Shifts it down, in heights.").range(-1000, 1000),
      field("cut_out", &MaterialOverride::cutOut,
            "Whether its clear parts are holes. Auto follows the file, or else the image."),
      field("two_sided", &MaterialOverride::twoSided, "Whether faces are seen from behind. Auto follows the file."),
      field("normal_map", &MaterialOverride::normalMap, "An image of its bumps, with green up.").namesFile(),
      field("roughness", &MaterialOverride::roughness, "From a mirror at 0 to chalk at 1. Auto follows the file.")
          .range(0, 1),
      field("metallic", &MaterialOverride::metallic, "1 for bare metal. Auto follows the file.").range(0, 1),
  };
  return table;
}

const FieldTable& AssetEntry::fields() {
  static const FieldTable table{
      field("id", &AssetEntry::id, "What entities refer to it by."),
      field("name", &AssetEntry::name, "Its name in the editor."),
      field("path", &AssetEntry::path, "The model file.").namesFile(),
      field("rig", &AssetEntry::rig, "Which of its nodes are wheels, tracks, bones and hull.").folded(),
      field("materials", &AssetEntry::materials, "Changes to its materials."),
      field(
          "in_traffic", &AssetEntry::inTraffic,
          "Traffic uses it, unless the level lists its traffic's models. Auto takes wheeled models that are unarmed."),
      field("sounds", &AssetEntry::sounds, "Files that this model plays in place of the level's sounds.").folded(),
  };
  return table;
}

}  // namespace grouser
