#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "simcore/physics/body.h"

namespace grouser {

struct Ground {
  Land land;
  std::array<Surface, 256> surfaces;  ///< For the terrain's materials.
  LayerFilter filter;
  Surface paved;

  Surface surfaceAt(int x, int z) const { return surfaces[land.terrain->material(x, z)]; }
};

/// The Bullet world and the bodies in it.
class PhysicsWorld {
 public:
  explicit PhysicsWorld(Ground ground);
  ~PhysicsWorld();

  const Ground& ground() const { return ground_; }
  void setGround(Ground ground);
  const Body& terrain() const { return *terrain_; }

  Body& add(std::unique_ptr<Body> body);
  /// Until the next probeGround, vehicles may still point at the body.
  void remove(Id id);
  Body* find(Id id) const;
  /// Puts a body somewhere else.
  void move(Body& body, const Transform& pose);
  /// Visits the bodies, other than the terrain, whose bounds meet the box. Safe from several threads.
  void visitBodies(const Box& box, const std::function<void(Body&)>& visit) const;
  /// Visits where bodies bore on each other in the last step, with the one that moves and the impulse on it.
  void visitContacts(const std::function<void(const Body&, const Vec3& point, const Vec3& impulse)>& visit) const;

  /// After probeGround. Sequential impulses cannot pass a tank's weight through a 10 kg box, so for as long as a light
  /// body is under a wheel, it and those that it touches count as a small part of that wheel's load.
  void weighSupports();
  /// Bullet's part of a step: after solveWheels on every vehicle, and before probeGround.
  void step();

 private:
  struct Bullet;

  void enter(Body& body);
  void keepInWorld(Body& body) const;

  Ground ground_;
  std::unique_ptr<Body> terrain_;
  std::map<Id, std::unique_ptr<Body>> bodies_;
  std::vector<Body*> moving_;
  std::vector<Body*> vehicles_;
  std::vector<Body*> weighted_;
  std::unique_ptr<Bullet> bullet_;
};

}  // namespace grouser
