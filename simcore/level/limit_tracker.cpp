#include "simcore/level/limit_tracker.h"

#include <array>
#include <charconv>

#include "simcore/core/limits.h"
#include "simcore/core/text.h"
#include "simcore/level/level_limits.h"
#include "simcore/level/model_library.h"

namespace grouser {
namespace {

using Totals = LimitTracker::Totals;

struct LimitRow {
  double Totals::*count;
  std::size_t most;
  const char* things;
};

constexpr std::array limitRows{LimitRow{&Totals::entities, limits::entities, "entities"},
                               LimitRow{&Totals::assets, limits::assets, "models"},
                               LimitRow{&Totals::prefabs, limits::assets, "prefabs"},
                               LimitRow{&Totals::vehicles, limits::vehicles, "vehicles and characters"},
                               LimitRow{&Totals::roadKilometres, limits::roadKilometres, "km of road"},
                               LimitRow{&Totals::listItems, limits::listItems, "items in its lists"},
                               LimitRow{&Totals::jsonValues, limits::jsonValues, "values"},
                               LimitRow{&Totals::megabytes, limits::textMegabytes, "MB of text"}};

std::string wouldPass(std::size_t most, const std::string& things) {
  return "the level would have more than " + limits::withCommas(most) + ' ' + things + ", which is the limit";
}

/// Measures a record's share of each limit by walking its field table, without building its JSON.
class RecordMeter {
 public:
  explicit RecordMeter(const Value& value) {
    const Entity* entity = valueAs<Entity>(value) ? valueAs<Entity>(value) : valueAs<Prefab>(value);
    if (entity) {
      addRecord(*entity);
      for (const Entity::Component& component : entity->components)
        addValue(component.settings.get(), *component.type, Field(), recordIndent + 2);
    }
    if (const auto* asset = valueAs<AssetEntry>(value)) addRecord(*asset);
    if (const auto* settings = valueAs<LevelSettings>(value)) addRecord(*settings);
    if (const auto* terrain = valueAs<Terrain>(value)) addTerrain(*terrain);
    totals.entities = valueAs<Entity>(value) != nullptr;
    totals.assets = valueAs<AssetEntry>(value) != nullptr;
    totals.prefabs = valueAs<Prefab>(value) != nullptr;
    totals.vehicles = valueAs<Entity>(value) && vehicleKind(*entity) != RigKind::None;
  }

  Totals totals;
  std::string outOfRange;  ///< Describes the first value that is out of range, if any.

 private:
  static constexpr std::size_t recordIndent = 4;

  template <class T>
  void addRecord(const T& record) {
    addValue(&record, fieldType<T>(), Field(), recordIndent);
  }
  void addBytes(std::size_t count) { totals.megabytes += static_cast<double>(count) / (1 << 20); }

  void addTerrain(const Terrain& terrain) {
    constexpr std::size_t bytesForTile = 400;  // Allows for the longest file name.
    addRecord(terrain.layout());
    addBytes(bytesForTile * terrain.tiles().size());
    totals.jsonValues += 4.0 * static_cast<double>(terrain.tiles().size());
  }

  void addNumber(double number, const Field& row) {
    std::array<char, 400> digits;
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::fixed).ptr;
    addBytes(end - digits.data() + 2);
    if ((number >= row.min && number <= row.max) || !outOfRange.empty()) return;
    outOfRange = row.key + " must be from " + formatNumber(row.min) + " to " + formatNumber(row.max) +
                 (row.unit.empty() ? "" : ' ' + row.unit);
  }

