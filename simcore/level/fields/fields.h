// Reflection by field tables. A settings struct derives from Record and lists its members once, in its static
// `fields()`. That list drives JSON, validation, --set, the inspector and the reference page. A member's default is its
// initialiser.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "simcore/core/id.h"
#include "simcore/core/math.h"

namespace grouser {

/// Keeps the keys that this version does not know, each with its JSON text, so that a save loses nothing.
struct Record {
  std::vector<std::pair<std::string, std::string>> unknown;

  bool operator==(const Record&) const = default;
};

enum class FieldKind { Bool, Integer, Number, Text, Choice, Vector, Colour, Id, Struct, List, Optional };

/// What an Id field refers to. `Self` marks the id of the record that holds the field.
enum class Target { Self, Entity, Road, Asset, Prefab, Layer, GroundMaterial };

struct FieldType;

struct Field {
  std::string key;
  std::string help;
  const FieldType* type = nullptr;
  std::function<void*(void*)> member;
  // These attributes also apply to the elements of a list, an optional or a vector.
  std::string unit;
  double min = -1e9;
  double max = 1e9;
  Target target = Target::Self;
  bool isFile = false;
  bool isRoadSpeed = false;
  bool isFolded = false;    ///< The inspector shows this field collapsed at first.
  std::string component;    ///< The key of a component that the entity which it refers to must have.
  bool isRequired = false;  ///< A reference or a text that must not be empty while the field applies.

  /// A choice of the same struct, and those of its values for which this field means something.
  struct Use {
    std::string key;
    std::vector<std::string> choices;
  };
  std::vector<Use> uses;  ///< The field applies if any of these holds, or if there are none.

  Field&& in(std::string name) && { return unit = std::move(name), std::move(*this); }
  Field&& range(double low, double high) && { return min = low, max = high, std::move(*this); }
  Field&& refersTo(Target table) && { return target = table, std::move(*this); }
  Field&& namesFile() && { return isFile = true, std::move(*this); }
  /// Marks a speed that is stored in m/s and shown in the level's unit of speed.
  Field&& roadSpeed() && { return unit = "m/s", isRoadSpeed = true, std::move(*this); }
  Field&& folded() && { return isFolded = true, std::move(*this); }
  Field&& refersToEntityWith(std::string componentKey) && {
    return target = Target::Entity, component = std::move(componentKey), std::move(*this);
  }
  Field&& required() && { return isRequired = true, std::move(*this); }
  Field&& onlyFor(std::string choiceKey, std::vector<std::string> choices) && {
    return uses.push_back({std::move(choiceKey), std::move(choices)}), std::move(*this);
  }

  const void* of(const void* record) const { return member(const_cast<void*>(record)); }
};

using FieldTable = std::vector<Field>;

/// A type-erased description of a C++ type, through which non-template code reads and writes its values.
struct FieldType {
  FieldKind kind = FieldKind::Bool;
  std::shared_ptr<void> (*make)() = nullptr;
  std::shared_ptr<void> (*clone)(const void*) = nullptr;

  // Choice: an enum whose values count up from zero, named by a `choiceNames(Enum)` beside it.
  std::vector<std::string> choices;
  int (*choice)(const void*) = nullptr;
  void (*choose)(void*, int) = nullptr;

  // Struct
  const FieldTable& (*table)() = nullptr;
  Record* (*record)(void*) = nullptr;

