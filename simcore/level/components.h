// The registry of the component types that an entity can have.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

struct ComponentType {
  std::string key;  ///< The component's key in an entity's JSON.
  const FieldType* type = nullptr;
  std::string help;
};

/// Every component type, in the order in which files and the inspector list them.
const std::vector<ComponentType>& componentTypes();
const ComponentType* findComponentType(std::string_view key);

}  // namespace grouser
