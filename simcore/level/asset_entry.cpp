#include "simcore/level/asset_entry.h"

namespace grouser {

const FieldTable& MaterialOverride::fields() {
  static const FieldTable table{
      field("material", &MaterialOverride::material, "Which of the model's materials, counting from 0.")
          .range(0, 65535),
      field("texture", &MaterialOverride::texture, "An image to use in place of the model's own.").namesFile(),
      field("colour", &MaterialOverride::colour, "A colour to use in place of the model's own."),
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
  };
  return table;
}

}  // namespace grouser
