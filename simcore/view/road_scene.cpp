#include "simcore/view/road_scene.h"

#include <utility>

#include "simcore/view/road_mesh.h"
#include "simcore/view/road_signs.h"

namespace grouser {
namespace {

constexpr double squareSide = 256;

std::pair<int, int> squareOfPiece(const RoadNetwork& network, int piece) {
  const int junction = piece - static_cast<int>(network.stretches.size());
  const Vec3 middle = junction >= 0 ? network.junctions[junction].centre
                                    : network.stretches[piece].centre.at(network.stretches[piece].centre.length() / 2);
  return {static_cast<int>(std::round(middle.x / squareSide)), static_cast<int>(std::round(middle.z / squareSide))};
}

template <class Pieces>
RoadMesh meshOfPieces(const CompiledRoads& roads, const Pieces& pieces, std::pair<int, int> square) {
  RoadMesh mesh(Vec3(square.first, 0, square.second) * squareSide);
  for (const int piece : pieces) {
    const int junction = piece - static_cast<int>(roads.network.stretches.size());
    mesh.addPaving(roads.pavings[piece], *roads.land.terrain);
    if (roads.pavings[piece].material != RoadMaterial::Asphalt) continue;
    mesh.addMarkings(junction >= 0 ? markingsOf(roads.network, roads.network.junctions[junction])
                                   : markingsOf(roads.network, roads.network.stretches[piece], roads.pavings[piece]));
  }
  return mesh;
}

bool isPaved(const Paving& paving) { return !paving.grounded.empty() || !paving.aloft.empty(); }

}  // namespace

void RoadScene::show(std::shared_ptr<const CompiledRoads> roads) {
  roads_ = std::move(roads);
  patch_.reset();
  scene_ = {};
  signs_.clear();
  posts_.clear();
  fallen_.clear();
  const RoadNetwork& network = roads_->network;
  const std::map<Place, Square> before = std::exchange(squares_, {});
  for (int piece = 0; piece < std::ssize(roads_->pavings); ++piece) {
    if (isPaved(roads_->pavings[piece])) squares_[squareOfPiece(network, piece)].pieces.push_back(piece);
  }
  nextId_ = firstRoadPartId;
  for (auto& [place, square] : squares_) {
    RoadMesh mesh = meshOfPieces(*roads_, square.pieces, place);
    const auto old = before.find(place);
    square.model = old != before.end() && mesh.matches(*old->second.model) ? old->second.model : mesh.finish();
    square.id = {nextId_.value++};
    scene_.put({square.id, {square.model, {mesh.origin()}}});
  }
  for (int junction = 0; junction < std::ssize(network.junctions); ++junction) {
    if (std::vector<Sign> signs = addSigns(*roads_, junction, nextId_); !signs.empty())
      signs_[junction] = std::move(signs);
  }
  for (const auto& [junction, signs] : signs_) {
    for (const Sign& sign : signs) posts_.emplace_back(sign.id, scene_.find(sign.id)->look.world);
  }
  firstPatchId_ = nextId_;
}

void RoadScene::showPatch(std::shared_ptr<const RoadPatch> patch) {
  const std::shared_ptr<const RoadPatch> before = std::exchange(patch_, std::move(patch));
  std::set<Place> thinned;
  for (const int piece : patch_->replaced) {
    if (before && before->replaced.contains(piece)) continue;
    if (isPaved(roads_->pavings[piece])) thinned.insert(squareOfPiece(roads_->network, piece));
    const auto signs = signs_.extract(piece - static_cast<int>(roads_->network.stretches.size()));
    for (std::size_t i = 0; signs && i < signs.mapped().size(); ++i) scene_.remove(signs.mapped()[i].id);
  }
  for (const Place& place : thinned) {
    Square& square = squares_.at(place);
    std::erase_if(square.pieces, [&](int piece) { return patch_->replaced.contains(piece); });
    RoadMesh mesh = meshOfPieces(*roads_, square.pieces, place);
    scene_.put({square.id, {square.pieces.empty() ? nullptr : mesh.finish(), {mesh.origin()}}});
  }

  while (nextId_ > firstPatchId_) scene_.remove({--nextId_.value});
  const CompiledRoads& local = patch_->local;
  std::vector<int> paved;
  for (const int piece : patch_->pieces) {
    if (isPaved(local.pavings[piece])) paved.push_back(piece);
    if (const int junction = piece - static_cast<int>(local.network.stretches.size()); junction >= 0)
      addSigns(local, junction, nextId_);
  }
  if (paved.empty()) return;
  RoadMesh mesh = meshOfPieces(local, paved, squareOfPiece(local.network, paved[0]));
  scene_.put({{nextId_.value++}, {mesh.finish(false), {mesh.origin()}}});
}

std::vector<RoadScene::Sign> RoadScene::addSigns(const CompiledRoads& roads, int index, Id& id) {
  const Junction& junction = roads.network.junctions[index];
  std::vector<Sign> signs;
  for (const auto& [arm, place] : roads.pavings[roads.network.stretches.size() + index].posts) {
    signs.push_back({id, arm});
    scene_.put({{id.value++},
                {junction.kind == JunctionKind::Lights ? signalHead(junction.signals.lightAt(arm, 0))
                 : junction.arms[arm].stops            ? stopSign()
                                                       : giveWaySign(),
                 place}});
  }
  return signs;
}

void RoadScene::showFallenPosts(const std::vector<FallenPost>& posts) {
  const auto tilt = [&](const FallenPost& post, double angle) {
    if (post.id.value >= posts_.size()) return;
    auto [id, pose] = posts_[post.id.value];
    pose.rotation = glm::angleAxis(angle, headingRotation(post.heading) * leftward) * pose.rotation;
    if (const Appearance& look = scene_.find(id)->look; look.world != pose) scene_.put({id, {look.model, pose}});
  };
  for (const FallenPost& post : fallen_) {
    if (!std::ranges::binary_search(posts, post.id, {}, &FallenPost::id)) tilt(post, 0);
  }
  // A sign's plate would sink into the ground if its post lay quite flat.
  constexpr double lyingShare = 0.95;
  for (const FallenPost& post : fallen_ = posts) tilt(post, lyingShare * post.tilt);
}

void RoadScene::setTime(double seconds) {
  for (const auto& [index, signs] : signs_) {
    const Junction& junction = roads_->network.junctions[index];
    for (auto sign = signs.begin(); junction.kind == JunctionKind::Lights && sign != signs.end(); ++sign) {
      const auto& model = signalHead(junction.signals.lightAt(sign->arm, seconds));
      const Appearance& look = scene_.find(sign->id)->look;
      if (look.model != model) scene_.put({sign->id, {model, look.world}});
    }
  }
}

}  // namespace grouser
