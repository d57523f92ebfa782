#include "editor/tools/tool.h"

#include "editor/tools/gizmos.h"
#include "editor/tools/overlays.h"
#include "simcore/level/row_settings.h"
#include "simcore/view/mission_marks.h"

namespace grouser {

Frame Tool::frame() const {
  const Level& level = document_.level();
  Frame frame = document_.scene().frame(level);
  for (const Id top : topmost(level, document_.selection())) {
    for (const Id id : level.subtree(top)) {
      addGizmos(frame.lines, level, document_.models(), *level.entity(id));
      if (const Road* road = document_.scene().findRoad(id)) {
        addPath(frame.lines, road->centre, selectionColour);
      } else if (document_.scene().scene().find(id) || level.entity(id)->get<RowSettings>()) {
        frame.outlines[id] = selectionColour;
      }
      const Entity& entity = *level.entity(id);
      const std::vector<Vec3> line =
          drapedLine(markCorners(level, entity), isClosedMark(entity), document_.scene().land());
      for (std::size_t i = 1; i < line.size(); ++i) frame.lines.push_back({line[i - 1], line[i], selectionColour});
    }
  }
  for (const WaypointRef& ref : document_.chosenWaypoints())
    addDot(frame.lines, positionOf(level, ref), selectionColour, 14);
  if (const Junction* junction = document_.chosenJunction()) addArmLetters(frame, *junction);
  return frame;
}

Box Tool::focus() const {
  Box box;
  for (const WaypointRef& ref : document_.chosenWaypoints()) box.add(positionOf(document_.level(), ref));
  if (const Junction* junction = document_.chosenJunction()) box.add(junction->centre);
  if (!box.empty()) return box.grown(15);
  for (const Id top : topmost(document_.level(), document_.selection())) {
    for (const Id id : document_.level().subtree(top)) box.add(document_.scene().boundsOf(id));
  }
  return box.empty() ? document_.scene().bounds() : box;
}

}  // namespace grouser
