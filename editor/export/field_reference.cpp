#include "editor/export/field_reference.h"

#include "simcore/core/text.h"
#include "simcore/level/components.h"
#include "simcore/level/edit.h"
#include "simcore/level/fields/json.h"

namespace grouser {
namespace {

std::string valuesOf(const Field& row, const FieldType& type) {
  switch (type.kind) {
    case FieldKind::Bool:
      return "true, false";
    case FieldKind::Text:
      return row.isFile ? "a path" : "text";
    case FieldKind::Choice:
      return joined(type.choices, ", ");
    case FieldKind::Colour:
      return "#rrggbb";
    case FieldKind::Id:
      return "an id";
    case FieldKind::Struct:
      return "the fields below";
    case FieldKind::List:
      return "list of: " + valuesOf(row, *type.element);
    case FieldKind::Optional:
      return "auto, or " + valuesOf(row, *type.element);
    default:
      return (type.kind == FieldKind::Vector ? "three of " : "") + formatNumber(row.min) + " to " +
             formatNumber(row.max) + (row.unit.empty() ? "" : ' ' + row.unit);
  }
}

void appendRows(std::string& page, const FieldType& type, const void* defaults, const std::string& prefix) {
  for (const Field& row : type.table()) {
    const std::string path = prefix + row.key;
    if (row.type->table) {
      appendRows(page, *row.type, row.of(defaults), path + '.');
      continue;
    }
    const Json value = toJson(row.of(defaults), *row.type);
    std::string shown = value.is_string() ? value.get<std::string>() : value.dump();
    if (value.is_number()) shown = formatNumber(value.get<double>());
    if (value.is_null() || row.type->kind == FieldKind::List)
      shown = row.type->kind == FieldKind::Optional ? "auto" : "";
    page += "| `" + path + "` | " + joined({shown, valuesOf(row, *row.type), row.help}, " | ") + " |\n";
    if (const FieldType* element = row.type->element; element && element->table) {
      appendRows(page, *element, element->make().get(), path + ".N.");
    }
  }
}

void appendSection(std::string& page, const std::string& title, const std::string& about, const FieldType& type) {
  page += "\n## " + title + "\n\n" + about + "\n\n| Field | Default | Values | Meaning |\n|---|---|---|---|\n";
  appendRows(page, type, type.make().get(), "");
}

}  // namespace

std::string fieldReference() {
  std::string page =
      "# Fields\n\nWhat the inspector shows, a project file stores and `--set` changes. *Auto* is an empty box in the "
      "inspector and `null`\nin a file, and is worked out from the model. `./dev reference` writes this page.\n";
  appendSection(page, "Level", "Under `settings`.", fieldType<LevelSettings>());
  appendSection(page, "Terrain", "Under `terrain`.", fieldType<TerrainLayout>());
  appendSection(page, "Model asset", "Each of `assets`.", fieldType<AssetEntry>());
  appendSection(page, "Entity", "Each of `entities` and `prefabs`. The components below are further keys.",
                fieldType<Entity>());
  for (const ComponentType& component : componentTypes()) {
    appendSection(page, '`' + component.key + '`', component.help, *component.type);
  }
  return page;
}

}  // namespace grouser
