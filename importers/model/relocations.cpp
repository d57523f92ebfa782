#include "importers/model/relocations.h"

#include <algorithm>

#include "importers/files/files.h"
#include "simcore/level/fields/json_text.h"

namespace grouser {

std::string relocationsFileFor(const std::string& modelPath) { return modelPath + ".grouser-files"; }

Result<Relocations> readRelocations(const std::string& modelPath) {
  const std::string path = relocationsFileFor(modelPath);
  return readTextFile(path)
      .and_then([](const std::string& text) { return parseJson(text); })
      .and_then([](const Json& json) -> Result<Relocations> {
        if (!json.is_object() || !std::all_of(json.begin(), json.end(), [](const Json& to) { return to.is_string(); }))
          return failure("it must give a path for each name");
        return json.get<Relocations>();
      })
      .map_error([&](const std::string& cause) { return "Cannot read " + path + ": " + cause + "."; });
}

Result<> writeRelocations(const std::string& modelPath, const Relocations& relocations) {
  const std::string path = relocationsFileFor(modelPath);
  return writeFile(path, formatJson(Json(relocations))).map_error([&](const std::string& cause) {
    return "Cannot write " + path + ": " + cause + ".";
  });
}

}  // namespace grouser
