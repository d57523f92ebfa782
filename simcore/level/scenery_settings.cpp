#include "simcore/level/scenery_settings.h"

namespace grouser {

const FieldTable& ModelSettings::fields() {
  static const FieldTable table{
      field("asset", &ModelSettings::asset, "The model to show.").refersTo(Target::Asset),
      field("tint", &ModelSettings::tint, "Multiplies the material named Paint or, where there is none, all of them."),
  };
  return table;
}

const FieldTable& BlockSettings::fields() {
  static const FieldTable table{
      field("shape", &BlockSettings::shape, "A ramp rises toward +Z; a cylinder lies along X, and so does a fence."),
      field("size", &BlockSettings::size, "Its width, height and length.").in("m").range(0.01, 10000),
      field("colour", &BlockSettings::colour, "How it looks."),
  };
  return table;
}

const FieldTable& ColliderSettings::fields() {
  static const FieldTable table{
      field("shape", &ColliderSettings::shape, "How closely it follows the model. A mesh with mass acts as convex."),
      field("mass", &ColliderSettings::mass, "Zero fixes it in place.").in("kg").range(0, 1e7),
      field("layer", &ColliderSettings::layer, "Its collision layer.").refersTo(Target::Layer),
      field("material", &ColliderSettings::material, "Sets its grip.").refersTo(Target::GroundMaterial),
  };
  return table;
}

const FieldTable& BreakableSettings::fields() {
  static const FieldTable table{
      field("strength", &BreakableSettings::strength,
            "The impulse that breaks it, which the vehicle loses: its mass times the speed that it sheds.")
          .in("N·s")
          .range(0, 1e9),
      field("effect", &BreakableSettings::effect,
            "It topples and stays, or it vanishes. Either way it is no longer solid."),
  };
  return table;
}

}  // namespace grouser
