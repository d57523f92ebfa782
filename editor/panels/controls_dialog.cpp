#include "editor/panels/controls_dialog.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QTimer>
#include <algorithm>
#include <string>
#include <utility>

#include "editor/panels/style.h"
#include "editor/play/key_positions.h"
#include "importers/files/files.h"

namespace grouser {
namespace {

constexpr int padColumn = 2;

}  // namespace

ControlsDialog::ControlsDialog(QWidget& window, Bindings bindings)
    : QDialog(&window),
      bindings_(std::move(bindings)),
      table_(new QTableWidget(static_cast<int>(bindings_.rows.size()), 3)),
      note_(plainLabel({}, true)) {
  setWindowTitle("Controls");
  resize(560, 640);
  table_->setHorizontalHeaderLabels({"Key", "Other key", "Gamepad"});
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  table_->verticalHeader()->setDefaultSectionSize(24);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  connect(table_, &QTableWidget::cellClicked, this, &ControlsDialog::listenFor);
  auto* buttons =
      new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
          [this] { bindings_ = {}, showRows(); });
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(table_, 1);
  layout->addWidget(note_);
  layout->addWidget(buttons);
  auto* timer = new QTimer(this);
  connect(timer, &QTimer::timeout, this, &ControlsDialog::takePad);
  timer->start(30);
  table_->installEventFilter(this);
  table_->viewport()->installEventFilter(this);
  gamepads_.poll();
  showRows();
}

void ControlsDialog::showRows(const QString& note) {
  row_ = -1;
  for (int row = 0; row < table_->rowCount(); ++row) {
    const Binding& binding = bindings_.rows[row];
    table_->setVerticalHeaderItem(row, new QTableWidgetItem(toQt(binding.title)));
    for (int column = 0; column < 3; ++column)
      table_->setItem(
          row, column,
          new QTableWidgetItem(toQt(column == padColumn ? padName(binding.pad) : keyName(binding.keys[column]))));
  }
  const std::string pad = gamepads_.name();
  note_->setText(
      !note.isEmpty()
          ? note
          : "Click a cell, then press what is to do it. Keys go by their place, and are named as on a US keyboard. " +
                (pad.empty() ? "No gamepad is plugged in." : "Gamepad: " + toQt(pad)));
}

void ControlsDialog::listenFor(int row, int column) {
  showRows("Delete empties the cell, and Esc leaves it as it was.");
  row_ = row;
  column_ = column;
  table_->item(row, column)->setText(column == padColumn ? "Press or push…" : "Press or click…");
  table_->setFocus();
}

void ControlsDialog::takeKey(int key) {
  Binding& binding = bindings_.rows[row_];
  if (key == Qt::Key_Delete) column_ == padColumn ? binding.pad.clear() : void(binding.keys[column_] = 0);
  if (key == Qt::Key_Delete || key == Qt::Key_Escape || column_ == padColumn) return showRows();
  const QString name = toQt(keyName(key));
  if (key == Qt::Key_Control || key == Qt::Key_Meta || key == Qt::Key_Alt)
    return showRows("That key begins the editor's shortcuts. Choose another.");
  for (const QAction* action : parentWidget()->findChildren<QAction*>()) {
    if (key > 0 && !action->property("offInPlay").toBool() && action->shortcuts().contains(QKeySequence(key)))
      return showRows(name + " is the editor's key for " + action->text() + ". Choose another.");
  }
  QStringList others;
  for (const Binding& other : bindings_.rows) {
    if (&other != &binding && std::ranges::count(other.keys, key) > 0) others << toQt(other.title);
  }
  binding.keys[column_] = key;
  showRows(others.isEmpty() ? QString() : name + " is also bound to " + others.join(", ") + ", and will do both.");
}

void ControlsDialog::takePad() {
  for (const auto& [control, amount] : gamepads_.poll()) {
    if (row_ < 0 || column_ != padColumn || amount < 0.6) continue;
    bindings_.rows[row_].pad = control;
    showRows();
  }
}

bool ControlsDialog::eventFilter(QObject* /*watched*/, QEvent* event) {
  if (row_ < 0) return false;
  if (event->type() == QEvent::KeyPress) return takeKey(keyByPosition(*static_cast<QKeyEvent*>(event))), true;
  // Bind a mouse button on its release, which the table would otherwise take for a new click on the cell.
  if (event->type() == QEvent::MouseButtonRelease && heldButton_ != 0)
    return takeKey(std::exchange(heldButton_, 0)), true;
  if (event->type() != QEvent::MouseButtonPress && event->type() != QEvent::MouseButtonDblClick) return false;
  const auto* mouse = static_cast<QMouseEvent*>(event);
  const QModelIndex cell = table_->indexAt(mouse->position().toPoint());
  const int key = -static_cast<int>(mouse->button());
  if (cell.row() != row_ || cell.column() != column_) return false;
  // Ignore MouseButtonDblClick, so that double-clicking a cell does not bind the left button.
  if (event->type() == QEvent::MouseButtonPress && !keyName(key).empty()) heldButton_ = key;
  return true;
}

}  // namespace grouser