  // List, and Optional as a list of none or one
  const FieldType* element = nullptr;
  std::size_t (*size)(const void*) = nullptr;
  void (*resize)(void*, std::size_t) = nullptr;
  void* (*at)(void*, std::size_t) = nullptr;
  void (*erase)(void*, std::size_t) = nullptr;
};

template <class T>
const FieldType& fieldType();

namespace detail {

inline void describe(FieldType& type, bool*) { type.kind = FieldKind::Bool; }
inline void describe(FieldType& type, int*) { type.kind = FieldKind::Integer; }
inline void describe(FieldType& type, double*) { type.kind = FieldKind::Number; }
inline void describe(FieldType& type, std::string*) { type.kind = FieldKind::Text; }
inline void describe(FieldType& type, Vec3*) { type.kind = FieldKind::Vector; }
inline void describe(FieldType& type, Colour*) { type.kind = FieldKind::Colour; }
inline void describe(FieldType& type, Id*) { type.kind = FieldKind::Id; }

template <class T, std::enable_if_t<std::is_enum_v<T>, int> = 0>
void describe(FieldType& type, T*) {
  type.kind = FieldKind::Choice;
  type.choices = choiceNames(T{});
  type.choice = [](const void* value) { return static_cast<int>(*static_cast<const T*>(value)); };
  type.choose = [](void* value, int index) { *static_cast<T*>(value) = static_cast<T>(index); };
}

template <class T, std::enable_if_t<std::is_base_of_v<Record, T>, int> = 0>
void describe(FieldType& type, T*) {
  type.kind = FieldKind::Struct;
  type.table = &T::fields;
  type.record = [](void* value) -> Record* { return static_cast<T*>(value); };
}

template <class T>
void describe(FieldType& type, std::vector<T>*) {
  using List = std::vector<T>;
  type.kind = FieldKind::List;
  type.element = &fieldType<T>();
  type.size = [](const void* list) { return static_cast<const List*>(list)->size(); };
  type.resize = [](void* list, std::size_t size) { static_cast<List*>(list)->resize(size); };
  type.at = [](void* list, std::size_t index) -> void* { return &(*static_cast<List*>(list))[index]; };
  type.erase = [](void* list, std::size_t index) {
    static_cast<List*>(list)->erase(static_cast<List*>(list)->begin() + index);
  };
}

template <class T>
void describe(FieldType& type, std::optional<T>*) {
  using Optional = std::optional<T>;
  type.kind = FieldKind::Optional;
  type.element = &fieldType<T>();
  type.size = [](const void* value) -> std::size_t { return static_cast<const Optional*>(value)->has_value(); };
  type.resize = [](void* value, std::size_t size) {
    *static_cast<Optional*>(value) = size ? Optional(T{}) : Optional();
  };
  type.at = [](void* value, std::size_t) -> void* { return &**static_cast<Optional*>(value); };
  type.erase = [](void* value, std::size_t) { static_cast<Optional*>(value)->reset(); };
}

}  // namespace detail

template <class T>
const FieldType& fieldType() {
  static const FieldType described = [] {
    FieldType type;
    type.make = []() -> std::shared_ptr<void> { return std::shared_ptr<T>(new T()); };
    type.clone = [](const void* value) -> std::shared_ptr<void> {
      return std::shared_ptr<T>(new T(*static_cast<const T*>(value)));
    };
    detail::describe(type, static_cast<T*>(nullptr));
    return type;
  }();
  return described;
}

/// One row of a field table.
template <class Struct, class T>
Field field(std::string key, T Struct::*member, std::string help) {
  return {std::move(key), std::move(help), &fieldType<T>(),
          [member](void* record) -> void* { return &(static_cast<Struct*>(record)->*member); }};
}

template <class Enum>
const std::string& choiceName(Enum value) {
  return fieldType<Enum>().choices[static_cast<std::size_t>(value)];
}

/// Whether a field of a struct means anything, given the struct's choices. The editor hides those that do not.
bool applies(const Field& row, const FieldTable& table, const std::function<std::string(const Field&)>& choiceOf);
bool applies(const Field& row, const FieldTable& table, const void* record);

/// Calls `visit` on each value of one kind in a struct, however deeply nested. If `visit` returns false for a list
/// element, or for the first field of a struct that is a list element, that element is removed.
void visitFields(void* record, const FieldType& type, FieldKind kind,
                 const std::function<bool(const Field&, void* value)>& visit);

}  // namespace grouser
