#include "editor/play/hud.h"

#include <string>
#include <vector>

#include "simcore/core/text.h"

namespace grouser {
namespace {

void addInstruments(Frame& frame, SpeedUnit unit) {
  const BodyState& player = *frame.player;
  const double speed =
      player.kind == BodyKind::Character ? glm::length(player.velocity) : std::abs(player.forwardSpeed());
  const int decimals = unit == SpeedUnit::MetresPerSecond ? 1 : 0;
  frame.captions.push_back({Caption::BottomRight,
                            formatNumber(speed / metresPerSecond(unit), decimals) + ' ' + choiceName(unit), Colour(),
                            26});
  if (const int gear = frame.readout.gear; gear != 0) {
    frame.captions.push_back({Caption::BottomRight,
                              (gear < 0 ? "Gear R" : "Gear ") + std::to_string(std::abs(gear)) + " · " +
                                  formatNumber(std::round(frame.readout.rpm / 100) * 100, 0) + " rpm",
                              Colour(), 14});
  }
  const PlayStatus& status = frame.status;
  if (status.armed)
    frame.captions.push_back({Caption::BottomRight, status.lock ? "Lock: " + *status.lock : "No lock",
                              rgb(status.lock ? 0xff6257 : 0xaab1bb), 14});
  frame.captions.push_back(
      {Caption::TopLeft, status.name + " · " + choiceName(status.camera) + " camera", Colour(), 14});
  if (status.camera == CameraMode::Gunner && player.kind == BodyKind::Tank)
    frame.captions.push_back({Caption::Centre, "+", Colour(), 14});
}

}  // namespace

void addHud(Frame& frame, const Bindings& bindings, bool onPad, SpeedUnit unit) {
  using enum Command;
  const auto nameOf = [&](Command command) {
    const Binding& row = bindings[command];
    return onPad ? padName(row.pad) : keyName(row.keys[0] != 0 ? row.keys[0] : row.keys[1]);
  };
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
  if (kind == BodyKind::Tank) list(Fire, "fire");
  if (status.armed && !flies) list(Launch, "launch");
  if (status.canAlight) list(Enter, "get out");
  if (drives || walks) list(Recover, walks ? "back to the start" : "set upright");
  if (frame.camera) list(Camera, "camera");
  if (status.canSwitch) list(Next, "take control of the next");
  while (!lines.empty()) {
    frame.captions.push_back({Caption::BottomLeft, lines.back(), rgb(0xd5d9e0)});
    lines.pop_back();
  }
  if (status.beside)
    frame.captions.push_back({Caption::Bottom, nameOf(Enter) + ": get into " + *status.beside, rgb(0xffe94d), 16});
  if (frame.player) addInstruments(frame, unit);
}

}  // namespace grouser
