#include "editor/panels/problems_panel.h"

#include <QHeaderView>
#include <QPushButton>

#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

ProblemsPanel::ProblemsPanel(Document& document) : document_(document) {
  setColumnCount(2);
  setHeaderHidden(true);
  setRootIsDecorated(false);
  setWordWrap(true);
  setExpandsOnDoubleClick(false);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  pause_.setSingleShot(true);
  pause_.setInterval(300);
  connect(&pause_, &QTimer::timeout, this, &ProblemsPanel::checkInBackground);
  connect(&document, &Document::edited, &pause_, qOverload<>(&QTimer::start));
  connect(&document, &Document::replaced, this, [this] {
    checker_.abandon();
    ofLevel_.clear();
    checkInBackground();
    list();
  });
  connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* clicked) {
    if (!ofRow_.contains(clicked)) return clicked->setExpanded(!clicked->isExpanded());
    const Problem problem = ofRow_.at(clicked);
    if (document_.level().value(problem.subject).index() != 0) document_.select({problem.subject});
    if (problem.place) Q_EMIT placeChosen(*problem.place);
  });
}

void ProblemsPanel::showPlay(const Frame* frame) {
  std::vector<Problem> found;
  if (frame && frame->traffic) found = findTrafficProblems(frame->traffic->figures, frame->roads->network);
  if (std::ranges::equal(found, ofPlay_, {}, &Problem::message, &Problem::message)) return;
  ofPlay_ = std::move(found);
  list();
}

void ProblemsPanel::checkInBackground() {
  if (checker_.isBusy()) return pause_.start();
  pause_.stop();
  checker_.start(
      [this, level = document_.level(), models = document_.models(), roads = document_.scene().currentRoads()] {
        return [this, found = findProblems(level, models, roads ? &roads->network : nullptr)] {
          ofLevel_ = found;
          list();
        };
      });
}

void ProblemsPanel::check() {
  checker_.abandon();
  pause_.stop();
  ofLevel_ = findProblems(document_.level(), document_.models());
  list();
}

void ProblemsPanel::addRow(QTreeWidgetItem& parent, const Problem& problem) {
  auto* row = new QTreeWidgetItem(&parent, {toQt(problem.message)});
  ofRow_[row] = problem;
  row->setIcon(0, iconNamed(toQt(choiceName(problem.severity))));
  row->setToolTip(0, plainTip(problem.message));
  if (!problem.fix && problem.file.empty()) return;
  const QString remedy = problem.fix ? toQt(problem.remedy) : "Locate…";
  auto* button = new QPushButton(fontMetrics().elidedText(remedy, Qt::ElideRight, 220).replace('&', "&&"));
  button->setFocusPolicy(Qt::NoFocus);
  const auto act = [this, problem] { problem.fix ? fix(problem) : Q_EMIT locateChosen(toQt(problem.file)); };
  connect(button, &QPushButton::clicked, this, act, Qt::QueuedConnection);
  setItemWidget(row, 1, button);
}

void ProblemsPanel::list() {
  // Rows with buttons are slow to create, so cap the length of the list and of each group.
  constexpr int mostRows = 300;
  const auto addRest = [](QTreeWidgetItem& parent, std::ptrdiff_t all) {
    const auto more = all - parent.childCount();
    if (more > 0) (new QTreeWidgetItem(&parent, {QString("And %1 more.").arg(more)}))->setFlags(Qt::NoItemFlags);
  };
  for (int i = 0; i < topLevelItemCount(); ++i) {
    QTreeWidgetItem* heading = topLevelItem(i);
    if (heading->childCount() == 0) continue;
    const std::string& kind = ofRow_.at(heading->child(0)).kind;
    heading->isExpanded() ? void(openKinds_.insert(kind)) : void(openKinds_.erase(kind));
  }
  clear();
  ofRow_.clear();
  std::vector<Problem> problems = ofPlay_;
  problems.insert(problems.end(), ofLevel_.begin(), ofLevel_.end());
  const std::vector<ProblemGroup> groups = groupProblems(problems);
  setRootIsDecorated(groups.size() < problems.size());
  for (const ProblemGroup& group : groups) {
    if (topLevelItemCount() == mostRows) break;
    if (group.problems.size() == 1) {
      addRow(*invisibleRootItem(), group.problems[0]);
      continue;
    }
    auto* heading = new QTreeWidgetItem(this, {toQt(group.title())});
    heading->setIcon(0, iconNamed(toQt(choiceName(group.problems[0].severity))));
    for (const Problem& problem : group.problems) {
      if (heading->childCount() < mostRows) addRow(*heading, problem);
    }
    addRest(*heading, std::ssize(group.problems));
    heading->setExpanded(openKinds_.contains(group.problems[0].kind));
  }
  addRest(*invisibleRootItem(), std::ssize(groups));
  Q_EMIT counted(static_cast<int>(problems.size()));
  if (topLevelItemCount() == 0)
    (new QTreeWidgetItem(this, {checker_.isBusy() ? "Checking…" : "No problems."}))->setFlags(Qt::NoItemFlags);
}

void ProblemsPanel::fix(const Problem& problem) {
  // A fix is valid only for the level that was checked. If the level has been edited since, only check it again.
  if (!pause_.isActive() && !checker_.isBusy()) {
    EditBuilder edit(document_.level(), problem.remedy);
    problem.fix(edit);
    document_.apply(edit.finish());
  }
  check();
}

}  // namespace grouser
