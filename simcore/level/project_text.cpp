// Git merges two changes only if an unchanged line stands between them, so two branches that both append to a list
// always conflict. Each list of records therefore ends in blank lines, called slots. Records made in one run of the
// editor have neighbouring ids, and go as a group into the slot that a hash of those ids picks. A group brings its
// own leading comma, so adding one changes no existing line.

#include "simcore/level/project_text.h"

#include <array>

#include "simcore/core/random.h"
#include "simcore/level/edit.h"

namespace grouser {
namespace {

constexpr std::size_t slotCount = 100;  ///< Two groups collide in one slot with a probability of 1 / slotCount.

/// The group of a record. The editor allocates far fewer than 2^24 consecutive ids, and the gaps between such runs are
/// far wider (see Level::scatterIds).
std::uint64_t groupOf(const Json& record) {
  const auto id = record.at("id").get<std::uint64_t>();
  return id < firstScatteredId ? 0 : id >> 24;
}

std::string formatRecords(const Json& records) {
  if (records.empty()) return "[]";
  // The oldest group has no comma before it, and so stands first.
  const std::uint64_t oldest = groupOf(records[0]);
  std::string text = "[";
  std::array<std::string, slotCount> slots;
  for (std::size_t i = 0; i < records.size(); ++i) {
    const std::uint64_t group = groupOf(records[i]);
    std::string& place = group == oldest ? text : slots[Random(group).next() % slotCount];
    place += i == 0 ? "\n    " : group == groupOf(records[i - 1]) ? ",\n    " : "\n  , ";
    place += formatNestedJson(records[i], 4);
  }
  for (const std::string& slot : slots) text.append(1, '\n').append(slot);
  return text + "\n  ]";
}

/// Puts a blank line between tiles, so that git can merge changes to neighbouring tiles.
std::string formatTerrain(const Json& terrain) {
  std::string text = "{";
  for (const auto& [key, value] : terrain.items()) {
    if (key != "tiles") text += "\n    " + compactJson(key) + ": " + formatNestedJson(value, 4) + ',';
  }
  text += "\n    \"tiles\": [";
  const Json& tiles = terrain.at("tiles");
  for (std::size_t i = 0; i < tiles.size(); ++i)
    text += (i == 0 ? "\n      " : ",\n\n      ") + formatNestedJson(tiles[i], 6);
  return text + (tiles.empty() ? "]\n  }" : "\n    ]\n  }");
}

}  // namespace

std::string formatProject(const Json& project) {
  std::string text;
  for (const auto& [key, value] : project.items()) {
    text += (text.empty() ? "{\n  " : ",\n  ") + compactJson(key) + ": ";
    const bool holdsRecords = key == "assets" || key == "prefabs" || key == "entities";
    text += holdsRecords ? formatRecords(value) : key == "terrain" ? formatTerrain(value) : formatNestedJson(value, 2);
  }
  return text + "\n}\n";
}

}  // namespace grouser
