"""Mesh construction from simple solids. Metres; +X is left, -Y is forward and +Z is up."""

import math
from contextlib import contextmanager
from typing import Iterator, Sequence

import bmesh
import bpy
from mathutils import Matrix, Vector

import scene

Point = Sequence[float]
Ring = Sequence[Point]

SURFACE_LAYER = "surface"
BEVEL_LAYER = "is_bevel"
_MIN_BEVELLED_ANGLE = math.radians(18)


class Shape:
    """Collects faces, each tagged with a surface number that tells the texture painter what it is made of."""

    def __init__(self) -> None:
        self._mesh = bmesh.new()
        self._surface = self._mesh.faces.layers.int.new(SURFACE_LAYER)
        self._is_bevel = self._mesh.faces.layers.int.new(BEVEL_LAYER)
        self._transform = Matrix.Identity(4)

    @contextmanager
    def placed(self, offset: Point = (0, 0, 0), degrees: float = 0, axis: str = "Z",
               side: int = 1) -> Iterator[None]:
        """Rotates, then offsets, then (for side -1) mirrors in X whatever is added inside the block."""
        previous = self._transform
        self._transform = (previous @ Matrix.Diagonal((side, 1, 1, 1)) @ Matrix.Translation(offset)
                           @ Matrix.Rotation(math.radians(degrees), 4, axis))
        yield
        self._transform = previous

    def face(self, surface: int, corners: Ring) -> None:
        """One-sided: the corners run anticlockwise as seen from outside."""
        vertices = self._add_vertices(corners)
        self._add_face(surface, vertices[::-1] if self._transform.is_negative else vertices)

    def loft(self, surface: int | Sequence[int], rings: Sequence[Ring], bevel: float = 0,
             capped: bool = True) -> None:
        """Skins rings of equal length, or single points. A list of surfaces gives one per gap between rings."""
        surfaces = [surface] * (len(rings) - 1) if isinstance(surface, int) else surface
        loops = [self._add_vertices(ring) for ring in rings]
        faces = []
        for band, near, far in zip(surfaces, loops, loops[1:]):
            for i in range(max(len(near), len(far))):
                quad = [loop[j % len(loop)] for loop, j in ((near, i), (near, i + 1), (far, i + 1), (far, i))]
                faces.append(self._add_face(band, list(dict.fromkeys(quad))))
        caps = [self._add_face(surfaces[end], loops[end]) for end in (0, -1) if len(loops[end]) > 2]
        bmesh.ops.recalc_face_normals(self._mesh, faces=faces + caps)
        if capped:
            faces += caps
        else:
            bmesh.ops.delete(self._mesh, geom=caps, context="FACES_ONLY")
        if bevel:
            self._bevel(faces, bevel, surfaces[0])

    def box(self, surface: int, centre: Point, size: Point, bevel: float = 0, taper: float = 1) -> None:
        x, y, z = centre
        self.loft(surface, [
            [(x + i * scale * size[0] / 2, y + j * scale * size[1] / 2, z + k * size[2] / 2)
             for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
            for k, scale in ((-1, 1), (1, taper))], bevel)

    def prism(self, surface: int, outline: Ring, x_from: float, x_to: float, bevel: float = 0) -> None:
        """Extrudes a side view, given as (y, z) points."""
        self.loft(surface, [[(x, y, z) for y, z in outline] for x in (x_from, x_to)], bevel)

    def lathe(self, surface: int | Sequence[int], origin: Point, axis: Point, profile: Ring, sides: int) -> None:
        """The profile is a list of (distance along the axis, radius)."""
        rotation = Vector(axis).to_track_quat("Z", "Y")
        angles = [math.tau * i / sides for i in range(sides)]
        self.loft(surface, [
            [Vector(origin) + rotation @ Vector((radius * math.cos(angle), radius * math.sin(angle), distance))
             for angle in (angles if radius else angles[:1])]
            for distance, radius in profile])

    def rod(self, surface: int, start: Point, end: Point, radius: float, sides: int = 8) -> None:
        axis = Vector(end) - Vector(start)
        self.lathe(surface, start, axis, [(0, radius), (axis.length, radius)], sides)

    def weld(self) -> None:
        """Joins faces that share corners, so that they shade as one surface."""
        bmesh.ops.remove_doubles(self._mesh, verts=self._mesh.verts, dist=1e-4)

    def to_object(self, name: str, origin: Point = (0, 0, 0), smooth_degrees: float = 50) -> bpy.types.Object:
        bmesh.ops.translate(self._mesh, verts=self._mesh.verts, vec=-Vector(origin))
        self._mesh.normal_update()
        bmesh.ops.triangulate(self._mesh, faces=[face for face in self._mesh.faces if len(face.verts) > 4])
        for face in self._mesh.faces:
            face.smooth = True
        mesh = bpy.data.meshes.new(name)
        self._mesh.to_mesh(mesh)
        mesh.use_auto_smooth = True
        mesh.auto_smooth_angle = math.radians(smooth_degrees)
        result = scene.add_object(name, mesh)
        result.location = origin
        # Area weighting keeps large plates flat and leaves the curvature to their bevels.
        result.modifiers.new("Normals", "WEIGHTED_NORMAL").keep_sharp = True
        return result

    def _add_vertices(self, points: Ring) -> list[bmesh.types.BMVert]:
        return [self._mesh.verts.new(self._transform @ Vector(point)) for point in points]

    def _add_face(self, surface: int, vertices: Sequence[bmesh.types.BMVert]) -> bmesh.types.BMFace:
        face = self._mesh.faces.new(vertices)
        face[self._surface] = surface
        face.normal_update()
        return face

    def _bevel(self, faces: Sequence[bmesh.types.BMFace], width: float, surface: int) -> None:
        self._mesh.normal_update()
        edges = dict.fromkeys(edge for face in faces for edge in face.edges)
        creases = [edge for edge in edges if edge.calc_face_angle(0) > _MIN_BEVELLED_ANGLE]
        result = bmesh.ops.bevel(self._mesh, geom=creases, offset=width, segments=1, profile=0.5, affect="EDGES")
        for face in result["faces"]:
            face[self._surface] = surface
            face[self._is_bevel] = 1


def symmetric(left_half: Ring) -> list[Point]:
    """Completes a ring from its +X half."""
    return [*left_half, *((-x, y, z) for x, y, z in reversed(left_half) if x)]
