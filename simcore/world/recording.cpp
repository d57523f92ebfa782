#include "simcore/world/recording.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace grouser {

Level Recording::lastLevel() const {
  Level last = level;
  for (const Stamped& stamped : events) {
    if (const auto* edit = std::get_if<Edit>(&stamped.event)) last.apply(*edit);
  }
  return last;
}

Run::Run(Recording recording, ModelLibrary models, int threads)
    : recording_(std::move(recording)), models_(std::move(models)), threads_(threads) {
  rewind();
}

void Run::rewind() {
  simulation_.reset();
  simulation_ = std::make_unique<Simulation>(recording_.level, models_, SimulationOptions{recording_.seed, threads_});
  fed_ = 0;
  divergence_.reset();
}

void Run::feed() {
  for (; fed_ < recording_.events.size() && recording_.events[fed_].step <= simulation_->steps(); ++fed_)
    simulation_->submit(recording_.events[fed_]);
}

void Run::submit(std::variant<Input, Edit> event) {
  const std::int64_t now = simulation_->steps();
  std::vector<Stamped>& events = recording_.events;
  if (isReplaying()) {
    std::erase_if(events, [&](const Stamped& stamped) { return stamped.step > now && stamped.event.index() == 0; });
    for (Stamped& stamped : events) stamped.step = std::min(stamped.step, now);
    recording_.hashes.erase(recording_.hashes.upper_bound(now), recording_.hashes.end());
    if (now > 0) recording_.hashes[now] = hashAfterStep_;
    recording_.steps = now;
  }
  // An edit is kept even then, since going back must not lose it.
  const bool kept = !isFull() || event.index() == 1;
  if (kept) events.push_back({std::min(now, recording_.steps), std::move(event)});
  feed();
  if (!kept) simulation_->submit({now, std::get<Input>(event)});
}

void Run::addAssets(const Assets& assets) {
  Assets all = models_.assets();
  for (const auto& [path, model] : assets.models) {
    if (!all.model(path)) all.models.insert_or_assign(path, model);
  }
  all.images.insert(assets.images.begin(), assets.images.end());
  models_.setAssets(all);
  simulation_->setAssets(std::move(all));
}

void Run::step() {
  const bool replaying = isReplaying();
  const bool records = !replaying && !isFull();
  feed();
  simulation_->step();
  const std::int64_t now = simulation_->steps();
  if (!replaying && !records) return;
  hashAfterStep_ = simulation_->stateHash();
  std::map<std::int64_t, std::string>& hashes = recording_.hashes;
  if (replaying) {
    if (!divergence_ && hashes.contains(now) && hashes[now] != hashAfterStep_) divergence_ = now;
    return;
  }
  if ((now - 1) % stepsPerSecond != 0) hashes.erase(now - 1);
  hashes[now] = hashAfterStep_;
  recording_.steps = now;
}

}  // namespace grouser
