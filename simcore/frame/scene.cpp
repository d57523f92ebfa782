#include "simcore/frame/scene.h"

#include <atomic>

#include "simcore/base/text.h"

namespace grouser {

bool isPaint(const Material& material) { return lowered(material.name) == "paint"; }

void addDot(Lines& lines, const Vec3& point, Colour colour, float pixels) {
  lines.push_back({point, point, rgb(0x101418), pixels + 3});
  lines.push_back({point, point, colour, pixels});
}

void addCircle(Lines& lines, const Transform& frame, const Vec3& centre, double radius, Colour colour, float pixels) {
  constexpr int pieces = 32;
  const auto at = [&](int i) {
    return frame.apply(centre + Vec3(0, std::sin(2 * pi * i / pieces), std::cos(2 * pi * i / pieces)) * radius);
  };
  for (int i = 0; i < pieces; ++i) lines.push_back({at(i), at(i + 1), colour, pixels});
}

void addBox(Lines& lines, const Transform& frame, const Box& box, Colour colour) {
  for (int corner = 0; corner < 8 && !box.empty(); ++corner) {
    for (const int bit : {1, 2, 4}) {
      if (corner & bit) continue;
      lines.push_back({frame.apply(box.corner(corner)), frame.apply(box.corner(corner | bit)), colour, 1.5F});
    }
  }
}

void addChevron(Lines& lines, const Vec3& tip, const Vec3& direction, double size, Colour colour) {
  const Vec3 side = glm::cross(upward, direction) * 0.6;
  for (const Vec3& wing : {side, -side}) lines.push_back({tip, tip + (wing - direction) * size, colour});
}

Batch& Scene::writable(const RiggedModel* model) {
  static std::atomic<std::uint64_t> revisions = 0;
  std::shared_ptr<Batch>& batch = batches_[model];
  if (batch.use_count() != 1) batch = batch ? std::make_shared<Batch>(*batch) : std::make_shared<Batch>();
  batch->revision = ++revisions;
  return *batch;
}

void Scene::put(Instance instance) {
  remove(instance.id);
  const RiggedModel* model = instance.look.model.get();
  if (!model) return;
  std::vector<Instance>& instances = writable(model).instances;
  places_[instance.id] = {model, instances.size()};
  instances.push_back(std::move(instance));
}

void Scene::remove(Id id) {
  const auto place = places_.find(id);
  if (place == places_.end()) return;
  const auto [model, index] = place->second;
  std::vector<Instance>& instances = writable(model).instances;
  places_[instances.back().id].second = index;
  std::swap(instances[index], instances.back());
  instances.pop_back();
  places_.erase(id);
  if (instances.empty()) batches_.erase(model);
}

const Instance* Scene::find(Id id) const {
  const auto place = places_.find(id);
  return place == places_.end() ? nullptr : &batches_.at(place->second.first)->instances[place->second.second];
}

}  // namespace grouser
