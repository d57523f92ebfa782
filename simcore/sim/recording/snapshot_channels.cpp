#include "simcore/sim/recording/snapshot_channels.h"

#include <cassert>

#include "simcore/core/limits.h"

namespace grouser {
namespace {

enum TrackList : std::uint64_t {
  PlayerList,
  ActorList,
  KinematicList,
  ProjectileList,
  TargetList,
  ExplosionList,
  EventList,
  StatusList,
  NoticeList,
  CounterList,
  RacerList,
  HealthList,
  FallenPostList,
  ListCount
};

/// How far a recorded value may be from the simulated one. docs/project-format.md repeats those that a trace shows.
namespace tolerance {
constexpr double position = 0.0005;     // m
constexpr double rotation = 0.0001;     // Of a quaternion's component: about 0.01°.
constexpr double velocity = 0.005;      // m/s
constexpr double spin = 0.02;           // rad/s
constexpr double partPosition = 0.002;  // m, for what is only drawn.
constexpr double partAngle = 0.002;     // rad
constexpr double share = 0.004;         // Of a blend, a stride or a vehicle's weight.
constexpr double rpm = 5;
constexpr double slip = 0.02;      // m/s
constexpr double weight = 0.001;   // N
constexpr double throttle = 0.08;  // It is only heard.
constexpr double seconds = 0.0005;
constexpr double counter = 0.0005;
}  // namespace tolerance

/// Calls `visit` with each list of a snapshot whose items have no shape, and its number.
void visitPlainLists(Snapshot& snapshot, const auto& visit) {
  visit(KinematicList, snapshot.kinematics);
  visit(ProjectileList, snapshot.projectiles);
  visit(TargetList, snapshot.targets);
  visit(ExplosionList, snapshot.explosions);
  visit(EventList, snapshot.events);
  visit(StatusList, snapshot.mission.status);
  visit(NoticeList, snapshot.mission.notices);
  visit(CounterList, snapshot.mission.counters);
  visit(RacerList, snapshot.mission.racers);
  visit(HealthList, snapshot.mission.health);
  visit(FallenPostList, snapshot.mission.fallenPosts);
}

/// The lengths of an actor's lists, which a SeriesKey holds as the digits of one number.
struct ActorShape {
  static constexpr std::uint64_t partsBase = 32;
  std::uint64_t wheels = 0, tracks = 0, mounts = 0;
  bool isCharacter = false;

  std::uint64_t packed() const {
    assert(tracks < partsBase && mounts < partsBase);
    return ((wheels * partsBase + tracks) * partsBase + mounts) * 2 + (isCharacter ? 1 : 0);
  }
  static ActorShape unpack(std::uint64_t packed) {
    const std::uint64_t counts = packed / 2;
    return {counts / partsBase / partsBase, counts / partsBase % partsBase, counts % partsBase, packed % 2 == 1};
  }
};

/// Lists each snapshot type's channels, for both encoding and decoding. Clamps values, as a file may be damaged.
class Channels {
 public:
  explicit Channels(const ChannelVisitor& visit) : visit_(visit) {}

  void add(PlayerSnapshot& player) const {
    for (Id* id : {&player.id, &player.lock, &player.beside}) addId(*id);
    for (bool* flag : {&player.armed, &player.canAlight, &player.canSwitch, &player.shifts}) addWhole(*flag, 0, 1);
    addWhole(player.hitch, 0, static_cast<int>(HitchAction::Uncouple));
    addChoice(player.cameraMode);
    bool hasCamera = player.camera.has_value();
    Camera camera = player.camera.value_or(Camera());
    addWhole(hasCamera, 0, 1);
    addVector(camera.eye, tolerance::position);
    addVector(camera.target, tolerance::position);
    addNumber(camera.fieldOfView, tolerance::partAngle);
    player.camera = hasCamera ? std::optional(camera) : std::nullopt;
  }

  void add(BodyState& body) const {
    addChoice(body.kind);
    addVector(body.pose.position, tolerance::position);
    Quat& rotation = body.pose.rotation;
    for (double* part : {&rotation.x, &rotation.y, &rotation.z, &rotation.w}) addNumber(*part, tolerance::rotation);
    rotation = glm::normalize(rotation);
    addVector(body.velocity, tolerance::velocity);
    addVector(body.spin, tolerance::spin);
  }

  void add(ActorSnapshot& actor) const {
    add(static_cast<BodyState&>(actor));
    addWhole(actor.hidden, 0, 1);
    addWhole(actor.readout.grounded, 0, 1);
    if (actor.character) addCharacter(*actor.character);
    if (actor.wheels.empty()) return;
    addWhole(actor.readout.gear, -100, 100);
    addNumber(actor.readout.rpm, tolerance::rpm);
    for (double& metres : actor.trackTravel) addNumber(metres, tolerance::partPosition);
    for (double& angle : actor.mountAngles) addNumber(angle, tolerance::partAngle);
    addNumber(actor.weight, tolerance::weight);
    addNumber(actor.slip, tolerance::slip);
    addNumber(actor.throttle, tolerance::throttle);
    addWhole(actor.brakes, 0, 1);
    addWhole(actor.isDrowned, 0, 1);
    addId(actor.towedBy);
    addVector(actor.towPoint, tolerance::partPosition);
    for (WheelSnapshot& wheel : actor.wheels) {
      addNumber(wheel.lift, tolerance::partPosition);
      addNumber(wheel.steer, tolerance::partAngle);
      addNumber(wheel.travelled, tolerance::partPosition);
      addNumber(wheel.load, tolerance::share);
      addWhole(wheel.grounded, 0, 1);
    }
  }

