"""Runs our car through the grouser program."""

import csv
import json
import math
import subprocess
from pathlib import Path

from our_fields import project_of
from records import Car, Controls, Sample, Script

STEP = 1 / 60
SETTLING_STEPS = 90


def heading_of(row: dict[str, str]) -> float:
    x, y, z, w = (float(row[key]) for key in ("qx", "qy", "qz", "qw"))
    return math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y))


class OurCar:
    def __init__(self, program: Path, folder: Path, car: Car) -> None:
        self.program, self.folder, self.car = program, folder, car
        self.project = folder / "sedan.grouser"
        self.project.write_text(json.dumps(project_of(car)))

    def drive(self, script: Script, seconds: float) -> list[Sample]:
        """A trace has neither spin nor wheels. The yaw rate is the turn in a step, and the angle is the one asked."""
        controls = [Controls()] * SETTLING_STEPS + [script((i + 0.5) * STEP) for i in range(round(seconds / STEP))]
        inputs, trace = self.folder / "inputs.csv", self.folder / "trace.csv"
        # Each row starts a little early, so that rounding cannot delay it by a step.
        lines = [f"{max(i - 0.25, 0) * STEP:.5f},{c.throttle},{c.brake},{-c.left}\n" for i, c in enumerate(controls)]
        inputs.write_text("t,throttle,brake,steer\n" + "".join(lines))
        options = ["--threads", 1, "--seconds", len(controls) * STEP, "--input", inputs, "--trace", trace]
        subprocess.run([self.program, "run", self.project, *map(str, options)], check=True, stdout=subprocess.DEVNULL)
        rows = list(csv.DictReader(trace.read_text().splitlines()))
        samples = []
        for i in range(SETTLING_STEPS, len(rows)):
            left, ahead = float(rows[i]["vx"]), float(rows[i]["vz"])
            turned = math.remainder(heading_of(rows[i]) - heading_of(rows[i - 1]), math.tau)
            angle = controls[i - 1].left * self.car.steering_angle
            time = (i - SETTLING_STEPS) * STEP
            samples.append(Sample(time, math.hypot(left, ahead), math.atan2(left, ahead), turned / STEP, angle))
        return samples
