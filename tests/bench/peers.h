#pragma once

#include <QStringList>
#include <optional>

#include "simcore/core/result.h"
#include "tests/bench/field_plan.h"

namespace grouser {

/// What a step cost, and what shows that its work was done.
struct StepFigures {
  double cpuSeconds = 0;
  double meanSpeed = 0;
  double contacts = 0;  ///< Wheels on the ground, for each vehicle.
  double movingProps = 0;
  double wallSeconds = 0;
  double asleep = 0;  ///< The share of the vehicles.
};

/// Streets that cross at traffic lights, with cars that turn at random.
struct CityPlan {
  int streets = 10;  ///< Each way.
  int cars = 2000;

  static constexpr double block = 100;
  static constexpr int lanes = 2;  ///< In each direction.
  static constexpr int settlingSteps = 900;
  static constexpr int timedSteps = 900;
};

/// Nothing if the program is missing or fails.
std::optional<QString> outputOf(const QString& program, const QStringList& arguments);

// A failure says how to install the peer.
Result<StepFigures> runJolt(const FieldPlan& plan, int threads);
Result<StepFigures> runSumo(const CityPlan& plan, int threads);

}  // namespace grouser
