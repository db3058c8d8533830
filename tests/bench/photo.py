"""The path tracer against Cycles, on matte scenes under a white sky. Efficiency is 1 / (variance * seconds)."""
import json
import sys
from pathlib import Path

import numpy as np
from make_scenes import write_glb, write_route
from running import figures, ratio, run

HERE = Path(__file__).resolve().parent
TOWN = HERE.parents[2] / "shared/data/models/walkable/zdm2.glb"
SIZE, SAMPLES, DENOISED_SAMPLES = "640x360", 32, 8


def room(folder, seed):
    """8 x 3 x 6 m, with one window and a dozen boxes. No faces coincide, so every correct renderer agrees."""
    rng = np.random.default_rng(seed)
    axes = np.vstack([np.eye(3), -np.eye(3)])
    cube = np.stack([axes, np.roll(axes, 1, 1), np.cross(axes, np.roll(axes, 1, 1))], 1) / 2  # Centre and half sides.
    shell = np.delete(cube, 2, 0) * [8, 3, 6]  # Open towards +Z, but for this frame.
    frame = np.array([[[x, y, 3], [across, 0, 0], [0, up, 0]]
                      for x, y, across, up in [(-3, 0, 1, 1.5), (3, 0, 1, 1.5), (0, -1.05, 2, 0.45), (0, 1.25, 2, 0.25)]])
    placed = [(shell, (0, 1.5, 0)), (frame, (0, 1.5, 0))]
    placed += [(cube * size, (rng.uniform(-3.3, 2), size[1] / 2 - 0.05, rng.uniform(-2.3, 2.3)))
               for size in rng.uniform(0.2, 1.1, (12, 3))]
    corners = np.array([[1, -1, -1], [1, 1, -1], [1, 1, 1], [1, -1, 1]])
    points = np.concatenate([corners @ rectangles + place for rectangles, place in placed]).reshape(-1, 3)
    faces = (np.arange(0, len(points), 4)[:, None] + [0, 1, 2, 0, 2, 3]).reshape(-1, 3)
    write_glb(folder / "room.glb", [(np.float32(points), np.uint32(faces), (1, 1, 1))], [{"mesh": 0}])
    return folder / "room.glb", (3.6, 1.6, 2.5), (-2, 0.9, -1.25), 45


def photo_row(sightline, folder, model, eye, target, fov):
    matte, cameras = folder / "matte.glb", folder / "photo.cameras.json"
    run(sys.executable, HERE / "peer_cycles.py", "matte", model, matte)
    write_route(cameras, [(eye, target)])
    route = json.loads(cameras.read_text())
    route["presets"][0]["fov"] = fov
    cameras.write_text(json.dumps(route))
    out = folder / "radiance.npy"

    def ours(*options):
        _, seconds, peak = run(sightline, "render", matte, "--cameras", cameras, "--preset", "view00", "--size", SIZE,
                               "--environment", "white", "--pass", "radiance", "-o", out, *map(str, options))
        return np.float64(np.load(out)), seconds, peak

    def cycles(seed):
        times = figures(sys.executable, HERE / "peer_cycles.py", "render", matte, cameras, "view00", out,
                        "--size", SIZE, "--samples", str(SAMPLES), "--seed", str(seed))
        return np.float64(np.load(out)), times["seconds"]

    def variance_and_seconds(first, second):
        return np.mean((first[0] - second[0]) ** 2) / 2, min(first[1], second[1])

    theirs = [cycles(seed) for seed in (1, 2)]
    noisy = [ours("--quality", "photo", "--samples", SAMPLES, "--no-denoise", "--seed", seed) for seed in (1, 2)]
    denoised, denoised_seconds, peak = ours("--quality", "photo", "--samples", DENOISED_SAMPLES)
    (their_variance, their_seconds), (variance, seconds) = variance_and_seconds(*theirs), variance_and_seconds(*noisy)
    # The noise of two independent references cancels in this product, which leaves the squared error.
    error = np.mean((denoised - noisy[0][0]) * (denoised - noisy[1][0]))
    cost = their_variance * their_seconds
    return {"Photo": model.stem, "Cycles": f"{their_variance:.2e} in {their_seconds:.1f} s",
            "Sightline": f"{variance:.2e} in {seconds:.1f} s", "Efficiency": ratio(cost, variance * seconds, 3),
            "Denoised": f"{error:.2e} in {denoised_seconds:.1f} s", "Same error sooner": ratio(cost / error, denoised_seconds, 10),
            "Mean against Cycles": f"{noisy[0][0].mean() / theirs[0][0].mean() - 1:+.1%}",
            "Memory": f"{peak} MB; Draft {ours('--quality', 'draft')[2]} MB"}


def photo_rows(sightline, folder, seed):
    """The town is a public file, which is left out where it is absent."""
    scenes = [room(folder, seed)] + ([(TOWN, (20, 24, 24), (0, 4, 0), 60)] if TOWN.exists() else [])
    return [photo_row(sightline, folder, *scene) for scene in scenes]
