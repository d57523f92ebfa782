#include "simcore/sim/trials/handling_trials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <numeric>

#include "simcore/vehicle/steering.h"

namespace grouser {
namespace {

/// The least-squares slope of the points whose x lies between two limits.
std::optional<double> slopeBetween(const std::vector<Vec2>& points, double least, double most) {
  std::vector<Vec2> within;
  std::ranges::copy_if(points, std::back_inserter(within),
                       [&](const Vec2& point) { return point.x >= least && point.x <= most; });
  if (within.size() < 10) return {};
  const Vec2 mean = std::accumulate(within.begin(), within.end(), Vec2(0)) / static_cast<double>(within.size());
  Vec2 moments(0);
  for (const Vec2& point : within) moments += (point - mean) * (point.x - mean.x);
  return moments.y / moments.x;
}

/// The three lanes of ISO 3888-2, for a vehicle of some width. X is to the left, and the first lane starts at z = 0.
class LaneChangeCourse {
 public:
  explicit LaneChangeCourse(double width) {
    const double first = 1.1 * width + 0.25;
    const double left = first / 2 + 1;
    lanes_ = {Box{{-first / 2, 0, 0}, {first / 2, 0, 12}}, Box{{left, 0, 25.5}, {left + width + 1, 0, 36.5}},
              Box{{-first / 2, 0, 49}, {-first / 2 + std::max(1.3 * width + 0.25, 3.0), 0, 61}}};
  }

  double length() const { return lanes_[2].high.z; }
  /// How far a wheel is beyond the cones, in metres. It is negative inside them.
  double beyondCones(const Vec3& wheel, double halfWidth) const {
    for (const Box& lane : lanes_) {
      if (wheel.z >= lane.low.z && wheel.z <= lane.high.z)
        return std::max(lane.low.x - wheel.x, wheel.x - lane.high.x) + halfWidth;
    }
    return -infinity;
  }
  double middleOf(int lane) const { return lanes_[lane].centre().x; }

