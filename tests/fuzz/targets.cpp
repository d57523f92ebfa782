#include "tests/fuzz/targets.h"

#include <QTemporaryDir>
#include <cstring>
#include <stdexcept>

#include "importers/files/files.h"
#include "importers/maps/heightmap.h"
#include "importers/maps/map_import.h"
#include "importers/maps/map_tags.h"
#include "importers/maps/speed_limits.h"
#include "importers/model/image.h"
#include "importers/model/reader/fbx_upgrade.h"
#include "importers/opendrive/opendrive_export.h"
#include "importers/opendrive/opendrive_import.h"
#include "importers/opendrive/xodr_file.h"
#include "importers/project/input_csv.h"
#include "importers/project/recording_file.h"
#include "simcore/core/hash.h"
#include "simcore/core/text.h"
#include "simcore/level/baked_level.h"
#include "simcore/level/level_json.h"
#include "simcore/level/level_limits.h"
#include "simcore/sim/problems.h"
#include "simcore/sim/recording/run.h"
#include "simcore/view/run_view.h"
#include "tests/support/old_fbx.h"
#include "tests/support/opendrive_samples.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error(property);
}

template <class T>
bool accepted(const Result<T>& result) {
  require(result || !result.error().empty(), "a refusal gives its cause");
  return result.has_value();
}

std::string same(const std::string& path) { return path; }

std::string savedText(const Level& level) {
  return formatJson(levelToJson(level, {same, [](const TerrainTile&) { return "tile"; }}));
}

Result<Level> levelIn(const std::string& text) {
  static const std::string slope = [] {
    TerrainTile tile;
    for (std::size_t i = 0; i < tile.heights.size(); ++i)
      tile.heights[i] = static_cast<float>(i % TerrainTile::side) / 20;
    return encodeTile(tile);
  }();
  std::vector<std::string> warnings;
  return parseJson(text).and_then([&](Json json) {
    return levelFromJson(std::move(json), {same, [](const std::string&) { return slope; }}, warnings);
  });
}

/// One of most things, on stand-in models.
const Stage& sampleStage() {
  static const Stage built = [] {
    Stage stage;
    stage.shapeGround(128, 2, [](double x, double) { return x / 20; });
    stage.addVehicle(standInTank(), {20, 0, 20});
    stage.addVehicle(stage.addAsset(standInCar()), {-2, 0, -20}, 0, true);
    stage.addRoad({{0, -30}, {0, 0}, {5, 30}}, twoWay());
    stage.addRoad({{-30, 0}, {30, 0}}, twoWay(), "Side");
    stage.addJunction({0, 0}, JunctionKind::Lights);
    const std::string block = std::to_string(stage.addBlock({20, 2, 26}, Vec3(1), 50).value);
    for (const std::string& assignment :
         {block + ".target={}", block + ".follow_camera={}", std::string("traffic.cars=2"),
          std::string(R"(player.launcher={"trigger": "timer"})")})
      stage.set(assignment);
    return stage;
  }();
  return built;
}

/// A level that is merely large would only take the fuzzer's time.
bool isSmall(const Level& level) {
  double road = 0;
  for (const auto& [id, entity] : level.entities()) road += roughLengthOf(level, *entity);
  return level.entities().size() < 100 && road < 2000 && level.settings().traffic.cars < 50;
}

void requireFinite(const Snapshot& snapshot) {
  for (const BodyState& body : snapshot.bodies())
    require(std::isfinite(glm::length(body.pose.position) + glm::length(body.velocity)), "every body has a place");
}

bool runProject(const std::string& bytes) {
  const Result<Level> level = levelIn(decodeText(bytes));
  if (!accepted(level)) return false;
  const std::string saved = savedText(*level);
  const Result<Level> again = levelIn(saved);
  require(again.has_value(), "what is saved opens: " + (again ? "" : again.error()));
  require(savedText(*again) == saved, "what is saved opens unchanged");
  if (!isSmall(*level)) return true;
  // The editor plays a level in spite of its problems.
  findProblems(*level, sampleStage().models());
  Simulation simulation(*level, sampleStage().models());
  drive(simulation, 0.15, {.throttle = 1, .steer = 0.5, .fire = true});
  frameOf(simulation);
  requireFinite(simulation.snapshot());
  return true;
}

std::vector<std::string> projectSeeds() {
  return {savedText(sampleStage().level),
          R"({"format": "grouser", "version": 1, "settings": {"player": 3}, /* By hand. */ "weather": [1, {}],
"assets": [{"id": 4, "path": "models/car.fbx", "materials": [{"texture": "a.png"}]}],
"prefabs": [{"id": 1, "block": {"size": [1, 2, 1]}, "collider": {"mass": 5}}],
"entities": [{"id": 2, "prefab": 1, "position": [0, 1, 2], "target": {}}, {"parent": 2, "prefab": 1, "collider": null},
{"id": 3, "Name": "Walker", "model": {"asset": 4}, "character": {}, "scale": [1, 1, 1]},
{"buildings": {"list": [{"height": 5, "parts": [{"outline": [[9, 0, 9], [9, 0, 15], [15, 0, 12]]}]}]}, "collider": {}},
{"road": {"closed": true, "waypoints": [{"position": [30, 0, 0]}, {"position": [0, 4, 30]}, {"position": [-30, 0, 0]},]}}]})"};
}

