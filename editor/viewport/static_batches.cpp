// Groups the models with a quadtree on the ground plane: a square is split until its models fit the triangle budget.
#include "editor/viewport/static_batches.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

constexpr double widestStaticBatch = 4096;  // Metres. At this size, floats still resolve a quarter of a millimetre.
constexpr double narrowestStaticBatch = 32;

void appendPlaced(Mesh& to, const Mesh& from, const Transform& place) {
  const auto first = static_cast<std::uint32_t>(to.vertices.size());
  for (const Vertex& vertex : from.vertices) {
    to.vertices.push_back(vertex.movedTo(place.apply(vertex.position),
                                         place.rotation * unitOr(Vec3(vertex.normal) / place.scale, upward)));
  }
  for (const std::uint32_t index : from.indices) to.indices.push_back(first + index);
}

Appearance mergedLook(const std::vector<const Appearance*>& looks, const Vec3& origin) {
  std::vector<Material> materials;
  std::vector<Mesh> meshes;
  for (const Appearance* look : looks) {
    for (const Mesh& mesh : look->model->model->meshes) {
      const Material& material = look->model->materials[mesh.material];
      const auto place = std::ranges::find(materials, material) - materials.begin();
      if (place == std::ssize(materials)) {
        materials.push_back(material);
        meshes.push_back({0, static_cast<int>(place)});
      }
      appendPlaced(meshes[place], mesh, Transform{-origin} * look->world);
    }
  }
  return {modelOf(std::move(meshes), std::move(materials), true), {origin}};
}

/// The appearance of the batch's only instance, if it can be merged: single-use and untinted. Otherwise null.
const Appearance* oneOffIn(const Batch& batch) {
  if (!batch.model->oneOff || batch.size != 1) return nullptr;
  const Appearance& look = batch.instances()[0]->look;
  return look.tint == Colour() ? &look : nullptr;
}

}  // namespace

bool StaticBatches::holds(const RiggedModel* model) const {
  const auto found = members_.find(model);
  return found != members_.end() && found->second.isMerged;
}

/// Updates `members_` from the scene's batches. Returns whether the static batches are out of date.
bool StaticBatches::noteMembers(const Scene::Batches& batches) {
  std::map<const RiggedModel*, Member> before = std::exchange(members_, {});
  bool changed = false;
  for (const auto& [model, batch] : batches) {
    const Appearance* look = oneOffIn(*batch);
    if (!look) continue;
    if (auto known = before.extract(model)) {
      Member& member = members_.insert(members_.end(), std::move(known))->second;
      if (member.look.world != look->world) changed |= !std::exchange(member.hasMoved, true);
    } else {
      members_.emplace(model, Member{*look, boundsOf(*look), model->model->triangleCount()});
      changed = true;
    }
  }
  return changed || !before.empty();
}

void StaticBatches::divide(std::span<Member*> members, const Vec3& centre, double side, Merged& before) {
  if (members.size() < 2) return;
  std::size_t triangles = 0;
  for (const Member* member : members) triangles += member->triangles;
  if (triangles > mostTriangles && side > narrowestStaticBatch) {
    for (const Vec3& toward : {Vec3(-1, 0, -1), Vec3(-1, 0, 1), Vec3(1, 0, -1), Vec3(1, 0, 1)}) {
      const auto rest = std::stable_partition(members.begin(), members.end(), [&](const Member* member) {
        const Vec3 middle = member->bounds.centre();
        return (middle.x < centre.x) == (toward.x < 0) && (middle.z < centre.z) == (toward.z < 0);
      });
      divide({members.begin(), rest}, centre + toward * (side / 4), side / 2, before);
      members = {rest, members.end()};
    }
    return;
  }
  Merged::key_type models;
  StaticBatch batch{{members.begin(), members.end()}, centre, {}, triangles};
  for (Member* member : members) {
    member->isMerged = true;
    models.push_back(member->look.model);
    batch.bounds.add(member->bounds);
  }
  if (const auto known = before.find(models); known != before.end()) batch.merged = std::move(known->second.merged);
  merged_[models] = std::move(batch);
}

void StaticBatches::regroup() {
  // Batch decals (roads) separately: their levels of detail are finer than those that buildings can have.
  std::map<std::tuple<bool, double, double>, std::vector<Member*>> widest;
  for (auto& [model, member] : members_) {
    member.isMerged = false;
    const Vec3 centre = glm::round(member.bounds.centre() / widestStaticBatch) * widestStaticBatch;
    if (!member.hasMoved)
      widest[{std::ranges::any_of(model->materials, &Material::decal), centre.x, centre.z}].push_back(&member);
  }
  Merged before = std::exchange(merged_, {});
  for (auto& [key, members] : widest)
    divide(members, {std::get<1>(key), 0, std::get<2>(key)}, widestStaticBatch, before);
}

void StaticBatches::mergeThoseInView(const ViewVolumes& view, bool mayDefer) {
  std::vector<StaticBatch*> wanted;
  for (auto& [models, batch] : merged_) {
    if (batch.merged.batches().empty() && view.mayShow(batch.bounds)) wanted.push_back(&batch);
  }
  std::ranges::sort(wanted, {}, [&](const StaticBatch* batch) { return view.distanceTo(batch->bounds); });
  // Later frames take more each, or the time to draw them would hold the rest up.
  const std::size_t allowance = 2 * mostTriangles * std::min<std::size_t>(deferrals_ + 1, 4);
  std::size_t spent = 0;
  bool defers = false;
  for (StaticBatch* batch : wanted) {
    // What an edit has regrouped must not vanish for a moment.
    if (mayDefer && spent >= allowance && std::ranges::none_of(batch->members, &Member::wasDrawn)) {
      defers = true;
      continue;
    }
    spent += batch->triangles;
    std::vector<const Appearance*> looks;
    for (Member* member : batch->members) {
      member->wasDrawn = true;
      looks.push_back(&member->look);
    }
    batch->merged.put({Id(), mergedLook(looks, batch->origin)});
  }
  deferrals_ = defers ? deferrals_ + 1 : 0;
}

Scene::Batches StaticBatches::merge(const Scene::Batches& batches, const ViewVolumes& view, bool mayDefer) {
  if (noteMembers(batches)) regroup();
  mergeThoseInView(view, mayDefer);
  Scene::Batches drawn;
  for (const auto& entry : batches) {
    if (!holds(entry.first)) drawn.insert(drawn.end(), entry);
  }
  for (const auto& [models, batch] : merged_)
    drawn.insert(batch.merged.batches().begin(), batch.merged.batches().end());
  return drawn;
}

}  // namespace grouser
