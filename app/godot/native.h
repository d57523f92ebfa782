// The classes that the addon's scripts use. Each wraps one handle of the C library, whose header says what the
// functions do. A method that can fail returns the reason, or "" when it is done.
#pragma once

#include <memory>

#include "app/capi/boundary.h"
#include "app/godot/binding.h"

namespace grouser::godot {

template <class T, void (*close)(T*)>
using Handle = std::unique_ptr<T, std::integral_constant<decltype(close), close>>;

inline std::string reasonUnless(bool done) { return done ? "" : grouser_error(); }

/// Calls a C function that fills a list, once for the length and once for the items.
template <class Item, class Owner>
std::vector<Item> listOf(std::size_t (*fill)(const Owner*, Item*, std::size_t), const Owner* owner) {
  std::vector<Item> items(fill(owner, nullptr, 0));
  fill(owner, items.data(), items.size());
  return items;
}

inline grouser_motion motionOf(const Transform& pose, const Vec3& velocity, const Vec3& spin) {
  return capi::motionOf({.pose = pose, .velocity = velocity, .spin = spin});
}

class NativeShape {
 public:
  static constexpr const char* className = "GrouserNativeShape";
  static void bind();

  std::string makeMesh(const Points& corners);
  std::string makeConvex(const Points& points);
  std::string makeHeights(const Floats& heights, std::int64_t columns);

  /// A vehicle shares it for a step, in case the script drops the shape meanwhile.
  std::shared_ptr<const grouser_shape> shape;

 private:
  std::string take(grouser_shape* made);
};

/// A copy of all that is needed to draw one moving thing.
class NativeActor {
 public:
  static constexpr const char* className = "GrouserNativeActor";
  static void bind();

  NativeActor();
  ~NativeActor();
  /// Returns false for null.
  bool take(const grouser_actor* actor);

  Transform pose() const;
  Vec3 velocity() const { return capi::vectorFrom(readout_.motion.velocity); }
  Vec3 spin() const { return capi::vectorFrom(readout_.motion.spin); }
  Vec3 tint() const { return capi::vectorFrom(readout_.tint); }
  double rpm() const { return readout_.rpm; }
  double slip() const { return readout_.slip; }
  std::int64_t gear() const { return readout_.gear; }
  std::int64_t model() const { return static_cast<std::int64_t>(readout_.model); }
  Floats wheelLoads() const;
  Floats trackTravel() const;
  /// Separated by commas.
  std::string partNames() const;
  Transform part(std::int64_t index) const;
  /// These two give the buffer of a MultiMesh. `inner` is applied to each copy's mesh first.
  Floats links(std::int64_t track, std::int64_t count, double thickness, const Transform& inner) const;
  Floats rods(const Transform& inner) const;

 private:
  const std::vector<grouser_part>& parts() const;

  std::unique_ptr<grouser_actor> actor_;
  grouser_readout readout_{};
  mutable std::vector<grouser_part> parts_;  ///< Empty until they are asked for.
};

class NativeVehicle {
 public:
  static constexpr const char* className = "GrouserNativeVehicle";
  static void bind();

  std::string open(const Bytes& baked);
  std::string setControl(const std::string& control, double value);
  std::string setField(const std::string& path, const std::string& value);
  std::string fields();
  void setSpeed(double speed) { grouser_vehicle_set_speed(vehicle_.get(), speed); }
  bool look(NativeActor* into) { return into && into->take(grouser_vehicle_look(vehicle_.get())); }

  double mass() const { return body().mass; }
  Vec3 centreOfMass() const { return capi::vectorFrom(body().centre_of_mass); }
  Vec3 inertia() const { return capi::vectorFrom(body().inertia); }
  Box bounds() const { return {capi::vectorFrom(body().low), capi::vectorFrom(body().high)}; }
  std::int64_t solidCount() const { return static_cast<std::int64_t>(body().solids); }
  Points solid(std::int64_t index) const;
  Transform solidPose(std::int64_t index) const;
  void touch(std::int64_t index, const Vec3& point, const Vec3& push);

  Vec3 placeOfTrailer(NativeVehicle* trailer) const;

  // A step calls `begin`, adds the ground, joins the train with `tow`, calls `step` on its leader, and reads impulses.
  /// Returns the box that the wheels can reach.
  Box begin(const Transform& pose, const Vec3& velocity, const Vec3& spin, double seconds);
  /// A material that the level lacks is reported, and counts as its first.
  std::string addGround(NativeShape* shape, const Transform& placing, const std::string& material, bool isTerrain);
  /// Makes the last ground a moving body's.
  void moveGround(std::int64_t id, const Vec3& centre, const Vec3& velocity, const Vec3& spin, double inverseMass,
                  const Mat3& inverseInertia);
  /// Adds a vehicle, which has begun its step, to the end of this one's train.
  void tow(NativeVehicle* trailer);
  std::string step(double seconds, double downward);
  /// The linear and the angular impulse on the vehicle, and then those on each ground.
  Points impulses() const;

 private:
  /// One vehicle's part in a step. A train's leader shares its trailers' parts.
  struct Member {
    std::shared_ptr<grouser_vehicle> vehicle;
    grouser_motion motion{};
    std::vector<grouser_ground> ground;
    std::vector<std::shared_ptr<const grouser_shape>> shapes;
    grouser_impulse impulse{};
  };

  grouser_body body() const;

  std::shared_ptr<grouser_vehicle> vehicle_;
  std::vector<std::shared_ptr<Member>> train_{std::make_shared<Member>()};  ///< This vehicle is first.
};

class NativeWorld {
 public:
  static constexpr const char* className = "GrouserNativeWorld";
  static void bind();

  std::string open(const Bytes& baked, std::int64_t seed);
  void step() { grouser_step(world_.get()); }
  Integers bodies() const;
  bool look(std::int64_t entity, NativeActor* into) { return into && into->take(grouser_look(world_.get(), entity)); }
  void remove(std::int64_t entity) { grouser_remove(world_.get(), entity); }
  std::string setField(const std::string& path, const std::string& value);
  void place(std::int64_t entity, const Transform& pose, const Vec3& velocity, const Vec3& spin);
  std::int64_t addObstacle(const Box& box, const Transform& pose);

 private:
  Handle<grouser_world, grouser_close> world_;
};

}  // namespace grouser::godot
