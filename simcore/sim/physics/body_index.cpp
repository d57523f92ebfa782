#include "simcore/sim/physics/body_index.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "simcore/core/prefetch.h"
#include "simcore/sim/physics/bullet_math.h"

namespace grouser {
namespace {

btDbvtVolume volumeOf(const Box& box) { return btDbvtVolume::FromMM(toBullet(box.low), toBullet(box.high)); }

template <class Visit>
void visitLeaves(const btDbvtNode* node, const btDbvtVolume& volume, Visit& visitor) {
  for (; node && Intersect(node->volume, volume); node = node->childs[1]) {
    if (node->isleaf()) return visitor(node->dataAsInt);
    visitLeaves(node->childs[0], volume, visitor);
  }
}

}  // namespace

BodyIndex::BodyIndex(std::function<void(Body&)> approached)
    : approached_(std::move(approached)), trees_{std::make_unique<btDbvt>(), std::make_unique<btDbvt>()} {}

BodyIndex::~BodyIndex() = default;

void BodyIndex::add(Body& body) {
  constexpr std::size_t usualNeighbours = 12;
  if (spare_.empty()) {
    spare_.push_back(static_cast<int>(entries_.size()));
    entries_.emplace_back();
    outgrown_.push_back(0);
  }
  body.slot = spare_.back();
  spare_.pop_back();
  Entry& entry = entries_[body.slot] = {
      .reach = body.bounds(), .body = &body, .isVehicle = body.gear() != nullptr, .isFixed = !body.moves()};
  if (entry.isVehicle) entry.neighbours.reserve(usualNeighbours);
  new_.push_back(body.slot);
}

void BodyIndex::remove(const Body& body) {
  entries_[body.slot].leaf ? unfile(body.slot) : void(std::erase(new_, body.slot));
  spare_.push_back(body.slot);
}

void BodyIndex::note(const Body& body, const Box& reach) {
  Entry& entry = entries_[body.slot];
  entry.reach = reach;
  if (entry.leaf && !entry.loose.holds(reach)) outgrown_[body.slot] = 1;
}

void BodyIndex::update(const Body& body) {
  note(body, body.bounds());
  if (!outgrown_[body.slot]) return;
  unfile(body.slot);
  file(body.slot);
}

void BodyIndex::noteRole(const Body& vehicle) {
  Entry& entry = entries_[vehicle.slot];
  if (!entry.leaf || entry.isInLane == (vehicle.role == TrafficRole::InLane)) return;
  unfile(vehicle.slot);
  file(vehicle.slot);
}

void BodyIndex::refile() {
  // Insert in hashed order, since spatially sorted input degenerates the tree into a list. Fixed bodies go first: until
  // a moving body is inserted, they need no overlap query.
  std::ranges::sort(new_, {}, [&](int slot) { return std::pair(!entries_[slot].isFixed, slot * 0x9E3779B9U); });
  for (const int slot : new_) file(slot);
  new_.clear();
  for (auto next = outgrown_.begin(); (next = std::find(next, outgrown_.end(), 1)) != outgrown_.end();) {
    const auto slot = static_cast<int>(next - outgrown_.begin());
    unfile(slot);
    file(slot);
  }
}

void BodyIndex::file(int slot) {
  constexpr double margin = 0.6;
  constexpr double secondsAhead = 0.8;
  constexpr double furthestAhead = 20;
  Entry& entry = entries_[slot];
  entry.loose = entry.reach;
  if (!entry.isFixed) {
    const Vec3 ahead = glm::clamp(entry.body->velocity() * secondsAhead, -furthestAhead, furthestAhead);
    entry.loose = Box{entry.reach.low + glm::min(ahead, 0.0), entry.reach.high + glm::max(ahead, 0.0)}.grown(margin);
    anyMoves_ = true;
  }
  const auto meet = [&](int other) {
    if (entry.isFixed != entries_[other].isFixed) approached_(*entries_[entry.isFixed ? slot : other].body);
    if (!entry.isVehicle && !entries_[other].isVehicle) return;
    entry.neighbours.push_back(other);
    entries_[other].neighbours.push_back(slot);
  };
  for (const auto& searched : trees_) {
    if (anyMoves_) visitLeaves(searched->m_root, volumeOf(entry.loose), meet);
  }
  entry.isInLane = entry.body->role == TrafficRole::InLane;
  btDbvt& tree = *trees_[entry.isInLane];
  entry.leaf = tree.insert(
      btDbvtVolume::FromMM(toBullet(entry.loose.low), toBullet(entry.loose.high) + treeJitter(slot)), nullptr);
  entry.leaf->dataAsInt = slot;
  if (!entry.isFixed && ++filings_ % 8 == 0) tree.optimizeIncremental(1);
}

void BodyIndex::unfile(int slot) {
  Entry& entry = entries_[slot];
  for (const int other : entry.neighbours) std::erase(entries_[other].neighbours, slot);
  entry.neighbours.clear();
  trees_[entry.isInLane]->remove(entry.leaf);
  outgrown_[slot] = 0;
}

void BodyIndex::visit(const Box& box, const std::function<void(Body&)>& visitor, bool thoseInLane) const {
  const auto test = [&](int slot) {
    const Entry& entry = entries_[slot];
    if (!entry.reach.touches(box) || (!thoseInLane && entry.body->role == TrafficRole::InLane)) return;
    if (entry.body->bounds().touches(box) && !entry.body->isAway) visitor(*entry.body);
  };
  visitLeaves(trees_[0]->m_root, volumeOf(box), test);
  if (thoseInLane) visitLeaves(trees_[1]->m_root, volumeOf(box), test);
  std::ranges::for_each(new_, test);
}

void BodyIndex::prefetch(int slot) const { grouser::prefetch(&entries_[slot], sizeof(Entry)); }

}  // namespace grouser
