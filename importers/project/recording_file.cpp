#include "importers/project/recording_file.h"

#include <QDir>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <zlib.h>

#include "importers/files/files.h"
#include "importers/project/level_parts.h"
#include "simcore/level/level_limits.h"

namespace grouser {

namespace {

constexpr int recordingVersion = 1;

/// An Input as a file has it.
struct StoredInput : Record, Input {
  Vec3 lookRate{0};
  Vec3 lookSum{0};

  template <class T>
  static Field row(const char* key, T Input::*member) {
    return field(key, static_cast<T StoredInput::*>(member), "").range(-1e12, 1e12);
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

/// Nothing where it is no whole number from 0 to `most`.
std::optional<std::int64_t> stepIn(const Json& json, std::int64_t most) {
  if (!json.is_number_unsigned() || std::cmp_greater(json.get<std::uint64_t>(), most)) return {};
  return json.get<std::int64_t>();
}

Result<> readEvents(const Json& events, const LevelReader& reader, Recording& recording) {
  Level level = recording.level;
  if (!events.is_array()) return failure(R"("events" must be a list)");
  for (const Json& item : events) {
    const std::optional<std::int64_t> step = stepIn(item.at("step"), recording.steps);
    if (!step || (!recording.events.empty() && *step < recording.events.back().step))
      return failure("its events are not in the order of their steps");
    Stamped& stamped = recording.events.emplace_back(Stamped{*step});
    const auto keep = [&](const auto& event) { stamped.event = event; };
    const Result<> done = item.contains("input") ? inputFromJson(item["input"]).map(keep)
                                                 : editFromJson(item.at("edit"), level, reader).map(keep);
    if (!done) return failure("at step " + std::to_string(*step) + ", " + done.error());
  }
  return checkLimits(level);
}

Result<std::string> unpackTile(const Json& tiles, const std::string& name) {
  constexpr int mostBytes = 1 << 15;
  if (!tiles.contains(name)) return failure("it is not in the file");
  const QByteArray packed = QByteArray::fromBase64(QByteArray::fromStdString(tiles[name].get<std::string>()));
  // It begins with its size.
  std::string bytes(mostBytes, '\0');
  uLongf size = bytes.size();
  if (packed.size() < 4 || uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                      reinterpret_cast<const Bytef*>(packed.data() + 4), packed.size() - 4) != Z_OK)
    return failure("it is damaged");
  return bytes.substr(0, size);
}

Result<Recording> readRecording(const Json& json, const LevelReader& reader, std::vector<std::string>& warnings) {
  Result<Level> level = levelFromJson(json.at("level"), reader, warnings);
  if (!level) return failure(level.error());
  const std::optional<std::int64_t> steps = stepIn(json.at("steps"), Run::mostSteps);
  if (!steps) return failure(R"("steps" must be a whole number from 0 to )" + std::to_string(Run::mostSteps));
  if (!json.at("seed").is_number_unsigned()) return failure(R"("seed" must be a whole number from 0 up)");
  Recording recording{std::move(*level), json["seed"], {}, *steps};
  for (const Json& pair : json.at("hashes")) {
    const std::optional<std::int64_t> step = stepIn(pair.at(0), *steps);
    if (!step) return failure(R"("hashes" names a step that the run does not have)");
    recording.hashes[*step] = pair.at(1);
  }
  return readEvents(json.at("events"), reader, recording).map([&] { return std::move(recording); });
}

/// Only the files that the run uses are looked at, whatever else the list names.
void warnOfChanges(const Json& files, const QDir& folder, OpenedRecording& opened) {
  std::set<std::string> seen;
  for (auto file = files.begin(); files.is_object() && file != files.end(); ++file) {
    const std::string path = fullPathIn(folder, file.key());
    const bool used = opened.assets.models.contains(path) || opened.assets.images.contains(path);
    if (used && seen.insert(path).second && *file != hashOfBytes(readFile(path).value_or("")))
      opened.warnings.push_back(file.key() + " has changed since the run was saved, so the replay may differ.");
  }
}

}  // namespace

bool isRecordingFile(const std::string& path) { return fileExtension(path) == recordingExtension; }

Result<Recording> recordingFromJson(const Json& json, const std::function<std::string(const std::string&)>& fullPath,
                                    std::vector<std::string>& warnings) {
  if (const Result<int> version = readVersion(json, recordingExtension, "a saved run", recordingVersion); !version)
    return failure(version.error());
  try {
    return readRecording(json, {fullPath, [&](const std::string& name) { return unpackTile(json.at("tiles"), name); }},
                         warnings);
  } catch (const Json::exception& error) {
    const std::string cause = error.what();
    return failure("it is damaged (" + cause.substr(cause.find(']') + 2) + ")");
  }
}

Result<OpenedRecording> openRecording(const std::string& path, ReadWatch* watch) {
  const QDir folder = folderOfFile(path);
  OpenedRecording opened;
  const Result<Json> json = readTextFile(path, &opened.warnings).and_then(parseJson);
  const auto fullPath = [&](const std::string& stored) { return fullPathIn(folder, stored); };
  Result<Recording> recording = json ? recordingFromJson(*json, fullPath, opened.warnings) : failure(json.error());
  if (!recording) return failure("Cannot open " + path + ": " + recording.error() + ".");
  opened.recording = std::move(*recording);
  Level level = opened.recording.level;
  loadAssets(level, opened.assets, watch);
  for (const Stamped& stamped : opened.recording.events) {
    const auto* edit = std::get_if<Edit>(&stamped.event);
    if (edit) level.apply(*edit);
    if (edit && std::ranges::any_of(edit->changes, &Change::concerns<AssetEntry>))
      loadAssets(level, opened.assets, watch);
  }
  if (const Json* files = findKey(*json, "files")) warnOfChanges(*files, folder, opened);
  return opened;
}

Result<> saveRecording(const Recording& recording, const std::string& path) {
  const Result<> done = isRecordingFile(path)
                            ? writeFile(path, formatJson(recordingToJson(recording, folderOfFile(path))))
                            : failure("a run's name ends in ." + std::string(recordingExtension));
  return done.map_error([&](const std::string& cause) { return "Cannot save " + path + ": " + cause + "."; });
}

}  // namespace grouser
