#include "simcore/sim/controllers/character/character_controller.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "simcore/sim/controllers/character/animator.h"
#include "simcore/sim/controllers/character/capsule_mover.h"
#include "simcore/sim/controllers/character/shove.h"

namespace grouser {
namespace {

/// All of a character that changes, other than its body and its capsule's place.
struct CharacterMotion {
  Vec3 walk{0};     ///< Horizontal velocity, relative to what the character stands on.
  Vec3 carried{0};  ///< Velocity inherited from the last body that the character stood on.
  double vertical = 0;
  bool jumpHeld = false;
  Vec3 reported{0};  ///< The velocity last set on the body. Any difference from it is a knock, such as a blast.
  Animator animator;
  std::array<HandTouch, 2> touches;
  Shove shove;
  std::pair<Id, Vec3> leantOn{};  ///< The body walked into in the last step, and the contact normal.
  Transform carrierPose;          ///< Of what it stands on, at the end of the last step.
  bool started = false;
};

struct SavedCharacter {
  CharacterMotion motion;
  Vec3 position;
  std::optional<GroundContact> footing;
};

class CharacterController : public WalkerController, CharacterMotion {
 public:
  CharacterController(CharacterSettings sized, const Capsule& capsule, const Spawn& spawn, Body& body)
      : settings_(std::move(sized)),
        look_(spawn.look),
        physics_(spawn.physics),
        body_(body),
        handLayer_(filterFor(spawn.level.settings(), settings_.hands.layer).layer),
        mover_(physics_, capsule, {body.setup().filter, &body}, settings_.stepHeight,
               glm::radians(settings_.slopeLimit)) {}

  BodyKind kind() const override { return BodyKind::Character; }
  void drive(const Input& input, const BodyState&) override { input_ = input; }

  void pushBodies() override {
    pressDown();
    Body* body = physics_.find(leantOn.first);
    const Vec3 ahead = body_.axes() * forward;
    const double speed = std::min(glm::dot(wantedVelocity(headingOf(ahead)), ahead), settings_.walkSpeed);
    if (!body || !body->moves() || body->gear() || body->setup().isWalker || speed <= 0) return shove.rest();
    const bool bothHands = touches[0].body == leantOn.first && touches[1].body == leantOn.first;
    const double square = std::max(-glm::dot(ahead, unitOr(flat(leantOn.second), Vec3(0))), 0.0);
    shove.push(*body, ahead, speed, settings_.hands.pushForce * (bothHands ? 1 : 0.5) * square);
  }

  void moveBody() override {
    Transform pose = body_.pose();
    double heading = headingOf(pose.rotation * forward);
    // Detect a character that has just spawned or been teleported.
    const bool placed = !std::exchange(started, true) || glm::distance(pose.position, mover_.position) > 1e-6;
    mover_.position = pose.position;
    if (placed) mover_.footing.reset();
    ride(heading);
    mover_.getClear();
    if (placed && vertical <= 0) mover_.land(0.05);
    const Vec3 start = placed ? mover_.position : pose.position;
    takeKnock(body_.velocity() - reported);

    const Vec3 wanted = wantedVelocity(heading);
    if (wanted != Vec3(0))
      heading += moveToward(0, wrapAngle(headingOf(wanted) - heading), glm::radians(settings_.turnRate) * stepSeconds);
    pose = {mover_.position, headingRotation(heading), pose.scale};
    const double gone = travel(wanted, pose);
    pose.position = mover_.position;
    physics_.move(body_, pose);
    standOn(pose);
    reported = (pose.position - start) / stepSeconds;
    if (!mover_.footing) reported.y = vertical;
    body_.setVelocity(reported, Vec3(0));
    if (!humanoid()) return;
    animator.step(*humanoid(), gone / stepSeconds / pose.scale.x, mover_.footing.has_value());
    feelAbout(pose, settings_.hands.blendRate);
  }

  Readout readout() const override { return {.grounded = mover_.footing.has_value()}; }

