"""The manoeuvres, and the figures that are taken from them. Both cars go through the same code."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from records import Car, Controls, Drive, Sample, Script

KMH = 1 / 3.6
GRAVITY = 9.81
CRUISE_SECONDS = 3


def time_to(samples: list[Sample], value: Callable[[Sample], float], level: float) -> float:
    """When a value first rises to a level."""
    for before, after in pairwise(samples):
        if value(before) < level <= value(after):
            share = (level - value(before)) / (value(after) - value(before))
            return before.time + share * (after.time - before.time)
    raise SystemExit(f"A run of {samples[-1].time:.1f} s ended before the car had done its manoeuvre.")


def cruising_throttle(car: Car, speed: float) -> float:
    """What balances the rolling resistance in top gear."""
    per_metre = min(car.ratios) / car.front.radius
    point = min(car.engine, key=lambda point: abs(point.rpm - speed * per_metre * 30 / math.pi))
    torque = car.front.tyre.rolling_resistance * car.mass * GRAVITY / per_metre
    return (torque - point.closed) / (point.full - point.closed)


@dataclass(frozen=True)
class Turn:
    speed: float
    wheel_angle: float
    yaw_rate: float
    lateral_acceleration: float
    response_time: float  # From half of the steering to 90% of the steady yaw rate.


class Tester:
    def __init__(self, drive: Drive, car: Car) -> None:
        self.drive, self.car = drive, car
        self.sprint = drive(lambda time: Controls(throttle=1), 16)

    def time_to_speed(self, speed: float) -> float:
        return time_to(self.sprint, lambda sample: sample.speed, speed)

    def top_speed(self) -> float:
        return self.sprint[-1].speed

    def from_cruise(self, speed: float, script: Script, seconds: float) -> tuple[float, list[Sample]]:
        """Runs up to a speed, settles there, and follows the script. Returns when that starts, and the rest."""
        lift = self.time_to_speed(speed)
        # Both simulators have a step that begins at each tenth of a second.
        start = round(lift + CRUISE_SECONDS, 1)
        cruise = Controls(cruising_throttle(self.car, speed))

        def whole(time: float) -> Controls:
            return Controls(throttle=1) if time < lift else cruise if time < start else script(time - start)

        return start, [sample for sample in self.drive(whole, start + seconds) if sample.time > start - 1e-6]

    def stopping_distance(self, speed: float, pedal: float) -> float:
        """Down to walking pace, and scaled by the square of the small error in the speed that it starts from."""
        _, samples = self.from_cruise(speed, lambda time: Controls(brake=pedal), 7 if pedal < 1 else 4)
        end = time_to(samples, lambda sample: -sample.speed, -3 * KMH)
        distance = sum((a.speed + b.speed) / 2 * (b.time - a.time) for a, b in pairwise(samples) if a.time < end)
        return distance * (speed / samples[0].speed) ** 2

    def step_steer(self, speed: float, wheel_angle: float) -> Turn:
        """Steers to the left within 0.1 s under a fixed throttle. The steady figures are those of the third second."""
        ramp = 0.1
        throttle, left = cruising_throttle(self.car, speed), wheel_angle / self.car.steering_angle
        start, samples = self.from_cruise(speed, lambda time: Controls(throttle, left=left * min(time / ramp, 1)), 3)
        steady = [sample for sample in samples if sample.time > start + 2]
        mean_speed, yaw_rate = fmean(sample.speed for sample in steady), fmean(sample.yaw_rate for sample in steady)
        turned = math.remainder(steady[-1].course - steady[0].course, math.tau)
        return Turn(
            speed=mean_speed,
            wheel_angle=fmean(sample.wheel_angle for sample in steady),
            yaw_rate=yaw_rate,
            lateral_acceleration=mean_speed * turned / (steady[-1].time - steady[0].time),
            response_time=time_to(samples, lambda sample: sample.yaw_rate, 0.9 * yaw_rate) - start - ramp / 2,
        )
