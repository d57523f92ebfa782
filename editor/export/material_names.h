// Gives the materials of one exported file unique names.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "simcore/level/geometry/model.h"

namespace grouser {

/// OBJ and the engines' importers know a material by its name, and would merge two that share one.
class MaterialNames {
 public:
  /// `wanted`, or "wanted_2" and so on where another material has that. Equal materials get the same name.
  std::string nameOf(const Material& material, const std::string& wanted);

 private:
  struct Named {
    Material material;
    std::string name;
  };

  std::map<std::string, std::vector<Named>> byWantedName_;
  std::set<std::string> taken_;
};

}  // namespace grouser
