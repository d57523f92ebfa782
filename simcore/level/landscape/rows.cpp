#include "simcore/level/landscape/rows.h"

#include "simcore/core/hash.h"
#include "simcore/core/random.h"
#include "simcore/level/geometry/primitives.h"
#include "simcore/level/landscape/waters.h"
#include "simcore/level/light_settings.h"
#include "simcore/level/roads/curves.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

/// In metres. `strength` is in N·s, and zero for what never breaks.
struct StyleFigures {
  double spacing, height, thickness;
  Colour colour;
  double strength;
};

const StyleFigures& figuresOf(RowStyle style) {
  static const std::array<StyleFigures, 7> figures{{{3, 1.2, 0.12, rgb(0x9a7548), 2000},
                                                    {3, 1.6, 0.4, rgb(0xb3a690), 0},
                                                    {4, 0.8, 0.2, rgb(0xb9bec4), 0},
                                                    {2.5, 1.5, 0.9, rgb(0x40622f), 6000},
                                                    {8, 8, 5, rgb(0xb8b2a4), 0},
                                                    {28, 7, 1, Colour(), 8000},
                                                    {10, 1, 1, Colour(), 0}}};
  return figures[static_cast<std::size_t>(style)];
}

/// Each is a metre long, high and thick. The posts reach below the ground, so that they meet it in a dip.
std::shared_ptr<const RiggedModel> panelModel(RowStyle style) {
  Mesh mesh;
  if (style == RowStyle::Fence) {
    for (const float x : {-0.48F, 0.48F}) addCuboid(mesh, {x, -0.3F, 0}, {0.04F, 1.3F, 1});
    for (const float y : {0.22F, 0.5F, 0.78F}) addCuboid(mesh, {0, y, 0}, {1, 0.11F, 0.35F});
  } else if (style == RowStyle::Barrier) {
    for (const float x : {-0.25F, 0.25F}) addCuboid(mesh, {x, -0.4F, 0}, {0.025F, 1.35F, 0.6F});
    for (const float y : {0.55F, 0.8F}) addCuboid(mesh, {0, y, 0}, {1.005F, 0.2F, 1});
    addCuboid(mesh, {0, 0.7F, 0}, {1, 0.15F, 0.7F});
  } else if (style == RowStyle::Quay) {
    addCuboid(mesh, {0, -1, 0}, {1, 1, 1});
  } else {
    addCuboid(mesh, {0, -0.4F, 0}, {1.03F, 1.32F, 1});
    addCuboid(mesh, {0, 0.92F, 0}, {1.03F, 0.08F, style == RowStyle::Wall ? 1.25F : 0.75F});
  }
  return modelOf({std::move(mesh)}, {{.name = "Panel", .isGrainy = style != RowStyle::Barrier}});
}

/// It is 7 m high, and its arm reaches along +Z.
std::shared_ptr<const RiggedModel> lampModel() {
  Mesh post{0, 0}, bulb{0, 1};
  addCuboid(post, {0, -0.3F, 0}, {0.24F, 1.3F, 0.24F});
  addCuboid(post, {0, 1, 0}, {0.14F, 5.9F, 0.14F});
  addCuboid(post, {0, 6.85F, 0.6F}, {0.1F, 0.1F, 1.3F});
  addCuboid(post, {0, 6.86F, 1.45F}, {0.34F, 0.14F, 0.8F});
  addCuboid(bulb, {0, 6.74F, 1.45F}, {0.28F, 0.12F, 0.66F});
  return modelOf({std::move(post), std::move(bulb)},
                 {{"Post", rgb(0x596068)}, {.name = "Bulb", .emission = {3, 2.4F, 1.4F}, .emitsAtNight = true}});
}

std::shared_ptr<const RiggedModel> modelOfRow(const Level& level, const ModelLibrary& models, const RowSettings& row) {
  static const std::array builtIn{panelModel(RowStyle::Fence),   panelModel(RowStyle::Wall),
                                  panelModel(RowStyle::Barrier), panelModel(RowStyle::Hedge),
                                  panelModel(RowStyle::Quay),    lampModel()};
  return row.style == RowStyle::Models ? models.find(level, row.model) : builtIn[static_cast<std::size_t>(row.style)];
}

