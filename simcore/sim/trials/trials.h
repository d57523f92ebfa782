#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/sim/trials/trial_run.h"

// The proving ground. docs/trials.md gives each test's rules.
namespace grouser {

struct TrialFigure {
  std::string key;  ///< In JSON. It ends in the unit.
  std::string title;
  std::string unit;
  std::optional<double> value;  ///< Empty where the vehicle cannot do it.
};

struct TrialPlot {
  std::string title;
  std::string xLabel;
  std::string yLabel;
  std::vector<Vec2> points;
  bool isMap = false;  ///< Both axes have one scale.
};

struct TrialReport {
  std::string vehicle;
  BodyKind kind = BodyKind::Tank;
  std::vector<TrialFigure> figures;
  std::vector<TrialPlot> plots;

  std::optional<double> operator[](const std::string& key) const;
};

TrialReport runTrials(const TrialSubject& subject);

/// In millimetres a minute, braked on a slope given as rise over run along X and Z.
double parkedDrift(const TrialSubject& subject, const Vec2& slope);
/// As rise over run.
double steepestGrade(const TrialSubject& subject);

}  // namespace grouser
