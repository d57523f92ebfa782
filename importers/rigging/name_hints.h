// Matches the words in a node's, material's or clip's name against keywords (hints), such as "wheel" or "left".
#pragma once

#include <string>
#include <string_view>

#include "simcore/core/text.h"

namespace grouser {

using Hints = std::initializer_list<std::string_view>;

/// Whether a word of the name is one of the hints. A hint of five letters or more also matches within a word, as
/// "wheel" does in "rowheel".
inline bool hasHint(const std::string& name, Hints hints) {
  for (const std::string& word : wordsOf(name)) {
    for (const std::string_view hint : hints) {
      if (word == hint || (hint.size() >= 5 && word.find(hint) != std::string::npos)) return true;
    }
  }
  return false;
}

/// 1 for a name that says left, -1 for right, and otherwise 0.
inline int sideHint(const std::string& name) {
  return static_cast<int>(hasHint(name, {"left", "l", "lf"})) - static_cast<int>(hasHint(name, {"right", "r", "rt"}));
}

}  // namespace grouser
