// The Rig panel: the selected model's rig, with a row for each slot. The user picks a row, then clicks nodes to fill
// it.
#pragma once

#include <QTreeWidget>
#include <map>
#include <optional>
#include <vector>

#include "editor/document/document.h"
#include "editor/panels/field_editor.h"
#include "editor/tools/rig_slots.h"

class QLabel;

namespace grouser {

class GuessChoice;

class RigPanel : public QWidget {
  Q_OBJECT

 public:
  explicit RigPanel(Document& document);

  /// Highlights the row of the slot that clicked nodes are bound to.
  void showSlot(const std::optional<RigSlot>& slot);
  /// Null where the slot has no row.
  QTreeWidgetItem* rowOf(const RigSlot& slot) const;
  /// Adds a row of buttons for the window's actions.
  void addButtons(const QList<QAction*>& actions);

 Q_SIGNALS:
  void slotChosen(const grouser::RigSlot& slot);
  void refused(const QString& reason);
  /// The panel has a question about a close guess.
  void asked();

 private:
  QLayout* makeFields();
  /// Sets the scale that gives the model this length in metres, or this height if it is a humanoid.
  Result<> setSize(double metres);
  double shownSize() const;
  QLayout* makeButtons();
  void addBodyRows(Rig& rig);
  void refresh();
  void addSide(Rig& rig, Side side);
  void addSteering(QTreeWidgetItem* parent, Side side);
  void showGuesses(const Rig& rig);
  QWidget* makeClips();
  void showClips(const Rig& rig);
  QString statusOf(const Rig& rig) const;
  QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const QString& title, const QString& contents, const RigSlot& slot);
  QString namesOf(const Parts& parts) const;

  Document& document_;
  std::shared_ptr<const RiggedModel> shown_;
  std::optional<RigSlot> slot_;
  QWidget* body_;
  GuessChoice* choice_;
  QLabel* sizeLabel_ = nullptr;
  QTreeWidget* tree_;
  QWidget* clips_;
  QLabel* status_;
  std::vector<std::pair<std::string, FieldEditor>> editors_;
  std::map<std::string, QLabel*> sureLabels_;
  std::vector<std::pair<RigSlot, QTreeWidgetItem*>> rows_;
};

}  // namespace grouser
