"""Compares our car with Project Chrono's Sedan, having given it the Sedan's inputs and fitted nothing to results."""

import argparse
import math
import tempfile
from pathlib import Path

import sedan
from manoeuvres import GRAVITY, KMH, Tester, Turn
from our_car import OurCar
from sedan_inputs import read_car

AIM = 0.1
TURN_SPEED = 72 * KMH
# The steering is what would give this to a car that neither understeers nor oversteers.
NEUTRAL_CORNERING = 0.4 * GRAVITY


def figures_of(tester: Tester, turn: Turn) -> dict[str, float]:
    return {
        "0 to 60 km/h, s": tester.time_to_speed(60 * KMH),
        # The Sedan runs out of revs just short of 100 km/h.
        "0 to 90 km/h, s": tester.time_to_speed(90 * KMH),
        "Top speed, km/h": tester.top_speed() / KMH,
        "Stop from 80 km/h, full pedal, m": tester.stopping_distance(80 * KMH, 1),
        "Stop from 80 km/h, 25% pedal, m": tester.stopping_distance(80 * KMH, 0.25),
        "Step steer: yaw rate, deg/s": math.degrees(turn.yaw_rate),
        "Step steer: lateral acceleration, m/s2": turn.lateral_acceleration,
        "Step steer: time to 90% of yaw rate, s": turn.response_time,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("grouser", type=Path, help="the path of the grouser program")
    program = parser.parse_args().grouser.resolve()
    if not program.is_file():
        parser.error(f"there is no program at {program}")

    car = read_car()
    with tempfile.TemporaryDirectory() as folder:
        ours = Tester(OurCar(program, Path(folder), car).drive, car)
        theirs = Tester(sedan.drive, car)
        their_turn = theirs.step_steer(TURN_SPEED, NEUTRAL_CORNERING * car.wheelbase / TURN_SPEED**2)
        our_turn = ours.step_steer(TURN_SPEED, their_turn.wheel_angle)
        their_figures, our_figures = figures_of(theirs, their_turn), figures_of(ours, our_turn)

    print(f"{'Figure':<40}{'Chrono':>9}{'Grouser':>9}{'Difference':>12}")
    for name, reference in their_figures.items():
        difference = our_figures[name] / reference - 1
        verdict = f"  misses {AIM:.0%}" if abs(difference) > AIM else ""
        print(f"{name:<40}{reference:>9.3f}{our_figures[name]:>9.3f}{difference:>+12.1%}{verdict}")
    print(
        f"\nIn the steady turn, the front wheels are at {math.degrees(their_turn.wheel_angle):.2f} deg. "
        f"Chrono is at {their_turn.speed / KMH:.1f} km/h and Grouser at {our_turn.speed / KMH:.1f}."
    )


if __name__ == "__main__":
    main()
