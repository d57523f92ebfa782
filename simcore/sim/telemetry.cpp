#include "simcore/sim/telemetry.h"

#include <cmath>
#include <utility>

namespace grouser {

void Telemetry::read(const Snapshot& snapshot) {
  const ActorSnapshot* actor = snapshot.actor(vehicle);
  while (!readings_.empty() && readings_.back().step >= snapshot.step) readings_.pop_back();
  if (readings_.empty()) stride_ = 1;
  if (!actor || actor->kind == BodyKind::Prop || snapshot.step % stride_ != 0) return;
  Reading reading{snapshot.step, static_cast<float>(actor->forwardSpeed()), static_cast<float>(actor->readout.rpm),
                  static_cast<float>(actor->readout.gear), static_cast<float>(actor->slip)};
  for (const WheelSnapshot& wheel : actor->wheels) {
    reading.travel.push_back(static_cast<float>(wheel.lift));
    reading.load.push_back(static_cast<float>(wheel.load * actor->weight));
  }
  readings_.push_back(std::move(reading));
  if (readings_.size() < mostReadings) return;
  stride_ *= 2;
  std::erase_if(readings_, [&](const Reading& old) { return old.step % stride_ != 0; });
}

}  // namespace grouser
