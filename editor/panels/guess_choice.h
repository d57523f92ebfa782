// Shows the two answers to a close guess about the selected model's rig as pictures. A click takes one.
#pragma once

#include <QWidget>
#include <array>

#include "editor/document/background.h"
#include "editor/document/document.h"
#include "editor/tools/rig_doubts.h"

class QLabel;
class QToolButton;

namespace grouser {

class GuessChoice : public QWidget {
  Q_OBJECT

 public:
  explicit GuessChoice(Document& document);

  /// Hides the pictures, and shows new ones when they are drawn, if the selected model's rig is in doubt.
  void refresh();

 Q_SIGNALS:
  /// A question has come up about a model that has had none before.
  void asked();

 private:
  void showDoubt(const RigDoubt& doubt, const std::array<QImage, 2>& pictures);

  Document& document_;
  QLabel* question_;
  std::array<QToolButton*, 2> buttons_{};
  RigDoubt doubt_;
  std::vector<Id> askedAbout_;
  bool isStale_ = false;  ///< The rig or the selection has changed since the job began.
  BackgroundJob job_;
};

}  // namespace grouser
