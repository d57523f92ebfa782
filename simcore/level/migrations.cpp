#include "simcore/level/migrations.h"

#include <algorithm>

namespace grouser {
namespace {

/// Version 2 has the layers that characters and the camera need. Their ids lie below any that a level gives out.
void addBuiltInLayers(Json& project) {
  const Json* settings = findKey(project, "settings");
  auto* layers = const_cast<Json*>(settings ? findKey(*settings, "layers") : nullptr);
  if (!layers || !layers->is_array()) return;
  const auto has = [&](const Json& id) {
    return std::ranges::any_of(*layers,
                               [&](const Json& layer) { return findKey(layer, "id") && *findKey(layer, "id") == id; });
  };
  for (const auto& [id, name] : {std::pair(4, "Missiles"), {5, "Blocks"}, {6, "Characters"}, {7, "Camera"}}) {
    if (has(id)) continue;
    Json ignored = Json::array();
    for (const int other : {3, 4, 6}) {
      if (id == 7 && has(other)) ignored.push_back(other);
    }
    layers->push_back({{"id", id}, {"name", name}, {"ignores", ignored}});
  }
}

/// Step i upgrades version i + 1 to version i + 2. Each old version has a frozen project in tests/fixtures.
const std::vector<void (*)(Json&)> migrationSteps{addBuiltInLayers};

}  // namespace

int formatVersion() { return static_cast<int>(migrationSteps.size()) + 1; }

Result<> migrate(Json& project) {
  const Result<int> version = readVersion(project, "grouser", "a Grouser project", formatVersion());
  if (!version) return failure(version.error());
  for (int from = *version; from < formatVersion(); ++from) migrationSteps[from - 1](project);
  return {};
}

}  // namespace grouser
