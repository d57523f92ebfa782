#include "simcore/level/edit.h"

namespace grouser {

Edit Edit::inverse() const {
  Edit result = *this;
  for (Change& change : result.changes) std::swap(change.before, change.after);
  std::swap(result.nextIdBefore, result.nextIdAfter);
  return result;
}

void Edit::absorb(const Edit& later) {
  for (const Change& change : later.changes) {
    const auto place = std::lower_bound(changes.begin(), changes.end(), change.id,
                                        [](const Change& held, Id id) { return held.id < id; });
    if (place != changes.end() && place->id == change.id) {
      place->after = change.after;
    } else {
      changes.insert(place, change);
    }
  }
  nextIdAfter = later.nextIdAfter;
}

}  // namespace grouser
