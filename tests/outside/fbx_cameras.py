#!/usr/bin/python3
"""Cameras that Blender writes to FBX, still and animated, must see points where Blender does. So must those it
animates in glTF.

Usage: fbx_cameras.py SIGHTLINE    Needs blender.
"""
import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from support.shots import in_blender, judge, pixels_by_matrix, sightline, turned

FRAMES = range(1, 26)
FPS = 24
# Name: size, pixel aspect, and how it is exported. Simplifying drops keys, and so changes what the file says.
EXPORTS = {
    "wide.fbx": ((1920, 1080), 1, "fbx(filepath=path, bake_anim_simplify_factor=0, bake_anim_use_nla_strips=False, "
                                  "bake_anim_use_all_actions=False"),
    "upright.fbx": ((900, 1400), 1, "fbx(filepath=path, bake_anim_simplify_factor=0, bake_anim_use_nla_strips=False, "
                                    "bake_anim_use_all_actions=False, axis_up='Z', axis_forward='Y', "
                                    "apply_scale_options='FBX_SCALE_ALL'"),
    "anamorphic.fbx": ((1440, 1080), 1.5, "fbx(filepath=path, bake_anim_simplify_factor=0, "
                                          "bake_anim_use_nla_strips=False, bake_anim_use_all_actions=False"),
    "plain.glb": ((1920, 1080), 1, "gltf(filepath=path, export_cameras=True, export_nla_strips=False"),
}
STILLS = ["Shifted", "Plan"]

SCENE = """
from mathutils import Vector
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.resolution_x, scene.render.resolution_y = size
scene.render.pixel_aspect_x = pixel_aspect
scene.frame_start, scene.frame_end = frames[0], frames[-1]
holds_lenses = path.endswith(".fbx")  # Blender writes neither shift nor zooms to glTF.

def add(name, position, parent=None, **lens):
    data = bpy.data.cameras.new(name) if lens else None
    for key, value in lens.items():
        if holds_lenses or not key.startswith("shift"):
            setattr(data, key, value)
    thing = bpy.data.objects.new(name, data)
    scene.collection.objects.link(thing)
    thing.parent, thing.location = parent, position
    if lens:
        thing.rotation_euler = Vector(position).to_track_quat("Z", "Y").to_euler()
        thing.rotation_euler.rotate_axis("Z", 0.3)
    return thing

def key(owner, name, *values):
    for frame, value in zip((frames[0], frames[9], frames[-1]), values):
        setattr(owner, name, value)
        owner.keyframe_insert(name, frame=frame)

stills = [add("Shifted", (5, -4, 3), lens=28, sensor_width=30, shift_x=0.12, shift_y=-0.07),
          add("Plan", (1, 2, 7), type="ORTHO", ortho_scale=6, shift_x=-0.1, shift_y=0.05)]
crane = add("Crane", (0, 0, 0))
flying = add("Flying", (0, -7, 2), crane, lens=35, shift_x=-0.05, shift_y=0.1)
key(crane, "rotation_euler", (0, 0, 0), (0.2, 0, 1.5), (0, -0.3, 4))
key(flying, "location", (0, -7, 2), (0.5, -6, 1.5), (-0.5, -8, 3))
if holds_lenses:
    key(flying.data, "lens", 35, 50, 24)
scene.frame_set(frames[0])
for camera in stills:
    report(camera, *size)
for frame in frames:
    scene.frame_set(frame)
    report(flying, *size)
scene.frame_set(frames[0])
"""


def listed(path, size):
    """Only glTF is told the size; FBX has to bring it."""
    flags = [] if ".fbx" in path.name else ["--size", f"{size[0]}x{size[1]}"]
    return json.loads(sightline("cameras", "list", path, "--json", *flags))["cameras"]


def main():
    errors = {}
    with tempfile.TemporaryDirectory() as folder:
        script = "".join(f"path, size, pixel_aspect, frames = {str(Path(folder, name))!r}, {size}, {aspect}, {FRAMES}\n"
                         f"{SCENE}bpy.ops.export_scene.{export})\n" for name, (size, aspect, export) in EXPORTS.items())
        matrices = iter(in_blender(script))
        for name, (size, _, _) in EXPORTS.items():
            path, flight = Path(folder, name), Path(folder, name + ".json")
            info = json.loads(sightline("info", path, "--json"))
            saved = {camera["name"].removesuffix("_Orientation"): camera for camera in listed(path, size)}
            sightline("cameras", "convert", path, flight, "--to", "sightline", "--path", saved["Flying"]["name"], "--fps", FPS)
            frames = listed(flight, size)
            assert len(frames) == len(FRAMES), f"{name} has {len(frames)} frames"
            for kind, cameras in (("still", [saved[still] for still in STILLS]), ("animated", frames)):
                misses = [pixels_by_matrix(np.array(camera["projection"]) @ camera["view"], camera["size"]) -
                          pixels_by_matrix(next(matrices), size, turned(tuple(info["up"]), (0, 0, 1)))
                          for camera in cameras]
                errors[f"Blender, {name}, {kind}"] = np.linalg.norm(misses, axis=2).max()
    return judge(errors, 0.01)


if __name__ == "__main__":
    sys.exit(main())
