// The settings of engines and transmissions. Cars and tanks share the torque curve and the transmission.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

struct TorquePoint : Record {
  double rpm = 2600;
  double torque = 1;
  static const FieldTable& fields();
};

enum class TransmissionKind { Auto, Converter, Clutch, Electric };
inline std::vector<std::string> choiceNames(TransmissionKind) { return {"auto", "converter", "clutch", "electric"}; }

enum class Shifting { Automatic, Manual };
inline std::vector<std::string> choiceNames(Shifting) { return {"automatic", "manual"}; }

struct TransmissionSettings : Record {
  TransmissionKind kind = TransmissionKind::Auto;
  Shifting shifting = Shifting::Automatic;
  std::optional<double> shiftTime;
  double shiftPoint = 0.97;
  std::optional<double> stallRatio;
  std::vector<double> ratios;
  static const FieldTable& fields();
};

enum class Differential { Auto, Open, LimitedSlip, Locked };
inline std::vector<std::string> choiceNames(Differential) { return {"auto", "open", "limited_slip", "locked"}; }

struct CarTransmissionSettings : TransmissionSettings {
  std::optional<int> gears;
  Differential differential = Differential::Auto;
  double locking = 0.5;
  static const FieldTable& fields();
};

struct EngineSettings : Record {
  std::vector<TorquePoint> torqueCurve;
  double response = 0.15;
  double braking = 0.2;
  std::optional<double> inertia;
  static const FieldTable& fields();
};

}  // namespace grouser
