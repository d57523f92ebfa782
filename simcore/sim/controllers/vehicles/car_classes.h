// The classes of car, which give its automatic fields their values, and how a model's shape chooses one.
#pragma once

#include <vector>

#include "simcore/level/car_settings.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

enum class EngineType { Petrol, Racing, Diesel, HeavyDiesel };

/// Typical figures of a class. docs/cars.md lists those that a user sees.
struct CarClassFigures {
  double shortest;    ///< In metres. A shorter one is a scale model, and gets the speeds of one.
  double density;     ///< Of the box round it, in kg/m³.
  double frontShare;  ///< Of its weight, if it has two axles.
  double wattsPerKilogram;
  double firstPull;  ///< In first gear with no help from a converter, as a share of its weight.
  double topSpeed;
  EngineType engine;
  Drive drive;
  TransmissionKind transmission;
  int gears;
  double shiftSeconds;  ///< With a clutch.
  Differential differential;
  double peakGrip;
  double slipAngle;  ///< In degrees.
  double travel;     ///< Multiplies the suspension's usual travel.
  double drag;
  double downforce;
};

const CarClassFigures& figuresOf(CarClass kind);
std::vector<TorquePoint> torqueCurveOf(EngineType engine);
/// The class that a rig's type stands for, or else that of the shape. `scale` is the entity's. It is left out of the
/// choice, so that a scale model of a bus is still a bus.
CarClass classOf(VehicleType type, const VehicleSpec& spec, double scale);

}  // namespace grouser