template <class T>
std::string bytesOf(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// The sample level baked, in three parts: its magic, its JSON, and the later sections without the checksum.
const std::array<std::string, 3>& bakedParts() {
  static const std::array<std::string, 3> parts = [] {
    const std::string bytes = bakeLevel(sampleStage().level, sampleStage().models());
    std::uint64_t length = 0;
    std::memcpy(&length, &bytes[8], sizeof length);
    return std::array{bytes.substr(0, 8), bytes.substr(16, length),
                      bytes.substr(16 + length, bytes.size() - 24 - length)};
  }();
  return parts;
}

/// The input is only the JSON, or else all but the checksum, which would stop every mutation at the door.
bool runBaked(const std::string& input) {
  const auto& [magic, json, sections] = bakedParts();
  const std::string bytes =
      input.starts_with('{') ? magic + bytesOf(std::uint64_t{input.size()}) + input + sections : input;
  Hash hash;
  hash.addBytes(bytes);
  const Result<BakedLevel> baked = readBakedLevel(bytes + bytesOf(hash.value()));
  if (!accepted(baked)) return false;
  if (!isSmall(baked->level)) return true;
  Simulation simulation(baked->level, baked->models);
  drive(simulation, 0.15, {.throttle = 1, .steer = 0.5, .fire = true});
  requireFinite(simulation.snapshot());
  return true;
}

std::vector<std::string> bakedSeeds() {
  const auto& [magic, json, sections] = bakedParts();
  return {json, magic + bytesOf(std::uint64_t{json.size()}) + json + sections};
}

bool runInputs(const std::string& bytes) {
  std::vector<std::string> warnings;
  const Result<std::vector<TimedEvent>> events = parseInputs(decodeText(bytes), warnings);
  if (!accepted(events)) return false;
  require(std::ranges::is_sorted(*events, {}, &TimedEvent::step), "inputs are in order");
  for (const TimedEvent& timed : *events) {
    const auto& input = std::get<Input>(timed.event);
    require(timed.step >= 0 && std::abs(input.throttle) <= 1 && std::abs(input.steer) <= 1, "inputs are in range");
  }
  return true;
}

std::vector<std::string> inputSeeds() {
  return {"t,throttle,steer,brake,aim_x,heading\n0,1,0,0,5,90\n# a note\n1.5,,-1\n",
          "\xef\xbb\xbfLap \"one\"\r\nT;Fire;Steer;note\r\n0;TRUE;\"0,5\";\"a;\"\"b\"\r\n2,250;0;\u22121\r\n"};
}

bool runRecording(const std::string& bytes) {
  std::vector<std::string> warnings;
  const Result<Recording> recording =
      parseJson(decodeText(bytes)).and_then([&](const Json& json) { return recordingFromJson(json, same, warnings); });
  if (!accepted(recording)) return false;
  if (!isSmall(recording->level) || !isSmall(recording->lastLevel())) return true;
  Run run(*recording, sampleStage().models());
  for (int i = 0; i < 8; ++i) run.step();
  RunView view(run);
  view.frame();
  run.seek(0);
  view.frame();
  requireFinite(run.snapshot());
  return true;
}

std::vector<std::string> recordingSeeds() {
  Stage stage;
  stage.addVehicle(standInTank());
  Run run({stage.level, 7}, stage.models());
  const auto submit = [&](auto event) { run.submit(event), run.step(); };
  submit(Input{.throttle = 1, .aim = Vec3(5, 1, 9), .fire = true, .heading = 1, .dragged = {0.1, 0.2}, .wheeled = 1});
  Level before = stage.level;
  const Id block = stage.addBlock({0, 1, 9}, Vec3(1), 10);
  stage.shapeGround(64, 2, [](double x, double) { return x > 20 ? 1 : 0; });
  submit(editBetween(before, stage.level, "Add"));
  submit(stage.change([&](EditBuilder& edit) { edit.remove({block}); }));
  const QTemporaryDir folder;
  const std::string path = folder.filePath("seed.grouser-run").toStdString();
  require(saveRecording(run.recording(), path).has_value(), "a run is saved");
  Json json = readFile(path).and_then(parseJson).value();
  json["level"]["assets"][0]["path"] = stage.level.assets().begin()->second->path;
  return {compactJson(json)};
}

bool runOldFbx(const std::string& bytes) {
  fbxVersion(bytes);
  const Result<FbxRecord> file = parseOldFbx(bytes);
  if (accepted(file)) require(fbxVersion(upgradeFbx(*file)) == 7400, "it is upgraded");
  return file.has_value();
}

/// The first byte gives the format, and a RAW file's columns.
bool runHeightmap(const std::string& bytes) {
  const int first = bytes.empty() ? 0 : static_cast<unsigned char>(bytes[0]);
  const Result<Heightmap> map =
      first == 0x89  ? parseHeightmap(bytes, "png")
      : first == 'I' ? parseHeightmap(bytes, "tif")
      : first == 'n' ? parseHeightmap(bytes, "asc")
                     : parseHeightmap(bytes.substr(bytes.empty() ? 0 : 1), first % 2 == 0 ? "raw" : "r16", first / 2);
  if (!accepted(map)) return false;
  require(map->values.size() == static_cast<std::size_t>(map->columns) * map->rows, "each pixel has a height");
  if (std::max(map->columns, map->rows) > 40) return true;
  Level level;
  level.apply(importHeightmap(level, *map, {{}, 10, 10, 0, 100}));
  const Box& land = level.terrain()->bounds();
  require(land.low.y >= 0 && land.high.y <= 100, "heights lie between black's and white's");
  return true;
}

std::vector<std::string> heightmapSeeds() {
  Pixels pixels{4, 3};
  for (int i = 0; i < 48; ++i) pixels.bytes.push_back(static_cast<std::uint8_t>(5 * i));
  return {encodePng(pixels), std::string(1, '\0') + "aabbccddeeffgghhii",
          "\x07"
          "aabbccddeeff",
          "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 5\nNODATA_value -1\n1 2 3\n4 -1 6\n"};
}

/// Lines of key=value. A blank line passes from one road to the next, to their junction, and to a building.
bool runMapTags(const std::string& bytes) {
  std::vector<Tags> tags(1);
  for (const std::string& line : split(bytes, '\n')) {
    const std::size_t equals = line.find('=');
    if (line.empty()) tags.emplace_back();
    if (equals == std::string::npos) continue;
    const std::string& value = tags.back()[line.substr(0, equals)] = line.substr(equals + 1);
    for (const std::optional<double> number : {speedIn(value), lengthIn(value)})
      require(!number || std::isfinite(*number), "a speed or a length is a number");
  }
  tags.resize(4);
  MapData map;
  for (const Vec2& place : {Vec2(0), {-40, 0}, {40, 0}, {0, -40}, {0, 40}, {20, 20}, {30, 20}, {30, 30}})
    map.bounds.add(map.places[std::ssize(map.places)] = {place.x, 0, place.y});
  map.highways = {{1, {1, 0, 2}, tags[0]}, {2, {3, 0, 4}, tags[1]}};
  map.signs[0] = tags[2];
  map.buildings = {{3, {5, 6, 7, 5}, tags[3]}};
  Level level;
  const Result<ImportedMap> imported = importMap(level, map, {.serviceRoads = true});
  if (!accepted(imported)) return false;
  level.apply(imported->edit);
  const Result<Level> again = levelIn(savedText(level));
  require(again.has_value(), "what is imported opens: " + (again ? "" : again.error()));
  return true;
}

std::vector<std::string> mapTagSeeds() {
  return {
      "highway=primary\nlanes=4\nlanes:forward=3\nmaxspeed=30 mph\nwidth=12,5 m\nname=High Street\n\n"
      "highway=residential\noneway=-1\nbridge=yes\nlayer=1\nmaxspeed=FR:urban\n\nhighway=traffic_signals\n\n"
      "building=house\nheight=7'6\"\nbuilding:levels=2\n",
      "highway=service\naccess=yes\njunction=roundabout\nmaxspeed=50;30\n\nhighway=motorway_link\ntunnel=yes\n"
      "lanes:backward=1\ndriving_side=left\n\nhighway=stop\n\nbuilding=yes\nmin_height=40 ft\n"};
}

std::string openDriveText(const Level& level) {
  return xodr::format(describeAsOpenDrive(level, compileRoadNetwork(level)));
}

bool runOpenDrive(const std::string& bytes) {
  const Result<xodr::Document> file = xodr::parse(bytes);
  if (!accepted(file)) return false;
  if (std::ranges::any_of(file->roads, [](const xodr::Road& road) { return road.length > 500; })) return true;
  Level level;
  const Result<ImportedMap> imported = importOpenDrive(level, *file);
  if (!accepted(imported)) return false;
  level.apply(imported->edit);
  const Result<Level> again = levelIn(savedText(level));
  require(again.has_value(), "what is imported opens: " + (again ? "" : again.error()));
  require(xodr::parse(openDriveText(level)).has_value(), "what is exported is read");
  return true;
}

}  // namespace

const std::vector<FuzzTarget>& fuzzTargets() {
  static const std::vector<FuzzTarget> targets{
      {"project", runProject, projectSeeds},
      {"baked", runBaked, bakedSeeds},
      {"csv", runInputs, inputSeeds},
      {"recording", runRecording, recordingSeeds},
      {"fbx6", runOldFbx,
       [] {
         return std::vector{oldFbx(false), oldFbx(true)};
       }},
      {"heightmap", runHeightmap, heightmapSeeds},
      {"osm", runMapTags, mapTagSeeds},
      {"xodr", runOpenDrive,
       [] {
         return std::vector{xodrTee(), openDriveText(sampleStage().level)};
       }},
  };
  return targets;
}

}  // namespace grouser
