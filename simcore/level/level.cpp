#include "simcore/level/level.h"

#include "simcore/core/random.h"
#include "simcore/level/car_settings.h"
#include "simcore/level/road_settings.h"
#include "simcore/level/row_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/tank_settings.h"

namespace grouser {
namespace {

template <class T>
void store(Level::Table<T>& table, const Change& change) {
  if (valueAs<T>(change.after)) {
    table[change.id] = std::get<std::shared_ptr<const T>>(change.after);
  } else if (valueAs<T>(change.before)) {
    table.erase(change.id);
  }
}

}  // namespace

Level::Level() : settings_(std::make_shared<LevelSettings>()) {
  TerrainLayout layout;
  for (const GroundMaterial& material : settings_->groundMaterials) layout.materials.push_back(material.id);
  terrain_ = std::make_shared<Terrain>(layout);
}

Value Level::value(Id id) const {
  if (const auto found = entities_.find(id); found != entities_.end()) return found->second;
  if (const auto found = assets_.find(id); found != assets_.end()) return found->second;
  if (const auto found = prefabs_.find(id); found != prefabs_.end()) return found->second;
  if (id == settingsId) return settings_;
  if (id == terrainId) return terrain_;
  return {};
}

const AssetEntry* Level::assetOf(const Entity& entity) const {
  const auto* model = entity.get<ModelSettings>();
  return model ? asset(model->asset) : nullptr;
}

std::vector<std::pair<Id, std::string>> Level::candidates(Target target) const {
  std::vector<std::pair<Id, std::string>> found;
  const auto addTable = [&](const auto& table) {
    for (const auto& [id, record] : table) {
      if (holds(target, id)) found.emplace_back(id, record->name);
    }
  };
  const auto addList = [&](const auto& list) {
    for (const auto& record : list) found.emplace_back(record.id, record.name);
  };
  if (target == Target::Entity || target == Target::Road) addTable(entities_);
  if (target == Target::Asset) addTable(assets_);
  if (target == Target::Prefab) addTable(prefabs_);
  if (target == Target::Layer) addList(settings_->layers);
  if (target == Target::GroundMaterial) addList(settings_->groundMaterials);
  return found;
}

bool Level::holds(Target target, Id id) const {
  const auto listed = [&](const auto& list) {
    return std::any_of(list.begin(), list.end(), [&](const auto& record) { return record.id == id; });
  };
  switch (target) {
    case Target::Entity:
      return entities_.contains(id);
    case Target::Road:
      return entity(id) && entity(id)->get<RoadSettings>();
    case Target::Asset:
      return assets_.contains(id);
    case Target::Prefab:
      return prefabs_.contains(id);
    case Target::Layer:
      return listed(settings_->layers);
    case Target::GroundMaterial:
      return listed(settings_->groundMaterials);
    case Target::Self:
      break;
  }
  return true;
}

std::string Level::nameOf(Target target, Id id) const {
  if (target == Target::Entity || target == Target::Road) return entity(id) ? entity(id)->name : "";
  for (const auto& [candidate, name] : candidates(target)) {
    if (candidate == id) return name;
  }
  return {};
}

Transform Level::world(Id id) const {
  Transform result;
  for (const Entity* at = entity(id); at; at = entity(at->parent)) result = at->local() * result;
  return result;
}

std::vector<Id> Level::subtree(Id id) const {
  std::vector<Id> ids{id};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    for (auto link = children_.lower_bound({ids[i], Id()}); link != children_.end() && link->first == ids[i]; ++link) {
      ids.push_back(link->second);
    }
  }
  return ids;
}

bool Level::inherits(Id id, bool Entity::*flag) const {
  const Entity* at = entity(id);
  while (at && !(at->*flag)) at = entity(at->parent);
  return at != nullptr;
}

std::set<Id> Level::touchedBy(const Edit& edit) const {
  std::set<Id> touched;
  std::set<Id> assets;
  for (const Change& change : edit.changes) {
    if (change.concerns<AssetEntry>()) assets.insert(change.id);
    if (!change.concerns<Entity>() || touched.contains(change.id)) continue;
    for (const Id id : subtree(change.id)) touched.insert(id);
  }
  if (assets.empty()) return touched;
  for (const auto& [id, held] : entities_) {
    if (const auto* model = held->get<ModelSettings>(); model && assets.contains(model->asset)) touched.insert(id);
    if (const auto* row = held->get<RowSettings>(); row && assets.contains(row->model)) touched.insert(id);
    if (const auto* tank = held->get<TankSettings>(); tank && assets.contains(tank->track.linkModel))
      touched.insert(id);
    if (const auto* car = held->get<CarSettings>();
        car && (assets.contains(car->leftWheel) || assets.contains(car->rightWheel)))
      touched.insert(id);
  }
  return touched;
}

void Level::apply(const Edit& edit) {
  for (const Change& change : edit.changes) {
    store(entities_, change);
    store(prefabs_, change);
    store(assets_, change);
    if (const auto* old = valueAs<Entity>(change.before)) children_.erase({old->parent, change.id});
    if (const auto* now = valueAs<Entity>(change.after); now && now->parent) children_.emplace(now->parent, change.id);
    if (valueAs<LevelSettings>(change.after)) settings_ = std::get<std::shared_ptr<const LevelSettings>>(change.after);
    if (valueAs<Terrain>(change.after)) terrain_ = std::get<std::shared_ptr<const Terrain>>(change.after);
  }
  nextId_ = std::max(nextId_, edit.nextId);
  if (nextId_ < firstScatteredId) nextPlainId = nextId_;
}

void Level::scatterIds(std::uint64_t seed) {
  // Two people who each add 1,000 things collide once in 30 million times, and the ids last for 250,000 gaps.
  constexpr std::uint64_t widestGap = 1ULL << 36;
  const std::uint64_t from = std::max(nextId_, firstScatteredId);
  const std::uint64_t room = from < idLimit ? (idLimit - from) / 2 : 0;
  nextId_ = from + Random(seed).next() % (std::min(widestGap, room) + 1);
}

}  // namespace grouser
