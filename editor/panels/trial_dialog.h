#pragma once

#include <QDialog>
#include <QTimer>
#include <future>

#include "importers/project/output_guard.h"
#include "simcore/sim/trials/trials.h"

class QLabel;
class QPushButton;
class QTreeWidget;

namespace grouser {

/// Runs the trials off the window's thread, and shows each figure beside that of the run before.
class TrialDialog : public QDialog {
  Q_OBJECT

 public:
  explicit TrialDialog(QWidget& parent);

  /// Does nothing while a trial is under way.
  void start(TrialSubject subject, OutputGuard guard);

 private:
  void collect();
  void saveReport();

  QLabel* status_;
  QTreeWidget* table_;
  QPushButton* save_;
  QTimer poll_;
  std::future<TrialReport> running_;
  TrialReport report_;
  OutputGuard guard_;
};

}  // namespace grouser
