#include "editor/play/mission_hud.h"

#include <QString>

#include "simcore/core/text.h"

namespace grouser {
namespace {

constexpr Colour goalColour = rgb(0xffe94d), goodColour = rgb(0x7fe89a), badColour = rgb(0xff6257);

/// Adds a text as lines that are broken between words.
void addWrapped(Frame& frame, Caption caption, std::size_t mostLetters) {
  std::string line;
  for (const std::string& word : split(caption.text, ' ')) {
    if (!line.empty() && line.size() + word.size() >= mostLetters)
      frame.captions.push_back({caption.place, std::exchange(line, {}), caption.colour, caption.pixels});
    line += (line.empty() ? "" : " ") + word;
  }
  caption.text = line;
  if (!line.empty()) frame.captions.push_back(std::move(caption));
}

/// An arrow that points to a place, where up is the way that the camera looks, and the distance to it.
std::string wayTo(const Frame& frame, const std::optional<Vec3>& place) {
  if (!place || !frame.camera || !frame.player) return {};
  constexpr std::array arrows{"↑", "↖", "←", "↙", "↓", "↘", "→", "↗"};
  const Vec3 way = flat(*place - frame.player->pose.position);
  const double turn = headingOf(way) - headingOf(frame.camera->target - frame.camera->eye);
  return std::string(" ") + arrows[(std::lround(turn / (pi / 4)) % 8 + 8) % 8] + ' ' +
         formatNumber(glm::length(way), 0) + " m";
}

void addOwnHealth(Frame& frame, const HealthSnapshot& health) {
  constexpr int cells = 10;
  std::string bar;
  for (int i = 0; i < cells; ++i) bar += i < std::ceil(health.share * cells - 0.01) ? "■" : "□";
  frame.captions.push_back({Caption::BottomRight, "Health " + bar, health.share > 0.3 ? goodColour : badColour, 16});
  if (health.share == 0) return;
  for (const auto& [isOut, text] : {std::pair(health.trackStopped[0], "Left track stopped"),
                                    {health.trackStopped[1], "Right track stopped"},
                                    {health.turretJammed, "Turret jammed"}}) {
    if (isOut) frame.captions.push_back({Caption::BottomRight, text, badColour, 16});
  }
}

void addRaceLines(Frame& frame, const RacerSnapshot& racer) {
  const MissionText& mission = frame.mission;
  const int lap = std::min(racer.passed / mission.checkpoints + 1, mission.laps);
  std::vector<std::string> parts{"Lap " + std::to_string(lap) + " of " + std::to_string(mission.laps)};
  if (mission.standings.size() > 1)
    parts.push_back("Place " + std::to_string(racer.place) + " of " + std::to_string(mission.standings.size()));
  if (mission.nextCheckpoint) parts.push_back("Next" + wayTo(frame, mission.nextCheckpoint));
  frame.captions.push_back({Caption::Top, joined(parts, " · "), Colour(), 16});
  if (racer.lastLap > 0 && mission.laps > 1) {
    frame.captions.push_back(
        {Caption::Top, "Last " + clockText(racer.lastLap, 2) + " · Best " + clockText(racer.bestLap, 2), Colour(), 14});
  }
  const double waiting = mission.countdown - mission.seconds;
  if (mission.countdown > 0 && waiting > -1)
    frame.captions.push_back({Caption::Centre, waiting > 0 ? formatNumber(std::ceil(waiting)) : "Go!", goalColour, 56});
}

void addEnding(Frame& frame) {
  constexpr std::size_t mostStandings = 8;
  const MissionText& mission = frame.mission;
  const bool won = mission.verdict == Verdict::Won;
  frame.captions.push_back({Caption::Centre, won ? "You won" : "You lost", won ? goodColour : badColour, 56});
  addWrapped(frame, {Caption::Centre, mission.ending, Colour(), 22}, 56);
  if (mission.standings.empty())
    frame.captions.push_back({Caption::Centre, "Time " + clockText(mission.seconds, 1), Colour(), 18});
  for (std::size_t i = 0; i < std::min(mission.standings.size(), mostStandings); ++i) {
    const auto& [name, racer] = mission.standings[i];
    frame.captions.push_back({Caption::Centre,
                              std::to_string(racer.place) + ". " + name + " · " +
                                  (racer.totalTime > 0 ? clockText(racer.totalTime, 2) : "not finished"),
                              frame.player && frame.player->id == racer.id ? goalColour : Colour(), 18});
  }
}

}  // namespace

std::string clockText(double seconds, int decimals) {
  const double unit = std::pow(10, decimals);
  const double rounded = std::round(std::max(seconds, 0.0) * unit) / unit;
  return QString("%1:%2")
      .arg(std::floor(rounded / 60), 0, 'f', 0)
      .arg(std::fmod(rounded, 60), decimals > 0 ? 3 + decimals : 2, 'f', decimals, '0')
      .toStdString();
}

void addMissionHud(Frame& frame) {
  constexpr double hurrySeconds = 10;
  constexpr std::size_t mostMessages = 3;
  const MissionText& mission = frame.mission;
  if (mission.health) addOwnHealth(frame, *mission.health);
  if (!mission.isMission) return;
  for (const auto& [text, isDone, marker] : mission.objectives)
    addWrapped(
        frame,
        {Caption::TopLeft, (isDone ? "☑ " : "☐ ") + text + wayTo(frame, marker), isDone ? goodColour : goalColour, 16},
        48);
  if (mission.verdict != Verdict::None) return addEnding(frame);
  const double shown =
      mission.secondsLeft ? std::ceil(*mission.secondsLeft - 0.001) : std::floor(mission.seconds - mission.countdown);
  frame.captions.push_back({Caption::Top, clockText(shown) + (mission.secondsLeft ? " left" : ""),
                            mission.secondsLeft && shown <= hurrySeconds ? badColour : Colour(), 22});
  for (const auto& [name, racer] : mission.standings) {
    if (frame.player && racer.id == frame.player->id) addRaceLines(frame, racer);
  }
  for (std::size_t i = std::max(mission.messages.size(), mostMessages) - mostMessages; i < mission.messages.size(); ++i)
    addWrapped(frame, {Caption::Top, mission.messages[i], Colour(), 20}, 56);
}

}  // namespace grouser