  /// Overestimates the text's size by counting each value as if it had a line of its own.
  void addValue(const void* value, const FieldType& type, const Field& row, std::size_t indent) {
    constexpr std::size_t longestWord = 16;  // An id, a colour, a choice, or a component's key.
    void* data = const_cast<void*>(value);
    if (type.kind == FieldKind::Optional && type.size(data) > 0)
      return addValue(type.at(data, 0), *type.element, row, indent);
    totals.jsonValues += 1;
    addBytes(indent + 2);
    if (type.kind == FieldKind::Integer) {
      addNumber(*static_cast<const int*>(value), row);
    } else if (type.kind == FieldKind::Number) {
      addNumber(*static_cast<const double*>(value), row);
    } else if (type.kind == FieldKind::Vector) {
      totals.jsonValues += 3;
      addBytes(std::string_view("[, , ]").size());
      for (int axis = 0; axis < 3; ++axis) addNumber((*static_cast<const Vec3*>(value))[axis], row);
    } else if (type.kind == FieldKind::Text) {
      addBytes(static_cast<const std::string*>(value)->size() + 2);
    } else if (type.kind == FieldKind::List) {
      totals.listItems += static_cast<double>(type.size(data));
      addBytes(indent + 3);
      for (std::size_t i = 0; i < type.size(data); ++i) addValue(type.at(data, i), *type.element, row, indent + 2);
    } else if (type.kind == FieldKind::Struct) {
      addBytes(indent + longestWord);
      for (const Field& inner : type.table()) {
        addBytes(inner.key.size() + 4);
        addValue(inner.of(value), *inner.type, inner, indent + 2);
      }
      for (const auto& [key, text] : type.record(data)->unknown) addBytes(key.size() + text.size());
    } else {
      addBytes(type.kind == FieldKind::Id && !*static_cast<const Id*>(value) ? 4 : longestWord);
    }
  }
};

void addTotals(Totals& sum, const Totals& part, double sign) {
  for (const LimitRow& row : limitRows) sum.*row.count += sign * part.*row.count;
}

/// The limits that hold for one record.
Result<> checkRecord(const Value& value) {
  const auto* asset = valueAs<AssetEntry>(value);
  if (asset && mostWheelsOnASide(asset->rig) > limits::wheels)
    return failure(wouldPass(limits::wheels, "wheels on one side of a rig"));
  const auto* settings = valueAs<LevelSettings>(value);
  if (settings && std::max(settings->layers.size(), settings->groundMaterials.size()) > limits::layers)
    return failure(wouldPass(limits::layers, "layers or ground materials"));
  return {};
}

}  // namespace

LimitTracker::LimitTracker(const Level& level) {
  const auto add = [&](const Value& value) { addTotals(totals_, RecordMeter(value).totals, 1); };
  add(level.value(settingsId));
  add(level.value(terrainId));
  for (const auto& [id, asset] : level.assets()) add(asset);
  for (const auto& [id, prefab] : level.prefabs()) add(prefab);
  for (const auto& [id, entity] : level.entities()) {
    add(entity);
    countRoad(level, id);
  }
}

void LimitTracker::countRoad(const Level& level, Id id) {
  if (const auto known = roadKilometres_.extract(id)) totals_.roadKilometres -= known.mapped();
  const double kilometres = level.entity(id) ? roughLengthOf(level, *level.entity(id)) / 1000 : 0;
  // A NaN or infinite length would corrupt the running total. The range check refuses such a waypoint anyway.
  if (kilometres > 0 && std::isfinite(kilometres)) totals_.roadKilometres += roadKilometres_[id] = kilometres;
}

Result<> LimitTracker::count(const Level& level, const Edit& edit) {
  const Totals before = totals_;
  Result<> verdict;
  for (const Change& change : edit.changes) {
    const RecordMeter old(change.before);
    const RecordMeter fresh(change.after);
    addTotals(totals_, old.totals, -1);
    addTotals(totals_, fresh.totals, 1);
    if (verdict) verdict = fresh.outOfRange.empty() ? checkRecord(change.after) : failure(fresh.outOfRange);
  }
  for (const Id id : level.touchedBy(edit)) {
    countRoad(level, id);
    std::size_t depth = 0;
    for (const Entity* above = level.entity(id); above && verdict; above = level.entity(above->parent)) {
      if (depth++ > limits::ancestors) verdict = failure(wouldPass(limits::ancestors, "parents above one entity"));
    }
  }
  // The totals are floating-point sums, so rounding can raise them slightly when nothing has grown.
  constexpr double rounding = 1e-7;
  for (const auto& [count, most, things] : limitRows) {
    if (verdict && totals_.*count > static_cast<double>(most) && totals_.*count > before.*count + rounding)
      verdict = failure(wouldPass(most, things));
  }
  return verdict;
}

}  // namespace grouser
