#include "simcore/level/fields/fields.h"

#include <algorithm>
#include <cassert>

namespace grouser {
namespace {

using Visitor = std::function<bool(const Field&, void*)>;

bool visitValue(void* value, const FieldType& type, const Field& row, FieldKind kind, const Visitor& visit) {
  if (type.kind == kind) return visit(row, value);
  bool keep = true;
  if (type.table) {
    for (const Field& inner : type.table()) {
      const bool kept = visitValue(inner.member(value), *inner.type, inner, kind, visit);
      if (&inner == type.table().data() || inner.type->table) keep = keep && kept;
    }
  } else if (type.element) {
    for (std::size_t i = 0; i < type.size(value);) {
      if (visitValue(type.at(value, i), *type.element, row, kind, visit)) {
        ++i;
      } else {
        type.erase(value, i);
      }
    }
  }
  return keep;
}

}  // namespace

bool applies(const Field& row, const FieldTable& table, const std::function<std::string(const Field&)>& choiceOf) {
  return row.uses.empty() || std::ranges::any_of(row.uses, [&](const Field::Use& use) {
           const auto choice = std::ranges::find(table, use.key, &Field::key);
           assert(choice != table.end() && choice->type->kind == FieldKind::Choice);
           return std::ranges::count(use.choices, choiceOf(*choice)) > 0 && applies(*choice, table, choiceOf);
         });
}

bool applies(const Field& row, const FieldTable& table, const void* record) {
  return applies(row, table,
                 [&](const Field& choice) { return choice.type->choices[choice.type->choice(choice.of(record))]; });
}

void visitFields(void* record, const FieldType& type, FieldKind kind, const Visitor& visit) {
  visitValue(record, type, Field(), kind, visit);
}

}  // namespace grouser
