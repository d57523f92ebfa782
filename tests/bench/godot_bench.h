#pragma once

namespace grouser {

/// Our exported vehicles in Godot, beside its own VehicleBody3D.
void registerGodotBenchmarks();

}  // namespace grouser
