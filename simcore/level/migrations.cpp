#include "simcore/level/migrations.h"

namespace grouser {
namespace {

/// The first turns version 1 into version 2, and so on. Each has a frozen project in tests/fixtures.
const std::vector<void (*)(Json&)> migrationSteps{};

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
