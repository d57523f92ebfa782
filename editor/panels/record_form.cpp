#include "editor/panels/record_form.h"

#include <QHBoxLayout>
#include <QLabel>

#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

RecordForm::RecordForm(void* record, const FieldType& type, const Level& level) {
  auto* line = new QHBoxLayout(this);
  line->setContentsMargins({});
  for (const Field& row : type.table()) {
    void* value = row.member(record);
    const FieldEditor editor = makeFieldEditor(row, *row.type, level, [this, &row, value](const Json& typed) {
      if (const Result<> done = JsonReader().readField(typed, value, row); !done)
        Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
      refresh();
      Q_EMIT changed();
    });
    editor.widget->setObjectName(toQt(row.key));
    editor.widget->setToolTip(plainTip(row.help));
    editor.widget->setMaximumWidth(editor.numbers ? 72 : 110);
    QLabel* label = plainLabel(titleOf(row.key));
    line->addWidget(label);
    line->addWidget(editor.widget);
    shows_.emplace_back([editor, label, value, record, &row, &type] {
      editor.show(toJson(value, *row.type));
      for (QWidget* widget : {editor.widget, static_cast<QWidget*>(label)})
        widget->setHidden(!applies(row, type.table(), record));
    });
  }
  line->addStretch();
  refresh();
}

void RecordForm::refresh() {
  for (const auto& show : shows_) show();
}

}  // namespace grouser
