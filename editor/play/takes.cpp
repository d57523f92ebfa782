#include "editor/play/takes.h"

#include <algorithm>
#include <cassert>

namespace grouser {

void Takes::insert(Take take) {
  const auto place = std::ranges::lower_bound(others_, take.number, {}, &Take::number);
  others_.insert(place, std::move(take));
}

void Takes::keep(Recording recording) {
  insert({current_, std::move(recording)});
  current_ = ++highest_;
}

Recording Takes::switchTo(int number, std::optional<Recording> current) {
  const auto wanted = std::ranges::find(others_, number, &Take::number);
  assert(wanted != others_.end());
  Recording recording = std::move(wanted->recording);
  others_.erase(wanted);
  if (current) insert({current_, std::move(*current)});
  current_ = number;
  return recording;
}

}  // namespace grouser
