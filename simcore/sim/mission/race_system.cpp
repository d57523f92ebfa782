#include "simcore/sim/mission/race_system.h"

#include "simcore/level/mission/combat_settings.h"
#include "simcore/level/mission/mission_level.h"

namespace grouser {

void RaceSystem::note(Id id) { world_.settingsOf<RaceSettings>(id) ? void(races_.insert(id)) : void(races_.erase(id)); }

void RaceSystem::begin(EditBuilder& edit) {
  const auto* settings = world_.settingsOf<RaceSettings>(race());
  if (!settings) return;
  std::set<Id> racers(settings->rivals.begin(), settings->rivals.end());
  racers.insert(world_.level.settings().player);
  for (const Id id : racers) {
    const Entity* entity = world_.level.entity(id);
    if (!entity) continue;
    state.push_back({.id = id, .race = race(), .lapBegan = settings->countdown});
    if (id != world_.level.settings().player && !entity->get<OrdersSettings>() && !entity->get<DriverSettings>()) {
      edit.editEntity(id, [&](Entity& rival) {
        rival.edit<OrdersSettings>() = {.task = Task::Race, .speed = settings->rivalSpeed};
      });
    }
  }
}

void RaceSystem::control(double seconds) {
  const auto* settings = world_.settingsOf<RaceSettings>(race());
  for (const RacerSnapshot& racer : state) {
    if (Actor* actor = world_.actors.find(racer.id))
      actor->editOverrides().isHeld = settings && seconds < settings->countdown;
  }
}

Id RaceSystem::checkpointOf(Id racer, int ahead) const {
  const auto* settings = world_.settingsOf<RaceSettings>(race());
  const auto found = std::ranges::find(state, racer, &RacerSnapshot::id);
  if (!settings || found == state.end()) return {};
  const auto number = static_cast<std::size_t>(found->passed) + ahead;
  const std::size_t count = settings->checkpoints.size();
  return number < count * settings->laps ? settings->checkpoints[number % count] : Id();
}

void RaceSystem::pass(RacerSnapshot& racer, const RaceSettings& settings, const StepEnd& end) {
  const Vec3 place = world_.placeOf(racer.id);
  end.events.push_back({EventKind::Checkpoint, racer.id, checkpointOf(racer.id, 0), place});
  if (++racer.passed % std::ssize(settings.checkpoints) != 0) return;
  racer.lastLap = std::max(end.seconds - std::exchange(racer.lapBegan, end.seconds), stepSeconds);
  racer.bestLap = racer.bestLap > 0 ? std::min(racer.bestLap, racer.lastLap) : racer.lastLap;
  end.events.push_back({EventKind::Lap, racer.id, race(), place, racer.lastLap});
  if (checkpointOf(racer.id, 0)) return;
  racer.totalTime = std::max(end.seconds - settings.countdown, stepSeconds);
  end.events.push_back({EventKind::Finished, racer.id, race(), place, racer.totalTime});
}

/// Those who have finished go by their times, and the rest by their checkpoints and their distance to the next.
void RaceSystem::rank() {
  std::vector<std::tuple<double, int, double, std::size_t>> order;
  for (std::size_t i = 0; i < state.size(); ++i) {
    const RacerSnapshot& racer = state[i];
    const Id next = checkpointOf(racer.id, 0);
    const Actor* actor = world_.actors.find(racer.id);
    const double left = actor && next ? glm::distance(actor->state.pose.position, middleOf(world_.level, next)) : 0;
    order.emplace_back(racer.totalTime > 0 ? racer.totalTime : infinity, -racer.passed, left, i);
  }
  std::ranges::sort(order);
  for (int place = 0; place < std::ssize(order); ++place) state[std::get<std::size_t>(order[place])].place = place + 1;
}

Verdict RaceSystem::step(const StepEnd& end) {
  const auto* settings = world_.settingsOf<RaceSettings>(race());
  if (!settings) return Verdict::None;
  for (std::size_t i = 0, count = end.events.size(); i < count; ++i) {
    const Event& event = end.events[i];
    const auto racer = std::ranges::find(state, event.other, &RacerSnapshot::id);
    if (event.kind == EventKind::Entered && racer != state.end() && event.subject == checkpointOf(racer->id, 0))
      pass(*racer, *settings, end);
  }
  rank();
  // The player who began the race is the racer that is no rival, whatever is controlled now.
  const auto player = std::ranges::find_if(
      state, [&](const RacerSnapshot& racer) { return std::ranges::count(settings->rivals, racer.id) == 0; });
  if (player == state.end() || settings->winningPlaces == 0) return Verdict::None;
  // Once the winning places are taken, the player has a little longer to finish and get a time.
  constexpr double graceSeconds = 30;
  const auto isLongHome = [&](const RacerSnapshot& racer) {
    return racer.totalTime > 0 && end.seconds > settings->countdown + racer.totalTime + graceSeconds;
  };
  if (player->totalTime == 0)
    return std::ranges::count_if(state, isLongHome) >= settings->winningPlaces ? Verdict::Lost : Verdict::None;
  return player->place <= settings->winningPlaces ? Verdict::Won : Verdict::Lost;
}

}  // namespace grouser