 private:
  std::array<Box, 3> lanes_;
};

/// What the driver can vary: where the two swerves begin and end along the course, how far to the left each ends, and
/// how many seconds ahead it steers.
enum DriverChoice { OutFrom, OutTo, BackFrom, BackTo, OutSide, BackSide, Preview, ChoiceCount };
using DriverChoices = std::array<double, ChoiceCount>;

/// The X of the driver's line. Each swerve is half a cosine.
double lineOf(const DriverChoices& choices, double z) {
  const auto share = [z](double from, double to) {
    return (1 - std::cos(pi * std::clamp((z - from) / std::max(to - from, 1.0), 0.0, 1.0))) / 2;
  };
  return choices[OutSide] * share(choices[OutFrom], choices[OutTo]) +
         (choices[BackSide] - choices[OutSide]) * share(choices[BackFrom], choices[BackTo]);
}

/// One attempt, which returns the furthest that a wheel was beyond the cones. The driver steers by the line's curvature
/// a little ahead, and corrects its offset and its course.
double driveLaneChange(const TrialSubject& subject, const LaneChangeCourse& course, double speed,
                       const DriverChoices& choices) {
  constexpr double runUp = 12;        // Metres.
  constexpr double throttleOff = 2;   // The standard has the throttle released this far into the first lane.
  constexpr double correction = 2.5;  // The natural frequency of the corrections, in rad/s.
  TrialRun run(subject);
  run.launch(speed);
  run.step({});
  double worst = -infinity;
  for (;;) {
    const BodyState& state = run.state();
    const Transform pose{state.pose.position - forward * runUp, state.pose.rotation};
    const double z = pose.position.z;
    const double now = state.velocity.z;
    if (z + subject.spec.bounds.low.z > course.length()) return worst;
    if (now < 0.1 * speed || state.up().y < 0.8) return infinity;
    for (const WheelSpec& wheel : subject.spec.wheels)
      worst = std::max(worst, course.beyondCones(pose.apply(wheel.hub), wheel.width / 2));
    const auto line = [&](double ahead) { return lineOf(choices, z + ahead); };
    const double ahead = choices[Preview] * now;
    const double bend = line(ahead + 1) - 2 * line(ahead) + line(ahead - 1);
    const double sideways = correction * correction * (line(0) - pose.position.x) +
                            2 * correction * ((line(0.5) - line(-0.5)) * now - state.velocity.x);
    Input input = run.inputFor(speed - now, bend + sideways / (now * now));
    if (z > throttleOff) input.throttle = input.brake = 0;
    run.step(input);
  }
}

/// Whether the driver finds a line through the course, as a test driver does over many runs: by changing one choice at
/// a time, and keeping what helps.
bool findsLine(const TrialSubject& subject, const LaneChangeCourse& course, double speed, DriverChoices& choices) {
  constexpr DriverChoices strides{1.5, 1.5, 1.5, 1.5, 0.2, 0.3, 0.06};
  double best = driveLaneChange(subject, course, speed, choices);
  for (const double scale : {1.0, 1.0, 0.5, 0.5, 0.25}) {
    for (int i = 0; i < 2 * ChoiceCount && best > 0; ++i) {
      DriverChoices tried = choices;
      tried[i / 2] += strides[i / 2] * (i % 2 == 0 ? scale : -scale);
      const double beyond = driveLaneChange(subject, course, speed, tried);
      if (beyond >= best) continue;
      best = beyond;
      choices = tried;
    }
  }
  return best <= 0;
}

/// The distance of a point of a turning body from the centre of its turn.
double radiusOf(const Actor& vehicle, double z) {
  const BodyState& state = vehicle.state;
  const Vec3 arm = state.pose.position + state.ahead() * z - vehicle.body->centreOfMass();
  return glm::length(flat(state.velocity + glm::cross(state.spin, arm))) / std::abs(state.spin.y);
}

}  // namespace

SkidPad skidPad(const TrialSubject& subject) {
  // Speeding up moves weight to the rear, which adds understeer. So it gains speed very slowly up to `linearEnd` g,
  // where the gradient is measured.
  constexpr double linearEnd = 0.2;
  constexpr double linearSeconds = 80;
  constexpr double gPerSecond = 0.015;
  constexpr double longest = 230;
  // A car gets the usual 40 m.
  const double radius = 9 * subject.length();
  const double wheelbase = SteeringGeometry(subject.spec.wheels).wheelbase;
  const auto speedAt = [&](double seconds) {
    const double lateral = seconds < linearSeconds ? linearEnd * (0.1 + 0.9 * seconds / linearSeconds)
                                                   : linearEnd + gPerSecond * (seconds - linearSeconds);
    return std::sqrt(radius * gravity * lateral);
  };
  TrialRun run(subject);
  SkidPad pad;
  std::deque<double> lastSecond;
  double trim = 0;  // An integral term holds the curvature.
  while (run.seconds() < longest && run.state().up().y > 0.8) {
    const double speed = glm::length(run.state().velocity);
    const double course = headingOf(run.state().velocity);
    run.step(run.inputFor(speedAt(run.seconds() + 1) - speed, 1 / radius + trim));
    const double curvature = wrapAngle(headingOf(run.state().velocity) - course) / stepSeconds / std::max(speed, 1e-3);
    if (run.seconds() < 3) continue;
    trim = std::clamp(trim + (1 / radius - curvature) * stepSeconds, -1 / radius, 1.5 / radius);
    lastSecond.push_back(curvature * speed * speed / gravity);
    if (std::ssize(lastSecond) <= stepsPerSecond) continue;
    lastSecond.pop_front();
    const double held = std::accumulate(lastSecond.begin(), lastSecond.end(), 0.0) / stepsPerSecond;
    // It has run wide, or has spun.
    if (std::abs(curvature * radius - 1) > 0.25 && run.seconds() > 8) break;
    if (held <= pad.lateral.value_or(0)) continue;
    pad.lateral = held;
    if (subject.kind == BodyKind::Car && std::lround(run.seconds() * stepsPerSecond) % 12 == 0)
      pad.steering.emplace_back(
          lastSecond.back(), glm::degrees(run.vehicle().driveline().steeringAngle - std::atan(wheelbase * curvature)));
  }
  pad.understeer = slopeBetween(pad.steering, linearEnd / 4, linearEnd);
  return pad;
}

std::optional<double> laneChangeSpeed(const TrialSubject& subject, double topSpeed) {
  // In km/h. From a lower speed, a car would coast to a stop on the course.
  constexpr int slowest = 40;
  constexpr int stride = 2;
  const LaneChangeCourse course(subject.spec.bounds.size().x);
  DriverChoices choices{9, 29, 33, 53, course.middleOf(1), course.middleOf(2), 0.1};
  std::optional<double> passed;
  for (int kmh = slowest; kmh / 3.6 <= topSpeed && findsLine(subject, course, kmh / 3.6, choices); kmh += stride)
    passed = kmh / 3.6;
  return passed;
}

std::optional<double> offTracking(const TrialSubject& subject) {
  if (subject.trailers.empty()) return {};
  TrialRun run(subject, {.withTrailers = true});
  const Actor* last = run.simulation().actor(subject.trailers.back().id);
  if (!last || !last->towing) return {};
  // For the 16.5 m of a European articulated lorry, this is the 12.5 m of Directive 96/53/EC.
  const double length = subject.spec.bounds.high.z +
                        glm::distance(run.state().pose.position, last->state.pose.position) -
                        last->body->gear()->spec().bounds.low.z;
  const double radius = 12.5 / 16.5 * length;
  const SteeringGeometry steering(subject.spec.wheels);
  const double wheelbase = subject.kind == BodyKind::Car ? steering.wheelbase : 0;
  const double curvature = 1 / std::sqrt(std::max(radius * radius - wheelbase * wheelbase, 1e-6));
  const double speed = 2 * subject.crawl();
  // A trailer closes on its circle within a few of its own lengths.
  while (run.seconds() < 10 * length / speed) run.step(run.inputFor(speed - run.state().forwardSpeed(), curvature));
  if (std::abs(last->state.spin.y * radius / speed) < 0.3) return {};
  const double front = subject.kind == BodyKind::Car ? steering.pivot + wheelbase : 0;
  return radiusOf(*run.simulation().player(), front) -
         radiusOf(*last, SteeringGeometry(last->body->gear()->spec().wheels).pivot);
}

}  // namespace grouser
