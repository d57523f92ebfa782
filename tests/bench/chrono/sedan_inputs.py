"""Reads what the Sedan is made of from the running model. Its JSON files describe another car, and are not used."""

import math
import re
import tempfile
from itertools import takewhile
from pathlib import Path
from statistics import fmean

import pychrono as chrono
import pychrono.vehicle as vehicle

from records import Axle, Car, Controls, EnginePoint, Tyre
from sedan import AXLES, GROUND_GRIP, SIDES, Sedan

RPM = math.pi / 30
# Tyres that scrub at a standstill would hold the suspension and the steering, so those are measured on ice.
ICE = 0.1


def load_on(sedan: Sedan, axle: int) -> float:
    return fmean(sedan.car.GetTire(axle, side).ReportTireForce(sedan.ground).force.z for side in SIDES)


def read_tyre(sedan: Sedan, axle: int) -> Tyre:
    """Our tyre has one peak for both directions. It gets the lengthwise one, since no manoeuvre reaches the other."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tyre.txt")
        vehicle.CastToChTMeasyTire(sedan.car.GetTire(axle, vehicle.LEFT)).ExportParameterFile(str(path))
        table = {key: float(value) for key, value in re.findall(r"^(\w+) *= *(\S+)", path.read_text(), re.MULTILINE)}

    def per_load(key: str, load: float) -> float:
        """TMeasy lists a force at the nominal load and at twice that. The force over the load lies on a line."""
        nominal = table["FZ_NOM"]
        once, twice = table[f"{key}_1"] / nominal, table[f"{key}_2"] / (2 * nominal)
        return once + (twice - once) * (load / nominal - 1)

    load = load_on(sedan, axle)
    return Tyre(
        load=load,
        peak_grip=per_load("FXMAX", load) / table["MU_0"],
        sliding_grip=per_load("FXSLD", load) / table["MU_0"],
        load_sensitivity=1 - per_load("FXMAX", 2 * load) / per_load("FXMAX", load),
        slip_stiffness=per_load("DFX0", load) * load,
        cornering_stiffness=per_load("DFY0", load) * load,
        relaxation_length=per_load("DFY0", load) * load / table["CLAT"],
        rolling_resistance=table["RRCOEFF_1"],
    )


def read_axle(axle: int) -> Axle:
    """The spring's rate comes from how far more gravity lowers the body. A damper counts by its leverage squared."""
    sedan = Sedan(ICE)
    car = sedan.car
    links = (vehicle.CastToChDoubleWishbone, vehicle.CastToChMultiLink)[axle](car.GetSuspension(axle))
    tyre, radius = read_tyre(sedan, axle), car.GetTire(axle, vehicle.LEFT).GetRadius()
    track = (car.GetSpindlePos(axle, vehicle.LEFT) - car.GetSpindlePos(axle, vehicle.RIGHT)).Length()
    left, right = sedan.wheel_angles(axle)
    mount = links.GetLocation()
    height, length = car.GetVehiclePointLocation(mount).z, links.GetShockLength(vehicle.LEFT)

    sedan.system.Set_G_acc(sedan.system.Get_G_acc() * 1.2)
    sedan.hold(Controls(), 0.05)
    damping = abs(links.GetShockForce(vehicle.LEFT) / links.GetShockVelocity(vehicle.LEFT))
    sedan.hold(Controls(), 1.5)
    sunk = height - car.GetVehiclePointLocation(mount).z
    leverage = (length - links.GetShockLength(vehicle.LEFT)) / sunk
    spring = (load_on(sedan, axle) - tyre.load) / sunk

    sedan.apply(Controls(brake=1))
    brake_torque = sum(car.GetBrake(axle, side).GetBrakeTorque() for side in SIDES)
    driven = axle in car.GetDriveline().GetDrivenAxleIndexes()
    return Axle(track, radius, (right - left) / 2, spring, damping * leverage**2, brake_torque, driven, tyre)


