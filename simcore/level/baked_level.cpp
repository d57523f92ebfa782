#include "simcore/level/baked_level.h"

#include <cstring>
#include <set>

#include "simcore/core/hash.h"
#include "simcore/core/limits.h"
#include "simcore/level/baked_model.h"
#include "simcore/level/fields/json.h"
#include "simcore/level/level_json.h"
#include "simcore/level/row_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tile_file.h"

namespace grouser {
namespace {

constexpr int bakedVersion = 1;
/// No corner of a collider lies further from its model's origin, in metres.
constexpr double furthestCorner = 1e9;

// After the magic come sections, each with its length in front, and then a checksum of all before it. The first section
// is JSON, and names the others by their place. Numbers are little-endian, as tile_file.cpp asserts.

void appendWord(std::string& bytes, std::uint64_t word) {
  bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
}

std::uint64_t wordAt(std::string_view bytes) {
  std::uint64_t word = 0;
  assert(bytes.size() >= sizeof word);
  std::memcpy(&word, bytes.data(), sizeof word);
  return word;
}

std::uint64_t checksumOf(std::string_view bytes) {
  Hash hash;
  hash.addBytes(bytes);
  return hash.value();
}

Result<std::vector<std::string_view>> splitSections(std::string_view bytes) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  if (!bytes.starts_with(bakedMagic)) return failure("it is not a baked level");
  const auto damaged = failure("it is damaged or cut short; export it again");
  if (bytes.size() < bakedMagic.size() + 2 * word) return damaged;
  const std::string_view summed = bytes.substr(0, bytes.size() - word);
  if (checksumOf(summed) != wordAt(bytes.substr(summed.size()))) return damaged;
  std::vector<std::string_view> sections;
  for (std::string_view rest = summed.substr(bakedMagic.size()); !rest.empty();) {
    if (rest.size() < word || wordAt(rest) > rest.size() - word || sections.size() == limits::listItems) return damaged;
    rest.remove_prefix(word + sections.emplace_back(rest.substr(word, wordAt(rest))).size());
  }
  return sections;
}

Result<std::vector<Vec3>> readCorners(std::string_view bytes) {
  if (bytes.size() % (3 * sizeof(Vec3)) != 0) return failure("a collider's triangles are cut short");
  std::vector<Vec3> corners(bytes.size() / sizeof(Vec3));
  if (!bytes.empty()) std::memcpy(corners.data(), bytes.data(), bytes.size());
  const auto isSound = [](const Vec3& corner) { return glm::length(corner) < furthestCorner; };
  if (!std::ranges::all_of(corners, isSound))
    return failure("a collider has a corner that is not a number, or is too far away");
  return corners;
}

/// The assets whose triangles some collider uses. The rest are baked without them.
std::set<Id> assetsOfColliders(const Level& level) {
  std::set<Id> assets;
  const auto note = [&](const Entity& entity) {
    const auto* collider = entity.get<ColliderSettings>();
    if (collider && collider->shape != ColliderShape::Box && level.assetOf(entity))
      assets.insert(level.assetOf(entity)->id);
    if (collider && entity.get<RowSettings>()) assets.insert(entity.get<RowSettings>()->model);
  };
  for (const auto& [id, entity] : level.entities()) note(*entity);
  // A game may place a prefab that the level does not use.
  for (const auto& [id, prefab] : level.prefabs()) note(*prefab);
  return assets;
}

}  // namespace

std::string bakeLevel(const Level& level, const ModelLibrary& models) {
  std::vector<std::string> sections(1);
  Json baked = Json::array();
  const std::set<Id> collided = assetsOfColliders(level);
  const auto add = [&](Id id, const std::shared_ptr<const RiggedModel>& model, bool collides) {
    if (!model) return;
    baked.push_back(toJson(bakeModel(id, *model)));
    const std::vector<Vec3> corners = collides ? cornersOf(*model) : std::vector<Vec3>();
    sections.emplace_back(reinterpret_cast<const char*>(corners.data()), corners.size() * sizeof(Vec3));
  };
  for (const auto& [id, asset] : level.assets()) add(id, models.find(level, id), collided.contains(id));
  for (const auto& [id, entity] : level.entities()) {
    if (entity->get<BuildingsSettings>()) add(id, models.appearance(level, *entity).model, true);
  }
  // A game ships this file, so it keeps only the names of the assets, and not the folders of the author's disk.
  const auto withoutFolder = [](const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); };
  const auto storeTile = [&](const TerrainTile& tile) {
    sections.push_back(encodeTile(tile));
    return std::to_string(sections.size() - 1);
  };
  const Json contents{{"format", "grouser-baked"},
                      {"version", bakedVersion},
                      {"models", std::move(baked)},
                      {"level", levelToJson(level, {withoutFolder, storeTile})}};
  sections[0] = compactJson(contents);
  std::string bytes(bakedMagic);
  for (const std::string& section : sections) {
    appendWord(bytes, section.size());
    bytes += section;
  }
  appendWord(bytes, checksumOf(bytes));
  return bytes;
}

Result<BakedLevel> readBakedLevel(std::string_view bytes) {
  const Result<std::vector<std::string_view>> sections = splitSections(bytes);
  if (!sections) return failure(sections.error());
  const Result<Json> contents = parseJson(sections->front());
  if (!contents) return failure(contents.error());
  if (const Result<int> version = readVersion(*contents, "grouser-baked", "a baked level", bakedVersion); !version)
    return failure(version.error());
  const Json* levelJson = findKey(*contents, "level");
  const Json* modelsJson = findKey(*contents, "models");
  if (!levelJson || !modelsJson) return failure("it lacks its level or its models");

  const auto tileBytes = [&](const std::string& name) -> Result<std::string> {
    const std::size_t place = std::strtoull(name.c_str(), nullptr, 10);
    if (place >= sections->size()) return failure("the file has no such section");
    return std::string((*sections)[place]);
  };
  std::vector<std::string> warnings;
  Result<Level> level = levelFromJson(*levelJson, {[](const std::string& name) { return name; }, tileBytes}, warnings);
  if (!level) return failure(level.error());

  std::vector<BakedModel> baked;
  if (const Result<> read =
          JsonReader().readField(*modelsJson, &baked, {"models", "", &fieldType<std::vector<BakedModel>>()});
      !read)
    return failure(read.error());
  if (baked.size() >= sections->size()) return failure("it lacks the triangles of its models");
  std::map<Id, std::shared_ptr<const RiggedModel>> models;
  for (std::size_t i = 0; i < baked.size(); ++i) {
    const auto model = readCorners((*sections)[i + 1]).and_then([&](std::vector<Vec3> corners) {
      return unbakeModel(baked[i], std::move(corners));
    });
    if (!model) return failure(model.error());
    models[baked[i].asset] = *model;
  }
  return BakedLevel{std::move(*level), ModelLibrary(std::move(models))};
}

}  // namespace grouser
