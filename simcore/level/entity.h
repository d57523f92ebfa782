// Entities and prefabs: the placed objects of a level, each with a transform and a set of components.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

/// Copies of an entity share the components that they have not changed.
struct Entity : Record {
  struct Component {
    const FieldType* type;
    std::shared_ptr<const void> settings;
  };

  Id id;
  std::string name;
  Id parent;
  Id prefab;
  Vec3 position{0};
  Vec3 rotation{0};
  Vec3 scale{1};
  bool hidden = false;
  bool locked = false;
  /// Complete, with the prefab's values filled in. Only the saved file omits inherited values.
  std::vector<Component> components;

  Transform local() const { return {position, rotationFromDegrees(rotation), scale}; }
  /// Sets the position and the rotation, rounded to what is worth saving.
  void place(const Transform& transform);

  const void* find(const FieldType& type) const;
  /// Adds or replaces a component; null removes it.
  void put(const FieldType& type, std::shared_ptr<const void> settings);

  template <class T>
  const T* get() const {
    return static_cast<const T*>(find(fieldType<T>()));
  }
  /// Copy-on-write access to a component, which is added if missing. Finish changing it before copying the entity.
  template <class T>
  T& edit() {
    auto copy = get<T>() ? std::make_shared<T>(*get<T>()) : std::make_shared<T>();
    put(fieldType<T>(), copy);
    return *copy;
  }
  template <class T>
  void remove() {
    put(fieldType<T>(), nullptr);
  }

  static const FieldTable& fields();
};

/// Components that many entities share. An instance's field follows the prefab's while the two are equal.
struct Prefab : Entity {};

}  // namespace grouser
