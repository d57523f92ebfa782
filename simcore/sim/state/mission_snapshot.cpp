#include "simcore/sim/state/mission_snapshot.h"

#include <algorithm>

#include "simcore/core/hash.h"
#include "simcore/core/text.h"
#include "simcore/level/mission/rule_settings.h"

namespace grouser {

const HealthSnapshot* MissionSnapshot::healthOf(Id id) const {
  const auto found = std::ranges::lower_bound(health, id, {}, &HealthSnapshot::id);
  return found != health.end() && found->id == id ? &*found : nullptr;
}

Id counterId(std::string_view name) {
  Hash hash;
  hash.addBytes(nameKey(name));
  return {hash.value() % (1ULL << 52)};
}

std::string withCounters(const std::string& text, const std::vector<CounterSnapshot>& counters) {
  std::string shown;
  std::size_t open = std::string::npos;
  for (const char letter : text) {
    if (letter == '{') open = shown.size();
    shown += letter;
    if (letter != '}' || open == std::string::npos) continue;
    const Id id = counterId(std::string_view(shown).substr(open + 1, shown.size() - open - 2));
    if (const auto found = std::ranges::find(counters, id, &CounterSnapshot::id); found != counters.end())
      shown.replace(open, std::string::npos, formatNumber(found->value, 2));
    open = std::string::npos;
  }
  return shown;
}

}  // namespace grouser
