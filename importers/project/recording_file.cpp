#include "importers/project/recording_file.h"

#include <QDir>
#include <QtEndian>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include <zlib.h>

#include "importers/files/files.h"
#include "importers/project/level_parts.h"
#include "simcore/core/text.h"
#include "simcore/level/level_limits.h"

namespace grouser {

namespace {

constexpr int recordingVersion = 2;
/// The changes of the level are compressed in pieces of about this many bytes of JSON.
constexpr std::size_t pieceBytes = 1 << 20;

/// An Input with a field table, for reading and writing it as JSON.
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
                                  row("shift_up", &Input::shiftUp),
                                  row("shift_down", &Input::shiftDown),
                                  row("couple", &Input::couple),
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

/// Compresses to qCompress's format (a big-endian 32-bit size, then zlib data), encoded as Base64.
std::string packBytes(const std::string& bytes) {
  return qCompress(QByteArray::fromStdString(bytes)).toBase64().toStdString();
}

/// Reverses packBytes. Calls zlib directly, since qUncompress would keep allocating beyond the stated size.
Result<std::string> unpackBytes(const Json& text, std::size_t mostMegabytes) {
  constexpr int sizeBytes = 4;
  const QByteArray packed = QByteArray::fromBase64(QByteArray::fromStdString(text.get<std::string>()));
  uLongf size = packed.size() < sizeBytes ? 0 : qFromBigEndian<std::uint32_t>(packed.data());
  if (size == 0 || size > mostMegabytes << 20) return failure("it is damaged");
  std::string bytes(size, '\0');
  if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                 reinterpret_cast<const Bytef*>(packed.data() + sizeBytes), packed.size() - sizeBytes) != Z_OK ||
      size != bytes.size())
    return failure("it is damaged");
  return bytes;
}

Json changesToJson(const std::vector<LevelChange>& changes, const LevelWriter& writer) {
  Json pieces = Json::array();
  std::string piece;
  for (const LevelChange& change : changes) {
    piece +=
        (piece.empty() ? '[' : ',') + compactJson({{"step", change.step}, {"edit", editToJson(change.edit, writer)}});
    if (piece.size() >= pieceBytes || &change == &changes.back())
      pieces.push_back(packBytes(std::exchange(piece, {}) + ']'));
  }
  return pieces;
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
    if (!tiles.contains(name)) tiles[name] = packBytes(bytes);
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
  json["summary"] = recording.summary;
  json["log"] = eventsToJson(recording.log, recording.steps);
  json["changes"] = changesToJson(recording.changes, writer);
  json["snapshots"] = Json::array();
  for (const SnapshotLog::Block& block : recording.snapshots.blocks())
    json["snapshots"].push_back({{"steps", block.steps}, {"data", packBytes(*block.bytes)}});
  json["files"] = std::move(files);
  json["tiles"] = std::move(tiles);
  return json;
}

/// A step number, or nothing if the JSON is not a whole number from 0 to `most`.
std::optional<std::int64_t> stepIn(const Json& json, std::int64_t most) {
  const double number = json.is_number() ? json.get<double>() : -1;
  if (number < 0 || number > static_cast<double>(most) || number != std::trunc(number)) return {};
  return static_cast<std::int64_t>(number);
}

Result<> readEvents(const Json& events, const LevelReader& reader, Recording& recording) {
  Level level = recording.level;
  if (!events.is_array()) return failure(R"("events" must be a list)");
  for (const Json& item : events) {
    const std::optional<std::int64_t> step = stepIn(item.at("step"), recording.steps);
    if (!step || (!recording.events.empty() && *step < recording.events.back().step))
      return failure("its events are not in the order of their steps");
    TimedEvent& timed = recording.events.emplace_back(TimedEvent{*step});
    const auto keep = [&](const auto& event) { timed.event = event; };
    const Result<> done = item.contains("input") ? inputFromJson(item["input"]).map(keep)
                                                 : editFromJson(item.at("edit"), level, reader).map(keep);
    if (!done) return failure("at step " + std::to_string(*step) + ", " + done.error());
  }
  return checkLimits(level);
}

