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
    const auto row = static_cast<std::size_t>(indexOfTopLevelItem(clicked));
    if (row >= ofPlay_.size() + ofLevel_.size()) return;
    const Problem problem = row < ofPlay_.size() ? ofPlay_[row] : ofLevel_[row - ofPlay_.size()];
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
  checker_.start([this, level = document_.level(), models = document_.models()] {
    return [this, found = findProblems(level, models)] {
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

void ProblemsPanel::list() {
  constexpr int mostRows = 300;
  clear();
  for (const std::vector<Problem>* problems : {&ofPlay_, &ofLevel_}) {
    for (auto problem = problems->begin(); problem != problems->end() && topLevelItemCount() < mostRows; ++problem) {
      auto* row = new QTreeWidgetItem(this, {toQt(problem->message)});
      row->setIcon(0, iconNamed(toQt(choiceName(problem->severity))));
      row->setToolTip(0, plainTip(problem->message));
      if (!problem->fix && problem->file.empty()) continue;
      const QString remedy = problem->fix ? toQt(problem->remedy) : "Locate…";
      auto* button = new QPushButton(fontMetrics().elidedText(remedy, Qt::ElideRight, 220).replace('&', "&&"));
      button->setFocusPolicy(Qt::NoFocus);
      const auto act = [this, chosen = *problem] { chosen.fix ? fix(chosen) : Q_EMIT locateChosen(toQt(chosen.file)); };
      connect(button, &QPushButton::clicked, this, act, Qt::QueuedConnection);
      setItemWidget(row, 1, button);
    }
  }
  Q_EMIT counted(static_cast<int>(ofPlay_.size() + ofLevel_.size()));
  const auto more = std::ssize(ofPlay_) + std::ssize(ofLevel_) - topLevelItemCount();
  if (more > 0) (new QTreeWidgetItem(this, {QString("And %1 more.").arg(more)}))->setFlags(Qt::NoItemFlags);
  if (topLevelItemCount() == 0)
    (new QTreeWidgetItem(this, {checker_.isBusy() ? "Checking…" : "No problems."}))->setFlags(Qt::NoItemFlags);
}

void ProblemsPanel::fix(const Problem& problem) {
  // A fix is for the level as it was checked.
  if (!pause_.isActive() && !checker_.isBusy()) {
    EditBuilder edit(document_.level(), problem.remedy);
    problem.fix(edit);
    document_.apply(edit.finish());
  }
  check();
}

}  // namespace grouser
