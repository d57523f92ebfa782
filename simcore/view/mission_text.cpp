#include "simcore/view/mission_text.h"

#include "simcore/core/text.h"
#include "simcore/level/mission/course_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "simcore/level/mission/rule_settings.h"

namespace grouser {
namespace {

class MissionWriter {
 public:
  MissionWriter(Frame& frame, const Snapshot& snapshot, const Level& level, const ModelLibrary& models)
      : frame_(frame),
        text_(frame.mission),
        snapshot_(snapshot),
        mission_(snapshot.mission),
        level_(level),
        models_(models) {}

  void write() {
    addHealth();
    if (mission_.status.empty()) return;
    const MissionStatus& status = mission_.status[0];
    text_.isMission = true;
    text_.verdict = status.verdict;
    text_.seconds = status.verdict == Verdict::None ? snapshot_.seconds() : status.endedAt;
    if (status.deadline > 0) text_.secondsLeft = std::max(status.deadline - text_.seconds, 0.0);
    if (const RuleAction* action = actionOf(status.endedBy, status.endingAction)) {
      text_.ending = withCounters(action->text, mission_.counters);
    } else if (status.verdict == Verdict::Lost && status.endedBy == snapshot_.player.id) {
      text_.ending = "You were destroyed.";
    }
    for (const Notice& notice : mission_.notices) addNotice(notice);
    if (!mission_.racers.empty()) addRace();
  }

 private:
  const RuleAction* actionOf(Id id, int number) const {
    const auto* rule = level_.entity(id) ? level_.entity(id)->get<RuleSettings>() : nullptr;
    return rule && number < std::ssize(rule->actions) ? &rule->actions[number] : nullptr;
  }

  /// A point just above an entity as it is now. For a group, it is above the first member that still stands.
  std::optional<Vec3> above(Id id) const {
    constexpr double overGround = 4, overModel = 0.5;
    if (!level_.entity(id)) return {};
    for (const Id part : level_.subtree(id)) {
      Appearance look = models_.appearance(level_, *level_.entity(part));
      if (!look.model || mission_.isWreck(part)) continue;
      if (const ActorSnapshot* actor = snapshot_.actor(part))
        look.world = {actor->pose.position, actor->pose.rotation, look.world.scale};
      return flat(look.world.position) + upward * (boundsOf(look).high.y + overModel);
    }
    if (mission_.isWreck(id) || level_.subtree(id).size() > 1) return {};
    return frame_.roads->land.groundAt(middleOf(level_, id)) + upward * overGround;
  }

  void point(const Vec3& place, const std::string& what) {
    const std::string distance =
        frame_.player ? ' ' + formatNumber(glm::distance(place, frame_.player->pose.position), 0) + " m" : "";
    frame_.labels.push_back({place, what + distance, rgb(0xffe94d)});
  }

  void addNotice(const Notice& notice) {
    const RuleAction* action = actionOf(notice.rule, notice.action);
    if (!action) return;
    const std::string words = withCounters(action->text, mission_.counters);
    if (action->kind == ActionKind::Message) return text_.messages.push_back(words);
    const std::optional<Vec3> marker = notice.isDone ? std::nullopt : above(action->marker);
    text_.objectives.push_back({words, notice.isDone, marker});
    if (marker) point(*marker + upward * 2.0, "▼");
  }

  void addRace() {
    const Entity* entity = level_.entity(mission_.racers[0].race);
    const auto* race = entity ? entity->get<RaceSettings>() : nullptr;
    if (!race || race->checkpoints.empty()) return;
    text_.laps = race->laps;
    text_.checkpoints = static_cast<int>(race->checkpoints.size());
    text_.countdown = race->countdown;
    for (const RacerSnapshot& racer : mission_.racers) {
      text_.standings.push_back({level_.nameOf(Target::Entity, racer.id), racer});
      if (racer.id != snapshot_.player.id || racer.totalTime > 0) continue;
      const bool isLast = racer.passed + 1 == text_.laps * text_.checkpoints;
      text_.nextCheckpoint = above(race->checkpoints[racer.passed % text_.checkpoints]);
      if (text_.nextCheckpoint) point(*text_.nextCheckpoint, isLast ? "▼ Finish" : "▼ Checkpoint");
    }
    std::ranges::stable_sort(text_.standings, {}, [](const auto& standing) { return standing.racer.place; });
  }

  void addHealth() {
    const std::string ownTeam = teamOf(level_, snapshot_.player.id);
    for (const HealthSnapshot& health : mission_.health) {
      if (health.id == snapshot_.player.id) text_.health = health;
      if (health.id == snapshot_.player.id || health.share == 0 || health.share > 0.999) continue;
      const bool isEnemy = areEnemies(ownTeam, teamOf(level_, health.id));
      if (const std::optional<Vec3> top = above(health.id))
        frame_.labels.push_back(
            {*top,
             level_.nameOf(Target::Entity, health.id) + ' ' + formatNumber(std::max(100 * health.share, 1.0), 0) + '%',
             rgb(isEnemy ? 0xff8a80 : 0x9fd7ff)});
    }
  }

  Frame& frame_;
  MissionText& text_;
  const Snapshot& snapshot_;
  const MissionSnapshot& mission_;
  const Level& level_;
  const ModelLibrary& models_;
};

}  // namespace

void addMission(Frame& frame, const Snapshot& snapshot, const Level& level, const ModelLibrary& models) {
  MissionWriter(frame, snapshot, level, models).write();
}

}  // namespace grouser
