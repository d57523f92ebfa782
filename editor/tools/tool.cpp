#include "editor/tools/tool.h"

#include "editor/tools/road_guides.h"

namespace grouser {

Frame Tool::frame() const {
  const Level& level = document_.level();
  Frame frame = document_.scene().frame(level);
  for (const Id top : topmost(level, document_.selection())) {
    for (const Id id : level.subtree(top)) {
      if (level.holds(Target::Road, id)) {
        addRoadGuides(frame.lines, level, id, selectionColour);
      } else if (const Instance* instance = document_.scene().scene().find(id)) {
        addBox(frame.lines, instance->look.world, instance->look.model->chassis.bounds, selectionColour);
      }
    }
  }
  return frame;
}

Box Tool::focus() const {
  Box box;
  for (const Id top : topmost(document_.level(), document_.selection())) {
    for (const Id id : document_.level().subtree(top)) box.add(document_.scene().boundsOf(id));
  }
  return box.empty() ? document_.scene().bounds() : box;
}

}  // namespace grouser
