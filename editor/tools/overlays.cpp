#include "editor/tools/overlays.h"

#include <map>
#include <unordered_map>
#include <utility>

#include "simcore/core/text.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

constexpr Colour goColour = rgb(0x59e07b);
constexpr Colour slowColour = rgb(0xffc233);
constexpr Colour stopColour = rgb(0xff6257);

class OverlayPainter {
 public:
  OverlayPainter(Frame& frame, const Level& level, const Overlays& overlays, const Camera& camera)
      : frame_(frame),
        level_(level),
        network_(frame.roads->network),
        patch_(frame.roadPatch.get()),
        overlays_(overlays),
        camera_(camera),
        range_(60 + 1.5 * glm::distance(camera.eye, camera.target)) {}

  void paint() {
    if (overlays_.delay && frame_.traffic) paintDelay();
    if (overlays_.links || overlays_.arrows) paintLanes();
    if (overlays_.waypoints) paintWaypoints();
    if (overlays_.labels) paintLabels();
    if (!frame_.traffic || !(overlays_.watched || overlays_.targets || overlays_.rays || overlays_.status)) return;
    std::unordered_map<Id, const Appearance*> looks;
    for (const auto& [model, batch] : frame_.batches) {
      if (!model->chassis.drivable()) continue;
      for (const Instance* instance : batch->instances()) {
        if (instance->copies.empty()) looks[instance->id] = &instance->look;
      }
    }
    for (const DriverView& driver : frame_.traffic->drivers) {
      if (looks.contains(driver.id)) paintDriver(driver, *looks[driver.id]);
    }
  }

 private:
  bool isNear(const Vec3& point, double share = 1) const {
    return glm::distance(point, camera_.eye) < std::min(range_, 900.0) * share;
  }

  void paintDelay() {
    for (std::size_t way = 0; way < network_.ways.size(); ++way) {
      const auto delay = static_cast<float>(frame_.traffic->figures.ways[way].delay);
      const Vec3f colour = delay < 0.5F
                               ? glm::mix(goColour.vector(), slowColour.vector(), 2 * delay)
                               : glm::mix(slowColour.vector(), stopColour.vector(), std::min(3 * delay - 1.5F, 1.F));
      addPath(frame_.lines, network_.lanes[network_.ways[way].firstLane].path, {colour.r, colour.g, colour.b}, 4);
    }
  }

  /// Calls `visit` for the whole network, then for the road patch if there is one. Each call gets a predicate that says
  /// whether a piece (a stretch or a junction) of that network is shown.
  template <class Visit>
  void visitNetworks(Visit&& visit) const {
    visit(network_, [&](int piece) { return !patch_ || !patch_->replaced.contains(piece); });
    if (patch_) visit(patch_->local.network, [&](int piece) { return patch_->pieces.contains(piece); });
  }

  void paintLanes() {
    visitNetworks([&](const RoadNetwork& network, const auto& shows) {
      for (const Lane& lane : network.lanes) {
        if ((lane.isConnector() ? overlays_.links : overlays_.arrows) && shows(pieceOf(network, lane))) paintLane(lane);
      }
    });
  }

  void paintLane(const Lane& lane) {
    const Path& path = lane.path;
    const int arrows = std::max(1, static_cast<int>(path.length() / 20));
    if (lane.isConnector()) {
      if (isNear(path.at(0))) addPath(frame_.lines, path, linkColour, 1.2F);
      return;
    }
    for (int i = 0; i < arrows; ++i) {
      const double distance = path.length() * (i + 0.5) / arrows;
      if (isNear(path.at(distance)))
        addChevron(frame_.lines, path.at(distance), path.directionAt(distance), 1.6, roadColour);
    }
  }

  void paintWaypoints() {
    for (const auto& [road, name] : level_.candidates(Target::Road)) {
      const RoadSettings& settings = *level_.entity(road)->get<RoadSettings>();
      const std::vector<Vec3> points = waypointsOf(level_, road);
      if (const Road* traced = findRoad(road, *frame_.roads, patch_); traced && !settings.surface)
        addPath(frame_.lines, traced->centre, roadColour, 1.5F);
      for (std::size_t i = 0; i < points.size(); ++i) {
        // Skip distant waypoints: a town's would cover the horizon.
        if (glm::distance(points[i], camera_.eye) > 3 * range_) continue;
        const bool isEnd = !settings.isLoop() && (i == 0 || i + 1 == points.size());
        if (settings.waypoints[i].position.y != 0)
          frame_.lines.push_back({points[i], points[i] - upward * settings.waypoints[i].position.y, Colour(), 1});
        addDot(frame_.lines, points[i],
               !isEnd   ? Colour()
               : i == 0 ? goColour
                        : stopColour,
               overlays_.waypointPixels * (isEnd ? 1.3F : 1));
      }
    }
  }

