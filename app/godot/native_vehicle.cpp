#include <glm/gtc/type_ptr.hpp>

#include "app/godot/native.h"

namespace grouser::godot {

void NativeVehicle::bind() {
  using Own = Class<NativeVehicle>;
  Own::add();
  Own::method<&NativeVehicle::open>("open", {"baked"});
  Own::method<&NativeVehicle::setControl>("set_control", {"control", "value"});
  Own::method<&NativeVehicle::setField>("set_field", {"path", "value"});
  Own::method<&NativeVehicle::fields>("fields");
  Own::method<&NativeVehicle::setSpeed>("set_speed", {"speed"});
  Own::method<&NativeVehicle::look>("look", {"into"});
  Own::method<&NativeVehicle::mass>("mass");
  Own::method<&NativeVehicle::centreOfMass>("centre_of_mass");
  Own::method<&NativeVehicle::inertia>("inertia");
  Own::method<&NativeVehicle::bounds>("bounds");
  Own::method<&NativeVehicle::solidCount>("solid_count");
  Own::method<&NativeVehicle::solid>("solid", {"index"});
  Own::method<&NativeVehicle::solidPose>("solid_pose", {"index"});
  Own::method<&NativeVehicle::touch>("touch", {"index", "point", "push"});
  Own::method<&NativeVehicle::placeOfTrailer>("place_of_trailer", {"trailer"});
  Own::method<&NativeVehicle::begin>("begin", {"pose", "velocity", "spin", "seconds"});
  Own::method<&NativeVehicle::addGround>("add_ground", {"shape", "placing", "material", "is_terrain"});
  Own::method<&NativeVehicle::moveGround>("move_ground",
                                          {"id", "centre", "velocity", "spin", "inverse_mass", "inverse_inertia"});
  Own::method<&NativeVehicle::tow>("tow", {"trailer"});
  Own::method<&NativeVehicle::step>("step", {"seconds", "gravity"});
  Own::method<&NativeVehicle::impulses>("impulses");
}

std::string NativeVehicle::open(const Bytes& baked) {
  vehicle_ = {grouser_vehicle_open(baked.data(), baked.size(), 0), grouser_vehicle_close};
  return reasonUnless(vehicle_.get());
}

std::string NativeVehicle::setControl(const std::string& control, double value) {
  return reasonUnless(grouser_vehicle_set_control(vehicle_.get(), control.c_str(), value) == 0);
}

std::string NativeVehicle::setField(const std::string& path, const std::string& value) {
  return reasonUnless(grouser_vehicle_set_field(vehicle_.get(), path.c_str(), value.c_str()) == 0);
}

std::string NativeVehicle::fields() {
  const char* list = grouser_vehicle_fields(vehicle_.get());
  return list ? list : "[]";
}

grouser_body NativeVehicle::body() const {
  grouser_body read{};
  grouser_vehicle_body(vehicle_.get(), &read);
  return read;
}

Points NativeVehicle::solid(std::int64_t index) const {
  std::vector<Vec3> points(grouser_vehicle_solid(vehicle_.get(), index, nullptr, 0));
  grouser_vehicle_solid(vehicle_.get(), index, reinterpret_cast<double*>(points.data()), points.size());
  return {points.begin(), points.end()};
}

Transform NativeVehicle::solidPose(std::int64_t index) const {
  grouser_transform pose{};
  grouser_vehicle_solid_pose(vehicle_.get(), index, &pose);
  return capi::transformFrom(pose).value_or(Transform());
}

void NativeVehicle::touch(std::int64_t index, const Vec3& point, const Vec3& push) {
  grouser_vehicle_touch(vehicle_.get(), index, glm::value_ptr(point), glm::value_ptr(push));
}

Vec3 NativeVehicle::placeOfTrailer(NativeVehicle* trailer) const {
  Vec3 place(0);
  if (trailer) grouser_vehicle_trailer_place(vehicle_.get(), trailer->vehicle_.get(), glm::value_ptr(place));
  return place;
}

Box NativeVehicle::begin(const Transform& pose, const Vec3& velocity, const Vec3& spin, double seconds) {
  train_.resize(1);
  *train_[0] = {vehicle_, motionOf(pose, velocity, spin)};
  Box reach{pose.position, pose.position};
  grouser_vehicle_reach(vehicle_.get(), &train_[0]->motion, seconds, glm::value_ptr(reach.low),
                        glm::value_ptr(reach.high));
  return reach;
}

std::string NativeVehicle::addGround(NativeShape* shape, const Transform& placing, const std::string& material,
                                     bool isTerrain) {
  Member& own = *train_[0];
  own.shapes.push_back(shape ? shape->shape : nullptr);
  grouser_ground& ground = own.ground.emplace_back();
  ground = {.shape = own.shapes.back().get(), .transform = capi::transformOf(placing), .is_terrain = isTerrain};
  grouser_vehicle_surface(vehicle_.get(), nullptr, &ground.surface);
  return reasonUnless(grouser_vehicle_surface(vehicle_.get(), material.c_str(), &ground.surface) == 0);
}

void NativeVehicle::moveGround(std::int64_t id, const Vec3& centre, const Vec3& velocity, const Vec3& spin,
                               double inverseMass, const Mat3& inverseInertia) {
  if (train_[0]->ground.empty()) return;
  grouser_ground& ground = train_[0]->ground.back();
  ground.body = id;
  capi::store(centre, ground.centre_of_mass);
  capi::store(velocity, ground.velocity);
  capi::store(spin, ground.spin);
  ground.inverse_mass = inverseMass;
  std::copy_n(glm::value_ptr(inverseInertia), 9, ground.inverse_inertia);
}

void NativeVehicle::tow(NativeVehicle* trailer) {
  if (trailer) train_.push_back(trailer->train_[0]);
}

std::string NativeVehicle::step(double seconds, double downward) {
  std::vector<grouser_member> members;
  members.reserve(train_.size());
  for (const auto& member : train_)
    members.push_back({member->vehicle.get(), member->motion, member->ground.data(), member->ground.size()});
  const bool done = grouser_vehicle_step(members.data(), members.size(), seconds, downward) == 0;
  for (std::size_t i = 0; i < members.size(); ++i) train_[i]->impulse = members[i].impulse;
  return reasonUnless(done);
}

Points NativeVehicle::impulses() const {
  Points all;
  const auto add = [&](const grouser_impulse& impulse) {
    all.insert(all.end(), {capi::vectorFrom(impulse.linear), capi::vectorFrom(impulse.angular)});
  };
  add(train_[0]->impulse);
  for (const grouser_ground& ground : train_[0]->ground) add(ground.impulse);
  return all;
}

}  // namespace grouser::godot
