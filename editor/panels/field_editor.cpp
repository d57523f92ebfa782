#include "editor/panels/field_editor.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QWheelEvent>

#include "editor/panels/field_line.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"
#include "simcore/level/components.h"

namespace grouser {
namespace {

using Commit = std::function<void(const Json&)>;

/// A combo box that ignores the mouse wheel, so that scrolling the panel cannot change a value.
class QuietCombo : public QComboBox {
 public:
  QuietCombo() {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(6);
  }

  std::function<void()> beforePopup = [] {};

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
  void showPopup() override {
    beforePopup();
    QComboBox::showPopup();
  }
};

FieldLine* lineEdit(const std::function<void(const QString&)>& entered) {
  auto* line = new FieldLine;
  line->setMinimumWidth(40);
  QObject::connect(line, &QLineEdit::editingFinished, line, [line, entered] {
    if (!line->isModified()) return;
    line->setModified(false);
    entered(line->text());
  });
  return line;
}

void showText(QLineEdit& line, const std::string& text) {
  if (line.isModified() && line.hasFocus()) return;
  line.setText(toQt(text));
  line.setCursorPosition(0);
}

/// Parses a typed number. Empty text or "auto" gives null. Invalid text stays a string, so that the error can quote it.
Json numberFrom(const QString& typed) {
  const std::string text(trimmed(typed.toStdString()));
  if (text.empty() || text == "auto") return {};
  // "30,000" could mean thirty or thirty thousand.
  static const QRegularExpression ambiguous(R"(^[-+]?[1-9]\d{0,2},\d{3}$)");
  const std::optional<double> number = ambiguous.match(toQt(text)).hasMatch() ? std::nullopt : parseNumber(text);
  return number ? Json(*number) : Json(text);
}

FieldEditor numberEditor(const Field& row, int count, bool isWhole, bool optional, const Level& level,
                         const Commit& commit) {
  const auto scale = [&level, isSpeed = row.isRoadSpeed] {
    return isSpeed ? metresPerSecond(level.settings().speedUnit) : 1;
  };
  auto* widget = new QWidget;
  auto* layout = new QHBoxLayout(widget);
  layout->setContentsMargins({});
  layout->setSpacing(3);
  auto shown = std::make_shared<Json>();
  auto automatic = std::make_shared<Json>();
  auto numbers = std::make_shared<FieldEditor::Numbers>();
  std::vector<FieldLine*> lines;
  for (int i = 0; i < count; ++i) {
    lines.push_back(lineEdit([=](const QString& text) {
      Json number = numberFrom(text);
      if (number.is_number() && scale() != 1) number = std::round(number.get<double>() * scale() * 1e5) / 1e5;
      numbers->part = count == 1 ? -1 : i;
      if (count == 1 || (optional && number.is_null())) return commit(number);
      Json vector = shown->is_array() ? *shown : automatic->is_array() ? *automatic : Json::array({0, 0, 0});
      vector[i] = number;
      commit(vector);
    }));
    lines.back()->allowDragging({row.min / scale(), row.max / scale(), isWhole,
                                 row.unit == "°" ? 0.5
                                 : count == 3    ? 0.02
                                                 : 0,
                                 [numbers](bool begins) {
                                   if (numbers->onDrag) numbers->onDrag(begins);
                                 }});
    layout->addWidget(lines.back(), 1);
  }
  QLabel* unit = row.unit.empty() ? nullptr : plainLabel(toQt(row.unit));
  if (unit) layout->addWidget(unit);

  const auto part = [=](const Json& value, int i) { return (count == 1 ? value : value[i]).get<double>() / scale(); };
  const auto show = [=, &level, isSpeed = row.isRoadSpeed](const Json& value) {
    *shown = value;
    if (isSpeed) unit->setText(toQt(choiceName(level.settings().speedUnit)));
    for (int i = 0; i < count; ++i)
      showText(*lines[i], value.is_null() ? "" : formatNumber(part(value, i), isSpeed ? 1 : count == 1 ? 6 : 3));
  };
  const auto showAutomatic = [=](const Json& value) {
    *automatic = value;
    for (int i = 0; i < count; ++i) {
      const std::string number =
          value.is_null() ? "" : formatNumber(part(value, i), std::abs(part(value, i)) < 100 ? 2 : 0);
      lines[i]->setPlaceholderText(toQt(!optional        ? ""
                                        : number.empty() ? "auto"
                                        : count == 1     ? "auto: " + number
                                                         : number));
    }
  };
  numbers->showMixed = [lines](int index) {
    showText(*lines[index], "");
    lines[index]->setPlaceholderText("mixed");
  };
  return {widget, show, showAutomatic, numbers};
}

FieldEditor textEditor(const Field& row, const Commit& commit) {
  QLineEdit* line = lineEdit([=](const QString& text) { commit(text.toStdString()); });
  if (row.isFile) {
    QObject::connect(line->addAction(iconNamed("open"), QLineEdit::TrailingPosition), &QAction::triggered, line, [=] {
      const QString path = QFileDialog::getOpenFileName(line->window(), "Choose a file", line->text());
      if (!path.isEmpty()) commit(path.toStdString());
    });
  }
  return {line, [=](const Json& value) { showText(*line, value.get<std::string>()); }};
}

FieldEditor boolEditor(const Commit& commit) {
  auto* box = new QCheckBox;
  QObject::connect(box, &QCheckBox::clicked, box, [=](bool checked) { commit(checked); });
  return {box, [=](const Json& value) { box->setChecked(value == true); }};
}

FieldEditor optionalBoolEditor(const Commit& commit) {
  auto* combo = new QuietCombo;
  combo->addItems({"auto", "yes", "no"});
  QObject::connect(combo, &QComboBox::activated, combo,
                   [=](int index) { commit(index == 0 ? Json() : Json(index == 1)); });
  return {combo, [=](const Json& value) { combo->setCurrentIndex(value.is_null() ? 0
                                                                 : value == true ? 1
                                                                                 : 2); },
          [=](const Json& value) {
            const bool isResolved = combo->currentIndex() == 0 && !value.is_null();
            combo->setItemText(0, !isResolved ? "auto" : value == true ? "auto: yes" : "auto: no");
          }};
}

FieldEditor choiceEditor(const FieldType& type, const Commit& commit) {
  auto* combo = new QuietCombo;
  const auto shown = [](const std::string& choice) { return toQt(choice).replace('_', ' '); };
  for (const std::string& choice : type.choices) combo->addItem(shown(choice));
  QObject::connect(combo, &QComboBox::activated, combo, [commit, &type](int index) { commit(type.choices[index]); });
  const auto show = [combo, &type](const Json& value) {
    combo->setCurrentIndex(
        static_cast<int>(std::ranges::find(type.choices, value.get<std::string>()) - type.choices.begin()));
  };
  if (type.choices.front() != "auto") return {combo, show};
  return {combo, show, [=](const Json& value) {
            const bool isResolved = combo->currentIndex() == 0 && value.is_string() && value != "auto";
            combo->setItemText(0, isResolved ? "auto: " + shown(value.get<std::string>()) : "auto");
          }};
}

FieldEditor colourEditor(bool optional, const Commit& commit) {
  QLineEdit* line =
      lineEdit([=](const QString& text) { commit(text.isEmpty() && optional ? Json() : Json(text.toStdString())); });
  if (optional) line->setPlaceholderText("auto");
  QAction* swatch = line->addAction(QIcon(), QLineEdit::LeadingPosition);
  QObject::connect(swatch, &QAction::triggered, line, [=] {
    const QColor colour = QColorDialog::getColor(QColor(line->text()), line->window());
    if (colour.isValid()) commit(colour.name().toStdString());
  });
  return {line, [=](const Json& value) {
            showText(*line, value.is_null() ? "" : value.get<std::string>());
            QPixmap patch(16, 16);
            patch.fill(value.is_null() ? QColor(Qt::gray) : QColor(toQt(value.get<std::string>())));
            swatch->setIcon(patch);
          }};
}

/// A combo box for an id. It lists the candidates only when it is opened, since a level may have thousands.
FieldEditor referenceEditor(const Field& row, const Level& level, const Commit& commit) {
  const Target target = row.target;
  const FieldType* needed = row.component.empty() ? nullptr : findComponentType(row.component)->type;
  auto* combo = new QuietCombo;
  const auto add = [combo](Id id, const std::string& name) {
    combo->addItem(toQt(name), QVariant::fromValue<qulonglong>(id.value));
  };
  combo->beforePopup = [=, &level] {
    const QVariant current = combo->currentData();
    combo->clear();
    add({}, "none");
    for (const auto& [id, name] : level.candidates(target)) {
      if (!needed || level.entity(id)->find(*needed)) add(id, name);
    }
    combo->setCurrentIndex(combo->findData(current));
  };
  QObject::connect(combo, &QComboBox::activated, combo, [=] { commit(combo->currentData().toULongLong()); });
  return {combo, [=, &level](const Json& value) {
            const Id id{value.is_null() ? 0 : value.get<std::uint64_t>()};
            combo->clear();
            add(id, !id ? "none" : level.holds(target, id) ? level.nameOf(target, id) : "missing");
          }};
}

}  // namespace

bool isPlain(const FieldType& type) { return type.kind != FieldKind::Struct && type.kind != FieldKind::List; }

FieldEditor makeFieldEditor(const Field& row, const FieldType& type, const Level& level, const Commit& commit) {
  const bool optional = type.kind == FieldKind::Optional;
  const FieldType& held = optional ? *type.element : type;
  switch (held.kind) {
    case FieldKind::Bool:
      return optional ? optionalBoolEditor(commit) : boolEditor(commit);
    case FieldKind::Text:
      return textEditor(row, commit);
    case FieldKind::Choice:
      return choiceEditor(held, commit);
    case FieldKind::Colour:
      return colourEditor(optional, commit);
    case FieldKind::Id:
      return referenceEditor(row, level, commit);
    default:
      return numberEditor(row, held.kind == FieldKind::Vector ? 3 : 1, held.kind == FieldKind::Integer, optional, level,
                          commit);
  }
}

}  // namespace grouser
