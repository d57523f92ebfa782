// The proving ground: measures a vehicle's speed, braking, turning and obstacle limits. See docs/trials.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/fields/json.h"
#include "simcore/sim/trials/trial_run.h"

namespace grouser {

struct TrialFigure {
  std::string key;  ///< The JSON key, which ends in the unit.
  std::string title;
  std::string unit;
  std::optional<double> value;  ///< Empty if the vehicle cannot complete the test.
};

struct TrialPlot {
  std::string title;
  std::string xLabel;
  std::string yLabel;
  std::vector<Vec2> points;
  bool isMap = false;  ///< Both axes have one scale.
};

// NOLINTNEXTLINE(bugprone-exception-escape): Json's own default constructor, which cannot throw for a null.
struct TrialReport {
  std::string vehicle;
  BodyKind kind = BodyKind::Tank;
  std::vector<TrialFigure> figures;
  std::vector<TrialPlot> plots;
  Json settings;  ///< The vehicle's component, with its automatic values filled in.

  std::optional<double> operator[](const std::string& key) const;
};

TrialReport runTrials(const TrialSubject& subject);

/// How far the braked vehicle creeps, in mm/min, on a slope given as rise over run along X and Z.
double parkedDrift(const TrialSubject& subject, const Vec2& slope);
/// The steepest grade that the vehicle climbs from rest, as rise over run.
double steepestGrade(const TrialSubject& subject);

}  // namespace grouser
