#include "simcore/sim/trials/trials.h"

#include "simcore/level/car_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/automatic_values.h"
#include "simcore/sim/trials/handling_trials.h"

namespace grouser {
namespace {

constexpr double kmh = 3.6;

/// Finds the limit below which `passes` holds, to `most` / 512: scans upward in 32 strides, then bisects four times.
/// Bisection alone is unsafe, since a tank may fail one step height yet wedge its sloped hull over a greater one.
double largestPassing(double most, const std::function<bool(double)>& passes) {
  double stride = most / 32;
  double low = 0;
  while (low + stride / 2 < most && passes(low + stride)) low += stride;
  for (int i = 0; i < 4 && low + stride / 2 < most; ++i) {
    stride /= 2;
    if (passes(low + stride)) low += stride;
  }
  return low;
}

bool isSampleTime(const TrialRun& run) { return std::lround(run.seconds() * stepsPerSecond) % 6 == 0; }

/// Full throttle until the speed has stopped rising. Returns km/h against time.
std::vector<Vec2> accelerate(TrialRun& run, double throttle, double longest) {
  constexpr std::size_t window = 40;
  std::vector<Vec2> curve{Vec2(0)};
  while (run.seconds() < longest &&
         (curve.size() <= window || curve.back().y > 1.0005 * curve[curve.size() - window].y + 1e-3)) {
    run.step({throttle});
    if (isSampleTime(run)) curve.emplace_back(run.seconds(), run.state().forwardSpeed() * throttle * kmh);
  }
  return curve;
}

/// Returns km/h against distance, or nothing if it overturns or does not stop.
std::vector<Vec2> brake(TrialRun& run) {
  run.mark();
  std::vector<Vec2> curve{{0, run.state().forwardSpeed() * kmh}};
  while (run.state().forwardSpeed() > 0.01) {
    if (run.seconds() > 120 || run.state().up().y < 0.5) return {};
    run.step({0, 0, 1});
    curve.emplace_back(glm::length(run.moved()), std::max(0.0, run.state().forwardSpeed() * kmh));
  }
  return curve;
}

std::optional<double> endOf(const std::vector<Vec2>& curve) {
  return curve.empty() ? std::optional<double>() : curve.back().x;
}

/// Steps until the vehicle has turned a full circle. Returns its path seen from above, or nothing.
std::vector<Vec2> turnRound(TrialRun& run, const std::function<void()>& step) {
  std::vector<Vec2> path{Vec2(0)};
  for (double turned = 0; std::abs(turned) < 2 * pi;) {
    if (run.seconds() > 240 || run.state().up().y < 0.5) return {};
    const double before = headingOf(run.state().ahead());
    step();
    turned += wrapAngle(headingOf(run.state().ahead()) - before);
    if (isSampleTime(run)) path.emplace_back(-run.moved().x, run.moved().z);
  }
  return path;
}

/// Whether the whole vehicle can crawl past `z` without overturning, and end up at about `height`.
bool crawlsPast(const TrialSubject& subject, const TrialCourse& course, double z, double height) {
  TrialRun run(subject, course);
  while (run.seconds() < 8 * subject.crawlSeconds() && run.state().up().y > 0.3) {
    run.stepAt(subject.crawl());
    if (run.state().pose.position.z + subject.spec.bounds.low.z > z)
      return run.state().pose.position.y > height - 0.05 * subject.length();
  }
  return false;
}

double highestStep(const TrialSubject& subject) {
  const double length = subject.length();
  return largestPassing(length / 2, [&](double height) {
    return crawlsPast(subject, {Vec2(0), {{{-2 * length, 0, length}, {2 * length, height, 5 * length}}}}, length,
                      height);
  });
}

double widestTrench(const TrialSubject& subject) {
  const double length = subject.length();
  return largestPassing(length, [&](double width) {
    const Box nearby{Vec3(-2, 0, -2) * length, Vec3(2, 2, 1) * length};
    const Box distant{{-2 * length, 0, length + width}, Vec3(2, 2, 6) * length};
    return crawlsPast(subject, {Vec2(0), {nearby, distant}, 2 * length}, length + width, 2 * length);
  });
}

double steepestSideSlope(const TrialSubject& subject) {
  return largestPassing(2, [&](double slope) {
    TrialRun run(subject, {{slope, 0}});
    const Vec3 normal = glm::normalize(Vec3(-slope, 1, 0));
    double slid = 0;
    while (run.seconds() < 3 * subject.crawlSeconds()) {
      run.stepAt(subject.crawl());
      slid += glm::dot(run.state().velocity, run.state().pose.rotation * leftward) * stepSeconds;
      if (glm::dot(run.state().up(), normal) < 0.95 || std::abs(slid) > subject.spec.bounds.size().x / 2) return false;
    }
    return run.moved().z > subject.length();
  });
}

/// The seconds from rest to a speed, and the metres in which it then stops.
std::pair<std::optional<double>, std::optional<double>> sprint(const TrialSubject& subject, double speed,
                                                               double topSpeed) {
  if (topSpeed <= speed) return {};
  TrialRun run(subject);
  while (run.state().forwardSpeed() < speed) run.step({1});
  const double seconds = run.seconds();
  return {seconds, endOf(brake(run))};
}

void tryHandling(const TrialSubject& subject, TrialReport& report) {
  // The course is laid out for cars, in metres, so a much smaller vehicle would only drive through it.
  constexpr double shortest = 1.2;
  const SkidPad pad = skidPad(subject);
  const bool takesCourse = subject.kind == BodyKind::Car && subject.length() >= shortest;
  const std::optional<double> swerving =
      takesCourse ? laneChangeSpeed(subject, report["top_speed_kmh"].value_or(0) / kmh) : std::nullopt;
  report.figures.insert(
      report.figures.end(),
      {{"lateral_g", "Skid pad", "g", pad.lateral},
       {"understeer_deg_per_g", "Understeer gradient", "°/g", pad.understeer},
       {"lane_change_kmh", "Double lane change", "km/h", swerving ? std::optional(*swerving * kmh) : std::nullopt},
       {"off_tracking_m", "Trailer's off-tracking", "m", offTracking(subject)}});
  report.plots.push_back({"Skid pad", "Lateral acceleration (g)", "Extra steering (°)", pad.steering});
}

void trySpeed(const TrialSubject& subject, TrialReport& report) {
  TrialRun run(subject);
  const std::vector<Vec2> rising = accelerate(run, 1, 180);
  const std::vector<Vec2> falling = brake(run);
  TrialRun backward(subject);
  const auto [to32, from32] = sprint(subject, 32 / kmh, rising.back().y / kmh);
  const auto [to100, from100] = sprint(subject, 100 / kmh, rising.back().y / kmh);
  report.figures.insert(
      report.figures.end(),
      {{"top_speed_kmh", "Top speed", "km/h", rising.back().y},
       {"reverse_speed_kmh", "Top speed in reverse", "km/h", accelerate(backward, -1, 180).back().y},
       {"zero_to_32_seconds", "0 to 32 km/h", "s", to32},
       {"zero_to_100_seconds", "0 to 100 km/h", "s", to100},
       {"braking_32_m", "Braking from 32 km/h", "m", from32},
       {"braking_100_m", "Braking from 100 km/h", "m", from100},
       {"braking_m", "Braking from top speed", "m", rising.back().y > 0.1 ? endOf(falling) : std::nullopt}});
  report.plots.push_back({"Acceleration", "Time (s)", "Speed (km/h)", rising});
  report.plots.push_back({"Braking from top speed", "Distance (m)", "Speed (km/h)", falling});
}

void tryTurns(const TrialSubject& subject, TrialReport& report) {
  TrialRun pivot(subject);
  const bool pivots = subject.kind == BodyKind::Tank && !turnRound(pivot, [&] { pivot.step({0, 1}); }).empty();
  TrialRun circle(subject);
  const auto step = [&] { circle.stepAt(4 * subject.crawl(), 1); };
  while (circle.seconds() < 4) step();
  circle.mark();
  const std::vector<Vec2> path = turnRound(circle, step);
  Box extent;
  for (const Vec2& point : path) extent.add(Vec3(point, 0));
  const std::optional<double> diameter =
      path.empty() ? std::optional<double>() : (extent.size().x + extent.size().y) / 2;
  report.figures.push_back(
      {"pivot_seconds", "Pivot through 360°", "s", pivots ? pivot.seconds() : std::optional<double>()});
  report.figures.push_back({"turning_circle_m", "Turning circle", "m", diameter});
  report.plots.push_back({"Turning circle", "Right (m)", "Ahead (m)", path, true});
}

void trySlopes(const TrialSubject& subject, TrialReport& report) {
  const double grade = steepestGrade(subject);
  const double side = steepestSideSlope(subject);
  const double along = parkedDrift(subject, {0, std::min(0.6, 0.9 * grade)});
  const double across = parkedDrift(subject, {std::min(0.3, 0.9 * side), 0});
  report.figures.insert(report.figures.end(),
                        {{"grade_percent", "Steepest grade", "%", 100 * grade},
                         {"side_slope_percent", "Steepest side slope", "%", 100 * side},
                         {"parked_drift_mm_per_min", "Drift when parked", "mm/min", std::max(along, across)}});
  TrialPlot plot{"Speed uphill", "Grade (%)", "Speed (km/h)", {{0, report["top_speed_kmh"].value_or(0)}}};
  for (int percent = 10; percent < std::min(100 * grade, 101.0); percent += 10) {
    TrialRun run(subject, {{0, percent / 100.0}});
    plot.points.emplace_back(percent, accelerate(run, 1, 25).back().y);
  }
  report.plots.push_back(plot);
}

}  // namespace

std::optional<double> TrialReport::operator[](const std::string& key) const {
  const auto found = std::ranges::find(figures, key, &TrialFigure::key);
  return found == figures.end() ? std::nullopt : found->value;
}

double parkedDrift(const TrialSubject& subject, const Vec2& slope) {
  TrialRun run(subject, {slope});
  for (const double seconds : {9, 60}) {
    run.mark();
    while (run.seconds() < seconds) run.step({0, 0, 1});
  }
  return 1000 * glm::length(run.moved());
}

double steepestGrade(const TrialSubject& subject) {
  return largestPassing(2, [&](double grade) {
    TrialRun run(subject, {{0, grade}});
    const Vec3 normal = glm::normalize(Vec3(0, 1, -grade));
    while (run.seconds() < 4 * subject.crawlSeconds() && glm::dot(run.state().up(), normal) > 0.9 &&
           run.moved().z > -subject.length()) {
      run.step({1});
      if (glm::length(run.moved()) > subject.length() && run.moved().z > 0) return true;
    }
    return false;
  });
}

TrialReport runTrials(const TrialSubject& subject) {
  TrialReport report{subject.level.entity(subject.level.settings().player)->name, subject.kind};
  report.figures = {{"mass_kg", "Mass", "kg", subject.spec.mass},
                    {"length_m", "Length of the hull", "m", subject.length()}};
  const Entity sized =
      withAutomaticValues(subject.level, subject.models, *subject.level.entity(subject.level.settings().player));
  report.settings =
      subject.kind == BodyKind::Tank ? toJson(*sized.get<TankSettings>()) : toJson(*sized.get<CarSettings>());
  trySpeed(subject, report);
  tryTurns(subject, report);
  tryHandling(subject, report);
  report.figures.push_back({"step_m", "Highest step", "m", highestStep(subject)});
  report.figures.push_back({"trench_m", "Widest trench", "m", widestTrench(subject)});
  trySlopes(subject, report);
  return report;
}

}  // namespace grouser
