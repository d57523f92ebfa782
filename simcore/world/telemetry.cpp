#include "simcore/world/telemetry.h"

#include <cmath>
#include <utility>

#include "simcore/physics/running_gear.h"

namespace grouser {

void Telemetry::read(const Simulation& simulation) {
  const Actor* actor = simulation.actor(vehicle);
  while (!readings_.empty() && readings_.back().step >= simulation.steps()) readings_.pop_back();
  if (!actor || !actor->controller || simulation.steps() % stride_ != 0) return;
  const Readout readout = actor->controller->readout();
  Reading reading{simulation.steps(), static_cast<float>(actor->state.forwardSpeed()), static_cast<float>(readout.rpm),
                  static_cast<float>(readout.gear)};
  if (const RunningGear* gear = actor->body->gear()) {
    const double turning = glm::dot(actor->state.spin, actor->state.up());
    for (const SideSpec& side : gear->spec().sides) {
      for (const WheelSpec& wheel : side.wheels) {
        const int index = static_cast<int>(reading.travel.size());
        const WheelState& state = gear->wheels()[index];
        reading.travel.push_back(state.lift);
        reading.load.push_back(static_cast<float>(gear->load(index)));
        const auto slip = static_cast<float>(gear->spinners[wheel.spinner].speed * state.heading.x -
                                             (reading.speed - turning * side.x));
        if (state.grounded && std::abs(slip) > std::abs(reading.slip)) reading.slip = slip;
      }
    }
  }
  readings_.push_back(std::move(reading));
  if (readings_.size() < mostReadings) return;
  stride_ *= 2;
  std::erase_if(readings_, [&](const Reading& old) { return old.step % stride_ != 0; });
}

}  // namespace grouser
