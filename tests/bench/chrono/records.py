"""What passes between the two simulators. Units are metres, kilograms, seconds and radians, but revs are in 1/min."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Tyre:
    """At its load at rest. Grips are multiples of the ground's, and stiffnesses are the slopes at no slip."""

    load: float
    peak_grip: float
    sliding_grip: float
    load_sensitivity: float  # The share of the peak grip that is lost at twice the load.
    slip_stiffness: float
    cornering_stiffness: float
    relaxation_length: float
    rolling_resistance: float


@dataclass(frozen=True)
class Axle:
    """The spring and the damper are those of one wheel, as the body feels them through the links and the tyre."""

    track: float
    radius: float
    toe: float  # How far each wheel points inward at rest.
    spring: float
    damper: float
    brake_torque: float  # Of both wheels.
    driven: bool
    tyre: Tyre


@dataclass(frozen=True)
class EnginePoint:
    rpm: float
    full: float  # The torque at full throttle.
    closed: float  # The torque with no throttle, which is negative.


@dataclass(frozen=True)
class Car:
    mass: float
    inertia: tuple[float, float, float]  # About the centre of mass: in pitch, yaw and roll.
    wheel_inertia: float  # Of all that turns with the wheels, shared evenly among them.
    centre_of_mass: tuple[float, float, float]  # From the ground amid the wheels: left, up, forward.
    wheelbase: float
    front: Axle
    rear: Axle
    engine: list[EnginePoint]  # As far as full throttle drives it.
    upshift_rpm: float  # The highest at which it changes up.
    ratios: list[float]  # Turns of the engine for one of the wheels.
    steering_angle: float  # The front wheels' mean angle for each unit of a small input.
    ground_grip: float


@dataclass(frozen=True)
class Controls:
    throttle: float = 0
    brake: float = 0
    left: float = 0


@dataclass(frozen=True)
class Sample:
    """Velocities are those of the centre of mass. Angles are positive to the left."""

    time: float
    speed: float
    course: float  # The direction of travel.
    yaw_rate: float
    wheel_angle: float  # The mean of the front wheels, against the body.


Script = Callable[[float], Controls]
# Drives a car from rest by a script, for so many seconds.
Drive = Callable[[Script, float], list[Sample]]
