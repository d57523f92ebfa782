#include "simcore/sim/physics/vehicle_solving.h"

#include <btBulletDynamicsCommon.h>

#include "simcore/core/compiler.h"
#include "simcore/sim/physics/bullet_math.h"
#include "simcore/sim/physics/contact_solver.h"
#include "simcore/vehicle/wheel_solver.h"

namespace grouser {
namespace {

/// Reorders vehicles into SIMD packs of up to `widestPack()` that satisfy `solveAlike`, and calls `take` with each
/// pack.
template <class Take>
void formPacks(std::span<Body*> vehicles, Take&& take) {
  for (auto next = vehicles.begin(); next != vehicles.end();) {
    const auto first = next++;
    for (auto other = next; other != vehicles.end() && next - first < widestPack(); ++other) {
      if (solveAlike(*(*first)->gear(), *(*other)->gear())) std::iter_swap(next++, other);
    }
    take(std::span<Body* const>(first, next));
  }
}

/// Whether a vehicle's weight rests on fixed ground alone, so that its wheels can be solved without Bullet.
bool standsAlone(const Body* vehicle) { return !vehicle->isCoupled && vehicle->gear()->groundBodies.empty(); }

/// Moves the vehicles that stand alone to the front, and returns their count.
std::size_t partitionStandingAlone(std::span<Body*> vehicles) {
  return std::partition(vehicles.begin(), vehicles.end(), standsAlone) - vehicles.begin();
}

/// A wheel solver and the vehicles loaded into it. Unused SIMD lanes repeat the last vehicle.
template <class F>
struct SolverBatch {
  template <class T>
  using Each = typename WheelSolver<F>::template Each<T>;

  template <class Read>
  auto each(Read&& read) const {
    Each<decltype(read(*vehicles[0]))> values{};
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = read(*vehicles[std::min(i, vehicles.size() - 1)]);
    return values;
  }

  void load(std::span<Body* const> taken) {
    vehicles = taken;
    solver.prepare(each([](const Body& vehicle) { return vehicle.gear(); }),
                   each([](const Body& vehicle) { return Vec3f(upward * vehicle.axes()); }));
  }

  std::span<Body* const> vehicles;
  WheelSolver<F> solver;
};

/// Reuses solvers from step to step, to avoid allocation.
template <class F>
class SolverPool {
 public:
  void clear() { used_ = 0; }
  SolverBatch<F>& add() { return used_++ < all_.size() ? all_[used_ - 1] : all_.emplace_back(); }
  std::span<SolverBatch<F>> used() { return std::span(all_).first(used_); }

 private:
  std::vector<SolverBatch<F>> all_;
  std::size_t used_ = 0;
};

/// Projected Gauss-Seidel over wheels and contacts together: each iteration runs the wheel rows, then Bullet's rows, on
/// the same solver-body velocities.
class SharedSolver : public ContactSolver {
 public:
  void solve(SolverInput& input, const btContactSolverInfo& info) {
    joints_ = input.joints;
    iterations_ = input.iterations;
    solveGroup(input.bodies.data(), static_cast<int>(input.bodies.size()), input.manifolds.data(),
               static_cast<int>(input.manifolds.size()), nullptr, 0, info, nullptr, nullptr);
  }

