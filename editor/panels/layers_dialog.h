// The Collision Layers dialog: a matrix of which layers collide. Each change is an undoable edit.
#pragma once

#include <QDialog>

#include "editor/document/document.h"

class QLabel;
class QTableWidget;
class QTableWidgetItem;

namespace grouser {

class LayersDialog : public QDialog {
  Q_OBJECT

 public:
  LayersDialog(QWidget& window, Document& document);

 private:
  void refresh();
  void commit(const QTableWidgetItem* item);
  void report(const Result<>& done);

  Document& document_;
  QTableWidget* table_;
  QLabel* note_;
};

}  // namespace grouser
