"""Rounded body shells with windows, lamps and seams cut flush into them, so that nothing flickers at a distance."""

import math
from enum import Enum
from typing import NamedTuple, Sequence

import bmesh
import bpy
from mathutils import Vector

from shapes import Point, Ring, Shape, symmetric
from vehicle_paint import Surface

_SMOOTH_ANGLE = math.radians(48)
_CREASE_DEGREES = 38
_SHADING_LAYER = "shading"
_CORNER_ANGLES = [math.radians(degrees) for degrees in (0, 30, 60, 90)]


class Level(NamedTuple):
    """A horizontal slice through a shell."""

    z: float
    front: float
    back: float
    half_width: float


class View(Enum):
    """The way a panel faces, and the two axes in which an outline on it is given."""

    LEFT = ((1, 0, 0), "yz")
    RIGHT = ((-1, 0, 0), "yz")
    FRONT = ((0, -1, 0), "xz")
    REAR = ((0, 1, 0), "xz")
    BELOW = ((0, 0, -1), "xy")

    def lift(self, point: Point) -> Vector:
        result = Vector()
        setattr(result, self.value[1], point)
        return result


class Coachwork(Shape):
    def __init__(self) -> None:
        super().__init__()
        self._shading = self._mesh.loops.layers.float_vector.new(_SHADING_LAYER)

    def shell(self, surface: int | Sequence[int], levels: Sequence[Level], radii: tuple[float, float],
              sweep: float = 0) -> None:
        """The radii are of the front and rear corners. The nose falls back by `sweep` for each metre from centre."""
        before = set(self._mesh.faces)
        self.loft(surface, [_plan(level, radii, sweep) for level in levels])
        self._mesh.normal_update()
        # Normals are fixed before any cutting, which would otherwise show as creases.
        for face in set(self._mesh.faces) - before:
            for loop in face.loops:
                near = [other for other in loop.vert.link_faces if other.normal.angle(face.normal) < _SMOOTH_ANGLE]
                weighted = (other.normal * other.calc_area() for other in near)
                loop[self._shading] = sum(weighted, Vector()).normalized()

    def inlay(self, surface: Surface, view: View, outline: Ring, over: Surface = Surface.PAINT) -> None:
        """Changes what the faces made of `over` are made of, within a convex outline."""
        for face in self._cut(view, outline, over):
            face[self._surface] = surface

    def flanks(self, surface: Surface, outline: Ring, over: Surface = Surface.PAINT) -> None:
        for view in (View.LEFT, View.RIGHT):
            self.inlay(surface, view, outline, over)

    def pair(self, surface: Surface, view: View, outline: Ring, over: Surface = Surface.PAINT) -> None:
        """An inlay on the nose or tail, and its mirror image."""
        for side in (1, -1):
            self.inlay(surface, view, [(side * x, z) for x, z in outline], over)

    def pierce(self, view: View, outline: Ring, *surfaces: Surface) -> None:
        for surface in surfaces:
            bmesh.ops.delete(self._mesh, geom=self._cut(view, outline, surface), context="FACES")

    def to_body(self) -> bpy.types.Object:
        # Cuts run on beyond their outlines, so faces of one surface in one plane are joined again.
        for face in self._mesh.faces:
            face.material_index = face[self._surface]
        self._mesh.normal_update()
        bmesh.ops.dissolve_limit(self._mesh, angle_limit=0.002, verts=self._mesh.verts[:], edges=self._mesh.edges[:],
                                 delimit={"MATERIAL"})
        for face in self._mesh.faces:
            face.material_index = 0
        for edge in self._mesh.edges:
            edge.smooth = edge.calc_face_angle(0) < math.radians(_CREASE_DEGREES)
        body = self.to_object("body", smooth_degrees=_CREASE_DEGREES)
        body.modifiers.clear()
        mesh = body.data
        mesh.calc_normals_split()
        mesh.normals_split_custom_set([(fixed.vector if fixed.vector.length else loop.normal).normalized()
                                       for fixed, loop in zip(mesh.attributes[_SHADING_LAYER].data, mesh.loops)])
        return body

    def _cut(self, view: View, outline: Ring, surface: Surface) -> list[bmesh.types.BMFace]:
        facing = Vector(view.value[0])
        corners = [view.lift(point) for point in outline]
        middle = sum(corners, Vector()) / len(corners)
        planes = []
        for start, end in zip(corners, [*corners[1:], corners[0]]):
            normal = (end - start).cross(facing).normalized()
            planes.append((start, normal if normal.dot(middle - start) > 0 else -normal))

        self._mesh.normal_update()
        faces = [
            face for face in self._mesh.faces if face[self._surface] == surface and face.normal.dot(facing) > 0.05
            and all(any(normal.dot(vertex.co - start) > 1e-4 for vertex in face.verts) for start, normal in planes)]
        for start, normal in planes:
            parts = dict.fromkeys(part for face in faces for part in (*face.verts, *face.edges, face))
            result = bmesh.ops.bisect_plane(self._mesh, geom=list(parts), dist=1e-4, plane_co=start, plane_no=normal)
            faces = [part for part in result["geom"]
                     if isinstance(part, bmesh.types.BMFace) and normal.dot(part.calc_center_median() - start) > 0]
        return faces


def panel(u_from: float, u_to: float, bottom: float, top: float, chamfer: float = 0) -> Ring:
    corners = [(u_from, bottom), (u_to, bottom), (u_to, top), (u_from, top)]
    return chamfered(corners, chamfer) if chamfer else corners


def chamfered(outline: Ring, distance: float) -> Ring:
    corners = [Vector(point) for point in outline]
    return [corner + (corners[(i + step) % len(corners)] - corner).normalized() * distance
            for i, corner in enumerate(corners) for step in (-1, 1)]


def _plan(level: Level, radii: tuple[float, float], sweep: float) -> Ring:
    """Matching edges of all levels are parallel, which keeps the faces between them flat."""
    z, front, back, half_width = level
    nose, tail = radii
    corner_y = front + (half_width - nose) * sweep + nose
    return symmetric([
        *([(0, front, z)] if sweep else []),
        *((half_width - nose * (1 - math.sin(angle)), corner_y - nose * math.cos(angle), z)
          for angle in _CORNER_ANGLES),
        *((half_width - tail * (1 - math.cos(angle)), back - tail * (1 - math.sin(angle)), z)
          for angle in _CORNER_ANGLES)])
