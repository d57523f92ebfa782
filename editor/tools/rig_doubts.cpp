#include "editor/tools/rig_doubts.h"

#include <algorithm>

#include "editor/tools/rig_commands.h"
#include "importers/rigging/guess_rig.h"
#include "simcore/level/fields/json.h"

namespace grouser {
namespace {

/// The answer to an earlier question may change the later ones.
constexpr std::array questions{"up", "kind", "turret", "forward"};

bool isInDoubt(const Rig& rig, const std::string& what) {
  return std::ranges::any_of(rig.guesses, [&](const RigGuess& guess) { return guess.what == what && !guess.isSure(); });
}

Rig withoutGuess(Rig rig, const std::string& what) {
  std::erase_if(rig.guesses, [&](const RigGuess& guess) { return guess.what == what; });
  return rig;
}

Json bindingsOf(Rig rig) {
  rig.guesses.clear();
  return toJson(rig);
}

}  // namespace

bool hasDoubt(const Rig& rig) {
  return std::ranges::any_of(questions, [&](const char* what) { return isInDoubt(rig, what); });
}

std::optional<RigDoubt> findDoubt(const Model& model, const Rig& rig, const std::string& name) {
  std::optional<bool> isUntouched;
  for (const std::string what : questions) {
    if (!isInDoubt(rig, what)) continue;
    if (what == "forward") return RigDoubt{what, {withoutGuess(rig, what), withoutGuess(flipped(rig), what)}};
    // The other rivals are whole new guesses, which would discard the user's corrections.
    if (!isUntouched) isUntouched = bindingsOf(guessRig(model, {name})) == bindingsOf(rig);
    if (!*isUntouched) continue;
    Rig rival = guessRig(model, {name, what});
    // As scenery, it still stands the same way up.
    if (rival.kind == RigKind::None) rival.setTurn(rig.turn());
    if (bindingsOf(rival) != bindingsOf(rig))
      return RigDoubt{what, {withoutGuess(rig, what), withoutGuess(rival, what)}};
  }
  return {};
}

}  // namespace grouser
