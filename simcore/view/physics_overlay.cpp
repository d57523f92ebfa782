#include "simcore/view/physics_overlay.h"

#include <cstddef>

#include "simcore/vehicle/running_gear.h"

namespace grouser {

namespace {

constexpr double overlayReach = 40;
constexpr Colour colliderColour = rgb(0x6dff8a);
constexpr Colour contactColour = rgb(0xff4d4d);
constexpr Colour loadColour = rgb(0x4dd2ff);
constexpr Colour gripColour = rgb(0xffe14d);

void addColliderEdges(Lines& lines, const Body& body, const Box& nearby) {
  constexpr std::size_t mostLines = 12000;
  const Transform place{body.centreOfMass(), glm::quat_cast(body.axes())};
  if (body.setup().isWalker) return addBox(lines, {}, body.bounds(), colliderColour);
  body.setup().shape->visitFaces(nearby.transformed(glm::inverse(place.matrix())), [&](const Face& face) {
    for (std::size_t k = 0; k < 3 && lines.size() < mostLines; ++k)
      lines.push_back({place.apply(face[k]), place.apply(face[(k + 1) % 3]), colliderColour, 1});
  });
}

void addContact(Lines& lines, const PhysicsOverlay& overlay, const Vec3& point, const Vec3& load, const Vec3& grip,
                double mass) {
  const double metresPerImpulse = 4 / (mass * gravity * stepSeconds);
  if (overlay.contacts) addDot(lines, point, contactColour, 7);
  if (!overlay.forces) return;
  lines.push_back({point, point + load * metresPerImpulse, loadColour});
  lines.push_back({point, point + grip * metresPerImpulse, gripColour});
}

}  // namespace

void addPhysicsOverlay(Lines& lines, const Simulation& simulation, const PhysicsOverlay& overlay) {
  const Box nearby = Box{overlay.around, overlay.around}.grown(overlayReach);
  simulation.physics().visitBodies(nearby, [&](const Body& body) {
    if (overlay.colliders) addColliderEdges(lines, body, nearby);
    if (body.gear()) {
      const Mat3 axes = body.axes();
      body.gear()->visitImpulses([&](const ContactImpulse& contact) {
        addContact(lines, overlay, body.centreOfMass() + axes * Vec3(contact.point), axes * Vec3(contact.normal),
                   axes * Vec3(contact.friction), body.setup().mass);
      });
    }
    if (!overlay.centres || !body.moves()) return;
    addDot(lines, body.centreOfMass(), rgb(0x15171a), 15);
    addDot(lines, body.centreOfMass(), rgb(0xff7bff), 10);
  });
  simulation.physics().visitContacts([&](const Body& pushed, const Vec3& point, const Vec3& impulse) {
    if (nearby.holds({point, point})) addContact(lines, overlay, point, impulse, Vec3(0), pushed.setup().mass);
  });
}

}  // namespace grouser
