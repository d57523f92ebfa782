#include "simcore/level/entity.h"

namespace grouser {

void Entity::place(const Transform& transform) {
  position = rounded(transform.position);
  rotation = rounded(degreesFromRotation(transform.rotation));
}

const void* Entity::find(const FieldType& type) const {
  for (const Component& component : components) {
    if (component.type == &type) return component.settings.get();
  }
  return nullptr;
}

void Entity::put(const FieldType& type, std::shared_ptr<const void> settings) {
  std::erase_if(components, [&](const Component& component) { return component.type == &type; });
  if (settings) components.push_back({&type, std::move(settings)});
}

const FieldTable& Entity::fields() {
  static const FieldTable table{
      field("id", &Entity::id, "What it is referred to by. Never reused."),
      field("name", &Entity::name, "Its name in the outliner and in traces."),
      field("parent", &Entity::parent, "The entity that it moves with.").refersTo(Target::Entity),
      field("prefab", &Entity::prefab, "The prefab that gives the fields it leaves out.").refersTo(Target::Prefab),
      field("position", &Entity::position, "Relative to its parent: left, up, forward.").in("m").range(-1e7, 1e7),
      field("rotation", &Entity::rotation, "Pitch, yaw and roll.").in("°").range(-360, 360),
      field("scale", &Entity::scale, "A vehicle takes the geometric mean of the three.").range(0.001, 1000),
      field("hidden", &Entity::hidden, "Leaves it and all below it out of the view while you edit. Play shows it."),
      field("locked", &Entity::locked, "The view does not select it or anything below it."),
  };
  return table;
}

}  // namespace grouser
