#include "simcore/level/level_json.h"

#include <unordered_map>

#include "simcore/core/hash.h"
#include "simcore/core/limits.h"
#include "simcore/core/text.h"
#include "simcore/level/asset_paths.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/level_limits.h"
#include "simcore/level/migrations.h"
#include "simcore/level/record_json.h"

namespace grouser {
namespace {

struct TileEntry : Record {
  int x = 0;
  int z = 0;
  std::string file;

  static const FieldTable& fields() {
    static const FieldTable table{field("x", &TileEntry::x, "").range(0, 1024),
                                  field("z", &TileEntry::z, "").range(0, 1024),
                                  field("file", &TileEntry::file, "").namesFile()};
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

std::size_t valuesIn(const Json& json) {
  std::size_t count = 1;
  for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item) count += valuesIn(*item);
  return count;
}

class LevelParser {
 public:
  LevelParser(const Json& json, const LevelReader& source, std::vector<std::string>& warnings)
      : json_(json), source_(source), warnings_(warnings) {}

  Result<Level> parse() {
    Header header;
    const auto isSection = [](std::string_view key) {
      const std::array<std::string_view, 7> keys{"format", "version", "settings", "terrain",
                                                 "assets", "prefabs", "entities"};
      return std::find(keys.begin(), keys.end(), key) != keys.end();
    };
    if (!findKey(json_, "entities")) return failure(R"(it has no "entities")");
    const Result<> done = reader_.read(json_, &header, fieldType<Header>(), "", isSection)
                              .and_then([&] { return readSettings(); })
                              .and_then([&] { return readTerrain(); })
                              .and_then([&] { return readList("assets", limits::assets, &LevelParser::readAsset); })
                              .and_then([&] { return readList("prefabs", limits::assets, &LevelParser::readPrefab); })
                              .and_then([&] { return readList("entities", limits::entities, &LevelParser::readOwn); })
                              .and_then([&] { return checkAncestry(); });
    if (!done) return failure(done.error());

    // Records without an id get one above all that the file uses. In a project that has been saved, two branches may
    // each have added some by hand, so there the ids also depend on what those records hold.
    if (header.nextId) {
      reserveId({header.nextId.value - 1});
      level_.apply(Edit{.nextId = edit_.finish().nextId});
      level_.scatterIds(unnumbered_.value());
      edit_.reserve({level_.nextId() - 1});
    }
    edit_.put(withPaths(std::move(settings_), source_.fullPath));
    for (AssetEntry& asset : assets_) edit_.put(std::move(asset));
    for (Prefab& prefab : prefabs_) edit_.put(std::move(prefab));
    for (Entity& entity : entities_) edit_.put(std::move(entity));
    level_.apply(edit_.finish());
    level_.unknownKeys.unknown = header.unknown;
    if (level_.nextId() >= firstScatteredId) level_.nextPlainId = nextPlainId_;
    if (level_.nextId() >= idLimit) return failure("its ids are so large that no further one can be given out");
    if (const Result<> fits = checkLimits(level_); !fits) return failure(fits.error());

    warnOf("These keys are not known, and are kept as they are: ", reader_.unknownPaths);
    warnOf("Waypoints with the same id were given new ones in ", repaired_);
    return std::move(level_);
  }

 private:
  void warnOf(const std::string& what, std::vector<std::string> paths) {
    if (!paths.empty()) warnings_.push_back(what + listFirst(std::move(paths), 5) + '.');
  }

  Result<> readList(const std::string& key, std::size_t most,
                    Result<> (LevelParser::*readOne)(const Json&, const std::string&)) {
    const Json* list = findKey(json_, key);
    if (!list) return {};
    if (!list->is_array()) return failure(key + " must be a list");
    if (list->size() > most) return failure(limits::exceededMessage(most, key));
    int index = 0;
    for (const Json& item : *list) {
      std::string path = key + '[' + std::to_string(index++) + ']';
      if (const Json* name = findKey(item, "name"); name && name->is_string())
        path += '(' + name->get<std::string>().substr(0, 200) + ')';
      if (auto done = (this->*readOne)(item, path); !done) return done;
    }
    return {};
  }

  static Result<> claim(std::map<Id, std::string>& used, Id id, const std::string& path) {
    if (!id || used.emplace(id, path).second) return {};
    return failure(path + " uses the id " + std::to_string(id.value) + ", and so does " + used[id] +
                   "; remove one of the two ids, and it is given a new one, or after a git merge run `grouser merge`");
  }

  template <class T>
  static Result<> claimEach(const std::vector<T>& records, const std::string& path) {
    std::map<Id, std::string> used;
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (auto done = claim(used, records[i].id, path + '.' + std::to_string(i)); !done) return done;
    }
    return {};
  }

  void reserveId(Id id) {
    edit_.reserve(id);
    if (id.value + 1 < firstScatteredId) nextPlainId_ = std::max(nextPlainId_, id.value + 1);
  }

  /// Reserves every id that is mentioned. Otherwise a new record could take the id of a dangling reference.
  bool reserve(const Field& /*row*/, void* id) {
    reserveId(*static_cast<Id*>(id));
    return true;
  }

  Result<> readSettings() {
    const Json* json = findKey(json_, "settings");
    if (auto done = json ? reader_.read(*json, settings_, "settings") : Result<>(); !done) return done;
    visitFields(&settings_, fieldType<LevelSettings>(), FieldKind::Id, std::bind_front(&LevelParser::reserve, this));
    return claimEach(settings_.layers, "settings.layers").and_then([&] {
      return claimEach(settings_.groundMaterials, "settings.ground_materials");
    });
  }

