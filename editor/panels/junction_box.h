#pragma once

#include <QGroupBox>
#include <array>
#include <functional>
#include <vector>

#include "editor/document/document.h"
#include "editor/panels/field_editor.h"

class QGridLayout;
class QLabel;
class QVBoxLayout;

namespace grouser {

/// The chosen junction: its kind, its turns, its phases and, during play, the figures of its approaches. Arms are
/// lettered, as they are in the view.
class JunctionBox : public QGroupBox {
  Q_OBJECT

 public:
  explicit JunctionBox(Document& document);

  /// Null when nothing is playing.
  void showPlay(const Frame* frame);

 Q_SIGNALS:
  void refused(const QString& reason);

 private:
  using Modify = std::function<void(JunctionSettings&, const Junction&)>;

  void refresh();
  void rebuild(const Junction& junction);
  void change(const std::string& label, const Modify& modify);
  QGridLayout* addTable(const QString& title, const QString& help);
  /// An editor for one value. `apply` is given what was typed, once that has passed the row's checks.
  QWidget* addEditor(const Field& row, const QString& name, const std::function<Json(const Junction&)>& read,
                     const std::function<void(JunctionSettings&, const Junction&, const Json&)>& apply);
  void addSettings(const Junction& junction);
  void addApproaches(const Junction& junction);
  void addTurns(const Junction& junction);
  void addPhases(const Junction& junction);

  Document& document_;
  QWidget* page_ = nullptr;
  QVBoxLayout* column_ = nullptr;
  std::string shape_;  ///< What the rows were made for.
  std::vector<std::function<void(const Junction&)>> showers_;
  std::vector<std::array<QLabel*, 4>> figures_;  ///< For each arm: its name, queue, wait and throughput.
};

}  // namespace grouser
