// Maps keys, mouse buttons and gamepad controls to the player's commands.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "simcore/sim/state/input.h"

namespace grouser {

/// The keys that are held, as `keyByPosition` gives them. A mouse button is the negative of its Qt::MouseButton.
using HeldKeys = std::set<int>;
/// How far each gamepad control is pressed, from 0 to 1, keyed by SDL's name. A stick's axis counts as two controls,
/// such as "+leftx" and "-leftx". Controls at rest are left out.
using PadState = std::map<std::string, double>;

enum class Command {
  Forward,
  Back,
  Left,
  Right,
  Accelerate,
  Reverse,
  Brake,
  Handbrake,
  ShiftUp,
  ShiftDown,
  Couple,
  Jump,
  Run,
  Fire,
  Launch,
  Recover,
  Enter,
  Next,
  Camera,
  LookLeft,
  LookRight,
  LookUp,
  LookDown,
};

struct Binding {
  std::string key;  ///< The command's name in the preferences file.
  std::string title;
  std::array<int, 2> keys{};
  std::string pad;

  bool operator==(const Binding&) const = default;
};

/// Which keys, buttons and sticks do what. They belong to the user, and not to a project.
struct Bindings {
  Bindings();
  /// The defaults, with whatever the user has changed.
  static Bindings load();
  bool save() const;

  const Binding& operator[](Command command) const { return rows[static_cast<std::size_t>(command)]; }
  HeldKeys boundKeys() const;
  Input input(const HeldKeys& keys, const PadState& pad) const;

  std::vector<Binding> rows;  ///< In the order of Command.
};

std::string keyName(int key);
std::string padName(const std::string& control);

}  // namespace grouser
