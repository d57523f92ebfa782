#include "editor/panels/rules_panel.h"

#include <QBoxLayout>
#include <QListWidget>
#include <QPushButton>

#include "editor/document/mission_commands.h"
#include "editor/document/rule_text.h"
#include "editor/panels/inspector.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

RulesPanel::RulesPanel(Document& document)
    : QSplitter(Qt::Vertical), document_(document), rows_(new QListWidget), form_(new Inspector(document, "rule")) {
  rows_->setObjectName("rules");
  rows_->setWordWrap(true);
  rows_->setAlternatingRowColors(true);
  rows_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  rows_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  rows_->setFocusPolicy(Qt::NoFocus);
  auto* buttons = new QHBoxLayout;
  const auto addButton = [&](const QString& text, const std::function<void()>& action) {
    auto* button = new QPushButton(text);
    button->setObjectName(text);
    button->setFocusPolicy(Qt::NoFocus);
    connect(button, &QPushButton::clicked, this, action);
    buttons->addWidget(button);
    return button;
  };
  addButton("Add rule", [this] {
    addRule(document_);
  })->setToolTip("The new rule is about the selected zone or entity.");
  remove_ = addButton("Delete rule", [this] {
    EditBuilder edit(document_.level(), "Delete rule");
    const bool isOnlyARule =
        document_.level().entity(chosen_)->components.size() == 1 && document_.level().subtree(chosen_).size() == 1;
    isOnlyARule ? edit.remove({chosen_})
                : edit.editEntity(chosen_, [](Entity& entity) { entity.remove<RuleSettings>(); });
    document_.apply(edit.finish());
  });
  auto* top = new QWidget;
  auto* column = new QVBoxLayout(top);
  column->setContentsMargins(4, 4, 4, 0);
  column->addLayout(buttons);
  column->addWidget(rows_);
  addWidget(top);
  addWidget(form_);
  setChildrenCollapsible(false);
  setSizes({2000, 3000});

  connect(form_, &Inspector::refused, this, &RulesPanel::refused);
  connect(rows_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* row) {
    document_.requestPick({});
    choose({row->data(Qt::UserRole).toULongLong()});
  });
  const auto startOver = [this] {
    rules_.clear();
    for (const auto& [id, entity] : document_.level().entities()) {
      if (isRule(id)) rules_.insert(id);
    }
    chosen_ = {};
    list();
  };
  connect(&document, &Document::replaced, this, startOver);
  connect(&document, &Document::edited, this, &RulesPanel::follow);
  connect(&document, &Document::selectionChanged, this, [this] {
    if (document_.selection().size() != 1 || !isRule(document_.selection()[0])) return;
    choose(document_.selection()[0]);
    if (document_.level().entity(chosen_)->components.size() == 1) Q_EMIT asked();
  });
  startOver();
}

bool RulesPanel::isRule(Id id) const {
  return document_.level().entity(id) && document_.level().entity(id)->get<RuleSettings>();
}

void RulesPanel::follow(const Edit& edit) {
  // A rule's words change with the rule, with the name of its subject, and with the level's unit of speed.
  bool changesWords = false;
  for (const Change& change : edit.changes) {
    const auto *before = valueAs<Entity>(change.before), *after = valueAs<Entity>(change.after);
    const bool wasRule = rules_.erase(change.id) > 0;
    if (isRule(change.id)) rules_.insert(change.id);
    changesWords |= wasRule || isRule(change.id) || !before || !after || before->name != after->name;
  }
  if (changesWords) list();
}

void RulesPanel::list() {
  while (rows_->count() > std::ssize(rules_)) delete rows_->takeItem(rows_->count() - 1);
  int row = 0;
  for (const Id id : rules_) {
    QListWidgetItem* item = row < rows_->count() ? rows_->item(row) : new QListWidgetItem(iconNamed("rule"), {}, rows_);
    const Entity& entity = *document_.level().entity(id);
    item->setText(toQt(entity.name + " — " + describeRule(document_.level(), *entity.get<RuleSettings>())));
    item->setData(Qt::UserRole, QVariant::fromValue<qulonglong>(id.value));
    ++row;
  }
  choose(rules_.contains(chosen_) || rules_.empty() ? chosen_ : *rules_.begin());
}

void RulesPanel::choose(Id rule) {
  const auto found = rules_.find(rule);
  chosen_ = found == rules_.end() ? Id() : rule;
  rows_->setCurrentRow(chosen_ ? static_cast<int>(std::distance(rules_.begin(), found)) : -1);
  remove_->setEnabled(static_cast<bool>(chosen_));
  form_->showEntity(chosen_);
}

}  // namespace grouser
