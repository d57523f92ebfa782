// The part of the Roads panel that edits the selected junction.
#pragma once

#include <QGroupBox>
#include <array>
#include <functional>
#include <vector>

#include "editor/document/junction_edits.h"
#include "editor/panels/field_editor.h"

class QGridLayout;
class QLabel;
class QVBoxLayout;

namespace grouser {

/// Shows the junction's kind, turn weights, turn lanes and signal phases and, during play, the traffic figures of its
/// approaches. Arms have the same letters as in the view.
class JunctionBox : public QGroupBox {
  Q_OBJECT

 public:
  explicit JunctionBox(Document& document);

  /// Shows the traffic figures of `frame`, which is null when nothing is playing.
  void showPlay(const Frame* frame);

 Q_SIGNALS:
  void refused(const QString& reason);

 private:
  void refresh();
  void rebuild(const Junction& junction);
  QGridLayout* addTable(const QString& title, const QString& help);
  /// Makes an editor for one value. `apply` receives the typed value once it has passed the checks of `row`.
  QWidget* addEditor(const Field& row, const QString& name, const std::function<Json(const Junction&)>& read,
                     const std::function<void(JunctionEditor&, const Json&)>& apply);
  void addSettings(const Junction& junction);
  void addApproaches(const Junction& junction);
  void addTurns(const Junction& junction);
  void addTurnLanes(const Junction& junction);
  void addPhases(const Junction& junction);

  Document& document_;
  QWidget* page_ = nullptr;
  QVBoxLayout* column_ = nullptr;
  std::string shape_;  ///< A signature of the layout. The rows are rebuilt when it changes.
  std::vector<std::function<void(const Junction&)>> refreshCallbacks_;
  std::vector<std::array<QLabel*, 4>> figures_;  ///< For each arm: its name, queue, wait and throughput.
};

}  // namespace grouser
