#include "app/capi/actor.h"
#include "app/godot/native.h"
#include "simcore/view/track_links.h"

namespace grouser::godot {
namespace {

/// Each copy is twelve numbers: the three rows of its matrix.
Floats multiMeshBuffer(const std::vector<grouser_transform>& copies, const Transform& inner) {
  Floats buffer;
  buffer.reserve(12 * copies.size());
  for (const grouser_transform& copy : copies) {
    const Mat4f matrix = capi::transformFrom(copy).value_or(Transform()).matrix() * inner.matrix();
    for (int i = 0; i < 12; ++i) buffer.push_back(matrix[i % 4][i / 4]);
  }
  return buffer;
}

}  // namespace

void NativeActor::bind() {
  using Own = Class<NativeActor>;
  Own::add();
  Own::method<&NativeActor::pose>("pose");
  Own::method<&NativeActor::velocity>("velocity");
  Own::method<&NativeActor::spin>("spin");
  Own::method<&NativeActor::tint>("tint");
  Own::method<&NativeActor::rpm>("rpm");
  Own::method<&NativeActor::slip>("slip");
  Own::method<&NativeActor::gear>("gear");
  Own::method<&NativeActor::model>("model");
  Own::method<&NativeActor::wheelLoads>("wheel_loads");
  Own::method<&NativeActor::trackTravel>("track_travel");
  Own::method<&NativeActor::partNames>("part_names");
  Own::method<&NativeActor::part>("part", {"index"});
  Own::method<&NativeActor::links>("links", {"track", "count", "thickness", "inner"});
  Own::method<&NativeActor::rods>("rods", {"inner"});
}

NativeActor::NativeActor() : actor_(std::make_unique<grouser_actor>()) {}
NativeActor::~NativeActor() = default;

bool NativeActor::take(const grouser_actor* actor) {
  if (!actor) return false;
  *actor_ = *actor;
  parts_.clear();
  return grouser_actor_readout(actor, &readout_) == 0;
}

Transform NativeActor::pose() const {
  return capi::poseFrom(readout_.motion.position, readout_.motion.rotation).value_or(Transform());
}

Floats NativeActor::wheelLoads() const {
  Floats loads;
  for (const grouser_wheel& wheel : listOf(grouser_actor_wheels, actor_.get()))
    loads.push_back(static_cast<float>(wheel.load));
  return loads;
}

Floats NativeActor::trackTravel() const {
  const std::vector<double> travelled = listOf(grouser_actor_tracks, actor_.get());
  return {travelled.begin(), travelled.end()};
}

const std::vector<grouser_part>& NativeActor::parts() const {
  if (parts_.empty()) parts_ = listOf(grouser_actor_parts, actor_.get());
  return parts_;
}

std::string NativeActor::partNames() const {
  std::string names;
  for (const grouser_part& moving : parts()) names.append(names.empty() ? "" : ",").append(moving.name);
  return names;
}

Transform NativeActor::part(std::int64_t index) const {
  if (index < 0 || index >= std::ssize(parts())) return {};
  return capi::transformFrom(parts()[index].local).value_or(Transform());
}

Floats NativeActor::links(std::int64_t track, std::int64_t count, double thickness, const Transform& inner) const {
  std::vector<grouser_transform> laid(std::clamp<std::int64_t>(count, 0, LinkPlan::most));
  grouser_actor_links(actor_.get(), track, thickness, laid.data(), laid.size());
  return multiMeshBuffer(laid, inner);
}

Floats NativeActor::rods(const Transform& inner) const {
  return multiMeshBuffer(listOf(grouser_actor_rods, actor_.get()), inner);
}

}  // namespace grouser::godot
