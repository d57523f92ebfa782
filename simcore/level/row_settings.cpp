#include "simcore/level/row_settings.h"

namespace grouser {

const FieldTable& RowSettings::fields() {
  using S = RowSettings;
  static const FieldTable table{
      field("style", &S::style, "What it is made of."),
      field("model", &S::model, "The model that is repeated.").refersTo(Target::Asset).onlyFor("style", {"models"}),
      field("path", &S::path, "It follows a line through its points, or a road, or has one piece on each point."),
      field("road", &S::road, "The road that it runs beside.").refersTo(Target::Road).onlyFor("path", {"road"}),
      field("side", &S::side, "As seen in the order of the road's waypoints.").onlyFor("path", {"road"}),
      field("offset", &S::offset, "From the edge of the road.").in("m").range(0, 100).onlyFor("path", {"road"}),
      field("curved", &S::curved, "A smooth curve through its points, or straight lines.").onlyFor("path", {"line"}),
      field("closed", &S::closed, "The last point leads back to the first.").onlyFor("path", {"line"}),
      field("spacing", &S::spacing, "From one piece to the next.")
          .in("m")
          .range(0.2, 1000)
          .onlyFor("path", {"line", "road"}),
      field("height", &S::height, "Of each piece. Auto is that of the style or the model.").in("m").range(0.05, 200),
      field("turn", &S::turn, "At zero, each piece has its X axis along the row, and faces the road.")
          .in("°")
          .range(-180, 180)
          .onlyFor("style", {"lamps", "models"}),
      field("variety", &S::variety, "How much the pieces differ in size. Above zero, each is also turned at random.")
          .range(0, 0.9)
          .onlyFor("style", {"models"}),
      field("colour", &S::colour, "Auto is that of the style or the model."),
      field("points", &S::points, "From its place. Only a quay uses their heights, and does not follow the ground.")
          .in("m")
          .range(-1e5, 1e5)
          .onlyFor("path", {"line", "points"})
          .folded(),
  };
  return table;
}

}  // namespace grouser
