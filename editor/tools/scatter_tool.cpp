// Places copies by dart throwing (Poisson-disc sampling by rejection): random points in the brush's disc are kept only
// if they are far enough from everything already there.
#include "editor/tools/scatter_tool.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "editor/tools/overlays.h"
#include "editor/tools/picking.h"
#include "editor/tools/terrain_tool.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {

namespace {

bool looksAlike(const Entity& a, const Entity& b) {
  const auto* model = a.get<ModelSettings>();
  const auto* block = a.get<BlockSettings>();
  if (model) return b.get<ModelSettings>() && b.get<ModelSettings>()->asset == model->asset;
  return block && b.get<BlockSettings>() && b.get<BlockSettings>()->shape == block->shape &&
         b.get<BlockSettings>()->size == block->size;
}

}  // namespace

const FieldTable& ScatterBrush::fields() {
  static const FieldTable table{
      field("radius", &ScatterBrush::radius, "[ and ] change it.").in("m").range(1, 200),
      field("spacing", &ScatterBrush::spacing, "The least distance between two copies.").in("m").range(0.5, 100),
      field("size_spread", &ScatterBrush::sizeSpread, "By how much a copy may be larger or smaller.").range(0, 0.9),
  };
  return table;
}

const Entity* ScatterTool::chosen() const {
  const Entity* entity = document_.selection().empty() ? nullptr : document_.level().entity(document_.selection()[0]);
  return entity && looksAlike(*entity, *entity) && vehicleKind(*entity) == RigKind::None ? entity : nullptr;
}

void ScatterTool::press(const Pointer& pointer) {
  pattern_.reset();
  move(pointer);
  if (!under_) return;
  const Level& level = document_.level();
  EditBuilder edit(level, pointer.shift ? "Erase" : "Scatter");
  width_ = chosen() ? glm::length(flat(document_.scene().boundsOf(chosen()->id).size())) : 0;
  if (chosen()) {
    pattern_ = *chosen();
    pattern_->scale = level.world(pattern_->id).scale;
  } else if (const Result<LoadedModel> tree = loadModel("builtin:tree.fbx")) {
    const Id asset = document_.addAsset(edit, *tree);
    pattern_ = entityFor(edit, document_.models().assets(), asset, Vec3(0));
  } else {
    return;
  }
  erasing_ = pointer.shift;
  last_ = *under_;
  pattern_->name.erase(pattern_->name.find_last_not_of(" 0123456789") + 1);
  Entity group;
  group.name = "Scattered: " + pattern_->name;
  const auto known = std::ranges::find_if(level.entities(), [&](const auto& entry) {
    return entry.second->name == group.name && entry.second->components.empty();
  });
  if (!erasing_) {
    pattern_->parent = known == level.entities().end() ? edit.put(group) : known->first;
    document_.extendGesture(edit.finish());
  }
  erasing_ ? erase() : strew();
}

void ScatterTool::move(const Pointer& pointer) {
  const std::optional<double> distance = document_.scene().land().terrain->intersect(pointer.ray());
  under_ = distance ? std::optional(pointer.ray().at(*distance)) : std::nullopt;
  // Dab at regular intervals along the pointer's path, so that a quick stroke leaves no gaps.
  const double stride = 0.25 * settings.radius;
  for (int dabs = 0; pattern_ && under_ && glm::distance(*under_, last_) > stride && dabs < 50; ++dabs) {
    last_ += glm::normalize(*under_ - last_) * stride;
    erasing_ ? erase() : strew();
  }
}

bool ScatterTool::isRoomAt(const Vec3& place, const std::vector<Box>& taken) const {
  const Land land = document_.scene().land();
  const double margin = std::max(0.2 * settings.spacing, width_ / 2);
  const Vec3 reach(std::max(margin, 2.0), 20, std::max(margin, 2.0));
  bool paved = false;
  land.pavement->visit({place - reach, place + reach}, [&](const Face&, int) { paved = true; });
  const auto blocks = [&](const Box& box) {
    return glm::length(flat(place - box.centre())) < std::max(settings.spacing, width_) ||
           glm::length(flat(place - glm::clamp(place, box.low, box.high))) < margin;
  };
  return !paved && land.terrain->covers(place) && land.terrain->normalAt(place, 1).y > 0.82 &&
         std::ranges::none_of(taken, blocks);
}

