#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/physics/vehicle_spec.h"

namespace grouser {

/// Gives an automatic field its value, and returns what the field then holds.
template <class T>
T fill(std::optional<T>& field, const T& automatic) {
  return *(field = field.value_or(automatic));
}

/// Fills in, from the size of a drivable chassis, all that the settings leave automatic.
VehicleSpec sizeVehicle(const Chassis& chassis, double scale, bool belted, BodySettings& body,
                        SuspensionSettings& suspension);

}  // namespace grouser