/// The lines to follow. Each is cut at its corners, so that a piece ends at each. Beside a road, the road is to the
/// right.
std::vector<Path> linesOf(const Level& level, const Entity& entity, const Road* road) {
  const RowSettings& row = *entity.get<RowSettings>();
  std::vector<Path> lines;
  if (row.path == RowPath::Road) {
    for (const double side : {1, -1}) {
      if (!road || row.side == (side > 0 ? RowSide::Right : RowSide::Left)) continue;
      std::vector<Vec3> points = road->centre.points();
      const double aside = side * (road->settings->halfWidth() + row.offset);
      for (std::size_t i = 0; i < points.size(); ++i)
        points[i] += leftOf(road->centre.directionAt(road->centre.distanceTo(i))) * aside;
      if (side < 0) std::ranges::reverse(points);
      lines.emplace_back(points);
    }
    return lines;
  }
  const Transform world = level.world(entity.id);
  std::vector<Vec3> points = row.points;
  for (Vec3& point : points) {
    point = glm::clamp(world.apply(point), -1e7, 1e7);
    if (row.style != RowStyle::Quay) point = level.terrain()->groundAt(point);
  }
  if (row.curved) points = curveThrough(points, row.closed);
  if (row.closed && points.size() > 2) points.push_back(points[0]);
  if (row.curved || row.style >= RowStyle::Lamps) return {Path(points)};
  for (std::size_t i = 1; i < points.size(); ++i) lines.emplace_back(std::vector{points[i - 1], points[i]});
  return lines;
}

class RowLayer {
 public:
  RowLayer(const Level& level, const Entity& entity, const Land& land, std::shared_ptr<const RiggedModel> model)
      : natural_(*level.terrain()),
        row_(*entity.get<RowSettings>()),
        figures_(figuresOf(row_.style)),
        land_(land),
        model_(std::move(model)),
        random_(entity.id.value) {}

  void addAlong(const Path& line, double spacing) {
    if (line.empty()) return;
    const double count = std::max(std::round(line.length() / spacing), 1.0), step = line.length() / count;
    const bool isOpen = row_.path == RowPath::Line && !row_.closed;
    for (int i = 0; i < count && row_.style < RowStyle::Lamps; ++i)
      addPanel(line.at(i * step), line.at((i + 1) * step));
    for (int i = 0; i < count + isOpen && row_.style >= RowStyle::Lamps; ++i) {
      const double along = (i + (row_.path == RowPath::Road ? 0.5 : 0)) * step;
      addStanding(line.at(along), headingOf(line.directionAt(along)) - pi / 2);
    }
  }

  /// With no road near, it has `heading`.
  void addFacingRoad(const Vec3& point, double heading) {
    constexpr int directions = 12;
    constexpr double reach = 4.5;
    Vec3 toRoad(0);
    for (int i = 0; row_.variety == 0 && i < directions; ++i) {
      const Vec3 way = headingRotation(2 * pi * i / directions) * forward;
      if (land_.pavement->heightAt(natural_.groundAt(point + way * reach), 2, 2)) toRoad += way;
    }
    addStanding(point, glm::length(toRoad) > 0.5 ? headingOf(toRoad) : heading);
  }

  void addStanding(const Vec3& point, double heading) {
    const double size = 1 + row_.variety * random_.uniform(-1, 1),
                 turn = row_.variety > 0 ? random_.uniform(-pi, pi) : 0;
    const std::optional<Vec3> foot = footAt(point);
    if (!foot) return;
    const double own = std::max(model_->chassis.bounds.high.y, 1e-3);
    const Vec3 scale = row_.style < RowStyle::Lamps
                           ? Vec3(figures_.spacing, row_.height.value_or(figures_.height), figures_.thickness)
                           : Vec3(size * row_.height.value_or(own) / own);
    add({*foot, headingRotation(heading + glm::radians(row_.turn) + turn), scale});
  }

  std::vector<Appearance> pieces;

 private:
  void add(const Transform& place) {
    if (pieces.size() < mostPiecesInRow) pieces.push_back({model_, place, row_.colour.value_or(figures_.colour)});
  }

