#include "simcore/view/lights.h"

#include "simcore/level/geometry/weapon_models.h"

namespace grouser {
namespace {

/// Where rays along the vehicle meet it, at a car's lamps' height and near its side.
std::array<Vec3, 2> findLamps(const RiggedModel& model) {
  const Box& bounds = model.chassis.bounds;
  std::array<Vec3, 2> places{};
  for (int end = 0; end < 2; ++end) {
    const Vec3 start(0.36 * bounds.size().x, std::min((end == 0 ? 0.48 : 0.56) * bounds.high.y, 0.42 * bounds.size().x),
                     end == 0 ? bounds.high.z : bounds.low.z);
    const Ray ray{start, forward * (end == 0 ? -1.0 : 1.0)};
    const std::optional<ModelHit> hit = intersect(ray, model);
    places[end] = hit && hit->distance < bounds.size().z / 2 ? ray.at(hit->distance) : start;
  }
  return places;
}

}  // namespace

LightSource lightOf(const LightSettings& settings, const Transform& place) {
  const Vec3 colour = settings.colour.vector();
  return {place.apply(settings.offset),
          place.rotation * rotationFromDegrees({settings.tilt, 0, 0}) * forward,
          colour * colour * settings.brightness,
          settings.range,
          settings.kind == LightKind::Spot ? glm::radians(settings.angle) : pi,
          settings.byDay};
}

void addLight(Frame& frame, LightSource light) {
  if (!light.byDay) light.colour *= frame.daylight.night;
  if (light.colour != Vec3(0)) frame.lights.push_back(light);
}

void VehicleLamps::add(Frame& frame, const ActorSnapshot& vehicle, const Appearance& look) {
  const bool isNight = frame.daylight.night > 0.1, isTrailer = vehicle.kind == BodyKind::Trailer;
  const bool brakes = vehicle.brakes && (!isTrailer || vehicle.towedBy);
  if (!isNight && !brakes) return;
  const auto [entry, isNew] = places_.try_emplace(look.model);
  if (isNew) entry->second = findLamps(*look.model);
  const auto& [front, rear] = entry->second;
  const Transform pose{vehicle.pose.position, vehicle.pose.rotation, look.world.scale};
  const double size = 0.085 * look.model->chassis.bounds.size().x * pose.scale.x;
  for (const double side : {-1, 1}) {
    const auto glowAt = [&](const Vec3& place, double scale) {
      return Transform{pose.apply({side * place.x, place.y, place.z}), pose.rotation,
                       Vec3(1.3, 0.9, 0.7) * (size * scale)};
    };
    if (isNight && !isTrailer) glows_[0].push_back(glowAt(front, 1.2));
    glows_[brakes ? 2 : 1].push_back(glowAt(rear, brakes ? 1.1 : 0.8));
  }
  // One beam stands for the pair.
  if (!isTrailer)
    addLight(frame, lightOf({{}, LightKind::Spot, rgb(0xfff4dc), 5, 55, 34, 5, {0, front.y + 0.3, front.z}}, pose));
  if (brakes)
    addLight(frame, lightOf({{}, LightKind::Spot, rgb(0xff2a1a), 0.5, 6, 80, 160, {0, rear.y, rear.z - 0.2}}, pose));
}

void VehicleLamps::show(Frame& frame) {
  constexpr std::array colours{rgb(0xfffbe8), rgb(0xc81810), rgb(0xff3220)};
  Scene scene;
  for (std::size_t i = 0; i < glows_.size(); ++i) {
    Instance glows{{i + 1}, {lampGlowModel(), {}, colours[i]}};
    glows.copies = std::exchange(glows_[i], {});
    if (!glows.copies.empty()) scene.put(std::move(glows));
  }
  frame.batches.insert(scene.batches().begin(), scene.batches().end());
}

}  // namespace grouser
