// The Roads panel: the style of new roads, the position of the selected waypoints, and the selected junction.
#pragma once

#include <QScrollArea>
#include <functional>
#include <vector>

#include "editor/panels/field_editor.h"
#include "editor/panels/junction_box.h"
#include "editor/tools/road_picking.h"

namespace grouser {

class RoadsPanel : public QScrollArea {
  Q_OBJECT

 public:
  RoadsPanel(Document& document, RoadPen& pen);

  JunctionBox& junctionBox() { return *junction_; }

 Q_SIGNALS:
  void refused(const QString& reason);

 private:
  QWidget* makePenBox();
  QWidget* makeWaypointBox();
  void refresh();

  Document& document_;
  RoadPen& pen_;
  std::vector<std::function<void()>> refreshCallbacks_;
  QWidget* penBox_;
  QWidget* waypointBox_;
  JunctionBox* junction_;
};

}  // namespace grouser