  /// Nothing on a road, or where a road passes just overhead. Beside a road there is none along a bridge or a tunnel.
  std::optional<Vec3> footAt(const Vec3& point) const {
    constexpr double furthestFromRoad = 2.5, margin = 0.5, headroom = 8;
    if (row_.style == RowStyle::Quay) return point;
    const Vec3 foot = land_.groundAt(natural_.groundAt(point));
    if (row_.path == RowPath::Road && std::abs(foot.y - point.y) > furthestFromRoad + row_.offset / 2) return {};
    const auto isOnRoad = [&](const Vec3& aside) {
      return land_.pavement->heightAt(foot + aside * margin, 1.5, headroom).has_value();
    };
    return std::ranges::any_of(std::array{leftward, -leftward, forward, -forward}, isOnRoad) ? std::nullopt
                                                                                             : std::optional(foot);
  }

  void addPanel(const Vec3& start, const Vec3& end) {
    const std::optional<Vec3> from = footAt(start), to = footAt(end);
    if (!from || !to || !footAt((start + end) / 2.0)) return;
    const Vec3 span = *to - *from;
    const Quat turn = headingRotation(headingOf(span) - pi / 2) *
                      glm::angleAxis(std::atan2(span.y, glm::length(flat(span))), forward);
    // A quay's blocks overlap, to close the gaps at its corners. They differ a little in height, so that they do not
    // flicker.
    const bool isQuay = row_.style == RowStyle::Quay;
    add({(*from + *to) / 2.0 + upward * (isQuay ? 0.01 * static_cast<double>(pieces.size() % 3) : 0),
         turn,
         {std::max(glm::length(span), 0.01) + (isQuay ? figures_.thickness / 2 : 0),
          row_.height.value_or(figures_.height), figures_.thickness}});
  }

  const Terrain& natural_;
  const RowSettings& row_;
  const StyleFigures& figures_;
  const Land& land_;
  std::shared_ptr<const RiggedModel> model_;
  Random random_;
};

}  // namespace

std::vector<Appearance> piecesOf(const Level& level, const ModelLibrary& models, const Entity& entity, const Land& land,
                                 const Road* road) {
  const RowSettings& row = *entity.get<RowSettings>();
  const std::shared_ptr<const RiggedModel> model = modelOfRow(level, models, row);
  if (!model || model->chassis.bounds.empty()) return {};
  RowLayer layer(level, entity, land, model);
  if (row.path == RowPath::Points) {
    const Transform world = level.world(entity.id);
    for (const Vec3& point : row.points)
      layer.addFacingRoad(glm::clamp(world.apply(point), -1e7, 1e7), headingOf(world.rotation * forward));
    return std::move(layer.pieces);
  }
  const std::vector<Path> lines = linesOf(level, entity, road);
  double length = 0;
  for (const Path& line : lines) length += line.length();
  const double spacing = std::max(row.spacing.value_or(figuresOf(row.style).spacing), length / (0.9 * mostPiecesInRow));
  for (const Path& line : lines) layer.addAlong(line, spacing);
  return std::move(layer.pieces);
}

std::uint64_t pieceNumber(Id row, std::size_t piece) {
  Hash hash;
  hash.add(row);
  // A run's file holds ids as doubles do, so the number stays below 2^53.
  constexpr std::uint64_t first = 1ULL << 41, room = 1ULL << 52;
  return first + (hash.value() >> 8) % room + piece;
}

RowSettings& makeRow(Entity& entity, RowStyle style) {
  entity.edit<ColliderSettings>().shape = style >= RowStyle::Lamps ? ColliderShape::Mesh : ColliderShape::Box;
  if (figuresOf(style).strength > 0) entity.edit<BreakableSettings>().strength = figuresOf(style).strength;
  if (style == RowStyle::Lamps)
    entity.edit<LightSettings>() = {
        .kind = LightKind::Spot, .brightness = 1.4, .range = 24, .angle = 75, .tilt = 78, .offset = {0, 6.6, 1.45}};
  RowSettings& row = entity.edit<RowSettings>();
  row.style = style;
  return row;
}

}  // namespace grouser
