#include "editor/panels/materials_panel.h"

#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>
#include <algorithm>
#include <string>

#include "editor/document/commands.h"
#include "editor/panels/style.h"
#include "importers/files/files.h"

namespace grouser {

MaterialsPanel::MaterialsPanel(Document& document)
    : document_(document), list_(new QListWidget), fields_(new QWidget), status_(plainLabel({}, true)) {
  auto* form = new QFormLayout(fields_);
  form->setContentsMargins({});
  form->setVerticalSpacing(3);
  for (const Field& row : MaterialOverride::fields()) {
    if (row.key == "material" || row.key == "name") continue;
    const FieldEditor editor =
        makeFieldEditor(row, *row.type, document.level(), [this, &row](const Json& value) { change(row.key, value); });
    editor.widget->setObjectName(toQt(row.key));
    editor.widget->setToolTip(plainTip(row.help));
    form->addRow(titleOf(row.key), editor.widget);
    editors_.emplace_back(row.key, editor);
  }
  auto* reset = new QPushButton("As in the file");
  connect(reset, &QPushButton::clicked, this, [this] { change({}, {}); });
  form->addRow(reset);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 6, 6, 6);
  layout->addWidget(list_, 1);
  layout->addWidget(fields_);
  layout->addWidget(status_);
  connect(list_, &QListWidget::currentRowChanged, this, &MaterialsPanel::showChosen);
  connect(&document, &Document::selectionChanged, this, &MaterialsPanel::refresh);
  connect(&document, &Document::edited, this, [this] {
    if (shown_ != document_.models().find(document_.level(), document_.selectedAsset())) refresh();
  });
  refresh();
}

void MaterialsPanel::change(const std::string& key, const Json& value) {
  if (!shown_ || !list_->currentItem()) return;
  const Result<> done = changeMaterial(document_, document_.selectedAsset(),
                                       list_->currentItem()->data(Qt::UserRole).toInt(), key, value);
  if (!done) Q_EMIT refused("Not changed: " + toQt(done.error()) + ".");
  showChosen();
}

void MaterialsPanel::refresh() {
  shown_ = document_.models().find(document_.level(), document_.selectedAsset());
  const QSignalBlocker quiet(list_);
  const int row = list_->currentRow();
  list_->clear();
  for (int i = 0; shown_ && i < std::ssize(shown_->materials); ++i) {
    if (std::ranges::count(shown_->source->meshes, i, &Mesh::material) == 0) continue;
    const Material& material = shown_->materials[i];
    QPixmap swatch(14, 14);
    swatch.fill(toQColor(material.colour));
    // Where several have one name, the first node that shows each tells them apart.
    const Model& model = *shown_->source;
    const bool isShared = std::ranges::count(shown_->materials, material.name, &Material::name) > 1;
    const std::string node = model.nodes[std::ranges::find(model.meshes, i, &Mesh::material)->node].name;
    const std::string text = (material.name.empty() ? "unnamed" : material.name) +
                             (isShared ? ' ' + std::to_string(i + 1) + ", on " + node : "") +
                             (material.texture ? "  (" + material.texture->name + ')' : "");
    (new QListWidgetItem(swatch, toQt(text), list_))->setData(Qt::UserRole, i);
  }
  list_->setCurrentRow(row >= 0 && row < list_->count() ? row : 0);
  showChosen();
}

void MaterialsPanel::showChosen() {
  fields_->setVisible(list_->currentItem() != nullptr);
  if (!list_->currentItem()) return status_->setText("Select a model to see its materials.");
  status_->setText("A change holds for every instance of the model.");
  MaterialOverride own;
  for (const MaterialOverride& held : document_.level().asset(document_.selectedAsset())->materials) {
    if (held.placeIn(shown_->source->materials) == list_->currentItem()->data(Qt::UserRole).toInt()) own = held;
  }
  const Json json = toJson(own);
  for (const auto& [key, editor] : editors_) editor.show(json[key]);
}

}  // namespace grouser
