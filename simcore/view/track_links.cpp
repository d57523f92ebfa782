// A track's path is made of arcs round the wheels and common tangents between them, with parabolic sag on the top run.
// The pins are spaced evenly along that path, and each link joins two pins.
#include "simcore/view/track_links.h"

#include "simcore/core/circles.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/geometry/track_link.h"

namespace grouser {
namespace {

/// A closed line in (z, y) that runs the way the belt does: back along the ground, and forward along the top. It
/// starts at the front of the bottom run.
class BeltLoop {
 public:
  /// `inset` is how far inside the belt's outer face the line lies.
  BeltLoop(const Instance& tank, Side side, bool posed, double inset, double sag) {
    const Chassis& chassis = tank.look.model->chassis;
    std::vector<Circle> lower;
    std::vector<Circle> rollers;
    for (const Wheel& wheel : chassis.wheels) {
      if (wheel.side != side) continue;
      const Vec3 hub =
          posed && !tank.wheels.empty() ? tank.wheels[&wheel - chassis.wheels.data()].apply(wheel.hub) : wheel.hub;
      const Circle circle{Vec2f(hub.z, hub.y),
                          static_cast<float>(std::max(chassis.beltRadius(wheel) - inset, 0.1 * wheel.radius))};
      if (wheel.road) roadWheels_.push_back(circle);
      if (wheel.road || (wheel.isEnd && wheel.hub.z < 0)) {
        lower.push_back(circle);
      } else if (wheel.isEnd) {
        lower.insert(lower.begin(), circle);
      } else {
        rollers.insert(rollers.begin(), circle);
      }
    }
    std::vector<Circle> wheels = lower;
    wheels.insert(wheels.end(), rollers.begin(), rollers.end());
    const std::size_t count = wheels.size();
    for (std::size_t i = 0; i < count; ++i) {
      const Span in = spanUnder(wheels[(i + count - 1) % count], wheels[i]);
      const Span out = spanUnder(wheels[i], wheels[(i + 1) % count]);
      wrap(wheels[i], in.outward, out.outward, i == 0 || i + 1 == lower.size());
      if (i + 1 >= lower.size()) hang(out, sag);
    }
    add(points_[0]);
    // The anchor is the middle of the bottom run. Links are placed from there, so that they stay still on the ground.
    std::size_t i = 1;
    while (i + 1 < points_.size() && points_[i].x > 0) ++i;
    const double run = points_[i - 1].x - points_[i].x;
    anchor = glm::mix(distances_[i - 1], distances_[i], run > 0 ? std::clamp(points_[i - 1].x / run, 0.0, 1.0) : 0);
  }

  double length() const { return distances_.back(); }
  Vec2 at(double distance) const {
    distance -= length() * std::floor(distance / length());
    const std::size_t i = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin();
    return glm::mix(points_[i - 1], points_[i], (distance - distances_[i - 1]) / (distances_[i] - distances_[i - 1]));
  }

  double anchor = 0;

 private:
  void add(const Vec2& point) {
    const double step = points_.empty() ? 0 : glm::distance(points_.back(), point);
    if (!points_.empty() && step < 1e-9) return;
    distances_.push_back(points_.empty() ? 0 : length() + step);
    points_.push_back(point);
  }

  /// Adds the arc round a wheel between two outward normals. Where the track bends away, adds only the contact point.
  void wrap(const Circle& wheel, const Vec2f& from, const Vec2f& to, bool isEnd) {
    const double start = std::atan2(from.y, from.x);
    double turn = wrapAngle(start - std::atan2(to.y, to.x));
    if (isEnd && turn < 0) turn += 2 * pi;
    const int steps = turn > 0 ? static_cast<int>(std::ceil(turn / 0.2)) : 0;
    for (int i = 0; i <= steps; ++i) {
      const double angle = start - turn * (steps > 0 ? static_cast<double>(i) / steps : 0.5);
      add(Vec2(wheel.centre) + Vec2(std::cos(angle), std::sin(angle)) * double{wheel.radius});
    }
  }