void ScatterTool::strew() {
  const Level& level = document_.level();
  const Terrain& terrain = *document_.scene().land().terrain;

  std::vector<Box> taken;
  std::vector<Appearance> districts;
  Waters waters(level);
  // The box round a district of buildings is mostly open ground, so its roofs are tested instead.
  const auto isUnderRoof = [&](const Vec3& place) {
    return std::ranges::any_of(districts, [&](const Appearance& look) {
      return intersect(Ray{place + upward * 0.5, upward}, look).has_value();
    });
  };
  for (const auto& [id, entity] : level.entities()) {
    if (entity->get<WaterSettings>()) waters.note(id);
    const Box box = document_.scene().scene().find(id) ? document_.scene().boundsOf(id) : Box();
    const bool isBuried = !box.empty() && box.high.y < terrain.groundAt(box.centre()).y;
    if (!box.empty() && !isBuried && !entity->get<BuildingsSettings>() &&
        box.touches(Box{last_, last_}.grown(settings.radius + settings.spacing + width_)))
      taken.push_back(box);
    if (entity->get<BuildingsSettings>() && box.touches(Box{last_, last_}.grown(settings.radius)))
      districts.push_back(document_.scene().scene().find(id)->look);
  }
  EditBuilder edit(level, "Scatter");
  const int tries = static_cast<int>(std::clamp(2 * std::pow(settings.radius / settings.spacing, 2), 1.0, 200.0));
  for (int i = 0; i < tries; ++i) {
    const Quat way = headingRotation(random_.uniform(-pi, pi));
    const Vec3 place = terrain.groundAt(last_ + way * forward * (settings.radius * std::sqrt(random_.uniform())));
    if (!isRoomAt(place, taken) || waters.at(place) || isUnderRoof(place)) continue;
    taken.push_back({place, place});
    Entity copy = *pattern_;
    copy.id = {};
    copy.hidden = copy.locked = false;
    // Sink the copy in proportion to the slope, so that the downhill edge of its base does not float.
    const Vec3 sunk = upward * (0.4 * glm::length(flat(terrain.normalAt(place, 1))));
    const Quat facing = headingRotation(random_.uniform(-pi, pi));
    const Transform local =
        level.world(copy.parent)
            .localOf({place - sunk, facing, copy.scale * (1 + settings.sizeSpread * random_.uniform(-1, 1))});
    copy.place(local);
    copy.scale = glm::clamp(rounded(local.scale), 0.001, 1000.0);
    edit.put(std::move(copy));
  }
  document_.extendGesture(edit.finish());
}

void ScatterTool::erase() {
  const Level& level = document_.level();

  std::vector<Id> doomed;
  for (const auto& [id, entity] : level.entities()) {
    const bool isFree =
        id != pattern_->id && !level.inherits(id, &Entity::locked) && !level.inherits(id, &Entity::hidden);
    if (isFree && looksAlike(*pattern_, *entity) &&
        glm::length(flat(level.world(id).position - last_)) < settings.radius)
      doomed.push_back(id);
  }
  if (doomed.empty()) return;
  EditBuilder edit(level, "Erase");
  edit.remove(doomed);
  document_.extendGesture(edit.finish());
}

void ScatterTool::release() {
  pattern_.reset();
  document_.endGesture();
}

bool ScatterTool::key(ToolKey key) {
  if (key != ToolKey::Escape || !pattern_) return false;
  leave();
  return true;
}

void ScatterTool::leave() {
  pattern_.reset();
  under_.reset();
  document_.cancelGesture();
}

Frame ScatterTool::frame() const {
  Frame frame = Tool::frame();
  if (under_) addGroundRing(frame.lines, *frame.terrain, *under_, settings.radius, selectionColour);
  return frame;
}

std::string ScatterTool::hint() const {
  return "Drag scatters " +
         (chosen() ? "copies of " + chosen()->name : "trees; select something to scatter that instead") +
         ". Shift+drag erases. [ and ] size the brush.";
}

}  // namespace grouser
