#include "simcore/sim/state/controls.h"

#include <algorithm>
#include <array>

#include "simcore/core/text.h"

namespace grouser {
namespace {

template <int axis>
void setAim(Input& input, double value) {
  if (!input.aim) input.aim = Vec3(0);
  (*input.aim)[axis] = value;
}

constexpr std::array controls{
    Control{"throttle", -1, 1, [](Input& input, double value) { input.throttle = value; }},
    Control{"steer", -1, 1, [](Input& input, double value) { input.steer = value; }},
    Control{"brake", 0, 1, [](Input& input, double value) { input.brake = value; }},
    Control{"handbrake", 0, 1, [](Input& input, double value) { input.handbrake = value; }},
    Control{"aim_x", -1e7, 1e7, setAim<0>},
    Control{"aim_y", -1e7, 1e7, setAim<1>},
    Control{"aim_z", -1e7, 1e7, setAim<2>},
    Control{"fire", 0, 1, [](Input& input, double value) { input.fire = value > 0; }},
    Control{"launch", 0, 1, [](Input& input, double value) { input.launch = value > 0; }},
    Control{"recover", 0, 1, [](Input& input, double value) { input.recover = value > 0; }},
    Control{"jump", 0, 1, [](Input& input, double value) { input.jump = value > 0; }},
    Control{"run", 0, 1, [](Input& input, double value) { input.run = value > 0; }},
    Control{"next", 0, 1, [](Input& input, double value) { input.next = value > 0; }},
    Control{"enter", 0, 1, [](Input& input, double value) { input.enter = value > 0; }},
    Control{"shift_up", 0, 1, [](Input& input, double value) { input.shiftUp = value > 0; }},
    Control{"shift_down", 0, 1, [](Input& input, double value) { input.shiftDown = value > 0; }},
    Control{"couple", 0, 1, [](Input& input, double value) { input.couple = value > 0; }},
    Control{"camera", 0, 1, [](Input& input, double value) { input.camera = value > 0; }},
    Control{"keys", 0, 1, [](Input& input, double value) { input.fromKeys = value > 0; }},
    Control{"heading", -1e6, 1e6, [](Input& input, double value) { input.heading = glm::radians(value); }},
    Control{"look_x", -1, 1, [](Input& input, double value) { input.look.x = value; }},
    Control{"look_y", -1, 1, [](Input& input, double value) { input.look.y = value; }},
};

}  // namespace

const Control* controlNamed(std::string_view name) {
  const auto found = std::ranges::find(controls, lowered(name), &Control::name);
  return found == controls.end() ? nullptr : &*found;
}

}  // namespace grouser
