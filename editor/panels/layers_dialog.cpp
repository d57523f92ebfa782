#include "editor/panels/layers_dialog.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <vector>

#include "editor/document/commands.h"
#include "editor/document/layer_commands.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

LayersDialog::LayersDialog(QWidget& window, Document& document)
    : QDialog(&window), document_(document), table_(new QTableWidget), note_(plainLabel({}, true)) {
  setWindowTitle("Collision Layers");
  resize(800, 380);
  table_->verticalHeader()->hide();
  table_->horizontalHeader()->setDefaultSectionSize(84);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons->addButton("Add Layer", QDialogButtonBox::ActionRole), &QPushButton::clicked, this,
          [this] { report(addLayer(document_)); });
  connect(buttons->addButton("Remove Layer", QDialogButtonBox::ActionRole), &QPushButton::clicked, this, [this] {
    const int row = table_->currentRow();
    report(row < 0 ? failure("Click a layer's name first.")
                   : removeLayer(document_, document_.level().settings().layers[row].id));
  });
  for (QAbstractButton* button : buttons->buttons()) static_cast<QPushButton*>(button)->setAutoDefault(false);
  for (const char* name : {"Undo", "Redo"}) {
    if (auto* action = window.findChild<QAction*>(name)) addAction(action);
  }
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(table_, 1);
  layout->addWidget(note_);
  layout->addWidget(buttons);
  connect(table_, &QTableWidget::itemChanged, this, &LayersDialog::commit);
  connect(&document, &Document::edited, this, &LayersDialog::refresh);
  connect(&document, &Document::replaced, this, &LayersDialog::refresh);
  refresh();
  report({});
}

void LayersDialog::report(const Result<>& done) {
  note_->setText(done ? "Two layers meet where their box is ticked. That goes for bodies, wheels, drivers' sensors, "
                        "missiles and the camera. Double-click a name to change it."
                      : toQt(done.error()));
}

void LayersDialog::refresh() {
  const QSignalBlocker quiet(table_);
  const std::vector<CollisionLayer>& layers = document_.level().settings().layers;
  const int count = static_cast<int>(layers.size());
  table_->setRowCount(count);
  table_->setColumnCount(count + 1);
  // Reuse the existing items, since this may run inside the itemChanged signal of one of them.
  const auto cell = [&](int row, int column) {
    if (!table_->item(row, column)) table_->setItem(row, column, new QTableWidgetItem);
    return table_->item(row, column);
  };
  QStringList titles{"Layer"};
  for (int row = 0; row < count; ++row) {
    titles << toQt(layers[row].name);
    cell(row, 0)->setText(titles.back());
    for (int other = 0; other < count; ++other) {
      cell(row, other + 1)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
      const bool meet = layersMeet(layers[row], layers[other]);
      cell(row, other + 1)->setCheckState(meet ? Qt::Checked : Qt::Unchecked);
      cell(row, other + 1)->setBackground(meet ? QColor(0x33, 0x52, 0x40) : QColor(0x55, 0x59, 0x61));
    }
  }
  table_->setHorizontalHeaderLabels(titles);
}

void LayersDialog::commit(const QTableWidgetItem* item) {
  const std::vector<CollisionLayer>& layers = document_.level().settings().layers;
  if (item->column() > 0)
    return setLayersMeet(document_, layers[item->row()].id, layers[item->column() - 1].id,
                         item->checkState() == Qt::Checked);
  report(
      changeField(document_, settingsId, {"layers", std::to_string(item->row()), "name"}, item->text().toStdString()));
}

}  // namespace grouser
