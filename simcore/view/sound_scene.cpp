#include "simcore/view/sound_scene.h"

namespace grouser {
namespace {

/// The fastest that a grounded tyre slides over the ground, in m/s: along its tread, or sideways.
double slidingSpeed(const ActorSnapshot& car) {
  if (std::ranges::none_of(car.wheels, &WheelSnapshot::grounded)) return 0;
  // A tyre that grips has a slip ratio of up to about 0.12, and a slip angle of up to about 8°. A tight turn at a
  // walking pace moves the body sideways too, by its yaw rate times half its wheelbase.
  constexpr double grippingSlip = 0.12, halfWheelbase = 1.5;
  const double gripping = grippingSlip * std::abs(car.forwardSpeed());
  const double sideways = std::abs(glm::dot(car.velocity, car.pose.rotation * leftward));
  return std::max({std::abs(car.slip) - gripping, sideways - gripping - halfWheelbase * std::abs(car.spin.y), 0.0});
}

void addLoops(std::vector<Voice>& loops, const ActorSnapshot& actor, bool isWreck) {
  constexpr double carWeight = 1300 * gravity;
  constexpr double recordedTrackSpeed = 5;
  const auto add = [&](SoundKind kind, double gain, double pitch) {
    // A heavier vehicle is heard further off.
    const double reach = std::clamp(6 * std::pow(std::max(actor.weight, 0.0) / carWeight, 0.25), 1.0, 25.0);
    if (gain > 0)
      loops.push_back({kind, actor.id, actor.pose.position, actor.velocity, gain, pitch, actor.throttle, reach});
  };
  const double speed = std::abs(actor.forwardSpeed());
  if (isWreck) {
    add(SoundKind::Fire, 0.3, 1);
  } else if (actor.kind != BodyKind::Trailer) {
    // Arcade handling has no engine to read, so its revs rise with its speed.
    const double rpm = actor.readout.rpm > 100 ? actor.readout.rpm : 800 + 300 * actor.throttle + 110 * speed;
    add(SoundKind::Engine, 0.2 + 0.25 * std::clamp(actor.throttle, 0.0, 1.0), rpm);
  }
  if (!actor.trackTravel.empty()) {
    const double running = speed + 1.4 * std::abs(actor.spin.y);  // In a pivot, each track is 1.4 m from the axis.
    add(SoundKind::Tracks, 0.22 * glm::smoothstep(0.1, 4.0, running),
        std::clamp(running / recordedTrackSpeed, 0.4, 2.5));
  } else {
    const double sliding = slidingSpeed(actor);
    add(SoundKind::Tyres, 0.35 * glm::smoothstep(0.5, 5.0, sliding), 0.9 + 0.015 * std::min(sliding, 20.0));
  }
}

void addShot(std::vector<Voice>& shots, const EventSnapshot& event, const Snapshot& snapshot) {
  const auto add = [&](SoundKind kind, Id source, double gain, double reach) {
    // Sounds that repeat exactly are tiring, so the pitch varies a little from step to step.
    const double pitch = 0.94 + 0.02 * static_cast<double>((snapshot.step + event.id.value) % 7);
    shots.push_back(
        {.kind = kind, .source = source, .position = event.position, .gain = gain, .pitch = pitch, .reach = reach});
  };
  if (event.kind == EventKind::Fired) {
    const auto shot = std::ranges::find(snapshot.projectiles, event.other, &ProjectileSnapshot::id);
    shot != snapshot.projectiles.end() && shot->isShell ? add(SoundKind::Gun, event.subject, 0.8, 40)
                                                        : add(SoundKind::Launch, event.subject, 0.5, 20);
  }
  if (event.kind == EventKind::Exploded) add(SoundKind::Blast, event.other, 0.7, 30);
  if (event.kind == EventKind::Destroyed) add(SoundKind::Blast, event.subject, 0.9, 60);
  if (event.kind == EventKind::Broken) add(SoundKind::Breaking, event.subject, 0.6, 14);
  if (event.kind == EventKind::Collided)
    add(SoundKind::Impact, event.subject, std::clamp(event.amount / 8, 0.08, 0.8), 12);
}

void keepLoudest(std::vector<Voice>& voices, std::size_t most, const Vec3& ear) {
  constexpr double faintest = 0.002;
  std::erase_if(voices, [&](const Voice& voice) { return !(voice.loudnessAt(ear) > faintest); });
  std::ranges::stable_sort(voices, std::greater(), [&](const Voice& voice) { return voice.loudnessAt(ear); });
  voices.resize(std::min(voices.size(), most));
}

}  // namespace

SoundScene soundsOf(const Snapshot& snapshot, const Camera& otherwise) {
  constexpr std::size_t mostShots = 4;
  SoundScene scene{snapshot.player.camera.value_or(otherwise)};
  // The camera goes along with the player, whose own engine therefore has no Doppler shift.
  const ActorSnapshot* player = snapshot.actor(snapshot.player.id);
  if (player && snapshot.player.camera && snapshot.player.cameraMode != CameraMode::Free)
    scene.listenerVelocity = player->velocity;
  for (const ActorSnapshot& actor : snapshot.actors) {
    if (!actor.wheels.empty()) addLoops(scene.loops, actor, snapshot.mission.isWreck(actor.id));
  }
  for (const EventSnapshot& event : snapshot.events) addShot(scene.shots, event, snapshot);
  keepLoudest(scene.loops, SoundScene::mostLoops, scene.listener.eye);
  keepLoudest(scene.shots, mostShots, scene.listener.eye);
  return scene;
}

}  // namespace grouser