 protected:
  btScalar solveGroupCacheFriendlySetup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
                                        int manifoldCount, btTypedConstraint** constraints, int constraintCount,
                                        const btContactSolverInfo& info, btIDebugDraw* drawer) override {
    const btScalar result = ContactSolver::solveGroupCacheFriendlySetup(bodies, bodyCount, manifolds, manifoldCount,
                                                                        constraints, constraintCount, info, drawer);
    m_maxOverrideNumSolverIterations = iterations_;
    shared_.clear();
    for (int i = 0; i < manifoldCount; ++i) {
      share(Body::of(manifolds[i]->getBody0()));
      share(Body::of(manifolds[i]->getBody1()));
    }
    for (const btCollisionObject* object : std::span(bodies, bodyCount)) {
      Body& vehicle = Body::of(object);
      if (!vehicle.gear() || standsAlone(&vehicle)) continue;
      share(vehicle);
      for (const GroundBody& groundBody : vehicle.gear()->groundBodies) share(Body::of(groundBody));
    }
    std::sort(shared_.begin(), shared_.end(), [](Body* a, Body* b) { return a->setup().id < b->setup().id; });
    shared_.erase(std::unique(shared_.begin(), shared_.end()), shared_.end());
    widePacks_.clear();
    packs_.clear();
    singles_.clear();
    const std::size_t alone = partitionStandingAlone(shared_);
    formPacks(std::span(shared_).first(alone), [&](std::span<Body* const> pack) {
      pack.size() > packSize ? widePacks_.add().load(pack) : packs_.add().load(pack);
    });
    for (Body*& vehicle : std::span(shared_).subspan(alone)) {
      measureGroundBodies(*vehicle);
      SolverBatch<float>& single = singles_.add();
      single.load({&vehicle, 1});
      runWheelPass(single, &WheelSolver<float>::warmStart);
    }
    hitches_.clear();
    for (const auto& [tower, trailer, towPoint, state] : joints_) {
      const HitchSpec& eye = *towingEyeOf(trailer->gear()->spec());
      const auto end = [](const Body& body, const Vec3& point) {
        return HitchEnd{&body.gear()->spec(), body.centreOfMass(), body.axes(), point};
      };
      hitches_.emplace_back(eye, std::array{end(*tower, towPoint), end(*trailer, eye.point)}, stepSeconds, *state);
    }
    runHitchPass(&HitchSolver::warmStart);
    return result;
  }

  btScalar solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int bodyCount,
                                         const btContactSolverInfo& info) override {
    for (const auto& pack : widePacks_.used()) pack.solver.finish();
    for (const auto& pack : packs_.used()) pack.solver.finish();
    for (const auto& single : singles_.used()) single.solver.finish();
    return ContactSolver::solveGroupCacheFriendlyFinish(bodies, bodyCount, info);
  }

  btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                btPersistentManifold** manifolds, int manifoldCount, btTypedConstraint** constraints,
                                int constraintCount, const btContactSolverInfo& info, btIDebugDraw* drawer) override {
    for (auto& pack : widePacks_.used()) runWheelPass(pack, &WheelSolver<WidePack>::iterate);
    for (auto& pack : packs_.used()) runWheelPass(pack, &WheelSolver<Pack>::iterate);
    for (auto& single : singles_.used()) runWheelPass(single, &WheelSolver<float>::iterate);
    runHitchPass(&HitchSolver::iterate);
    const btScalar residual = ContactSolver::solveSingleIteration(
        iteration, bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer);
    return shared_.empty() ? residual : residual + 1;  // A raised residual prevents Bullet's early exit.
  }

 private:
  void share(Body& body) {
    if (body.gear()) shared_.push_back(&body);
  }

  void runHitchPass(void (HitchSolver::*work)(HitchSolver::Velocities&) const) {
    for (std::size_t i = 0; i < hitches_.size(); ++i) {
      const std::array<const Body*, 2> bodies{joints_[i].tower, joints_[i].trailer};
      const HitchSolver::Velocities before{readInWorld(*bodies[0]), readInWorld(*bodies[1])};
      HitchSolver::Velocities now = before;
      (hitches_[i].*work)(now);
      for (int end = 0; end < 2; ++end) {
        btSolverBody& held = solverBody(*bodies[end]);
        held.m_deltaLinearVelocity += toBullet(now[end].linear - before[end].linear);
        held.m_deltaAngularVelocity += toBullet(now[end].angular - before[end].angular);
      }
    }
  }

  btSolverBody& solverBody(const Body& body) {
    return m_tmpSolverBodyPool[getOrInitSolverBody(body.bullet(), stepSeconds)];
  }

  /// A body's current solver velocity, v + Δt F / m + Δv and its angular counterpart.
  BodyVelocity readInWorld(const Body& body) {
    const btSolverBody& held = solverBody(body);
    return {fromBullet(held.m_linearVelocity + held.m_externalForceImpulse + held.m_deltaLinearVelocity),
            fromBullet(held.m_angularVelocity + held.m_externalTorqueImpulse + held.m_deltaAngularVelocity)};
  }

  Velocity read(const Body& body, const Mat3& axes) {
    const BodyVelocity velocity = readInWorld(body);
    return {Vec3f(velocity.linear * axes), Vec3f(velocity.angular * axes)};
  }

  /// Adds the wheel solver's change, `now` − `before`, to the body's Δv and Δω in Bullet.
  void write(const Body& body, const Mat3& axes, const Velocity& before, const Velocity& now) {
    btSolverBody& held = solverBody(body);
    held.m_deltaLinearVelocity += toBullet(axes * Vec3(now.linear - before.linear));
    held.m_deltaAngularVelocity += toBullet(axes * Vec3(now.angular - before.angular));
  }

  /// Expresses each supporting body's mass properties in the vehicle's frame R: r = Rᵀ (c − c₀), I⁻¹ = Rᵀ I⁻¹ R.
  static void measureGroundBodies(const Body& vehicle) {
    const Mat3& axes = vehicle.axes();
    for (GroundBody& groundBody : vehicle.gear()->groundBodies) {
      const btRigidBody& rigid = Body::of(groundBody).bullet();
      groundBody.centre = (Body::of(groundBody).centreOfMass() - vehicle.centreOfMass()) * axes;
      groundBody.inverseMass = static_cast<float>(rigid.getInvMass());
      groundBody.inverseInertia = glm::transpose(axes) * fromBullet(rigid.getInvInertiaTensorWorld()) * axes;
    }
  }

  template <class F>
  GROUSER_FLATTEN void runWheelPass(SolverBatch<F>& loaded, void (WheelSolver<F>::*work)()) {
    const auto before = loaded.each([this](const Body& vehicle) { return read(vehicle, vehicle.axes()); });
    const Mat3& axes = loaded.vehicles[0]->axes();
    std::vector<GroundBody>& groundBodies = loaded.vehicles[0]->gear()->groundBodies;
    for (GroundBody& groundBody : groundBodies) groundBody.velocity = read(Body::of(groundBody), axes);
    loaded.solver.setVelocities(before);
    (loaded.solver.*work)();
    for (int i = 0; i < std::ssize(loaded.vehicles); ++i)
      write(*loaded.vehicles[i], loaded.vehicles[i]->axes(), before[i], loaded.solver.velocity(i));
    for (const GroundBody& groundBody : groundBodies)
      write(Body::of(groundBody), axes, read(Body::of(groundBody), axes), groundBody.velocity);
  }

  std::span<const HitchJoint> joints_;
  int iterations_ = 0;
  std::vector<HitchSolver> hitches_;
  std::vector<Body*> shared_;
  SolverPool<WidePack> widePacks_;
  SolverPool<Pack> packs_;
  SolverPool<float> singles_;
};

/// Solves a pack on fixed ground by sequential impulses: from v + g Δt, warm-starts and then iterates v += M⁻¹ Jᵀ Δλ.
/// Only the wheels' change of velocity is written back, since integration adds gravity.
template <class F>
GROUSER_FLATTEN void solvePack(std::span<Body* const> vehicles) {
  thread_local SolverBatch<F> loaded;
  loaded.load(vehicles);
  const auto before = loaded.each(ownVelocity);
  WheelSolver<F>& solver = loaded.solver;
  solver.setVelocities(before);
  solver.warmStart();
  for (int i = 0; i < wheelIterations; ++i) solver.iterate();
  solver.finish();
  for (int i = 0; i < std::ssize(vehicles); ++i) {
    Body& vehicle = *vehicles[i];
    const Velocity after = solver.velocity(i);
    vehicle.setVelocity(vehicle.velocity() + vehicle.axes() * Vec3(after.linear - before[i].linear),
                        vehicle.spin() + vehicle.axes() * Vec3(after.angular - before[i].angular));
  }
}

}  // namespace

void solveWheels(std::span<Body*> vehicles) {
  formPacks(vehicles.first(partitionStandingAlone(vehicles)), [](std::span<Body* const> pack) {
    pack.size() > packSize ? solvePack<WidePack>(pack) : solvePack<Pack>(pack);
  });
}

void solveTogether(SolverInput& input, const btContactSolverInfo& info) {
  thread_local SharedSolver solver;
  solver.solve(input, info);
}

}  // namespace grouser
