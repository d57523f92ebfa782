#include "editor/play/bindings.h"

#include <QKeySequence>
#include <QSettings>
#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "importers/files/files.h"

namespace grouser {
namespace {

QSettings preferences() { return {QSettings::IniFormat, QSettings::UserScope, "grouser", "controls"}; }

constexpr std::array namedKeys{std::pair<int, std::string_view>(Qt::Key_Shift, "Shift"),
                               std::pair<int, std::string_view>(Qt::Key_Control, "Ctrl"),
                               std::pair<int, std::string_view>(Qt::Key_Alt, "Alt"),
                               std::pair<int, std::string_view>(Qt::Key_Meta, "Meta"),
                               std::pair<int, std::string_view>(-int{Qt::LeftButton}, "Left click"),
                               std::pair<int, std::string_view>(-int{Qt::BackButton}, "Mouse back"),
                               std::pair<int, std::string_view>(-int{Qt::ForwardButton}, "Mouse forward")};

/// Parses a key's name. Returns 0 (unbound) for an empty name, and an empty optional for an unknown one.
std::optional<int> keyNamed(const QString& name) {
  for (const auto& [key, text] : namedKeys) {
    if (name.toStdString() == text) return key;
  }
  if (name.isEmpty()) return 0;
  const QKeySequence sequence(name, QKeySequence::PortableText);
  if (sequence.isEmpty() || sequence[0].key() == Qt::Key_unknown) return {};
  return sequence[0].key();
}

}  // namespace

Bindings::Bindings()
    : rows{{"forward", "Forward", {Qt::Key_W, Qt::Key_Up}, "-lefty"},
           {"back", "Back", {Qt::Key_S, Qt::Key_Down}, "+lefty"},
           {"left", "Left", {Qt::Key_A, Qt::Key_Left}, "-leftx"},
           {"right", "Right", {Qt::Key_D, Qt::Key_Right}, "+leftx"},
           {"accelerate", "Accelerate", {}, "+righttrigger"},
           {"reverse", "Reverse", {}, "+lefttrigger"},
           {"brake", "Brake", {Qt::Key_Space}, "a"},
           {"handbrake", "Handbrake", {Qt::Key_X}, "b"},
           {"shift_up", "Change up", {Qt::Key_Shift}, "dpup"},
           {"shift_down", "Change down", {Qt::Key_Z}, "dpdown"},
           {"couple", "Couple or uncouple", {Qt::Key_H}, "dpleft"},
           {"jump", "Jump", {Qt::Key_Space}, "a"},
           {"run", "Run", {Qt::Key_Shift}, "b"},
           {"fire", "Fire", {Qt::Key_E}, "rightshoulder"},
           {"launch", "Launch", {Qt::Key_Q}, "leftshoulder"},
           {"recover", "Recover", {Qt::Key_R}, "back"},
           {"enter", "Get in or out", {Qt::Key_G}, "y"},
           {"next", "Take control of the next", {Qt::Key_Tab}, "dpright"},
           {"camera", "Change camera", {Qt::Key_C}, "x"},
           {"look_left", "Look left", {Qt::Key_J}, "-rightx"},
           {"look_right", "Look right", {Qt::Key_L}, "+rightx"},
           {"look_up", "Look up", {Qt::Key_I}, "-righty"},
           {"look_down", "Look down", {Qt::Key_K}, "+righty"}} {}

Bindings Bindings::load() {
  Bindings bindings;
  const QSettings file = preferences();
  for (Binding& row : bindings.rows) {
    for (int i = 0; i < 2; ++i) {
      const QVariant name = file.value(toQt(row.key) + "/key" + QString::number(i + 1));
      if (name.isValid()) row.keys[i] = keyNamed(name.toString()).value_or(row.keys[i]);
    }
    row.pad = file.value(toQt(row.key) + "/pad", toQt(row.pad)).toString().toStdString();
  }
  // A command that is newer than the user's file gives up a key or a button that the user has put to another use.
  const Bindings usual;
  for (Binding& row : bindings.rows) {
    for (std::size_t i = 0; i < usual.rows.size() && !file.contains(toQt(row.key) + "/pad"); ++i) {
      const Binding& other = bindings.rows[i];
      if (&other == &row) continue;
      if (other.keys != usual.rows[i].keys && std::ranges::count(other.keys, row.keys[0]) > 0) row.keys[0] = 0;
      if (other.pad != usual.rows[i].pad && other.pad == row.pad) row.pad.clear();
    }
  }
  return bindings;
}

bool Bindings::save() const {
  QSettings file = preferences();
  for (const Binding& row : rows) {
    for (int i = 0; i < 2; ++i)
      file.setValue(toQt(row.key) + "/key" + QString::number(i + 1), toQt(keyName(row.keys[i])));
    file.setValue(toQt(row.key) + "/pad", toQt(row.pad));
  }
  file.sync();
  return file.status() != QSettings::AccessError;
}

HeldKeys Bindings::boundKeys() const {
  HeldKeys keys;
  for (const Binding& row : rows) keys.insert(row.keys.begin(), row.keys.end());
  keys.erase(0);
  return keys;
}

Input Bindings::input(const HeldKeys& keys, const PadState& pad) const {
  using enum Command;
  const auto onPad = [&](Command command) {
    return pad.contains((*this)[command].pad) ? pad.at((*this)[command].pad) : 0;
  };
  const auto amount = [&](Command command) {
    const std::array<int, 2>& bound = (*this)[command].keys;
    return (bound[0] != 0 && keys.contains(bound[0])) || (bound[1] != 0 && keys.contains(bound[1])) ? 1
                                                                                                    : onPad(command);
  };
  const auto held = [&](Command command) { return amount(command) > 0.5; };
  Input input;
  // While a trigger is pulled, the stick only steers.
  const double pedals = amount(Accelerate) - amount(Reverse);
  input.throttle = pedals != 0 ? pedals : amount(Forward) - amount(Back);
  input.steer = amount(Right) - amount(Left);
  input.brake = amount(Brake);
  input.handbrake = amount(Handbrake);
  input.fromKeys = onPad(Left) + onPad(Right) == 0;
  input.shiftUp = held(ShiftUp);
  input.shiftDown = held(ShiftDown);
  input.couple = held(Couple);
  input.jump = held(Jump);
  input.run = held(Run);
  input.fire = held(Fire);
  input.launch = held(Launch);
  input.recover = held(Recover);
  input.enter = held(Enter);
  input.next = held(Next);
  input.camera = held(Camera);
  input.look = {amount(LookRight) - amount(LookLeft), amount(LookUp) - amount(LookDown)};
  return input;
}

std::string keyName(int key) {
  for (const auto& [code, text] : namedKeys) {
    if (code == key) return std::string(text);
  }
  return key <= 0 ? "" : QKeySequence(key).toString(QKeySequence::PortableText).toStdString();
}

std::string padName(const std::string& control) {
  static const std::map<std::string, std::string> names{{"-leftx", "Left stick ←"},
                                                        {"+leftx", "Left stick →"},
                                                        {"-lefty", "Left stick ↑"},
                                                        {"+lefty", "Left stick ↓"},
                                                        {"-rightx", "Right stick ←"},
                                                        {"+rightx", "Right stick →"},
                                                        {"-righty", "Right stick ↑"},
                                                        {"+righty", "Right stick ↓"},
                                                        {"+lefttrigger", "LT"},
                                                        {"+righttrigger", "RT"},
                                                        {"leftshoulder", "LB"},
                                                        {"rightshoulder", "RB"},
                                                        {"leftstick", "Left stick click"},
                                                        {"rightstick", "Right stick click"},
                                                        {"dpleft", "D-pad ←"},
                                                        {"dpright", "D-pad →"},
                                                        {"dpup", "D-pad ↑"},
                                                        {"dpdown", "D-pad ↓"}};
  if (names.contains(control)) return names.at(control);
  return (toQt(control).left(1).toUpper() + toQt(control).mid(1)).toStdString();
}

}  // namespace grouser