  void paintLabels() {
    // Label each road once, on its longest nearby stretch.
    std::map<Id, std::pair<const Road*, const Path*>> longest;
    visitNetworks([&](const RoadNetwork& network, const auto& shows) {
      int piece = 0;
      for (const Stretch& stretch : network.stretches) {
        if (!shows(piece++) || !isNear(stretch.centre.at(stretch.centre.length() / 2))) continue;
        const Road& road = network.roads[stretch.road];
        auto& best = longest[road.id()];
        if (!best.second || stretch.centre.length() > best.second->length()) best = {&road, &stretch.centre};
      }
      for (const Junction& junction : network.junctions) {
        if (shows(piece++) && junction.isCrossing() && isNear(junction.centre))
          frame_.labels.push_back({junction.centre + upward * 2.0, choiceName(junction.kind), linkColour});
      }
    });
    for (const auto& [id, best] : longest) {
      const auto& [road, centre] = best;
      frame_.labels.push_back(
          {centre->at(centre->length() / 2),
           road->entity->name + " · " + formatSpeed(road->settings->speedLimit, level_.settings().speedUnit),
           Colour()});
    }
  }

  void paintDriver(const DriverView& driver, const Appearance& look) {
    const bool watched = driver.id == overlays_.watched;
    const Vec3& position = look.world.position;
    if (!watched && !isNear(position)) return;
    const Colour colour = std::array{goColour, slowColour, stopColour}[static_cast<std::size_t>(driver.status)];
    if (watched || overlays_.targets) {
      frame_.lines.push_back({position, driver.target, roadColour, 1.5F});
      addDot(frame_.lines, driver.target, roadColour, 5);
    }
    if (watched || (overlays_.rays && isNear(position, 0.7))) paintFan(driver.fan);
    if (!watched && !overlays_.status) return;
    const Vec3 roof = position + upward * look.model->chassis.bounds.high.y * look.world.scale.y;
    const Reason reason = driver.hold.reason;
    frame_.labels.push_back(
        {roof, choiceName(driver.status) + (reason == Reason::None ? "" : ": " + choiceName(reason)), colour});
    if (driver.status == DriverStatus::Stop && driver.hold.point != Vec3(0)) {
      frame_.lines.push_back({roof, driver.hold.point + upward * 0.5, colour, 1.5F});
      addDot(frame_.lines, driver.hold.point + upward * 0.5, colour, 4);
    }
  }

  void paintFan(const SensorFan& fan) {
    for (int ray = 0; ray < fan.rays; ++ray) {
      const SensorFan::Hit* first = nullptr;
      for (const SensorFan::Hit& hit : fan.hits) {
        if (hit.ray == ray && (!first || hit.distance < first->distance)) first = &hit;
      }
      const Colour colour = !first ? rgb(0xdfe6ee) : first->ahead ? stopColour : rgb(0x4d7dff);
      const double reach = first ? first->distance / fan.stride : infinity;
      for (std::size_t i = 1; i < fan.spine.size() && static_cast<double>(i - 1) < reach; ++i) {
        const Vec3 from = fan.point(ray, i - 1);
        frame_.lines.push_back({from,
                                glm::mix(from, fan.point(ray, i), std::min(1.0, reach - static_cast<double>(i - 1))),
                                colour, first ? 1.2F : 0.4F});
      }
    }
  }

  Frame& frame_;
  const Level& level_;
  const RoadNetwork& network_;
  const RoadPatch* patch_;
  const Overlays& overlays_;
  const Camera& camera_;
  double range_;
};

}  // namespace

void addPath(Lines& lines, const Path& path, Colour colour, float pixels) {
  const std::vector<Vec3>& points = path.points();
  // Merge nearly collinear points (within 4 cm) into one line.
  for (std::size_t from = 0, to = 1; to < points.size(); ++to) {
    const Vec3& middle = points[(from + to + 1) / 2];
    const Vec3& next = points[std::min(to + 1, points.size() - 1)];
    const bool inLine =
        glm::distance(glm::mix(points[from], next, nearestFraction(points[from], next, middle)), middle) < 0.04;
    if (to + 1 < points.size() && to - from < 16 && inLine) continue;
    lines.push_back({points[std::exchange(from, to)], points[to], colour, pixels});
  }
}

void addArmLetters(Frame& frame, const Junction& junction) {
  for (int index = 0; index < std::ssize(junction.arms); ++index) {
    const Section& mouth = junction.arms[index].mouth;
    frame.lines.push_back({mouth.at(mouth.halfWidth), mouth.at(-mouth.halfWidth), selectionColour});
    frame.labels.push_back({mouth.centre, armLetter(index), selectionColour});
  }
}

void addOverlays(Frame& frame, const Level& level, const Overlays& overlays, const Camera& camera) {
  if (!frame.roads) return;
  const Lines own = std::exchange(frame.lines, {});
  OverlayPainter(frame, level, overlays, camera).paint();
  frame.lines.insert(frame.lines.end(), own.begin(), own.end());
}

}  // namespace grouser
