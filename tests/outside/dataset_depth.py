#!/usr/bin/python3
"""Depth from 20 dome views, unprojected with the exported cameras, must lie on the model within 1e-4 of its size.

Usage: dataset_depth.py SIGHTLINE    Needs NumPy, and Open3D for the distance from points to triangles.
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import open3d as o3d

VIEWS = 20
TOLERANCE = 1e-4


def nerfstudio_views(folder):
    """Yields depth in metres, (fx, fy, cx, cy), and camera-to-world with OpenCV's axes."""
    meta = json.loads((folder / "transforms.json").read_text())
    for frame in meta["frames"]:
        lens = [{**meta, **frame}[key] for key in ("fl_x", "fl_y", "cx", "cy")]
        assert (folder / frame["file_path"]).is_file()
        depth = np.load(folder / frame["depth_file_path"]) * 1e-3  # nerfstudio's default depth_unit_scale_factor.
        yield depth, lens, np.array(frame["transform_matrix"]) @ np.diag([1, -1, -1, 1])


def colmap_views(folder):
    def rows(name):
        lines = (folder / "sparse/0" / name).read_text().splitlines()
        return [line.split() for line in lines if line.strip() and not line.startswith("#")]

    lenses = {row[0]: [float(x) for x in row[4:]] for row in rows("cameras.txt")}
    for row in rows("images.txt")[::2]:  # Each has a line of observations after it.
        to_camera = np.eye(4)
        to_camera[:3, :3] = o3d.geometry.get_rotation_matrix_from_quaternion([float(x) for x in row[1:5]])
        to_camera[:3, 3] = [float(x) for x in row[5:8]]
        lens = lenses[row[8]]
        assert (folder / "images" / row[9]).is_file()
        depth = np.load((folder / "depth" / row[9]).with_suffix(".npy"))
        yield depth, lens[:4 - len(lens)] + lens, np.linalg.inv(to_camera)


def unproject(depth, lens, to_world):
    fx, fy, cx, cy = lens
    v, u = np.nonzero(depth)
    z = depth[v, u].astype(float)
    return np.stack([(u + 0.5 - cx) / fx * z, (v + 0.5 - cy) / fy * z, z], axis=1) @ to_world[:3, :3].T + to_world[:3, 3]


def main(sightline, folder):
    model = o3d.geometry.TriangleMesh.create_torus(1.0, 0.35, 40, 20) + o3d.geometry.TriangleMesh.create_box(3, 0.4, 0.9)
    model.rotate(o3d.geometry.get_rotation_matrix_from_xyz([0.3, 0.5, 0.2])).translate([7, -2, 4])
    o3d.io.write_triangle_mesh(str(folder / "model.ply"), model)
    size = model.get_axis_aligned_bounding_box().get_max_extent()
    surface = o3d.t.geometry.RaycastingScene()
    surface.add_triangles(o3d.t.geometry.TriangleMesh.from_legacy(model))

    passed = True
    for name, read in (("nerfstudio", nerfstudio_views), ("colmap", colmap_views)):
        subprocess.run([sightline, "dataset", folder / "model.ply", "-o", folder / name, "--to", name,
                        "--dome", str(VIEWS), "--size", "320x240"], check=True)
        clouds = [unproject(*view) for view in read(folder / name)]
        points = np.concatenate(clouds).astype(np.float32)
        worst = surface.compute_distance(o3d.core.Tensor(points)).numpy().max() / size
        print(f"{name}: {len(points)} points from {len(clouds)} views, at most {worst:.1e} of the size off the model")
        passed &= len(clouds) == VIEWS and min(map(len, clouds)) > 1000 and worst <= TOLERANCE
    return 0 if passed else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(sys.argv[1], Path(temporary)))
