#include "editor/panels/roads_panel.h"

#include <QFormLayout>
#include <QGroupBox>
#include <QPushButton>

#include "editor/document/road_commands.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

RoadsPanel::RoadsPanel(Document& document, RoadPen& pen)
    : document_(document),
      pen_(pen),
      penBox_(makePenBox()),
      waypointBox_(makeWaypointBox()),
      junction_(new JunctionBox(document)) {
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(6, 6, 6, 6);
  for (QWidget* box : std::initializer_list<QWidget*>{junction_, penBox_, waypointBox_}) column->addWidget(box);
  column->addStretch();
  setWidget(page);
  connect(junction_, &JunctionBox::refused, this, &RoadsPanel::refused);
  connect(&document, &Document::selectionChanged, this, &RoadsPanel::refresh);
  connect(&document, &Document::edited, this, &RoadsPanel::refresh);
  refresh();
}

QWidget* RoadsPanel::makePenBox() {
  auto* box = new QGroupBox("New roads");
  auto* form = new QFormLayout(box);
  const auto add = [&](const Field& row, void* value) {
    const FieldEditor editor =
        makeFieldEditor(row, *row.type, document_.level(), [this, &row, value](const Json& typed) {
          if (const Result<> done = JsonReader().readField(typed, value, row); !done)
            Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
          refresh();
        });
    editor.widget->setObjectName("pen." + toQt(row.key));
    editor.widget->setToolTip(plainTip(row.help));
    form->addRow(titleOf(row.key), editor.widget);
    refreshCallbacks_.emplace_back([editor, &row, value] { editor.show(toJson(value, *row.type)); });
  };
  for (const Field& row : RoadSettings::fields()) {
    const bool isStyle = row.key != "closed" && row.key != "lanes_back" && row.key != "priority" &&
                         row.key != "speed_limit_back" && row.key != "from_map";
    if (isStyle && isPlain(*row.type)) add(row, row.member(&pen_.style));
  }
  static const Field grid =
      field("snap_grid", &RoadPen::grid, "Waypoints land on multiples of this. Zero turns it off.")
          .in("m")
          .range(0, 1000);
  add(grid, &pen_.grid);
  return box;
}

QWidget* RoadsPanel::makeWaypointBox() {
  auto* box = new QGroupBox;
  auto* grid = new QGridLayout(box);
  static const Field place =
      field("position", &Waypoint::position, "X, height above the terrain, and z. Of several, their mean.")
          .in("m")
          .range(-1e5, 1e5);
  const FieldEditor editor = makeFieldEditor(place, *place.type, document_.level(), [this](const Json& typed) {
    Vec3 middle(0);
    const Result<> done = JsonReader().readField(typed, &middle, place);
    done ? moveChosenTo(document_, middle) : Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
    refresh();
  });
  editor.widget->setObjectName("waypoints.position");
  editor.widget->setToolTip(plainTip(place.help));
  grid->addWidget(plainLabel("X, height, z"), 0, 0, 1, 3);
  grid->addWidget(editor.widget, 1, 0, 1, 3);
  const std::array<std::pair<const char*, Result<> (*)(Document&)>, 5> commands{{{"Split", splitAtChosen},
                                                                                 {"Join", joinChosen},
                                                                                 {"Link", linkChosen},
                                                                                 {"Reverse", reverseSelectedRoads},
                                                                                 {"Loop", closeSelectedRoads}}};
  for (int count = 0; const auto& [title, command] : commands) {
    auto* button = new QPushButton(title);
    button->setMinimumWidth(40);
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, [this, run = command] {
      if (const Result<> done = run(document_); !done) Q_EMIT refused(toQt(done.error()));
    });
    grid->addWidget(button, 2 + count / 3, count % 3);
    ++count;
  }
  refreshCallbacks_.emplace_back([this, box, editor] {
    const std::size_t count = document_.chosenWaypoints().size();
    box->setTitle(count == 1 ? "Waypoint" : QString("%1 waypoints").arg(count));
    box->setVisible(count > 0);
    if (count > 0) editor.show(toJson(middleOfChosen(document_)));
  });
  return box;
}

void RoadsPanel::refresh() {
  for (const auto& show : refreshCallbacks_) show();
}

}  // namespace grouser
