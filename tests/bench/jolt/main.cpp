// Runs one FieldPlan in Jolt on some threads. It prints the CPU seconds of a step, the means of the speed, the wheels
// on the ground and the boxes awake, and a step's seconds by the clock. It is a program of its own because Jolt's
// package needs AVX2.

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <chrono>
#include <ctime>
#include <iostream>
#include <string_view>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include "tests/bench/field_plan.h"

namespace {

using grouser::FieldPlan;
using JPH::Vec3;

enum Layer : JPH::ObjectLayer { Fixed, Moving, LayerCount };

Vec3 above(const FieldPlan::Place& place, double height) {
  return {static_cast<float>(place.x), static_cast<float>(FieldPlan::heightAt(place.x, place.z) + height),
          static_cast<float>(place.z)};
}

void addTracks(JPH::VehicleConstraintSettings& vehicle) {
  auto* controller = new JPH::TrackedVehicleControllerSettings;
  vehicle.mController = controller;
  controller->mEngine.mMaxTorque = 6000;
  controller->mEngine.mInertia = 5;
  controller->mTransmission.mClutchStrength = 100;
  for (int side = 0; side < 2; ++side) {
    JPH::VehicleTrackSettings& track = controller->mTracks[side];
    track.mInertia = 100;
    track.mMaxBrakeTorque = 150000;
    for (int i = 0; i < 7; ++i) {
      auto* wheel = new JPH::WheelSettingsTV;
      wheel->mPosition = {side == 0 ? 1.4F : -1.4F, -0.4F, 0.75F * static_cast<float>(3 - i)};
      wheel->mRadius = 0.38F;
      wheel->mSuspensionSpring.mFrequency = 1;
      track.mWheels.push_back(track.mDrivenWheel = static_cast<JPH::uint>(vehicle.mWheels.size()));
      vehicle.mWheels.push_back(wheel);
    }
  }
}

void addTyres(JPH::VehicleConstraintSettings& vehicle) {
  auto* controller = new JPH::WheeledVehicleControllerSettings;
  vehicle.mController = controller;
  for (int axle = 0; axle < 2; ++axle) {
    for (const float x : {0.8F, -0.8F}) {
      auto* wheel = new JPH::WheelSettingsWV;
      wheel->mPosition = {x, -0.2F, axle == 0 ? 1.35F : -1.35F};
      wheel->mMaxSteerAngle = axle == 0 ? 0.66F : 0;
      vehicle.mWheels.push_back(wheel);
    }
    JPH::VehicleDifferentialSettings& differential = controller->mDifferentials.emplace_back();
    differential.mLeftWheel = 2 * axle;
    differential.mRightWheel = 2 * axle + 1;
    differential.mEngineTorqueRatio = 0.5F;
  }
}

class Field {
 public:
  Field(const FieldPlan& plan, JPH::JobSystem& jobs) : plan_(plan), jobs_(jobs) {
    pairs_.EnableCollision(Moving, Fixed);
    pairs_.EnableCollision(Moving, Moving);
    for (const Layer layer : {Fixed, Moving}) trees_.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer));
    treeFilter_ = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees_, LayerCount, pairs_, LayerCount);
    system_.Init(8192, 0, 16384, 16384, trees_, *treeFilter_, pairs_);
    addGround();
    for (const FieldPlan::Block& block : plan.blocks()) {
      const auto width = static_cast<float>(block.width);
      const Vec3 size(width, static_cast<float>(block.height), width);
      add(new JPH::BoxShape(size / 2), above(block.place, block.height / 2), block.mass);
    }
    for (int i = 0; i < plan.vehicles; ++i) addVehicle(i);
    system_.OptimizeBroadPhase();
  }

  void step() {
    constexpr int stepsPerDecision = 6;
    for (int i = 0; steps_ % stepsPerDecision == 0 && i < plan_.vehicles; ++i) drive(i);
    system_.Update(1.F / 60, 1, &memory_, &jobs_);
    ++steps_;
  }

  void measure(double& speed, double& contacts, double& props) const {
    props += static_cast<double>(system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) - vehicles_.size());
    for (const auto& vehicle : vehicles_) {
      speed += vehicle->GetVehicleBody()->GetLinearVelocity().Length();
      for (const JPH::Wheel* wheel : vehicle->GetWheels()) contacts += wheel->HasContact();
    }
  }

 private:
  JPH::Body& add(const JPH::Shape* shape, const Vec3& position, double mass) {
    JPH::BodyCreationSettings settings(shape, position, JPH::Quat::sIdentity(),
                                       mass > 0 ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                       mass > 0 ? Moving : Fixed);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = static_cast<float>(mass);
    settings.mFriction = 0.7F;
    JPH::Body& body = *system_.GetBodyInterface().CreateBody(settings);
    system_.GetBodyInterface().AddBody(body.GetID(), JPH::EActivation::Activate);
    return body;
  }

  void addGround() {
    constexpr double half = FieldPlan::cells * FieldPlan::cellSize / 2;
    std::vector<float> heights;
    for (int z = 0; z < FieldPlan::cells; ++z) {
      for (int x = 0; x < FieldPlan::cells; ++x)
        heights.push_back(above({x * FieldPlan::cellSize - half, z * FieldPlan::cellSize - half}, 0).GetY());
    }
    const JPH::HeightFieldShapeSettings shape(heights.data(), Vec3(-half, 0, -half),
                                              Vec3(FieldPlan::cellSize, 1, FieldPlan::cellSize), FieldPlan::cells);
    add(shape.Create().Get(), Vec3::sZero(), 0);
  }

  void addVehicle(int index) {
    const Vec3 half = plan_.tracked ? Vec3(1.7F, 0.6F, 3.2F) : Vec3(0.9F, 0.35F, 2.1F);
    JPH::Body& body = add(new JPH::OffsetCenterOfMassShape(new JPH::BoxShape(half), Vec3(0, -half.GetY(), 0)),
                          above(plan_.placeOf(index, 0, plan_.radius), 1.4), plan_.tracked ? 40000 : 1400);
    body.SetAllowSleeping(false);
    JPH::VehicleConstraintSettings settings;
    plan_.tracked ? addTracks(settings) : addTyres(settings);
    auto& vehicle = vehicles_.emplace_back(new JPH::VehicleConstraint(body, settings));
    vehicle->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(Moving));
    system_.AddConstraint(vehicle);
    system_.AddStepListener(vehicle);
  }

  /// Steers for a point a little further round the circle.
  void drive(int index) {
    const JPH::Body& body = *vehicles_[index]->GetVehicleBody();
    const FieldPlan::Place centre = plan_.placeOf(index, 0, 0);
    const double angle = std::atan2(body.GetPosition().GetZ() - centre.z, centre.x - body.GetPosition().GetX());
    const Vec3 target =
        above(plan_.placeOf(index, (angle + 6 / plan_.radius) / (2 * std::numbers::pi), plan_.radius), 0);
    const Vec3 toTarget = body.GetRotation().Conjugated() * (target - body.GetPosition());
    const float left = std::clamp(2 * std::atan2(toTarget.GetX(), toTarget.GetZ()), -1.F, 1.F);
    const float lack = static_cast<float>(FieldPlan::speed) - body.GetLinearVelocity().Length();
    const float throttle = std::clamp(0.2F + lack, 0.01F, 1.F);
    const float brake = lack < -0.5F ? 0.1F : 0;
    JPH::VehicleController* controller = vehicles_[index]->GetController();
    if (plan_.tracked) {
      static_cast<JPH::TrackedVehicleController*>(controller)
          ->SetDriverInput(throttle, 1 - 0.9F * std::max(left, 0.F), 1 + 0.9F * std::min(left, 0.F), brake);
    } else {
      static_cast<JPH::WheeledVehicleController*>(controller)->SetDriverInput(throttle, -left, brake, 0);
    }
  }

  const FieldPlan& plan_;
  JPH::JobSystem& jobs_;
  JPH::ObjectLayerPairFilterTable pairs_{LayerCount};
  JPH::BroadPhaseLayerInterfaceTable trees_{LayerCount, LayerCount};
  std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> treeFilter_;
  JPH::TempAllocatorImpl memory_{64 << 20};
  JPH::PhysicsSystem system_;
  std::vector<JPH::Ref<JPH::VehicleConstraint>> vehicles_;
  int steps_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  const auto* plan =
      std::ranges::find(grouser::fieldPlans, std::string_view(argc == 3 ? argv[1] : ""), &FieldPlan::name);
  if (plan == grouser::fieldPlans.end()) return 2;
  JPH::RegisterDefaultAllocator();
  JPH::Factory::sInstance = new JPH::Factory;
  JPH::RegisterTypes();
  const int helpers = std::stoi(argv[2]) - 1;  // The calling thread works too.
  JPH::JobSystemSingleThreaded alone(JPH::cMaxPhysicsJobs);
  JPH::JobSystemThreadPool pool(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, helpers);
  Field field(*plan, helpers > 0 ? static_cast<JPH::JobSystem&>(pool) : alone);
  for (int i = 0; i < FieldPlan::settlingSteps; ++i) field.step();
  double speed = 0;
  double contacts = 0;
  double props = 0;
  std::clock_t spent = 0;
  std::chrono::duration<double> passed{};
  constexpr int seconds = FieldPlan::timedSteps / 60;
  for (int second = 0; second < seconds; ++second) {
    const auto wallStart = std::chrono::steady_clock::now();
    const std::clock_t start = std::clock();
    for (int i = 0; i < 60; ++i) field.step();
    spent += std::clock() - start;
    passed += std::chrono::steady_clock::now() - wallStart;
    field.measure(speed, contacts, props);
  }
  std::cout << static_cast<double>(spent) / CLOCKS_PER_SEC / FieldPlan::timedSteps << ' '
            << speed / (seconds * plan->vehicles) << ' ' << contacts / (seconds * plan->vehicles) << ' '
            << props / seconds << ' ' << passed.count() / FieldPlan::timedSteps << '\n';
}