  /// Adds a sagging span, as a parabola that approximates the catenary. The span rests on any road wheel that it
  /// reaches.
  void hang(const Span& span, double sag) {
    constexpr int steps = 24;
    for (int i = 1; i < steps; ++i) {
      const double t = static_cast<double>(i) / steps;
      Vec2 point = glm::mix(Vec2(span.front), Vec2(span.rear), t);
      point.y -= 4 * t * (1 - t) * sag * std::abs(span.front.x - span.rear.x);
      for (const Circle& wheel : roadWheels_) {
        const double apart = point.x - wheel.centre.x;
        // Drape over the wheel on a curve of four times its radius, as a stiff track does.
        point.y = std::max(point.y, wheel.centre.y + wheel.radius - apart * apart / (8 * wheel.radius));
      }
      add(point);
    }
  }

  std::vector<Circle> roadWheels_;
  std::vector<Vec2> points_;
  std::vector<double> distances_;
};

/// The loop through the pins is measured in the rest pose, so that the number of links and their pitch never change.
double restingLength(const Instance& tank, Side side, double thickness, double sag) {
  return BeltLoop(tank, side, false, thickness / 2, sag).length();
}

}  // namespace

LinkPlan planLinks(const Instance& tank, Side side, const TrackSettings& settings, const RiggedModel& link) {
  const Chassis& chassis = tank.look.model->chassis;
  const Track& track = chassis.tracks[indexOf(side)];
  const double radius = std::ranges::find(chassis.wheels, side, &Wheel::side)->radius;
  const bool builtIn = &link == builtInLink().get();
  const double thickness = builtIn ? std::max(track.thickness, 0.16 * radius)
                                   : std::min(link.chassis.bounds.high.y * track.width, 0.3 * radius);
  const std::optional<double> modelled =
      settings.linkModel || !settings.linkNode.empty() ? std::nullopt : chassis.linkPitch;
  const double wanted = settings.linkPitch.value_or(
      builtIn ? 0.5 * radius : modelled.value_or(link.chassis.bounds.size().z * track.width));

  const double resting = restingLength(tank, side, thickness, settings.sag);
  const int count =
      static_cast<int>(std::clamp<double>(std::round(resting / wanted), LinkPlan::fewest, LinkPlan::most));
  return {count, thickness, builtIn ? Vec3(track.width, thickness, resting / count) : Vec3(track.width)};
}

std::vector<Transform> layLinks(const Instance& tank, Side side, const LinkPlan& plan, double sag) {
  const double resting = restingLength(tank, side, plan.thickness, sag);
  const double pitch = resting / plan.count;
  const BeltLoop loop(tank, side, true, plan.thickness / 2, sag);
  const auto pin = [&](int index) {
    const double along = std::remainder(index * pitch + tank.beltTravel[indexOf(side)], resting);
    // Suspension travel changes the loop's length. Absorb the difference along the top run, where it shows least.
    const double madeUp =
        std::copysign(glm::smoothstep(0.3, 0.5, std::abs(along) / resting), along) * (loop.length() - resting) / 2;
    return loop.at(loop.anchor + along + madeUp);
  };
  const double x = tank.look.model->chassis.tracks[indexOf(side)].x;
  std::vector<Transform> links;
  for (int i = 0; i < plan.count; ++i) {
    const Vec2 front = pin(i);
    const Vec2 rear = pin(i + 1);
    const Quat tilt = glm::angleAxis(-std::atan2(front.y - rear.y, front.x - rear.x), leftward);
    links.push_back({Vec3(x, (front.y + rear.y) / 2, (front.x + rear.x) / 2) - tilt * upward * (plan.thickness / 2),
                     tilt, plan.scale});
  }
  return links;
}

std::vector<Transform> layLinks(const Instance& tank, const TrackSettings& settings, const RiggedModel& link) {
  std::vector<Transform> links;
  for (const Side side : bothSides)
    std::ranges::copy(layLinks(tank, side, planLinks(tank, side, settings, link), settings.sag),
                      std::back_inserter(links));
  return links;
}

}  // namespace grouser
