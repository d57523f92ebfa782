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

/// What `grouser check` reports, and during play the circular waits. Many of a kind share a heading.
/// A click selects what a problem is about.
class ProblemsPanel : public QTreeWidget {
  Q_OBJECT

 public:
  explicit ProblemsPanel(Document& document);

  /// Null when nothing is playing.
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
  QTimer pause_;  ///< The whole level is checked, so only once the edits have stopped.
  std::vector<Problem> ofLevel_;
  std::vector<Problem> ofPlay_;
  std::map<const QTreeWidgetItem*, Problem> ofRow_;
  std::set<std::string> openKinds_;  ///< The groups that stay open when the list is made anew.
  Background checker_;
};

}  // namespace grouser
