"""Puts a car's figures into the fields of a Grouser project. Nothing here depends on how either car drives."""

import math
from statistics import fmean
from typing import Any

from records import Car, Tyre

Json = dict[str, Any]


def tyre_fields(car: Car) -> Json:
    """The slope of our tyre's curve at no slip is twice the peak force over the slip at the peak."""
    front, rear = both = car.front.tyre, car.rear.tyre

    def peak_slip(tyre: Tyre, stiffness: float) -> float:
        return 2 * tyre.peak_grip * car.ground_grip * tyre.load / stiffness

    return {
        "peak_grip": front.peak_grip,
        "rear_grip": rear.peak_grip / front.peak_grip,
        "slip_angle": math.degrees(peak_slip(front, front.cornering_stiffness)),
        "rear_slip_angle": math.degrees(peak_slip(rear, rear.cornering_stiffness)),
        "slip_ratio": fmean(peak_slip(tyre, tyre.slip_stiffness) for tyre in both),
        "sliding_grip": fmean(tyre.sliding_grip / tyre.peak_grip for tyre in both),
        "load_sensitivity": fmean(tyre.load_sensitivity for tyre in both),
        "relaxation_length": fmean(tyre.relaxation_length for tyre in both),
        "wheel_inertia": car.wheel_inertia,
    }


def engine_fields(car: Car) -> Json:
    """Our engine's losses grow in step with its revs, so they get the line nearest to the map, up to the upshift."""
    used = [point for point in car.engine if point.rpm <= car.upshift_rpm]
    loss_per_rpm = -sum(point.closed * point.rpm for point in used) / sum(point.rpm**2 for point in used)
    return {
        "torque_curve": [{"rpm": point.rpm, "torque": point.full} for point in car.engine],
        "braking": loss_per_rpm * car.engine[-1].rpm / max(point.full for point in car.engine),
        # The Sedan's engine is a bare map, with no lag and no shaft of its own.
        "response": 0,
        "inertia": 0,
    }


def transmission_fields(car: Car) -> Json:
    return {
        "kind": "clutch",
        "shift_time": 0,
        "shift_point": car.upshift_rpm / car.engine[-1].rpm,
        "ratios": car.ratios,
        "differential": "open",
    }


def suspension_fields(car: Car) -> Json:
    axles = car.front, car.rear
    return {
        "droop": fmean(axle.tyre.load / axle.spring for axle in axles),
        "axles": [{"axle": i, "spring": axle.spring, "damper": axle.damper} for i, axle in enumerate(axles, 1)],
        # The Sedan has no anti-roll bars.
        "front_anti_roll": 0,
        "rear_anti_roll": 0,
        "front_toe": math.degrees(car.front.toe),
        "rear_toe": math.degrees(car.rear.toe),
    }


def car_fields(car: Car) -> Json:
    brake_torque = car.front.brake_torque + car.rear.brake_torque
    return {
        "drive": "front" if car.front.driven else "rear",
        "top_speed": 150,
        "power": max(point.full * point.rpm for point in car.engine) * math.pi / 30,
        "steering_angle": math.degrees(car.steering_angle),
        "steering_smoothing": 1000,
        "brake_torque": brake_torque,
        "brake_balance": car.front.brake_torque / brake_torque,
        "engine": engine_fields(car),
        "transmission": transmission_fields(car),
        "tyres": tyre_fields(car),
        "assists": {"abs": False, "traction_control": False, "stability_control": False, "auto_hold": False},
        "aerodynamics": {"drag": 0, "downforce": 0},
        "body": {"mass": car.mass, "centre_of_mass": car.centre_of_mass, "inertia": car.inertia},
        "suspension": suspension_fields(car),
    }


def rig_fields(car: Car) -> Json:
    """The sample car's body, on wheels with the given car's places and size."""
    rig: Json = {"kind": "wheeled", "hull": ["body"]}
    for side, sign in (("left", 1), ("right", -1)):
        wheels = [
            {"parts": [f"wheel_{name}_{side}"], "hub": [sign * axle.track / 2, axle.radius, z], "radius": axle.radius}
            for name, axle, z in (("front", car.front, car.wheelbase / 2), ("rear", car.rear, -car.wheelbase / 2))
        ]
        rig[side] = {"road_wheels": wheels}
    return rig


def project_of(car: Car) -> Json:
    ground = {"id": 1, "grip": car.ground_grip, "rolling_resistance": car.front.tyre.rolling_resistance}
    return {
        "format": "grouser",
        "version": 2,
        "settings": {"player": 11, "ground_materials": [ground]},
        "terrain": {"origin": [-1024, 0, -1024], "cell_size": 8, "cells_x": 256, "cells_z": 256, "materials": [1]},
        "assets": [{"id": 10, "name": "Car", "path": "builtin:car.fbx", "rig": rig_fields(car)}],
        "entities": [{"id": 11, "name": "Car", "model": {"asset": 10}, "car": car_fields(car)}],
    }