  void publish(ActorSnapshot& actor) const override {
    if (humanoid()) actor.character = CharacterPose{animator.gait(), {touches[0], touches[1]}};
  }

  std::any save() const override { return SavedCharacter{*this, mover_.position, mover_.footing}; }

  void restore(const std::any& saved) override {
    const auto& character = std::any_cast<const SavedCharacter&>(saved);
    static_cast<CharacterMotion&>(*this) = character.motion;
    mover_.position = character.position;
    mover_.footing = character.footing;
  }

 private:
  const HumanoidRig* humanoid() const { return look_.model->humanoid.get(); }

  Vec3 wantedVelocity(double heading) const {
    const Vec3 stick = forward * input_.throttle - leftward * input_.steer;
    return headingRotation(input_.heading.value_or(heading)) * stick / std::max(glm::length(stick), 1.0) *
           (input_.run ? settings_.runSpeed : settings_.walkSpeed);
  }

  /// Puts the character's weight on a moving body that it stands on.
  void pressDown() const {
    Body* under = mover_.footing ? physics_.find(mover_.footing->body) : nullptr;
    if (!under || !under->moves() || under->setup().isWalker) return;
    const Box bounds = under->bounds();
    const Vec3 foot =
        glm::clamp(Vec3(mover_.position.x, mover_.footing->height, mover_.position.z), bounds.low, bounds.high);
    under->push(upward * (settings_.mass * settings_.gravity * stepSeconds), foot);
  }

  void ride(double& heading) {
    const Body* carrier = mover_.footing ? physics_.find(mover_.footing->body) : nullptr;
    if (mover_.footing) carried = Vec3(0);
    if (!carrier || carrier->pose() == carrierPose) return;
    const Vec3 place = carrier->pose().apply(carrierPose.unapply(mover_.position));
    if (glm::distance(place, mover_.position) > 100 * stepSeconds) return;  // An edit teleported the carrier.
    carried = (place - mover_.position) / stepSeconds;
    mover_.footing->height += place.y - mover_.position.y;
    mover_.pushBy(place - mover_.position, carrier);
    heading += headingOf(carrier->pose().rotation * glm::conjugate(carrierPose.rotation) * forward);
  }

  void standOn(const Transform& pose) {
    if (const Body* carrier = mover_.footing ? physics_.find(mover_.footing->body) : nullptr)
      carrierPose = carrier->pose();
    mover_.position = pose.position;
  }

  void takeKnock(const Vec3& knock) {
    if (glm::length(knock) < 1e-9) return;
    walk += flat(knock);
    vertical = (mover_.footing ? 0 : vertical) + knock.y;
    if (vertical > 0) mover_.footing.reset();
  }

  /// Walks, jumps and falls for one step. Returns the distance walked, excluding any carried motion.
  double travel(const Vec3& wanted, const Transform& pose) {
    const bool grounded = mover_.footing.has_value();
    const double most = settings_.acceleration * (grounded ? 1 : 0.25) * stepSeconds;
    const Vec3 lack = wanted - walk;
    walk = glm::length(lack) <= most ? wanted : walk + glm::normalize(lack) * most;
    const bool jumps = !std::exchange(jumpHeld, input_.jump) && input_.jump && grounded && settings_.jumpHeight > 0;
    if (grounded)
      vertical = jumps ? std::sqrt(-2 * settings_.gravity * settings_.jumpHeight) + carried.y : settings_.stickSpeed;
    // Moving by the mean of the speeds before and after the step (the trapezoidal rule) gives an exact parabola.
    const double before = vertical = std::max(vertical, -settings_.maxFallSpeed);
    vertical = std::max(vertical + settings_.gravity * stepSeconds, -settings_.maxFallSpeed);

    Vec3 stride = walk * stepSeconds;
    const std::optional<SweepHit> braced = brace(stride, pose);
    const Vec3 from = mover_.position;
    const Vec3 drift = grounded ? Vec3(0) : flat(carried) * stepSeconds;
    if (mover_.move(stride + drift, (before + vertical) / 2 * stepSeconds) < 1) vertical = 0;
    if (mover_.footing) vertical = settings_.stickSpeed;
    // Leaving the ground, it keeps the speed at which it was going down.
    if (grounded && !jumps && !mover_.footing)
      vertical = std::min({vertical, reported.y, (mover_.position.y - from.y) / stepSeconds});
    if (mover_.position.y < physics_.floor()) {
      mover_.position = {from.x, physics_.floor(), from.z};
      vertical = 0;
    }
    const std::optional<SweepHit>& met = braced ? braced : mover_.wall;
    leantOn = met && mover_.footing ? std::pair(met->body->setup().id, met->normal) : std::pair(Id(), Vec3(0));
    return glm::length(flat(mover_.position - from) - drift);
  }

