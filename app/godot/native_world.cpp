#include <glm/gtc/type_ptr.hpp>

#include "app/godot/native.h"

namespace grouser::godot {

void NativeWorld::bind() {
  using Own = Class<NativeWorld>;
  Own::add();
  Own::method<&NativeWorld::open>("open", {"baked", "seed"});
  Own::method<&NativeWorld::step>("step");
  Own::method<&NativeWorld::bodies>("bodies");
  Own::method<&NativeWorld::look>("look", {"entity", "into"});
  Own::method<&NativeWorld::remove>("remove", {"entity"});
  Own::method<&NativeWorld::setField>("set_field", {"path", "value"});
  Own::method<&NativeWorld::place>("place", {"entity", "pose", "velocity", "spin"});
  Own::method<&NativeWorld::addObstacle>("add_obstacle", {"box", "pose"});
}

std::string NativeWorld::open(const Bytes& baked, std::int64_t seed) {
  world_.reset(grouser_open(baked.data(), baked.size(), seed));
  return reasonUnless(world_.get());
}

Integers NativeWorld::bodies() const {
  const std::vector<std::uint64_t> ids = listOf(grouser_bodies, world_.get());
  return {ids.begin(), ids.end()};
}

std::string NativeWorld::setField(const std::string& path, const std::string& value) {
  return reasonUnless(grouser_set_field(world_.get(), path.c_str(), value.c_str()) == 0);
}

void NativeWorld::place(std::int64_t entity, const Transform& pose, const Vec3& velocity, const Vec3& spin) {
  const grouser_motion motion = motionOf(pose, velocity, spin);
  grouser_place(world_.get(), entity, &motion);
}

std::int64_t NativeWorld::addObstacle(const Box& box, const Transform& pose) {
  const grouser_motion motion = motionOf(pose, Vec3(0), Vec3(0));
  return static_cast<std::int64_t>(
      grouser_add_obstacle(world_.get(), glm::value_ptr(box.low), glm::value_ptr(box.high), &motion));
}

}  // namespace grouser::godot
