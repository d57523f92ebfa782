#include "editor/export/trace.h"

#include "simcore/core/text.h"

namespace grouser {

std::string csvCell(std::string_view text) {
  const std::string_view visible = trimmed(text);
  const bool isFormula = !visible.empty() && std::string_view("=+-@").find(visible[0]) != std::string_view::npos;
  std::string cell = isFormula ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of("\",;\t\r\n") == std::string::npos ? cell : inQuotes(cell);
}

std::string traceRows(const Snapshot& snapshot, const Level& level) {
  const std::string time = formatNumber(snapshot.seconds());
  std::string rows;
  for (const auto& [id, kind, pose, velocity, spin] : snapshot.bodies()) {
    const Entity* entity = level.entity(id);
    rows += joined({time, std::to_string(id.value), entity ? csvCell(entity->name) : "Missile", choiceName(kind)}, ",");
    const Quat& turn = pose.rotation;
    for (const double value : {pose.position.x, pose.position.y, pose.position.z, turn.x, turn.y, turn.z, turn.w,
                               velocity.x, velocity.y, velocity.z}) {
      rows.append(1, ',').append(formatNumber(value));
    }
    rows += '\n';
  }
  return rows;
}

}  // namespace grouser