  void add(ProjectileSnapshot& projectile) const {
    add(static_cast<BodyState&>(projectile));
    addWhole(projectile.isShell, 0, 1);
    addId(projectile.model);
  }

  void add(TargetSnapshot& target) const {
    addWhole(target.hits, 0, 1e9);
    addVector(target.top, tolerance::partPosition);
  }

  void add(Explosion& explosion) const {
    addVector(explosion.centre, tolerance::partPosition);
    addNumber(explosion.radius, tolerance::partPosition);
    addVector(explosion.jet, tolerance::partPosition);
  }

  void add(EventSnapshot& event) const {
    addChoice(event.kind);
    for (Id* id : {&event.subject, &event.other}) addId(*id);
    addVector(event.position, tolerance::partPosition);
    addNumber(event.amount, tolerance::velocity);
  }

  void add(MissionStatus& status) const {
    addChoice(status.verdict);
    addId(status.endedBy);
    addWhole(status.endingAction, 0, 1e9);
    for (double* time : {&status.endedAt, &status.deadline}) addNumber(*time, tolerance::seconds);
  }

  void add(Notice& notice) const {
    addId(notice.rule);
    addWhole(notice.action, 0, 1e9);
    addWhole(notice.isDone, 0, 1);
  }

  void add(CounterSnapshot& counter) const { addNumber(counter.value, tolerance::counter); }

  void add(RacerSnapshot& racer) const {
    addId(racer.race);
    for (int* count : {&racer.passed, &racer.place}) addWhole(*count, 0, 1e9);
    for (double* time : {&racer.lapBegan, &racer.lastLap, &racer.bestLap, &racer.totalTime})
      addNumber(*time, tolerance::seconds);
  }

  void add(HealthSnapshot& health) const {
    // A wreck is a flag of its own, since a share of zero could come back as nearly zero.
    bool isWreck = health.share == 0;
    for (bool* flag : {&isWreck, &health.trackStopped[0], &health.trackStopped[1], &health.turretJammed})
      addWhole(*flag, 0, 1);
    addNumber(health.share, tolerance::counter);
    health.share = isWreck ? 0 : std::clamp(health.share, tolerance::counter, 1.0);
  }

  void add(FallenPost& post) const {
    for (double* angle : {&post.heading, &post.tilt}) addNumber(*angle, tolerance::partAngle);
  }

 private:
  void addNumber(double& value, double within) const { value = std::clamp(visit_(value, within), -1e9, 1e9); }
  void addVector(Vec3& vector, double within) const {
    for (int axis = 0; axis < 3; ++axis) addNumber(vector[axis], within);
  }
  template <class T>
  void addWhole(T& value, double least, double most) const {
    const auto number = static_cast<double>(static_cast<std::int64_t>(value));
    value = static_cast<T>(static_cast<std::int64_t>(std::clamp(visit_(number, 0), least, most)));
  }
  void addId(Id& id) const { addWhole(id.value, 0, static_cast<double>(idLimit)); }
  template <class Enum>
  void addChoice(Enum& choice) const {
    addWhole(choice, 0, static_cast<double>(fieldType<Enum>().choices.size() - 1));
  }

  void addCharacter(CharacterPose& pose) const {
    GaitBlend& gait = pose.gait;
    for (double* value : {&gait.seconds, &gait.strides, &gait.going, &gait.running, &gait.falling})
      addNumber(*value, tolerance::share);
    for (HandPose& hand : pose.hands) {
      addVector(hand.point, tolerance::partPosition);
      addVector(hand.normal, tolerance::partAngle);
      addNumber(hand.weight, tolerance::share);
    }
  }

  const ChannelVisitor& visit_;
};

}  // namespace

bool SeriesKey::isValid() const {
  return list < ListCount && id.value < idLimit &&
         (list == ActorList ? ActorShape::unpack(shape).wheels <= 2 * limits::wheels : shape == 0);
}

void readChannels(Snapshot snapshot, const std::function<void(const SeriesKey&)>& beginTrack,
                  const ChannelVisitor& visit) {
  const Channels channels(visit);
  beginTrack({PlayerList});
  channels.add(snapshot.player);
  for (ActorSnapshot& actor : snapshot.actors) {
    const ActorShape shape{actor.wheels.size(), actor.trackTravel.size(), actor.mountAngles.size(),
                           actor.character.has_value()};
    beginTrack({ActorList, actor.id, shape.packed()});
    channels.add(actor);
  }
  visitPlainLists(snapshot, [&](TrackList list, auto& items) {
    for (auto& item : items) {
      beginTrack({list, item.id});
      channels.add(item);
    }
  });
}

void addSeries(Snapshot& snapshot, const SeriesKey& key, const ChannelVisitor& visit) {
  assert(key.isValid());
  const Channels channels(visit);
  const auto addTo = [&](auto& items) -> auto& {
    items.emplace_back().id = key.id;
    return items.back();
  };
  if (key.list == PlayerList) channels.add(snapshot.player);
  visitPlainLists(snapshot, [&](TrackList list, auto& items) {
    if (key.list == list) channels.add(addTo(items));
  });
  if (key.list != ActorList) return;
  ActorSnapshot& actor = addTo(snapshot.actors);
  const ActorShape shape = ActorShape::unpack(key.shape);
  actor.wheels.resize(shape.wheels);
  actor.trackTravel.resize(shape.tracks);
  actor.mountAngles.resize(shape.mounts);
  if (shape.isCharacter) actor.character.emplace();
  channels.add(actor);
}

}  // namespace grouser
