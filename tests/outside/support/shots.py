"""Seeded cameras, and where Sightline says that they see some points."""
import json
import subprocess
import sys
from pathlib import Path

import numpy as np

POINTS = np.random.default_rng(1).uniform(-1, 1, (12, 3))
NAMES = ['Küche/"Nord"', "a'b\\c", "<b>&amp;#:", "模型é", "plain.jpg", "007"]


def run(*command, **options):
    """Standard output of a command that must succeed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False, **options)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def sightline(*arguments):
    return run(sys.argv[1], *arguments)


def presets(shift=False, aspect=False, coefficients=0, orthographic=False):
    """Cameras that look at POINTS. The first has none of the options; one more is 2D if they are orthographic."""
    random = np.random.default_rng(2)
    made = []
    for index, name in enumerate(NAMES):
        direction = random.normal(size=3)
        preset = {"name": name, "mode": "orbit", "position": list(6 * direction / np.linalg.norm(direction)),
                  "target": list(random.uniform(-0.3, 0.3, 3)), "roll": random.uniform(-180, 180),
                  "fov": random.uniform(35, 70), "size": [int(side) for side in random.integers(600, 2000, 2)]}
        if shift and index > 0:
            preset["principal_point"] = list(random.uniform(0.35, 0.65, 2))
        if aspect and index > 1:
            preset["pixel_aspect"] = [0.8, 1.25][index % 2]
        if coefficients and index > 0:
            count = min(coefficients, [1, 2, 4, 5, 8][index - 1])
            preset["distortion"] = {"model": "radial-tangential", "coefficients": list(random.uniform(-0.05, 0.05, count))}
        if orthographic and index % 3 == 2:
            preset["projection"] = "orthographic"
        made.append(preset)
    if orthographic:
        made.append({"name": "Plan\nsecond line", "mode": "ortho2d", "plane": "top", "center": [0.2, 0, 0.1],
                     "height": 5, "rotation": 30, "near": -3, "far": 3, "size": [900, 700]})
    return made


def pixels_by_matrix(to_clip, size, points=POINTS):
    """Through an OpenGL matrix. The first pixel's centre is (0.5, 0.5). Every point must be between the clip planes."""
    clip = np.c_[points, np.ones(len(points))] @ np.array(to_clip).T
    assert (np.abs(clip[:, 2]) < clip[:, 3]).all(), "a point is clipped"
    return (clip[:, :2] / clip[:, 3:] * [1, -1] + 1) / 2 * size


def pixels_by_listed(camera):
    """Through a camera of `cameras list --json`, without its distortion."""
    return pixels_by_matrix(np.array(camera["projection"]) @ camera["view"], camera["size"])


def distorted(pixels, k, coefficients):
    k1, k2, p1, p2, k3, k4, k5, k6 = (coefficients + [0] * 8)[:8]
    focal, principal = np.diag(k)[:2], np.array(k)[:2, 2]
    x, y = ((pixels - principal) / focal).T
    r2 = x * x + y * y
    radial = (1 + k1 * r2 + k2 * r2**2 + k3 * r2**3) / (1 + k4 * r2 + k5 * r2**2 + k6 * r2**3)
    return principal + focal * np.c_[x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
                                     y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y]


class Shots:
    """A cameras file, with `pixels` and `sizes` of each preset from `cameras list`."""

    def __init__(self, folder, cameras, up=(0, 1, 0)):
        self.file = Path(folder) / "shots.cameras.json"
        self.file.write_text(json.dumps({"format": "sightline-cameras", "version": 1, "up": up, "presets": cameras}))
        self.names = [camera["name"] for camera in cameras]
        self.sizes = [camera["size"] for camera in cameras]
        self.pixels = []
        for camera, listed in zip(cameras, json.loads(sightline("cameras", "list", self.file, "--json"))["cameras"]):
            pixels = pixels_by_listed(listed)
            if "distortion" in camera and listed["K"]:
                pixels = distorted(pixels, listed["K"], camera["distortion"]["coefficients"])
            self.pixels.append(pixels)

    def converted(self, name, form, *flags):
        sightline("cameras", "convert", self.file, self.file.parent / name, "--to", form, *flags)
        return self.file.parent / name

    def code(self, tool):
        return [sightline("cameras", "code", self.file, "--for", tool, "--preset", name) for name in self.names]

    def error(self, pixels):
        assert len(pixels) == len(self.pixels)
        return np.linalg.norm(np.array(pixels) - self.pixels, axis=2).max()


def in_blender(script):
    """Runs a script, and returns the matrix from world to clip space for each call of `report(camera, w, h)`."""
    start = """
import bpy, json, numpy
numpy.bool = bool  # Blender 3.4's glTF importer is older than Debian's NumPy.
def report(camera, width, height):
    render = bpy.context.scene.render
    projection = camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=width, y=height,
                                           scale_x=render.pixel_aspect_x, scale_y=render.pixel_aspect_y)
    print("MATRIX", json.dumps([list(row) for row in projection @ camera.matrix_world.inverted()]))
"""
    out = run("blender", "--background", "--factory-startup", "--python-exit-code", 1, "--python-expr", start + script)
    return [json.loads(line[7:]) for line in out.splitlines() if line.startswith("MATRIX ")]


def turned(up, tool_up):
    """POINTS in a world that is turned from one of +Y and +Z up to the other."""
    y_to_z = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
    return POINTS if up == tool_up else POINTS @ (y_to_z.T if up == (0, 1, 0) else y_to_z)


def judge(errors, tolerance):
    """Prints the worst error in pixels of each tool, and returns an exit status."""
    for tool, error in errors.items():
        print(f"{tool:32} {error:.1e} px{'' if error <= tolerance else ': too far'}", flush=True)
    return 0 if all(error <= tolerance for error in errors.values()) else 1
