#include "simcore/level/edit.h"

#include <algorithm>

namespace grouser {

Edit Edit::inverse() const {
  Edit result = *this;
  for (Change& change : result.changes) std::swap(change.before, change.after);
  return result;
}

void Edit::absorb(const Edit& later) {
  const auto byId = [](const Change& a, const Change& b) { return a.id < b.id; };
  const auto known = std::ssize(changes);
  for (const Change& change : later.changes) {
    const auto place = std::lower_bound(changes.begin(), changes.begin() + known, change, byId);
    if (place != changes.begin() + known && place->id == change.id) {
      place->after = change.after;
    } else {
      changes.push_back(change);
    }
  }
  std::inplace_merge(changes.begin(), changes.begin() + known, changes.end(), byId);
  nextId = std::max(nextId, later.nextId);
}

}  // namespace grouser