  Result<> readAsset(const Json& json, const std::string& path) {
    AssetEntry asset;
    if (auto done = reader_.read(json, asset, path); !done) return done;
    reserveId(asset.id);
    if (!asset.id) unnumbered_.addBytes(compactJson(toJson(asset)));
    assets_.push_back(withPaths(std::move(asset), source_.fullPath));
    return claim(used_, assets_.back().id, path);
  }

  Result<> readComponents(const Json& json, const std::string& path, Entity& entity) {
    if (auto done = readEntity(reader_, json, entity, path); !done) return done;
    // Instances share their prefab's waypoints, so ids within a record need only differ from each other.
    std::set<Id> within;
    visitEntity(entity, FieldKind::Id, [&](const Field& row, void* value) {
      Id& id = *static_cast<Id*>(value);
      reserveId(id);
      if (row.target != Target::Self || !id || &id == &entity.id || within.insert(id).second) return true;
      id = {};
      if (repaired_.empty() || repaired_.back() != path) repaired_.push_back(path);
      return true;
    });
    if (!entity.id && findKey(json_, "next_id")) unnumbered_.addBytes(compactJson(entityToJson(entity)));
    return claim(used_, entity.id, path);
  }

  Result<> readPrefab(const Json& json, const std::string& path) {
    return readComponents(json, path, prefabs_.emplace_back()).map([&] {
      if (prefabs_.back().id) sources_[prefabs_.back().id] = {prefabs_.size() - 1, valuesIn(json)};
    });
  }

  Result<> readOwn(const Json& json, const std::string& path) {
    Entity& entity = entities_.emplace_back();
    Id prefab;
    // Ignore errors here: readComponents refuses a malformed prefab id below, and names its path.
    if (const Json* given = findKey(json, "prefab")) reader_.readField(*given, &prefab, field("", &Entity::prefab, ""));
    const auto source = sources_.find(prefab);
    if (source != sources_.end()) {
      if ((inherited_ += source->second.values) > limits::jsonValues)
        return failure(limits::exceededMessage(limits::jsonValues, "values in the instances of its prefabs"));
      entity.components = prefabs_[source->second.index].components;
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
        if (++depth <= limits::ancestors) continue;
        return failure("the parents of " + inQuotes(entity.name) + " run in a circle, or more than " +
                       std::to_string(limits::ancestors) + " deep");
      }
    }
    return {};
  }

  Result<> readTerrain() {
    const Json* json = findKey(json_, "terrain");
    if (!json) return {};
    TerrainLayout layout = level_.terrain()->layout();
    const auto isTiles = [](std::string_view key) { return key == "tiles"; };
    if (auto done = reader_.read(*json, &layout, fieldType<TerrainLayout>(), "terrain", isTiles); !done) return done;
    static const Json none = Json::array();
    const Json* listed = findKey(*json, "tiles");
    const Json& entries = listed ? *listed : none;
    if (!entries.is_array()) return failure("terrain.tiles must be a list");

    Terrain::Tiles tiles(static_cast<std::size_t>(layout.tilesX()) * layout.tilesZ());
    for (const Json& item : entries) {
      TileEntry entry;
      if (auto done = reader_.read(item, entry, "terrain.tiles"); !done) return done;
      if (entry.x >= layout.tilesX() || entry.z >= layout.tilesZ())
        return failure("the terrain tile " + entry.file + " lies outside the terrain");
      std::shared_ptr<const TerrainTile>& place = tiles[entry.z * layout.tilesX() + entry.x];
      if (place) return failure("the terrain tile " + entry.file + " has the same x and z as another");
      if (!source_.tiles.contains(entry.file)) {
        auto tile = source_.tileBytes(entry.file).and_then(decodeTile);
        if (!tile) {
          return failure("its terrain needs " + entry.file + " (" + tile.error() +
                         "); put that file back, or open the project in the editor to go on without it");
        }
        source_.tiles[entry.file] = std::move(*tile);
      }
      place = source_.tiles[entry.file];
    }
    edit_.put(std::make_shared<const Terrain>(layout, std::move(tiles)));
    return {};
  }

  struct Source {
    std::size_t index = 0;
    std::size_t values = 0;
  };

  const Json& json_;
  const LevelReader& source_;
  std::vector<std::string>& warnings_;
  JsonReader reader_;
  Level level_;
  EditBuilder edit_{level_, "Open"};
  LevelSettings settings_;
  std::vector<AssetEntry> assets_;
  std::vector<Prefab> prefabs_;
  std::vector<Entity> entities_;
  std::map<Id, std::string> used_;
  std::map<Id, Source> sources_;  ///< The prefabs, by id.
  std::size_t inherited_ = 0;
  std::vector<std::string> repaired_;
  std::uint64_t nextPlainId_ = level_.nextPlainId;
  Hash unnumbered_;  ///< A hash of the records that have no id, which seeds the ids that they are given.
};

}  // namespace

Json levelToJson(const Level& level, const LevelWriter& writer) {
  Json json{{"format", "grouser"}, {"version", formatVersion()}};
  json.update(toJson(Header{level.unknownKeys, {level.nextPlainId}}));
  json["settings"] = toJson(withPaths(level.settings(), writer.storedPath));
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
  return LevelParser(json, source, warnings).parse();
}

}  // namespace grouser
