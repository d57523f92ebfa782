#include "editor/panels/problems_panel.h"

#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/world/problems.h"

namespace grouser {

ProblemsPanel::ProblemsPanel(Document& document) : document_(document) {
  setWordWrap(true);
  pause_.setSingleShot(true);
  pause_.setInterval(300);
  connect(&pause_, &QTimer::timeout, this, &ProblemsPanel::refresh);
  connect(&document, &Document::edited, &pause_, qOverload<>(&QTimer::start));
  connect(&document, &Document::replaced, this, &ProblemsPanel::refresh);
  connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* clicked) {
    const Id subject{clicked->data(Qt::UserRole).toULongLong()};
    if (document_.level().value(subject).index() != 0) document_.select({subject});
  });
}

void ProblemsPanel::refresh() {
  clear();
  for (const Problem& problem : findProblems(document_.level(), document_.models())) {
    auto* row = new QListWidgetItem(iconNamed(toQt(choiceName(problem.severity))), toQt(problem.message), this);
    row->setData(Qt::UserRole, QVariant::fromValue<qulonglong>(problem.subject.value));
  }
  if (count() == 0) (new QListWidgetItem("No problems.", this))->setFlags(Qt::NoItemFlags);
}

}  // namespace grouser
