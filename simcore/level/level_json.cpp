#include "simcore/level/level_json.h"

#include <bit>
#include <cstring>
#include <unordered_map>

#include "simcore/base/text.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/migrations.h"
#include "simcore/level/record_json.h"

namespace grouser {
namespace {

constexpr std::string_view tileMagic = "GRTILE01";
constexpr std::size_t maxDepth = 256;
static_assert(std::endian::native == std::endian::little, "tiles are stored little-endian");

struct TileEntry : Record {
  int x = 0;
  int z = 0;
  std::string file;

  static const FieldTable& fields() {
    static const FieldTable table{field("x", &TileEntry::x, "").range(0, 1024),
                                  field("z", &TileEntry::z, "").range(0, 1024), field("file", &TileEntry::file, "")};
    return table;
  }
};

struct Header : Record {
  Id nextId;

  static const FieldTable& fields() {
    static const FieldTable table{field("next_id", &Header::nextId, "")};
    return table;
  }
};

Result<std::shared_ptr<const TerrainTile>> decodeTile(const std::string& bytes) {
  auto tile = std::make_shared<TerrainTile>();
  if (!bytes.starts_with(tileMagic) ||
      bytes.size() != tileMagic.size() + sizeof tile->heights + sizeof tile->materials) {
    return failure("it is not a terrain tile, or is cut short");
  }
  std::memcpy(tile->heights.data(), bytes.data() + tileMagic.size(), sizeof tile->heights);
  std::memcpy(tile->materials.data(), bytes.data() + tileMagic.size() + sizeof tile->heights, sizeof tile->materials);
  for (const float height : tile->heights) {
    if (!(std::abs(height) < 1e6F)) return failure("it holds a height that is not a number, or is beyond 1000 km");
  }
  return tile;
}

AssetEntry withPaths(AssetEntry asset, const std::function<std::string(const std::string&)>& convert) {
  visitFields(&asset, fieldType<AssetEntry>(), FieldKind::Text, [&](const Field& row, void* value) {
    std::string& path = *static_cast<std::string*>(value);
    if (row.isFile && !path.empty()) path = convert(path);
    return true;
  });
  return asset;
}

Json terrainToJson(const Terrain& terrain, const LevelWriter& writer) {
  Json json = toJson(terrain.layout());
  Json& tiles = json["tiles"] = Json::array();
  for (int i = 0; i < std::ssize(terrain.tiles()); ++i) {
    if (terrain.tiles()[i] == TerrainTile::blank()) continue;
    const int row = terrain.layout().tilesX();
    tiles.push_back(toJson(TileEntry{{}, i % row, i / row, writer.storeTile(*terrain.tiles()[i])}));
  }
  return json;
}

class LevelParser {
 public:
  LevelParser(const Json& json, const LevelReader& source) : json_(json), source_(source) {}

  Result<Level> parse(std::vector<std::string>& warnings) {
    Header header;
    LevelSettings settings;
    const auto isSection = [](std::string_view key) {
      const std::array<std::string_view, 7> keys{"format", "version", "settings", "terrain",
                                                 "assets", "prefabs", "entities"};
      return std::find(keys.begin(), keys.end(), key) != keys.end();
    };
    if (!json_.contains("entities")) return failure(R"(it has no "entities")");
    const Result<> done =
        reader_.read(json_, &header, fieldType<Header>(), "", isSection)
            .and_then([&] { return reader_.read(json_.value("settings", Json::object()), settings, "settings"); })
            .and_then([&] { return readTerrain(); })
            .and_then([&] { return readList("assets", &LevelParser::readAsset); })
            .and_then([&] { return readList("prefabs", &LevelParser::readPrefab); })
            .and_then([&] { return readList("entities", &LevelParser::readInstance); })
            .and_then([&] { return checkAncestry(); });
    if (!done) return failure(done.error());

    // Records without an id get one above all that the file uses.
    if (header.nextId) edit_.reserve({header.nextId.value - 1});
    for (const auto& [id, user] : used_) edit_.reserve(id);
    edit_.put(std::move(settings));
    for (AssetEntry& asset : assets_) edit_.put(std::move(asset));
    for (Prefab& prefab : prefabs_) edit_.put(std::move(prefab));
    for (Entity& entity : entities_) edit_.put(std::move(entity));
    level_.apply(edit_.finish());
    level_.unknownKeys.unknown = header.unknown;

    std::vector<std::string>& unknown = reader_.unknownPaths;
    if (const std::size_t count = unknown.size()) {
      unknown.resize(std::min<std::size_t>(count, 5));
      warnings.push_back("These keys are not known, and are kept as they are: " + joined(unknown, ", ") +
                         (count > 5 ? " and " + std::to_string(count - 5) + " more." : "."));
    }
    return std::move(level_);
  }

 private:
  Result<> readList(const std::string& key, Result<> (LevelParser::*readOne)(const Json&, const std::string&)) {
    if (!json_.contains(key)) return {};
    if (!json_[key].is_array()) return failure(key + " must be a list");
    int index = 0;
    for (const Json& item : json_[key]) {
      std::string path = key + '[' + std::to_string(index++) + ']';
      if (item.contains("name") && item["name"].is_string()) path += '(' + item["name"].get<std::string>() + ')';
      if (auto done = (this->*readOne)(item, path); !done) return done;
    }
    return {};
  }

