// The Controls dialog, where the user binds keys, mouse buttons and gamepad controls by pressing them.
#pragma once

#include <QDialog>

#include "editor/play/gamepads.h"

class QLabel;
class QTableWidget;

namespace grouser {

class ControlsDialog : public QDialog {
  Q_OBJECT

 public:
  ControlsDialog(QWidget& window, Bindings bindings);

  const Bindings& bindings() const { return bindings_; }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void listenFor(int row, int column);
  void takeKey(int key);
  void takePad();
  void showRows(const QString& note = {});

  Bindings bindings_;
  Gamepads gamepads_;
  QTableWidget* table_;
  QLabel* note_;
  int row_ = -1;  ///< The row of the cell that is waiting for a press, or -1.
  int column_ = 0;
  int heldButton_ = 0;
};

}  // namespace grouser
