#include "simcore/level/migrations.h"

#include <algorithm>

namespace grouser {
namespace {

/// Version 2 has the layers that characters and the camera need. Their ids lie below any that a level gives out.
void addBuiltInLayers(Json& project) {
  const Json::json_pointer path("/settings/layers");
  if (!project.contains(path) || !project[path].is_array()) return;
  const auto has = [&](const Json& id) {
    return std::ranges::any_of(project[path],
                               [&](const Json& layer) { return layer.contains("id") && layer["id"] == id; });
  };
  for (const auto& [id, name] : {std::pair(4, "Missiles"), {5, "Blocks"}, {6, "Characters"}, {7, "Camera"}}) {
    if (has(id)) continue;
    Json ignored = Json::array();
    for (const int other : {3, 4, 6}) {
      if (id == 7 && has(other)) ignored.push_back(other);
    }
    project[path].push_back({{"id", id}, {"name", name}, {"ignores", ignored}});
  }
}

/// The first turns version 1 into version 2, and so on. Each has a frozen project in tests/fixtures.
const std::vector<void (*)(Json&)> migrationSteps{addBuiltInLayers};

}  // namespace

int formatVersion() { return static_cast<int>(migrationSteps.size()) + 1; }

Result<> migrate(Json& project) {
  if (!project.is_object() || project.value("format", Json()) != "grouser") {
    return failure(R"(it is not a Grouser project: it has no "format": "grouser")");
  }
  const Json version = project.value("version", Json());
  if (!version.is_number_integer() || version < 1) return failure(R"("version" must be a whole number from 1 up)");
  if (version > formatVersion()) {
    return failure("it has format version " + version.dump() + ", and this Grouser reads up to version " +
                   std::to_string(formatVersion()) + "; open it with a newer Grouser");
  }
  for (int from = version.get<int>(); from < formatVersion(); ++from) migrationSteps[from - 1](project);
  return {};
}

}  // namespace grouser