Result<std::string> unpackTile(const Json& tiles, const std::string& name) {
  return tiles.contains(name) ? unpackBytes(tiles[name], 1) : failure("it is not in the file");
}

Result<> readSnapshots(const Json& blocks, Recording& recording) {
  constexpr std::size_t mostBlockMegabytes = 32;
  SnapshotLog& log = recording.snapshots;
  for (const Json& block : blocks) {
    const auto steps = static_cast<int>(stepIn(block.at("steps"), recording.steps + 1 - log.size()).value_or(0));
    const Result<> done = unpackBytes(block.at("data"), mostBlockMegabytes).and_then([&](std::string bytes) {
      return log.addBlock(std::move(bytes), steps);
    });
    if (!done) return failure("its snapshots are damaged from step " + std::to_string(log.size()) + " on");
    if (log.bytes() > (Recording::mostMegabytes + mostBlockMegabytes) << 20)
      return failure(limits::exceededMessage(Recording::mostMegabytes, "MB of snapshots"));
  }
  return {};
}

Result<> readChanges(const Json& pieces, const LevelReader& reader, Recording& recording) {
  Level level = recording.level;
  std::size_t unpacked = 0;
  for (const Json& piece : pieces) {
    const Result<Json> changes = unpackBytes(piece, limits::textMegabytes).and_then([&](const std::string& text) {
      unpacked += text.size();
      return parseJson(text);
    });
    if (!changes || recording.snapshots.size() == 0) return failure(R"(its "changes" are damaged)");
    if (unpacked > limits::runMegabytes << 20)
      return failure(limits::exceededMessage(limits::runMegabytes, "MB of changes"));
    for (const Json& change : *changes) {
      const std::optional<std::int64_t> step = stepIn(change.at("step"), recording.snapshots.size());
      if (!step || (!recording.changes.empty() && *step < recording.changes.back().step))
        return failure("its changes are not in the order of their steps");
      Result<Edit> edit = editFromJson(change.at("edit"), level, reader);
      if (!edit) return failure("at step " + std::to_string(*step) + ", " + edit.error());
      recording.changes.push_back({*step, std::move(*edit)});
    }
  }
  return {};
}

/// Checks the parts of a summary that are printed as text.
bool isSummary(const Json& summary) {
  const auto hasMessage = [](const Json& problem) { return problem.at("message").is_string(); };
  return summary.at("bodies").is_number() && summary.at("state_hash").is_string() &&
         std::all_of(summary.at("problems").begin(), summary.at("problems").end(), hasMessage) &&
         summary.at("traffic").at("cars").is_number() && summary.at("traffic").at("mean_speed").is_number();
}

Result<> readWhatHappened(const Json& json, const LevelReader& reader, Recording& recording) {
  recording.summary = json.at("summary");
  if (!recording.summary.is_null() && !isSummary(recording.summary)) return failure(R"(its "summary" is damaged)");
  recording.log = eventsFromJson(json.at("log"));
  return readSnapshots(json.at("snapshots"), recording).and_then([&] {
    return readChanges(json.at("changes"), reader, recording);
  });
}

Result<Recording> readRecording(const Json& json, int version, const LevelReader& reader,
                                std::vector<std::string>& warnings) {
  Result<Level> level = levelFromJson(json.at("level"), reader, warnings);
  if (!level) return failure(level.error());
  const std::optional<std::int64_t> steps = stepIn(json.at("steps"), Recording::mostSteps);
  if (!steps) return failure(R"("steps" must be a whole number from 0 to )" + std::to_string(Recording::mostSteps));
  if (!json.at("seed").is_number_unsigned()) return failure(R"("seed" must be a whole number from 0 up)");
  Recording recording{std::move(*level), json["seed"], {}, *steps};
  for (const Json& pair : json.at("hashes")) {
    const std::optional<std::int64_t> step = stepIn(pair.at(0), *steps);
    if (!step) return failure(R"("hashes" names a step that the run does not have)");
    recording.hashes[*step] = pair.at(1);
  }
  Result<> done = readEvents(json.at("events"), reader, recording);
  if (done && version > 1) done = readWhatHappened(json, reader, recording);
  if (!done) return failure(done.error());
  if (const std::int64_t stored = recording.snapshots.size(); stored <= recording.steps) {
    warnings.push_back(
        (stored == 0 ? "This run holds"
                     : "From " + formatNumber(static_cast<double>(stored) * stepSeconds, 1) + " s on, this run holds") +
        std::string(" only its inputs, so it is simulated afresh, and may differ from what was recorded. "
                    "Save it again once it has played, and it will stay as it is."));
  }
  return recording;
}

