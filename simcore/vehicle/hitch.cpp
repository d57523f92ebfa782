#include "simcore/vehicle/hitch.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace grouser {
namespace {

/// A joint's error is undone at this rate, in 1/s (Baumgarte stabilisation).
constexpr double correctionRate = 12;
/// But no faster than this, in m/s and in rad/s, so that coupling draws two vehicles together gently.
constexpr double fastestCorrection = 0.7;

/// How far a trailer can swing before it meets the cab or the bumper. The two do not collide otherwise.
double swingLimit(HitchKind kind) { return glm::radians(kind == HitchKind::FifthWheel ? 100.0 : 75.0); }

/// The matrix that takes b to a × b.
Mat3 crossMatrix(const Vec3& a) { return {0, a.z, -a.y, -a.z, 0, a.x, a.y, -a.x, 0}; }

double correctionOf(double error) { return std::clamp(-correctionRate * error, -fastestCorrection, fastestCorrection); }

}  // namespace

const HitchSpec* towingEyeOf(const VehicleSpec& vehicle) {
  const auto found = std::ranges::find(vehicle.hitches, true, &HitchSpec::isTowed);
  return found == vehicle.hitches.end() ? nullptr : &*found;
}

std::optional<Vec3> towPointFor(const VehicleSpec& tower, const HitchSpec& eye) {
  const HitchSpec* best = nullptr;
  for (const HitchSpec& hitch : tower.hitches) {
    if (!hitch.isTowed && (!best || hitch.kind == eye.kind)) best = &hitch;
  }
  if (!best) return {};
  // A semi-trailer on a point at the tail is held clear of that tail, where a dolly would carry it.
  const double clearance = best->kind == HitchKind::FifthWheel ? 0 : eye.overhang;
  return Vec3(best->point.x, best->adjustsHeight ? eye.point.y : best->point.y, best->point.z - clearance);
}

/// With the arms r from the centres of mass, an impulse P changes the relative velocity of the two points by K P, where
/// K = Σ (1/m − [r×] I⁻¹ [r×]) (Catto, "Modeling and Solving Constraints", 2009). A ball and a fifth wheel use K⁻¹. A
/// drawbar acts only along its direction d, with the mass d dᵀ / (dᵀ K d).
HitchSolver::HitchSolver(const HitchSpec& eye, const std::array<HitchEnd, 2>& ends, double seconds, HitchState& state)
    : state_(&state) {
  assert(eye.isTowed && seconds > 0);
  Mat3 response(0);
  for (int i = 0; i < 2; ++i) {
    const auto& [vehicle, centre, axes, point] = ends[i];
    arms_[i] = axes * (point - vehicle->centreOfMass);
    inverseMasses_[i] = 1 / vehicle->mass;
    inverseInertias_[i] =
        Mat3(axes[0] / vehicle->inertia.x, axes[1] / vehicle->inertia.y, axes[2] / vehicle->inertia.z) *
        glm::transpose(axes);
    response += Mat3(inverseMasses_[i]) - crossMatrix(arms_[i]) * inverseInertias_[i] * crossMatrix(arms_[i]);
  }
  const Vec3 gap = ends[1].centre + arms_[1] - ends[0].centre - arms_[0];
  const Vec3 direction = unitOr(gap, -ends[0].axes[2]);
  if (eye.kind == HitchKind::Drawbar) {
    pointMass_ = glm::outerProduct(direction, direction) / glm::dot(direction, response * direction);
    pointTarget_ = direction * correctionOf(glm::length(gap) - eye.length);
    state = {direction * glm::dot(state.point, direction)};
    return;
  }
  pointMass_ = glm::inverse(response);
  pointTarget_ = direction * correctionOf(glm::length(gap));

  // A fifth wheel is a universal joint: its plate tilts about the tractor's X, and the kingpin is the trailer's Y.
  const Mat3& tower = ends[0].axes;
  const Mat3& trailer = ends[1].axes;
  if (eye.kind == HitchKind::FifthWheel)
    roll_ =
        angularRow(unitOr(glm::cross(trailer[1], tower[0]), -tower[2]), correctionOf(glm::dot(trailer[1], tower[0])));
  // The swing may reach its limit within the step, and no more.
  const double swing = std::atan2(glm::dot(trailer[2], tower[0]), glm::dot(trailer[2], tower[2]));
  const double room = swingLimit(eye.kind) - std::abs(swing);
  swing_ = angularRow(tower[1] * std::copysign(1.0, -swing), room > 0 ? -room / seconds : correctionOf(room));
  if (room > 0.1) state.swing = 0;
}

HitchSolver::AngularRow HitchSolver::angularRow(const Vec3& axis, double target) const {
  return {axis, 1 / glm::dot(axis, (inverseInertias_[0] + inverseInertias_[1]) * axis), target};
}

void HitchSolver::push(Velocities& velocities, const Vec3& impulse) const {
  for (int i = 0; i < 2; ++i) {
    const Vec3 own = i == 0 ? -impulse : impulse;
    velocities[i].linear += own * inverseMasses_[i];
    velocities[i].angular += inverseInertias_[i] * glm::cross(arms_[i], own);
  }
}

void HitchSolver::twist(Velocities& velocities, const Vec3& impulse) const {
  velocities[0].angular -= inverseInertias_[0] * impulse;
  velocities[1].angular += inverseInertias_[1] * impulse;
}

void HitchSolver::warmStart(Velocities& velocities) const {
  push(velocities, state_->point);
  twist(velocities, roll_.axis * state_->roll + swing_.axis * state_->swing);
}

void HitchSolver::iterate(Velocities& velocities) const {
  const auto lacking = [&](const AngularRow& row) {
    return (row.target - glm::dot(velocities[1].angular - velocities[0].angular, row.axis)) * row.mass;
  };
  const double swing = std::max(state_->swing + lacking(swing_), 0.0);
  twist(velocities, swing_.axis * (swing - std::exchange(state_->swing, swing)));
  const double roll = lacking(roll_);
  state_->roll += roll;
  twist(velocities, roll_.axis * roll);

  const auto velocityOf = [&](int i) { return velocities[i].linear + glm::cross(velocities[i].angular, arms_[i]); };
  const Vec3 impulse = pointMass_ * (pointTarget_ - (velocityOf(1) - velocityOf(0)));
  state_->point += impulse;
  push(velocities, impulse);
}

}  // namespace grouser
