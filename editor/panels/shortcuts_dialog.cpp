#include "editor/panels/shortcuts_dialog.h"

#include <QAction>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <utility>

#include "editor/panels/command_palette.h"
#include "editor/panels/style.h"

namespace grouser {

ShortcutsDialog::ShortcutsDialog(QWidget& window, QList<QAction*> actions)
    : QDialog(&window),
      actions_(std::move(actions)),
      tree_(new QTreeWidget),
      note_(plainLabel("Choose a command, then press its new keys.", true)) {
  setWindowTitle("Shortcuts");
  resize(500, 600);
  tree_->setHeaderLabels({"Command", "Keys"});
  tree_->setRootIsDecorated(false);
  tree_->header()->resizeSection(0, 290);
  for (const QAction* action : actions_) tree_->addTopLevelItem(new QTreeWidgetItem({commandName(*action)}));
  const auto current = [this] { return actions_.value(tree_->indexOfTopLevelItem(tree_->currentItem())); };

  auto* keys = new QKeySequenceEdit;
  connect(tree_, &QTreeWidget::itemClicked, keys, qOverload<>(&QWidget::setFocus));
  connect(keys, &QKeySequenceEdit::keySequenceChanged, this, [=, this](const QKeySequence& pressed) {
    if (pressed.isEmpty() || !current()) return;
    assign(*current(), pressed[0]);
    keys->clear();
  });
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close | QDialogButtonBox::RestoreDefaults);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons->addButton("No keys", QDialogButtonBox::ActionRole), &QPushButton::clicked, this, [=, this] {
    if (current()) assign(*current(), {});
  });
  connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
    for (QAction* action : actions_)
      action->setShortcuts(QKeySequence::listFromString(action->property("usualKeys").toString()));
    showKeys();
  });
  auto* layout = new QVBoxLayout(this);
  for (QWidget* widget : std::initializer_list<QWidget*>{tree_, keys, note_, buttons}) layout->addWidget(widget);
  showKeys();
}

void ShortcutsDialog::assign(QAction& action, const QKeySequence& keys) {
  if (keys == QKeySequence(Qt::Key_Escape)) return note_->setText("Esc always cancels. Choose other keys.");
  note_->setText(action.objectName() +
                 (keys.isEmpty() ? " has no keys now." : " is now " + keys.toString(QKeySequence::NativeText) + '.'));
  for (QAction* other : actions_) {
    QList<QKeySequence> theirs = other->shortcuts();
    if (other == &action || keys.isEmpty() || theirs.removeAll(keys) == 0) continue;
    other->setShortcuts(theirs);
    note_->setText(note_->text() + " That was " + other->objectName() + ", which has lost it.");
  }
  action.setShortcut(keys);
  showKeys();
}

void ShortcutsDialog::showKeys() {
  for (int i = 0; i < actions_.size(); ++i)
    tree_->topLevelItem(i)->setText(1, QKeySequence::listToString(actions_[i]->shortcuts(), QKeySequence::NativeText));
}

}  // namespace grouser
