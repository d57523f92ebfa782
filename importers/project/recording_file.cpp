#include "importers/project/recording_file.h"

#include <QDir>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "importers/files/files.h"
#include "importers/project/level_parts.h"
#include "simcore/base/hash.h"

namespace grouser {

namespace {

constexpr int recordingVersion = 1;

/// An Input as a file has it.
struct StoredInput : Record, Input {
  Vec3 lookRate{0};
  Vec3 lookSum{0};

  template <class T>
  static Field row(const char* key, T Input::*member) {
    return field(key, static_cast<T StoredInput::*>(member), "").range(-1e300, 1e300);
  }

  static const FieldTable& fields() {
    static const FieldTable table{row("throttle", &Input::throttle),
                                  row("steer", &Input::steer),
                                  row("brake", &Input::brake),
                                  row("handbrake", &Input::handbrake),
                                  row("aim", &Input::aim),
                                  row("heading", &Input::heading),
                                  row("recover", &Input::recover),
                                  row("from_keys", &Input::fromKeys),
                                  row("fire", &Input::fire),
                                  row("launch", &Input::launch),
                                  row("jump", &Input::jump),
                                  row("run", &Input::run),
                                  row("next", &Input::next),
                                  row("enter", &Input::enter),
                                  row("camera", &Input::camera),
                                  row("wheeled", &Input::wheeled),
                                  field("look", &StoredInput::lookRate, ""),
                                  field("dragged", &StoredInput::lookSum, "")};
    return table;
  }
};

Json inputToJson(const Input& input) {
  static const Json resting = toJson(StoredInput());
  Json json = toJson(StoredInput{{}, input, Vec3(input.look, 0), Vec3(input.dragged, 0)});
  for (const auto& [key, value] : resting.items()) {
    if (json[key] == value) json.erase(key);
  }
  return json;
}

Result<Input> inputFromJson(const Json& json) {
  StoredInput stored;
  return JsonReader().read(json, stored, "input").map([&] {
    stored.look = stored.lookRate;
    stored.dragged = stored.lookSum;
    return static_cast<Input>(stored);
  });
}

std::string hashOfBytes(std::string_view bytes) {
  Hash hash;
  hash.addBytes(bytes);
  return hash.hex();
}

Json recordingToJson(const Recording& recording, const QDir& folder) {
  Json tiles = Json::object();
  Json files = Json::object();
  const auto storedPath = [&](const std::string& full) {
    std::string stored = storedPathIn(folder, full);
    if (!files.contains(stored) && stored != full) files[stored] = hashOfBytes(readFile(full).value_or(""));
    return stored;
  };
  const auto storeTile = [&](const TerrainTile& tile) {
    const std::string bytes = encodeTile(tile);
    std::string name = hashOfBytes(bytes);
    if (!tiles.contains(name)) tiles[name] = qCompress(QByteArray::fromStdString(bytes)).toBase64().toStdString();
    return name;
  };
  const LevelWriter writer{storedPath, storeTile};
  Json json{{"format", recordingExtension},
            {"version", recordingVersion},
            {"seed", recording.seed},
            {"steps", recording.steps},
            {"level", levelToJson(recording.level, writer)}};
  Json events = Json::array();
  for (const auto& [step, event] : recording.events) {
    const auto* input = std::get_if<Input>(&event);
    events.push_back(
        {{"step", step},
         {input ? "input" : "edit", input ? inputToJson(*input) : editToJson(std::get<Edit>(event), writer)}});
  }
  json["events"] = std::move(events);
  json["hashes"] = recording.hashes;
  json["files"] = std::move(files);
  json["tiles"] = std::move(tiles);
  return json;
}

Result<> readEvents(const Json& events, const LevelReader& reader, OpenedRecording& opened, ReadWatch* watch) {
  Recording& recording = opened.recording;
  Level level = recording.level;
  for (const Json& item : events) {
    Stamped& stamped = recording.events.emplace_back(Stamped{item.at("step").get<std::int64_t>()});
    if (stamped.step < (recording.events.size() > 1 ? recording.events.rbegin()[1].step : 0) ||
        stamped.step > recording.steps)
      return failure("its events are not in the order of their steps");
    const Result<> done = item.contains("input")
                              ? inputFromJson(item["input"]).map([&](const Input& input) { stamped.event = input; })
                              : editFromJson(item.at("edit"), level, reader).map([&](const Edit& edit) {
                                  level.apply(edit);
                                  loadAssets(level, opened.assets, watch);
                                  stamped.event = edit;
                                });
    if (!done) return failure("at step " + std::to_string(stamped.step) + ", " + done.error());
  }
  return {};
}

Result<OpenedRecording> recordingFromJson(const Json& json, const QDir& folder, ReadWatch* watch) {
  if (!json.is_object() || json.value("format", Json()) != recordingExtension)
    return failure(R"(it is not a saved run: it has no "format": "grouser-run")");
  if (json.at("version") != recordingVersion)
    return failure("it has format version " + json["version"].dump() + "; open it with a newer Grouser");
  const auto tileBytes = [&](const std::string& name) -> Result<std::string> {
    if (!json.at("tiles").contains(name)) return failure("it is not in the file");
    const QByteArray packed = QByteArray::fromBase64(QByteArray::fromStdString(json["tiles"][name].get<std::string>()));
    return packed.startsWith(QByteArray(2, '\0')) ? qUncompress(packed).toStdString() : "";  // It begins with its size.
  };
  const LevelReader reader{[&](const std::string& stored) { return fullPathIn(folder, stored); }, tileBytes};
  OpenedRecording opened;
  Result<Level> level = levelFromJson(json.at("level"), reader, opened.warnings);
  if (!level) return failure(level.error());
  opened.recording = {std::move(*level), json.at("seed"), {}, json.at("steps"), json.at("hashes")};
  if (opened.recording.steps < 0 || opened.recording.steps > Run::mostSteps)
    return failure(R"("steps" is out of range)");
  loadAssets(opened.recording.level, opened.assets, watch);
  for (const auto& [stored, hash] : json.at("files").items()) {
    if (hash != hashOfBytes(readFile(reader.fullPath(stored)).value_or("")))
      opened.warnings.push_back(stored + " has changed since the run was saved, so the replay may differ.");
  }
  return readEvents(json.at("events"), reader, opened, watch).map([&] { return opened; });
}

}  // namespace

bool isRecordingFile(const std::string& path) { return fileExtension(path) == recordingExtension; }

Result<OpenedRecording> openRecording(const std::string& path, ReadWatch* watch) {
  const auto read = [&](const Json& json) -> Result<OpenedRecording> {
    try {
      return recordingFromJson(json, folderOfFile(path), watch);
    } catch (const Json::exception& error) {
      const std::string cause = error.what();
      return failure("it is damaged (" + cause.substr(cause.find(']') + 2) + ")");
    }
  };
  return readTextFile(path).and_then(parseJson).and_then(read).map_error(
      [&](const std::string& cause) { return "Cannot open " + path + ": " + cause + "."; });
}

Result<> saveRecording(const Recording& recording, const std::string& path) {
  const Result<> done = isRecordingFile(path)
                            ? writeFile(path, formatJson(recordingToJson(recording, folderOfFile(path))))
                            : failure("a run's name ends in ." + std::string(recordingExtension));
  return done.map_error([&](const std::string& cause) { return "Cannot save " + path + ": " + cause + "."; });
}

}  // namespace grouser
