#!/usr/bin/python3
"""MeshLab reads the project that Sightline writes and sees points in the same pixels, and Sightline reads MeshLab's.

Usage: meshlab_project.py SIGHTLINE
"""
import json
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np
import open3d as o3d
from support.shots import POINTS, Shots, judge, pixels_by_listed, presets, run, sightline

PROJECT_PHOTO = """<!DOCTYPE FilterScript><FilterScript><filter name="Project current raster color to current mesh">
<Param type="RichBool" name="usedepth" value="false"/><Param type="RichFloat" name="deptheta" value="0.5"/>
<Param type="RichBool" name="onselection" value="false"/>
<Param type="RichColor" name="blankColor" r="255" g="255" b="255" a="255"/></filter></FilterScript>"""


def write_numbered_photo(file, width, height):
    """Each pixel's colour spells its column and row, in 12 bits each."""
    column, row = np.meshgrid(np.arange(width), np.arange(height))
    cv2.imwrite(str(file), np.dstack([column // 256 * 16 + row // 256, row % 256, column % 256]).astype(np.uint8))


def meshlab_reads_ours(folder, camera):
    """MeshLab colours POINTS from the photo. Returns how far outside the pixel that it took we see a point."""
    write_numbered_photo(folder / "photo.png", *camera["size"])
    shots = Shots(folder, [camera | {"photo": "photo.png"}])
    o3d.io.write_point_cloud(str(folder / "points.ply"), o3d.geometry.PointCloud(o3d.utility.Vector3dVector(POINTS)))
    (folder / "project.mlx").write_text(PROJECT_PHOTO)
    run("meshlabserver", "-p", shots.converted("ours.mlp", "meshlab"), "-i", folder / "points.ply",
        "-s", folder / "project.mlx", "-o", folder / "coloured.ply", "-m", "vc")
    red, green, blue = np.rint(np.asarray(o3d.io.read_point_cloud(str(folder / "coloured.ply")).colors) * 255).T
    centres = np.c_[blue // 16 * 256 + red, blue % 16 * 256 + green] + 0.5
    return max(0, np.abs(shots.pixels[0] - centres).max() - 0.5)


def we_read_meshlabs(folder, cameras):
    """MeshLab saves our project again, with six digits."""
    shots = Shots(folder, cameras)
    run("meshlabserver", "-p", shots.converted("ours.mlp", "meshlab"), "-w", folder / "theirs.mlp")
    listed = json.loads(sightline("cameras", "list", folder / "theirs.mlp", "--json"))["cameras"]
    assert [camera["name"] for camera in listed] == shots.names
    return shots.error([pixels_by_listed(camera) for camera in listed])


with tempfile.TemporaryDirectory() as scratch:
    every = presets(shift=True, aspect=True)
    status = judge({"MeshLab reads ours": max(meshlab_reads_ours(Path(scratch), camera) for camera in every),
                    "We read MeshLab's": we_read_meshlabs(Path(scratch), every)}, 0.01)
sys.exit(status)