  Result<> claim(Id id, const std::string& path) {
    if (!id || used_.emplace(id, path).second) return {};
    return failure(path + " uses the id " + std::to_string(id.value) + ", and so does " + used_[id] +
                   "; remove one of the two ids, and it is given a new one");
  }

  Result<> readAsset(const Json& json, const std::string& path) {
    AssetEntry asset;
    if (auto done = reader_.read(json, asset, path); !done) return done;
    assets_.push_back(withPaths(std::move(asset), source_.fullPath));
    return claim(assets_.back().id, path);
  }

  Result<> readComponents(const Json& json, const std::string& path, Entity& entity) {
    Result<> done = readEntity(reader_, json, entity, path).and_then([&] { return claim(entity.id, path); });
    // Instances share their prefab's waypoints, so ids within a record need only differ from each other.
    std::set<Id> within;
    visitEntity(entity, FieldKind::Id, [&](const Field& row, void* value) {
      Id& id = *static_cast<Id*>(value);
      if (row.target != Target::Self || !id) return true;
      edit_.reserve(id);
      if (&id != &entity.id && !within.insert(id).second) id = {};
      return true;
    });
    return done;
  }

  Result<> readPrefab(const Json& json, const std::string& path) {
    return readComponents(json, path, prefabs_.emplace_back());
  }

  Result<> readInstance(const Json& json, const std::string& path) {
    Entity& entity = entities_.emplace_back();
    for (const Prefab& prefab : prefabs_) {
      if (json.contains("prefab") && json["prefab"] == prefab.id.value) entity.components = prefab.components;
    }
    return readComponents(json, path, entity);
  }

  Result<> checkAncestry() {
    std::unordered_map<Id, Id> parents;
    for (const Entity& entity : entities_) {
      if (entity.id) parents[entity.id] = entity.parent;
    }
    for (const Entity& entity : entities_) {
      std::size_t depth = 0;
      for (auto link = parents.find(entity.parent); link != parents.end(); link = parents.find(link->second)) {
        if (++depth <= maxDepth) continue;
        return failure("the parents of " + inQuotes(entity.name) + " run in a circle, or more than " +
                       std::to_string(maxDepth) + " deep");
      }
    }
    return {};
  }

  Result<> readTerrain() {
    if (!json_.contains("terrain")) return {};
    TerrainLayout layout = level_.terrain()->layout();
    const Json& json = json_["terrain"];
    const auto isTiles = [](std::string_view key) { return key == "tiles"; };
    if (auto done = reader_.read(json, &layout, fieldType<TerrainLayout>(), "terrain", isTiles); !done) return done;
    const Json entries = json.value("tiles", Json::array());
    if (!entries.is_array()) return failure("terrain.tiles must be a list");

    Terrain::Tiles tiles(static_cast<std::size_t>(layout.tilesX()) * layout.tilesZ());
    for (const Json& item : entries) {
      TileEntry entry;
      if (auto done = reader_.read(item, entry, "terrain.tiles"); !done) return done;
      if (entry.x >= layout.tilesX() || entry.z >= layout.tilesZ()) {
        return failure("the terrain tile " + entry.file + " lies outside the terrain");
      }
      auto tile = source_.tileBytes(entry.file).and_then(decodeTile);
      if (!tile) {
        return failure("its terrain needs " + entry.file + " (" + tile.error() +
                       "); keep the terrain folder beside the project");
      }
      tiles[entry.z * layout.tilesX() + entry.x] = std::move(*tile);
    }
    edit_.put(std::make_shared<const Terrain>(layout, std::move(tiles)));
    return {};
  }

  const Json& json_;
  const LevelReader& source_;
  JsonReader reader_;
  Level level_;
  EditBuilder edit_{level_, "Open"};
  std::vector<AssetEntry> assets_;
  std::vector<Prefab> prefabs_;
  std::vector<Entity> entities_;
  std::map<Id, std::string> used_;
};

}  // namespace

std::string encodeTile(const TerrainTile& tile) {
  return std::string(tileMagic)
      .append(reinterpret_cast<const char*>(tile.heights.data()), sizeof tile.heights)
      .append(reinterpret_cast<const char*>(tile.materials.data()), sizeof tile.materials);
}

Json levelToJson(const Level& level, const LevelWriter& writer) {
  Json json{{"format", "grouser"}, {"version", formatVersion()}};
  json.update(toJson(Header{level.unknownKeys, {level.nextId()}}));
  json["settings"] = toJson(level.settings());
  json["terrain"] = terrainToJson(*level.terrain(), writer);
  json["assets"] = json["prefabs"] = json["entities"] = Json::array();
  for (const auto& [id, asset] : level.assets()) json["assets"].push_back(toJson(withPaths(*asset, writer.storedPath)));
  for (const auto& [id, prefab] : level.prefabs()) json["prefabs"].push_back(entityToJson(*prefab));
  for (const auto& [id, entity] : level.entities()) {
    const Prefab* prefab = level.prefab(entity->prefab);
    json["entities"].push_back(prefab ? overridesToJson(*entity, *prefab) : entityToJson(*entity));
  }
  return json;
}

Result<Level> levelFromJson(Json json, const LevelReader& source, std::vector<std::string>& warnings) {
  if (auto done = migrate(json); !done) return failure(done.error());
  return LevelParser(json, source).parse(warnings);
}

}  // namespace grouser
