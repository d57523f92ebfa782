#include "editor/tools/terrain_tool.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <glm/gtc/noise.hpp>

#include "editor/tools/overlays.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/geometry/terrain_brush.h"
#include "simcore/level/roads/curves.h"

namespace grouser {

namespace {

/// The brushing time of one dab. A click makes one dab, and so does each move by a quarter of the radius.
constexpr double dabSeconds = 0.08;

double falloff(double share) { return 1 - glm::smoothstep(0.25, 1.0, share); }

}  // namespace

const FieldTable& TerrainBrush::fields() {
  static const FieldTable table{
      field("brush", &TerrainBrush::brush, "What a stroke does."),
      field("radius", &TerrainBrush::radius, "For a ramp, half its width with its banks. [ and ] change it.")
          .in("m")
          .range(1, 200),
      field("strength", &TerrainBrush::strength, "How fast it works.")
          .range(0.01, 1)
          .onlyFor("brush", {"raise", "lower", "smooth", "flatten", "noise"}),
      field("material", &TerrainBrush::material, "What Paint lays, which sets the grip.")
          .refersTo(Target::GroundMaterial)
          .onlyFor("brush", {"paint"}),
      field("steeper_than", &TerrainBrush::steeperThan, "Paint only takes on a slope above this.")
          .in("°")
          .range(0, 90)
          .onlyFor("brush", {"paint"}),
      field("flatter_than", &TerrainBrush::flatterThan, "Paint only takes on a slope below this.")
          .in("°")
          .range(0, 90)
          .onlyFor("brush", {"paint"}),
      field("above", &TerrainBrush::above, "Paint only takes above this height.")
          .in("m")
          .range(-1e4, 1e4)
          .onlyFor("brush", {"paint"}),
      field("below", &TerrainBrush::below, "Paint only takes below this height.")
          .in("m")
          .range(-1e4, 1e4)
          .onlyFor("brush", {"paint"}),
  };
  return table;
}

void addGroundRing(Lines& lines, const Terrain& terrain, const Vec3& centre, double radius, Colour colour) {
  constexpr int pieces = 48;
  const auto at = [&](int i) {
    return terrain.groundAt(centre + headingRotation(2 * pi * i / pieces) * forward * radius);
  };
  for (int i = 0; i < pieces; ++i) lines.push_back({at(i), at(i + 1), colour});
}

void TerrainTool::press(const Pointer& pointer) {
  stroke_.reset();
  move(pointer);
  if (!under_) return;
  const Level& level = document_.level();
  Brush brush = pointer.shift ? Brush::Smooth : settings.brush;
  if (pointer.control && brush <= Brush::Lower) brush = brush == Brush::Raise ? Brush::Lower : Brush::Raise;
  stroke_ = {*under_, *under_, brush, level.terrain()};
  for (const auto& [id, entity] : level.entities()) {
    const Vec3 place = level.world(id).position;
    const double height = place.y - level.terrain()->groundAt(place).y;
    // A child of another object follows its parent, so it must be much nearer the ground to count as standing on it.
    const bool rides = level.entity(entity->parent) && !level.entity(entity->parent)->components.empty();
    if (std::abs(height) < (rides ? 0.3 : 4) && document_.models().appearance(level, *entity).model)
      stroke_->heights[id] = height;
  }
  if (brush != Brush::Ramp) dab(*under_, dabSeconds);
}

void TerrainTool::move(const Pointer& pointer) {
  // Pick on the terrain from before the stroke, or the brush would creep toward the eye as the ground rises.
  const Terrain& terrain = stroke_ ? *stroke_->before : *document_.level().terrain();
  const std::optional<double> distance = terrain.intersect(pointer.ray());
  under_ = distance ? std::optional(pointer.ray().at(*distance)) : std::nullopt;
  if (!stroke_ || !under_) return;
  if (stroke_->brush == Brush::Ramp) return layRamp(*under_);
  const Vec3 from = stroke_->last;
  const int dabs = static_cast<int>(std::min(glm::length(flat(*under_ - from)) / (0.25 * settings.radius), 200.0));
  for (int i = 1; i <= dabs; ++i) dab(glm::mix(from, *under_, 1.0 * i / dabs), dabSeconds);
}

void TerrainTool::advance(double seconds) {
  if (stroke_ && under_ && stroke_->brush != Brush::Ramp) dab(*under_, std::min(seconds, 0.1));
}

bool TerrainTool::isWithinLimits(const Terrain& terrain, const Vec3& point) const {
  if (point.y < settings.above.value_or(-infinity) || point.y > settings.below.value_or(infinity)) return false;
  if (!settings.steeperThan && !settings.flatterThan) return true;
  const double slope = glm::degrees(std::acos(std::min(terrain.normalAt(point, terrain.layout().cellSize).y, 1.0)));
  return slope >= settings.steeperThan.value_or(0) && slope <= settings.flatterThan.value_or(90);
}

void TerrainTool::paintAll() {
  const Box& bounds = document_.level().terrain()->bounds();
  stroke_ = {Vec3(0), Vec3(0), Brush::Paint, document_.level().terrain()};
  dab(bounds.centre(), 0, glm::length(bounds.size()));
  release();
}

void TerrainTool::dab(const Vec3& centre, double seconds, double reach) {
  stroke_->last = centre;
  const Terrain& terrain = *document_.level().terrain();
  EditBuilder edit(document_.level(), stroke_->brush == Brush::Paint ? "Paint terrain" : "Sculpt terrain");
  TerrainLayout layout = terrain.layout();
  const auto paint =
      static_cast<int>(std::ranges::find(layout.materials, settings.material) - layout.materials.begin());
  const bool paints = stroke_->brush == Brush::Paint && paint < 256 &&
                      document_.level().holds(Target::GroundMaterial, settings.material);
  if (paints && paint == std::ssize(layout.materials)) layout.materials.push_back(settings.material);
  const double radius = std::max({settings.radius, 0.75 * layout.cellSize, reach});
  const double lift = settings.strength * radius * seconds;
  const double share = std::min(12 * settings.strength * seconds, 1.0);
  const auto change = [&](const Vec3& point, int material) -> TerrainSample {
    const double weight = falloff(glm::length(flat(point - centre)) / radius);
    double around = 0;
    switch (stroke_->brush) {
      case Brush::Raise:
        return {point.y + weight * lift, material};
      case Brush::Lower:
        return {point.y - weight * lift, material};
      case Brush::Flatten:
        return {point.y + (stroke_->start.y - point.y) * weight * share, material};
      case Brush::Noise:
        return {point.y + weight * lift *
                              glm::perlin(Vec2(point.x, point.z) / std::max(0.45 * radius, 2.3 * layout.cellSize)),
                material};
      case Brush::Smooth:
        for (const Vec3& way : {leftward, -leftward, forward, -forward})
          around += terrain.groundAt(point + way * std::max(layout.cellSize, 0.15 * radius)).y - point.y;
        return {point.y + around / 5 * weight * share, material};
      default:
        return {point.y, paints && weight > 0 && isWithinLimits(terrain, point) ? paint : material};
    }
  };
  const Box area = Box{centre, centre}.grown(radius);
  put(edit, layout == terrain.layout() ? changeTerrain(terrain, area, change)
                                       : changeTerrain(Terrain(layout, terrain.tiles(), &terrain), area, change));
}

void TerrainTool::layRamp(const Vec3& end) {
  const Vec3 start = stroke_->start;
  Box area{start, start};
  area.add(end);
  const auto change = [&](const Vec3& point, int material) -> TerrainSample {
    const Vec3 onLine = glm::mix(start, end, nearestFraction(flat(start), flat(end), flat(point)));
    return {point.y + (onLine.y - point.y) *
                          (1 - glm::smoothstep(0.5, 1.0, glm::length(flat(point - onLine)) / settings.radius)),
            material};
  };
  EditBuilder edit(document_.level(), "Lay a ramp");
  put(edit, changeTerrain(*stroke_->before, area.grown(settings.radius), change));
}

void TerrainTool::put(EditBuilder& edit, const std::shared_ptr<const Terrain>& terrain) {
  const Level& level = document_.level();
  edit.put(terrain);
  // The entities' new world transforms. Parents are settled first, because a child that stays in place needs a new
  // local transform when its parent moves.
  std::map<Id, Transform> places;
  const std::function<Transform(Id)> settle = [&](Id id) {
    const Entity* entity = level.entity(id);
    if (!entity || places.contains(id)) return places[id];
    const Transform above = settle(entity->parent);
    if (!stroke_->heights.contains(id)) return places[id] = above * entity->local();
    Transform world = level.world(id);
    const double ground = terrain->groundAt(world.position).y;
    const bool rises = ground != level.terrain()->groundAt(world.position).y;
    if (rises) world.position.y = ground + stroke_->heights[id];
    if (rises && isVehicle(vehicleKind(*entity)))
      world.rotation = standingOn(terrain->normalAt(world.position, 1.5), headingOf(world.rotation * forward));
    const bool reshaped =
        entity->get<BuildingsSettings>() &&
        levelDistance(world.position, *under_) < settings.radius + 200 + levelDistance(stroke_->start, *under_);
    if (rises || reshaped || glm::distance(above.position, level.world(entity->parent).position) > 1e-9) {
      Entity moved = *entity;
      moved.place(above.localOf(world));
      if ((reshaped && moved.edit<BuildingsSettings>().settle(world, *terrain)) || moved.position != entity->position)
        edit.put(std::move(moved));
    }
    return places[id] = world;
  };
  for (const auto& entry : stroke_->heights) settle(entry.first);
  document_.extendGesture(edit.finish());
}

void TerrainTool::release() {
  stroke_.reset();
  document_.endGesture();
}

bool TerrainTool::key(ToolKey key) {
  if (key != ToolKey::Escape || !stroke_) return false;
  leave();
  return true;
}

void TerrainTool::leave() {
  stroke_.reset();
  under_.reset();
  document_.cancelGesture();
}

Frame TerrainTool::frame() const {
  Frame frame = document_.scene().frame(document_.level());
  if (under_) addGroundRing(frame.lines, *frame.terrain, *under_, settings.radius, selectionColour);
  if (under_ && stroke_ && stroke_->brush == Brush::Ramp)
    frame.lines.push_back({stroke_->start, *under_, selectionColour});
  return frame;
}

std::string TerrainTool::hint() const {
  if (stroke_) return "Esc cancels the stroke.";
  constexpr std::array does{"Drag raises the ground, and Ctrl+drag lowers it.",
                            "Drag lowers the ground, and Ctrl+drag raises it.",
                            "Drag smooths.",
                            "Drag levels the ground to the height where you began.",
                            "Drag from one end of the ramp to the other.",
                            "Drag roughens.",
                            "Drag paints the ground's material."};
  return does[static_cast<std::size_t>(settings.brush)] + std::string("   Shift+drag smooths. [ and ] size the brush.");
}

}  // namespace grouser