  void feelAbout(const Transform& pose, double rate) {
    for (const Side side : bothSides) {
      if (const std::optional<Limb>& arm = humanoid()->arms[indexOf(side)])
        feel(touches[indexOf(side)], physics_, handRay(settings_.hands, *arm, side, pose), handLayer_, pose, rate);
    }
  }

  /// Shortens `stride` to keep the character at arm's length from what its hands touch. Returns the surface leant on.
  std::optional<SweepHit> brace(Vec3& stride, const Transform& pose) {
    if (!humanoid()) return {};
    feelAbout(pose, 0);
    std::optional<SweepHit> leant;
    for (int side = 0; side < 2; ++side) {
      const HandTouch& touch = touches[side];
      Body* body = physics_.find(touch.body);
      if (!body || std::abs(touch.normal.y) > 0.8 || !body_.setup().filter.meets(body->setup().filter)) continue;
      const Limb& arm = *humanoid()->arms[side];
      const Vec3 away = glm::normalize(flat(touch.normal));
      const double room = (glm::dot(arm.shoulder - touch.point, away) - 0.85 * arm.reach()) * pose.scale.x;
      const Vec3 normal = pose.rotation * away;
      const double closing = -glm::dot(stride, normal);
      if (closing > 0 && closing > room - 0.02) leant = {0, pose.apply(touch.point), normal, body};
      // Within about 20° of head-on, the hands grip and stop the stride. At a wider angle they slide along the surface.
      const double excess = std::max(closing - std::max(room, 0.0), 0.0);
      stride += (closing > 0.94 * glm::length(stride) ? -stride / closing : normal) * excess;
    }
    return leant;
  }

  CharacterSettings settings_;
  Appearance look_;
  PhysicsWorld& physics_;
  Body& body_;
  std::uint32_t handLayer_;
  CapsuleMover mover_;
  Input input_;
};

}  // namespace

Capsule sizeCharacter(CharacterSettings& settings, const Appearance& look) {
  settings.height =
      settings.height.value_or(std::clamp(look.model->chassis.bounds.size().y * look.world.scale.y, 0.1, 100.0));
  settings.radius = settings.radius.value_or(0.16 * *settings.height);
  return {std::min(*settings.radius, *settings.height / 2), *settings.height};
}

std::unique_ptr<Controller> makeCharacter(const Spawn& spawn) {
  if (!spawn.entity.get<CharacterSettings>()) return nullptr;
  CharacterSettings sized = *spawn.entity.get<CharacterSettings>();
  const Capsule capsule = sizeCharacter(sized, spawn.look);
  Transform pose = spawn.look.world;
  pose.rotation = headingRotation(headingOf(pose.rotation * forward));
  Body& body = spawn.physics.add(
      std::make_unique<Body>(BodySetup{spawn.entity.id,
                                       pose,
                                       std::make_shared<CollisionShape>(capsule.radius, capsule.height),
                                       sized.mass,
                                       {},
                                       filterFor(spawn.level.settings(), sized.layer),
                                       true}));
  return std::make_unique<CharacterController>(sized, capsule, spawn, body);
}

}  // namespace grouser
