#include "simcore/view/scene.h"

#include <atomic>

#include "simcore/core/text.h"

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

Chunk& Scene::writable(std::shared_ptr<Chunk>& chunk) {
  if (chunk.use_count() != 1) chunk = std::make_shared<Chunk>(*chunk);
  return *chunk;
}

std::size_t Scene::chunkWithRoom(Batch& batch, const Square& square) {
  constexpr std::size_t mostInChunk = 96;
  std::multimap<Square, std::size_t>& chunks = chunks_[batch.model.get()];
  for (auto [first, entry] = chunks.equal_range(square); entry != first;) {
    if (batch.chunks[(--entry)->second]->instances.size() < mostInChunk) return entry->second;
  }
  chunks.emplace(square, batch.chunks.size());
  batch.chunks.push_back(std::make_shared<Chunk>());
  return batch.chunks.size() - 1;
}

void Scene::put(Instance instance) {
  constexpr double side = 96;
  const RiggedModel* model = instance.look.model.get();
  if (!model) return remove(instance.id);
  // Posed or copied instances usually move, so they go in unbounded chunks and never have to change square.
  const bool roams = !instance.pose.empty() || !instance.copies.empty();
  const Vec3 middle = instance.look.world.apply(model->chassis.bounds.centre());
  const Vec3 rounded = glm::round(glm::clamp(middle / side, -1e9, 1e9));
  const Square square = roams ? Square(std::numeric_limits<int>::max(), 0) : Square(rounded.x, rounded.z);
  const Box bounds = Box{middle, middle}.grown(roams ? 1e9 : radiusOf(instance, instance.look.world));

  auto place = places_.find(instance.id);
  const bool stays = place != places_.end() && place->second.model == model && place->second.square == square;
  if (!stays) remove(instance.id);
  Batch& batch = writable(model);
  if (!stays) {
    batch.model = instance.look.model;
    ++batch.size;
    const std::size_t chunk = chunkWithRoom(batch, square);
    place = places_.emplace(instance.id, Place{model, square, chunk, batch.chunks[chunk]->instances.size()}).first;
  }
  Chunk& chunk = writable(batch.chunks[place->second.chunk]);
  chunk.bounds.add(bounds);
  (stays ? chunk.instances[place->second.index] : chunk.instances.emplace_back()) = std::move(instance);
}

void Scene::remove(Id id) {
  const auto found = places_.find(id);
  if (found == places_.end()) return;
  const Place place = found->second;
  Batch& batch = writable(place.model);
  Chunk& chunk = writable(batch.chunks[place.chunk]);
  places_[chunk.instances.back().id].index = place.index;
  std::swap(chunk.instances[place.index], chunk.instances.back());
  chunk.instances.pop_back();
  if (chunk.instances.empty()) chunk.bounds = {};
  places_.erase(id);
  if (--batch.size > 0) return;
  batches_.erase(place.model);
  chunks_.erase(place.model);
}

const Instance* Scene::find(Id id) const {
  const auto found = places_.find(id);
  if (found == places_.end()) return nullptr;
  const Place& place = found->second;
  return &batches_.at(place.model)->chunks[place.chunk]->instances[place.index];
}

std::vector<const Instance*> Batch::instances() const {
  std::vector<const Instance*> all;
  all.reserve(size);
  for (const auto& chunk : chunks) {
    for (const Instance& instance : chunk->instances) all.push_back(&instance);
  }
  return all;
}

}  // namespace grouser