def read_powertrain() -> tuple[list[EnginePoint], float, list[float]]:
    """The engine's map, its upshift and the ratios, from turning the drive shaft as a dynamometer does."""
    sedan = Sedan()
    powertrain, shaft = sedan.model.GetPowertrain(), sedan.car.GetDriveshaft()
    sedan.hold(Controls(throttle=0.2), 0.5)
    driven = sedan.car.GetSuspension(sedan.car.GetDriveline().GetDrivenAxleIndexes()[0])
    final_drive = abs(shaft.GetPos_dt() / fmean(driven.GetAxleSpeed(side) for side in SIDES))

    def turn(speed: float, throttle: float = 1) -> tuple[float, float]:
        shaft.SetPos_dt(speed)
        sedan.apply(Controls(throttle))
        return powertrain.GetMotorSpeed() / RPM, powertrain.GetMotorTorque()

    gears: dict[int, float] = {}
    upshift = last = 0.0
    for speed in (quarter / 4 for quarter in range(4, 2400)):
        rpm, _ = turn(speed)
        gears.setdefault(powertrain.GetCurrentTransmissionGear(), rpm * RPM / speed)
        upshift, last = max(upshift, last if rpm < last else 0), rpm

    powertrain.SetTransmissionMode(powertrain.TransmissionMode_MANUAL)
    top = gears[powertrain.GetCurrentTransmissionGear()]
    points = (EnginePoint(rpm, turn(rpm * RPM / top)[1], turn(rpm * RPM / top, 0)[1]) for rpm in range(25, 20000, 25))
    engine = list(takewhile(lambda point: point.full > 0, points))
    return engine, upshift, [ratio * final_drive for ratio in gears.values()]


def read_wheel_inertia() -> float:
    """Our wheels are all alike, so each gets a quarter. A shaft counts by the square of its gearing to the wheels."""
    sedan = Sedan()
    sedan.hold(Controls(throttle=0.2), 1)
    # In neutral, all four wheels turn at one speed.
    powertrain = sedan.model.GetPowertrain()
    powertrain.SetDriveMode(powertrain.DriveMode_NEUTRAL)
    sedan.hold(Controls(), 0.2)
    speed = fmean(sedan.car.GetSuspension(0).GetAxleSpeed(side) for side in SIDES)
    shafts = filter(None, map(chrono.CastToChShaft, sedan.system.Get_otherphysicslist()))
    geared = sum(shaft.GetInertia() * (shaft.GetPos_dt() / speed) ** 2 for shaft in shafts)
    return (geared + sum(wheel.GetSpindle().GetInertiaXX().y for wheel in sedan.wheels)) / len(sedan.wheels)


def inertia_of(sedan: Sedan, centre: chrono.ChVectorD, axis: chrono.ChVectorD) -> float:
    """Of all its bodies, by the parallel-axis theorem. The wheels turn freely, so their spin is no part of it."""
    total = 0.0
    spindles = {wheel.GetSpindle().GetName() for wheel in sedan.wheels}
    for body in sedan.system.Get_bodylist():
        along, own = body.GetRot().RotateBack(axis), body.GetInertiaXX()
        about_y = 0 if body.GetName() in spindles else own.y
        total += own.x * along.x**2 + about_y * along.y**2 + own.z * along.z**2
        total += body.GetMass() * ((body.GetPos() - centre) % axis).Length2()
    return total


def read_car() -> Car:
    small_input = 0.05
    sedan = Sedan(ICE)
    hubs = [wheel.GetPos() for wheel in sedan.wheels]
    mass = sedan.model.GetTotalMass()
    bodies = sedan.system.Get_bodylist()
    centre = sum((body.GetPos() * (body.GetMass() / mass) for body in bodies), chrono.ChVectorD())
    centre_of_mass = (centre.y - fmean(hub.y for hub in hubs), centre.z, centre.x - fmean(hub.x for hub in hubs))
    wheelbase = hubs[0].x - hubs[2].x
    pitch, yaw, roll = (inertia_of(sedan, centre, axis) for axis in (chrono.VECT_Y, chrono.VECT_Z, chrono.VECT_X))
    for share in range(1, 101):
        sedan.hold(Controls(left=small_input * share / 100), 0.005)
    front, rear = map(read_axle, AXLES)
    engine, upshift_rpm, ratios = read_powertrain()
    return Car(
        mass=mass,
        inertia=(pitch, yaw, roll),
        wheel_inertia=read_wheel_inertia(),
        centre_of_mass=centre_of_mass,
        wheelbase=wheelbase,
        front=front,
        rear=rear,
        engine=engine,
        upshift_rpm=upshift_rpm,
        ratios=ratios,
        steering_angle=sedan.wheel_angle() / small_input,
        ground_grip=GROUND_GRIP,
    )