/// Warns of each model or image whose hash differs from the saved one. Reads only files that the run really uses, since
/// the list could name any file.
void warnOfChanges(const Json& files, const StoredPaths& paths, OpenedRecording& opened) {
  std::set<std::string> seen;
  for (auto file = files.begin(); files.is_object() && file != files.end(); ++file) {
    const std::string path = paths.exact(file.key());
    const bool used = opened.assets.models.contains(path) || opened.assets.images.contains(path) ||
                      opened.assets.sounds.contains(path);
    if (!used || !seen.insert(path).second) continue;
    const Result<std::string> bytes = readFile(path);
    if (!bytes)
      opened.warnings.push_back("The run needs " + file.key() + ", which cannot be read: " + bytes.error() + '.');
    else if (*file != hashOfBytes(*bytes))
      opened.warnings.push_back(file.key() +
                                " has changed since the run was saved, so it may look or drive differently.");
  }
}

}  // namespace

bool isRecordingFile(const std::string& path) { return fileExtension(path) == recordingExtension; }

Result<Recording> recordingFromJson(const Json& json, const std::function<std::string(const std::string&)>& fullPath,
                                    std::vector<std::string>& warnings) {
  const Result<int> version = readVersion(json, recordingExtension, "a saved run", recordingVersion);
  if (!version) return failure(version.error());
  try {
    return readRecording(json, *version,
                         {fullPath, [&](const std::string& name) { return unpackTile(json.at("tiles"), name); }},
                         warnings);
  } catch (const Json::exception& error) {
    const std::string cause = error.what();
    return failure("it is damaged (" + cause.substr(cause.find(']') + 2) + ")");
  }
}

Result<OpenedRecording> openRecording(const std::string& path, ReadWatch* watch) {
  return parseRecording(path, readFile(path, limits::runMegabytes), watch);
}

bool looksLikeRecording(const std::string& contents) {
  const Json json = parseJson(decodeText(contents)).value_or(Json());
  return readVersion(json, recordingExtension, "", std::numeric_limits<int>::max()).has_value();
}

Result<OpenedRecording> parseRecording(const std::string& path, const Result<std::string>& contents, ReadWatch* watch) {
  const StoredPaths paths(path);
  OpenedRecording opened;
  const Result<Json> json = contents.and_then(decodeExactText).and_then(parseJson);
  const auto fullPath = [&](const std::string& stored) { return paths.find(stored, opened.warnings); };
  Result<Recording> recording = json ? recordingFromJson(*json, fullPath, opened.warnings) : failure(json.error());
  if (!recording) return failure("Cannot open " + path + ": " + recording.error() + ".");
  opened.recording = std::move(*recording);
  Level level = opened.recording.level;
  loadAssets(level, opened.assets, watch);
  for (const TimedEvent& timed : opened.recording.events) {
    const auto* edit = std::get_if<Edit>(&timed.event);
    if (edit) level.apply(*edit);
    if (edit && edit->mayNameFiles()) loadAssets(level, opened.assets, watch);
  }
  if (const Json* files = findKey(*json, "files")) warnOfChanges(*files, paths, opened);
  return opened;
}

Result<> saveRecording(const Recording& recording, const std::string& path, const OutputGuard& guard) {
  const auto refusal = [&](const std::string& cause) { return "Cannot save " + path + ": " + cause + "."; };
  if (!isRecordingFile(path)) return failure(refusal("a run's name ends in ." + std::string(recordingExtension)));
  const std::string text = formatJson(recordingToJson(recording, folderOfFile(realPath(path))));
  if (text.size() > limits::runMegabytes << 20)
    return failure(refusal(limits::exceededMessage(limits::runMegabytes, "MB")));
  return guard.write(path, text).map_error(refusal);
}

}  // namespace grouser
