"""Runs Chrono's Sedan on flat ground, with its TMeasy tyres. It has no assists, and by default no air drag."""

import math
from statistics import fmean

import pychrono as chrono
import pychrono.vehicle as vehicle

from records import Controls, Sample, Script

STEP = 1e-3
GROUND_GRIP = 0.8
AXLES = (0, 1)
SIDES = (vehicle.LEFT, vehicle.RIGHT)


class Sedan:
    """Chrono's axes are +X forward, +Y left and +Z up."""

    def __init__(self, ground_grip: float = GROUND_GRIP) -> None:
        self.model = vehicle.Sedan()
        self.model.SetTireType(vehicle.TireModelType_TMEASY)
        self.model.SetTireStepSize(STEP)
        self.model.SetInitPosition(chrono.ChCoordsysD(chrono.ChVectorD(0, 0, 0.2)))
        self.model.Initialize()
        self.system = self.model.GetSystem()
        self.system.SetNumThreads(1)
        self.car = self.model.GetVehicle()
        self.ground = vehicle.FlatTerrain(0, ground_grip)
        self.wheels = [self.car.GetWheel(axle, side) for axle in AXLES for side in SIDES]
        self.hold(Controls(), 1.5)

    def apply(self, controls: Controls) -> None:
        inputs = vehicle.Inputs()
        inputs.m_throttle, inputs.m_braking, inputs.m_steering = controls.throttle, controls.brake, controls.left
        self.model.Synchronize(self.system.GetChTime(), inputs, self.ground)

    def step(self, controls: Controls) -> None:
        """Chrono 7 applies a tyre's force where the hub was a step ago, so the load turns the wheel forward.

        At a step of 1 ms, that takes 15% off the time to 90 km/h. Moving the force to the hub gives the result that
        Chrono tends to as the step shrinks.
        """
        self.apply(controls)
        for wheel in self.wheels:
            tyre = wheel.GetTire().ReportTireForce(self.ground)
            wheel.GetSpindle().Accumulate_torque((wheel.GetPos() - tyre.point) % tyre.force, False)
        self.model.Advance(STEP)

    def hold(self, controls: Controls, seconds: float) -> None:
        for _ in range(round(seconds / STEP)):
            self.step(controls)

    def wheel_angles(self, axle: int) -> list[float]:
        """How far the left wheel and the right wheel point to the left of the body."""
        axes = [self.car.GetVehicleRot().RotateBack(self.car.GetSpindleRot(axle, side).GetYaxis()) for side in SIDES]
        return [math.atan2(-axis.x, axis.y) for axis in axes]

    def wheel_angle(self) -> float:
        return fmean(self.wheel_angles(0))

    def sample(self, time: float) -> Sample:
        body = self.car.GetChassisBody()
        velocity = body.GetPos_dt()
        course = math.atan2(velocity.y, velocity.x)
        return Sample(time, math.hypot(velocity.x, velocity.y), course, body.GetWvel_par().z, self.wheel_angle())


def drive(script: Script, seconds: float) -> list[Sample]:
    sedan = Sedan()
    samples = [sedan.sample(0)]
    for step in range(round(seconds / STEP)):
        sedan.step(script((step + 0.5) * STEP))
        samples.append(sedan.sample((step + 1) * STEP))
    return samples
