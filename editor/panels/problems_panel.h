// The Problems panel: what `grouser check` reports and, during play, traffic deadlocks (circular waits).
#pragma once

#include <QTimer>
#include <QTreeWidget>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "editor/document/document.h"
#include "simcore/sim/problems.h"

namespace grouser {

/// Problems of one kind are grouped under a heading. Clicking a problem selects its subject.
class ProblemsPanel : public QTreeWidget {
  Q_OBJECT

 public:
  explicit ProblemsPanel(Document& document);

  /// Lists the traffic problems of `frame`, which is null when nothing is playing.
  void showPlay(const Frame* frame);

 Q_SIGNALS:
  void placeChosen(const grouser::Vec3& place);
  void locateChosen(const QString& file);
  void counted(int problems);

 private:
  void check();
  void checkInBackground();
  void list();
  void addRow(QTreeWidgetItem& parent, const Problem& problem);
  void fix(const Problem& problem);

  Document& document_;
  QTimer pause_;  ///< Delays the check, which covers the whole level, until the edits have stopped.
  std::vector<Problem> ofLevel_;
  std::vector<Problem> ofPlay_;
  std::map<const QTreeWidgetItem*, Problem> ofRow_;
  std::set<std::string> openKinds_;  ///< The groups that stay open when the list is made anew.
  BackgroundJob checker_;
};

}  // namespace grouser
