// The part of a snapshot that tells how a mission stands. It holds only numbers, so that a recording can compress it.
// A text is named by the rule and the action that hold it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "simcore/sim/state/event.h"

namespace grouser {

enum class Verdict { None, Won, Lost };
inline std::vector<std::string> choiceNames(Verdict) { return {"none", "won", "lost"}; }

/// Times are seconds since the start.
struct MissionStatus {
  Id id;  ///< Always null: a snapshot has at most one status.
  Verdict verdict = Verdict::None;
  double endedAt = 0;
  Id endedBy;  ///< A rule, a race, or the destroyed player.
  int endingAction = 0;
  double deadline = 0;  ///< When a rule will end the level, or zero.
};

/// A message that is showing, or an objective.
struct Notice {
  Id id;  ///< They are numbered in the order in which they were given.
  Id rule;
  int action = 0;
  bool isDone = false;
  double until = 0;  ///< When a message goes.
};

struct CounterSnapshot {
  Id id;  ///< See `counterId`.
  double value = 0;
};

struct RacerSnapshot {
  Id id;
  Id race;
  int passed = 0;  ///< Checkpoints, over all laps.
  int place = 1;
  double lapBegan = 0;
  double lastLap = 0;  ///< This and the next two are zero until there is one.
  double bestLap = 0;
  double totalTime = 0;
};

struct HealthSnapshot {
  Id id;
  double share = 1;  ///< Of its hit points. It is zero for a wreck.
  std::array<bool, 2> trackStopped{};
  bool turretJammed = false;
};

/// A junction's sign or signal that has been knocked over.
struct FallenPost {
  Id id;  ///< Its number among the posts of all pavings, from zero.
  double heading = 0;
  double tilt = 0;  ///< Radians from upright.
};

struct EventSnapshot : Event {
  Id id;  ///< Its number within the step.
};

/// Each list is sorted by id.
struct MissionSnapshot {
  std::vector<MissionStatus> status;  ///< Empty in a level with no mission.
  std::vector<Notice> notices;
  std::vector<CounterSnapshot> counters;
  std::vector<RacerSnapshot> racers;
  std::vector<HealthSnapshot> health;
  std::vector<FallenPost> fallenPosts;

  Verdict verdict() const { return status.empty() ? Verdict::None : status[0].verdict; }
  const HealthSnapshot* healthOf(Id id) const;
  bool isWreck(Id id) const { return healthOf(id) && healthOf(id)->share == 0; }
};

/// A hash of a counter's name, which is exact in a double.
Id counterId(std::string_view name);
/// The text with each "{name}" of a counter replaced by its value. Other braces stay as they are.
std::string withCounters(const std::string& text, const std::vector<CounterSnapshot>& counters);

}  // namespace grouser
