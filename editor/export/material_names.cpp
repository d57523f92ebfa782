#include "editor/export/material_names.h"

#include <algorithm>
#include <cstddef>

namespace grouser {

std::string MaterialNames::nameOf(const Material& material, const std::string& wanted) {
  std::vector<Named>& namesakes = byWantedName_[wanted];
  if (const auto known = std::ranges::find(namesakes, material, &Named::material); known != namesakes.end())
    return known->name;
  std::string name = wanted;
  for (std::size_t number = std::max<std::size_t>(namesakes.size() + 1, 2); !taken_.insert(name).second; ++number)
    name = wanted + '_' + std::to_string(number);
  namesakes.push_back({material, name});
  return name;
}

}  // namespace grouser
