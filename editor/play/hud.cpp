#include "editor/play/hud.h"

#include <string>
#include <vector>

#include "editor/play/mission_hud.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

/// The slip ratio of the wheel that slips most, and the angle between where the vehicle points and where it goes.
void addSlip(Frame& frame) {
  constexpr double walkingSpeed = 1;  // In m/s. Below it, ratios and angles mean little.
  const BodyState& player = *frame.player;
  const double along = std::abs(player.forwardSpeed());
  const double tread = std::abs(player.forwardSpeed() + frame.status.slip);
  const double ratio = std::min(std::abs(frame.status.slip) / std::max({along, tread, walkingSpeed}), 1.0);
  const double aside = std::abs(glm::dot(player.velocity, player.pose.rotation * leftward));
  const double degrees = glm::degrees(std::atan2(aside, std::max(along, walkingSpeed)));
  const bool slides = ratio > 0.2 || (degrees > 12 && along > 5);
  frame.captions.push_back({Caption::BottomRight,
                            "Slip " + formatNumber(100 * ratio, 0) + "% · " + formatNumber(degrees, 0) + "°",
                            slides ? rgb(0xffb347) : Colour(), 14});
}

void addInstruments(Frame& frame, SpeedUnit unit) {
  const BodyState& player = *frame.player;
  const double speed =
      player.kind == BodyKind::Character ? glm::length(player.velocity) : std::abs(player.forwardSpeed());
  const int decimals = unit == SpeedUnit::MetresPerSecond ? 1 : 0;
  frame.captions.push_back({Caption::BottomRight,
                            formatNumber(speed / metresPerSecond(unit), decimals) + ' ' + choiceName(unit), Colour(),
                            26});
  if (const int gear = frame.readout.gear; gear != 0 && !frame.status.isDrowned) {
    frame.captions.push_back({Caption::BottomRight,
                              (gear < 0 ? "Gear R" : "Gear ") + std::to_string(std::abs(gear)) + " · " +
                                  formatNumber(std::round(frame.readout.rpm / 100) * 100, 0) + " rpm",
                              Colour(), 14});
  }
  const PlayStatus& status = frame.status;
  if (player.kind == BodyKind::Car || player.kind == BodyKind::Tank) addSlip(frame);
  if (status.armed)
    frame.captions.push_back({Caption::BottomRight, status.lock ? "Lock: " + *status.lock : "No lock",
                              rgb(status.lock ? 0xff6257 : 0xaab1bb), 14});
  frame.captions.push_back(
      {Caption::TopLeft, status.name + " · " + choiceName(status.camera) + " camera", Colour(), 14});
  if (status.camera == CameraMode::Gunner && player.kind == BodyKind::Tank)
    frame.captions.push_back({Caption::Centre, "+", Colour(), 14});
}

std::string controlName(const Binding& row, bool onPad) {
  return onPad ? padName(row.pad) : keyName(row.keys[0] != 0 ? row.keys[0] : row.keys[1]);
}

}  // namespace

std::vector<std::string> controlLines(const Frame& frame, const Bindings& bindings, bool onPad) {
  using enum Command;
  const auto nameOf = [&](Command command) { return controlName(bindings[command], onPad); };
  std::vector<std::string> lines;
  const auto list = [&](Command command, const std::string& does) {
    if (!nameOf(command).empty()) lines.push_back(nameOf(command) + ": " + does);
  };
  const PlayStatus& status = frame.status;
  const bool flies = status.camera == CameraMode::Free && frame.camera;
  const BodyKind kind = frame.player && !flies ? frame.player->kind : BodyKind::Prop;
  const bool walks = kind == BodyKind::Character;
  const bool drives = kind == BodyKind::Tank || kind == BodyKind::Car;
  const bool onStick = onPad && bindings[Forward].pad == "-lefty";
  const std::string moving =
      onStick ? "Left stick" : joined({nameOf(Forward), nameOf(Left), nameOf(Back), nameOf(Right)}, " ");
  if (flies || walks || drives) lines.push_back(moving + (flies ? ": fly" : walks ? ": walk" : ": drive"));
  if (flies || walks) list(Run, flies ? "faster" : "run");
  if (flies || walks) list(Jump, flies ? "rise" : "jump");
  if (drives) list(Brake, "brake");
  if (kind == BodyKind::Car) list(Handbrake, "handbrake");
  if (drives && status.shifts) list(ShiftUp, "change up");
  if (drives && status.shifts) list(ShiftDown, "change down");
  if (drives && status.hitch == HitchAction::Uncouple) list(Couple, "uncouple");
  if (kind == BodyKind::Tank) lines.emplace_back(onPad ? "Right stick: aim" : "Mouse: aim");
  if (kind == BodyKind::Tank) list(Fire, "fire");
  if (status.armed && !flies) list(Launch, "launch");
  if (status.canAlight) list(Enter, "get out");
  if (drives || walks) list(Recover, walks || status.isDrowned ? "back to the start" : "set upright");
  if (frame.camera) list(Camera, "camera");
  if (status.canSwitch) list(Next, "next vehicle or person");
  return lines;
}

void addHud(Frame& frame, const Bindings& bindings, bool onPad, SpeedUnit unit, bool listsControls) {
  std::vector<std::string> lines = listsControls ? controlLines(frame, bindings, onPad) : std::vector<std::string>();
  while (!lines.empty()) {
    frame.captions.push_back({Caption::BottomLeft, lines.back(), rgb(0xd5d9e0)});
    lines.pop_back();
  }
  const PlayStatus& status = frame.status;
  if (status.beside)
    frame.captions.push_back({Caption::Bottom,
                              controlName(bindings[Command::Enter], onPad) + ": get into " + *status.beside,
                              rgb(0xffe94d), 16});
  if (status.hitch == HitchAction::Couple && status.camera != CameraMode::Free)
    frame.captions.push_back(
        {Caption::Bottom, controlName(bindings[Command::Couple], onPad) + ": couple", rgb(0xffe94d), 16});
  if (frame.player) addInstruments(frame, unit);
  if (status.isDrowned)
    frame.captions.push_back(
        {Caption::Bottom,
         "The engine has drowned. " + controlName(bindings[Command::Recover], onPad) + ": back to the start",
         rgb(0xff6257), 16});
  addMissionHud(frame);
}

}  // namespace grouser
