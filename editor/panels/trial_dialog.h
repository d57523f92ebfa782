// The Trial dialog: runs a vehicle's trials on another thread, and shows each figure beside the previous result.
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

class TrialDialog : public QDialog {
  Q_OBJECT

 public:
  explicit TrialDialog(QWidget& parent);

  /// Shows the dialog and starts the trials, unless they are already running.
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
  std::optional<TrialReport> before_;  ///< The last report of the same vehicle.
  OutputGuard guard_;
};

}  // namespace grouser
