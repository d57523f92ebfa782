#include "app/window/tool_options.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "editor/panels/record_form.h"
#include "editor/panels/style.h"

namespace grouser {

ToolOptions::ToolOptions(Workspace& workspace, const QList<QAction*>& gizmoActions) {
  const auto formOf = [&](auto& record) {
    auto* form =
        new RecordForm(&record, fieldType<std::remove_reference_t<decltype(record)>>(), workspace.document().level());
    connect(form, &RecordForm::refused, this, &ToolOptions::refused);
    connect(&workspace, &Workspace::optionsChanged, form, &RecordForm::refresh);
    connect(form, &RecordForm::changed, &workspace, &Workspace::refresh);
    return form;
  };
  auto* selecting = new QWidget;
  auto* line = new QHBoxLayout(selecting);
  line->setContentsMargins({});
  line->setSpacing(2);
  for (QAction* action : gizmoActions) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    line->addWidget(button);
  }
  line->addSpacing(8);
  line->addWidget(formOf(workspace.selectTool().options), 1);

  // The pages must be added in the order of ToolKind, which is used as the page index.
  addWidget(selecting);
  for (const char* text :
       {"The Roads panel has the settings of new roads.", "Select a car first to place more of its model.",
        "The Rig panel has the rig's rows and buttons."})
    addWidget(plainLabel(text));
  auto* shaping = new QWidget;
  auto* paintAll = new QPushButton("Paint all");
  paintAll->setObjectName("Paint all");
  paintAll->setFocusPolicy(Qt::NoFocus);
  paintAll->setToolTip("Paints the whole terrain, wherever it is within the limits of slope and height.");
  connect(paintAll, &QPushButton::clicked, &workspace, [&workspace] { workspace.terrainTool().paintAll(); });
  connect(&workspace, &Workspace::changed, paintAll,
          [paintAll, &workspace] { paintAll->setVisible(workspace.terrainTool().settings.brush == Brush::Paint); });
  auto* brushes = new QHBoxLayout(shaping);
  brushes->setContentsMargins({});
  brushes->addWidget(formOf(workspace.terrainTool().settings), 1);
  auto* addTexture = new QPushButton("Add texture…");
  addTexture->setFocusPolicy(Qt::NoFocus);
  connect(addTexture, &QPushButton::clicked, this,
          [this] { window()->findChild<QAction*>("Add Ground Texture…")->trigger(); });
  brushes->addWidget(addTexture);
  brushes->addWidget(paintAll);
  addWidget(shaping);
  addWidget(formOf(workspace.scatterTool().settings));
  addWidget(formOf(workspace.zoneTool().settings));
  addWidget(plainLabel("Select a vehicle first, and it will follow the route that you draw."));
  addWidget(formOf(workspace.waterTool().water));
  addWidget(formOf(workspace.rowTool().row));
  connect(&workspace, &Workspace::changed, this,
          [this, &workspace] { setCurrentIndex(static_cast<int>(workspace.toolKind())); });
}

}  // namespace grouser
