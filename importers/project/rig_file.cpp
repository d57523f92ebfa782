#include "importers/project/rig_file.h"

#include <string>

#include "importers/files/backup.h"
#include "importers/files/files.h"
#include "simcore/level/fields/json.h"

namespace grouser {

namespace {

constexpr int rigFileVersion = 1;

Result<Rig> rigFromJson(const Json& json) {
  if (const Result<int> version = readVersion(json, rigExtension, "a Grouser rig", rigFileVersion); !version)
    return failure(version.error());
  if (!findKey(json, "rig")) return failure(R"(it has no "rig")");
  Rig rig;
  return JsonReader().read(*findKey(json, "rig"), rig, "rig").map([&] { return rig; });
}

}  // namespace

std::string rigFileFor(const std::string& modelPath) { return modelPath + '.' + std::string(rigExtension); }

Result<Rig> readRigFile(const std::string& path) {
  return readFile(path, limits::textMegabytes)
      .and_then(decodeExactText)
      .and_then(parseJson)
      .and_then(rigFromJson)
      .map_error([&](const std::string& cause) { return "Cannot read the rig " + path + ": " + cause + "."; });
}

Result<std::string> writeRigFile(const Rig& rig, const std::string& path) {
  if (fileExtension(path) != rigExtension)
    return failure("Cannot save " + path + ": a rig's name ends in ." + std::string(rigExtension) + ".");
  const Json json{{"format", rigExtension}, {"version", rigFileVersion}, {"rig", toJson(rig)}};
  return backUpComments(path)
      .and_then([&](const std::string& note) { return writeFile(path, formatJson(json)).map([&] { return note; }); })
      .map_error([&](const std::string& cause) { return "Cannot save " + path + ": " + cause + "."; });
}

}  // namespace grouser
