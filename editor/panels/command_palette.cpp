#include "editor/panels/command_palette.h"

#include <QAction>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QVBoxLayout>
#include <algorithm>
#include <utility>

namespace grouser {

QString commandName(const QAction& action) { return action.property("menu").toString() + ": " + action.objectName(); }

CommandPalette::CommandPalette(QWidget& window, QList<QAction*> actions)
    : QDialog(&window), actions_(std::move(actions)), line_(new QLineEdit), list_(new QListWidget) {
  setWindowTitle("Commands");
  resize(460, 380);
  line_->setPlaceholderText("Type some of a command's name");
  list_->setFocusPolicy(Qt::NoFocus);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(line_);
  layout->addWidget(list_);
  connect(line_, &QLineEdit::textChanged, this, &CommandPalette::filter);
  connect(line_, &QLineEdit::returnPressed, this, &QDialog::accept);
  connect(list_, &QListWidget::itemClicked, this, &QDialog::accept);
  filter();
}

void CommandPalette::filter() {
  const QStringList words = line_->text().split(' ', Qt::SkipEmptyParts);
  list_->clear();
  int leading = 0;
  for (int i = 0; i < actions_.size(); ++i) {
    const QAction& action = *actions_[i];
    const QString folder = action.property("folder").toString();
    const QString name = folder.isEmpty() ? commandName(action) : folder + ": " + action.objectName();
    if (!action.isEnabled() || !std::ranges::all_of(words, [&](const QString& word) {
          return (name + commandName(action)).contains(word, Qt::CaseInsensitive);
        }))
      continue;
    const QString keys = action.shortcut().toString(QKeySequence::NativeText);
    auto* item = new QListWidgetItem(keys.isEmpty() ? name : name + "   (" + keys + ')');
    item->setData(Qt::UserRole, i);
    // List first the commands whose name starts with the typed text.
    list_->insertItem(
        action.objectName().startsWith(line_->text().trimmed(), Qt::CaseInsensitive) ? leading++ : list_->count(),
        item);
  }
  list_->setCurrentRow(0);
}

QAction* CommandPalette::chosen() const {
  return list_->currentItem() ? actions_[list_->currentItem()->data(Qt::UserRole).toInt()] : nullptr;
}

void CommandPalette::keyPressEvent(QKeyEvent* event) {
  const int step = event->key() == Qt::Key_Down ? 1 : event->key() == Qt::Key_Up ? -1 : 0;
  if (step == 0 || list_->count() == 0) return QDialog::keyPressEvent(event);
  list_->setCurrentRow((list_->currentRow() + step + list_->count()) % list_->count());
}

}  // namespace grouser
