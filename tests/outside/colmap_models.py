#!/usr/bin/python3
"""COLMAP must read a data set that is made from a mesh, and bundle-adjust a re-exported Sceaux as it does the original.

Usage: colmap_models.py SIGHTLINE    Needs COLMAP, and for Sceaux the public data in ../shared/data.
"""
import re
import sys
import tempfile
from pathlib import Path

from support.shots import run, sightline

SCEAUX = Path(__file__).resolve().parents[3] / "shared/data/cameras/colmap/sceaux_binary"
VIEWS = 8


def figure(label, text):
    return float(re.search(label + r"\s*: ([\d.e+-]+)", text)[1])


def counts(model):
    text = run("colmap", "model_analyzer", "--path", model)
    return {label: int(figure(label, text)) for label in ("Cameras", "Registered images", "Points", "Observations")}


def adjusted(model, output, *flags):
    """The reprojection cost in pixels, before and after."""
    output.mkdir()
    text = run("colmap", "bundle_adjuster", "--input_path", model, "--output_path", output, *flags)
    return figure("Initial cost", text), figure("Final cost", text)


def check_data_set(folder):
    sightline("export", ":demo", "-o", folder / "mesh.glb")
    sightline("dataset", folder / "mesh.glb", "-o", folder / "set", "--to", "colmap", "--dome", VIEWS, "--size", "320x180")
    found = counts(folder / "set/sparse/0")
    print(f"a mesh's data set: {found}")
    return found["Registered images"] == VIEWS and found["Points"] == found["Observations"] > 90_000


def check_sceaux(folder):
    once = ("--BundleAdjustment.max_num_iterations", 10)
    expected = counts(SCEAUX), adjusted(SCEAUX, folder / "original", *once)
    print(f"Sceaux: {expected[0]}, cost {expected[1][0]} to {expected[1][1]} px")
    passed = True
    for form in ("colmap", "colmap-bin"):
        sightline("cameras", "convert", SCEAUX, folder / form, "--to", form)
        found, costs = counts(folder / form), adjusted(folder / form, folder / (form + "-adjusted"), *once)
        print(f"  as {form}: {found}, cost {costs[0]} to {costs[1]} px")
        passed &= found == expected[0] and all(abs(a - b) < 1e-5 for a, b in zip(costs, expected[1]))
    return passed


def main(folder):
    passed = check_data_set(folder)
    if SCEAUX.exists():
        passed &= check_sceaux(folder)
    else:
        print(f"Sceaux is skipped: {SCEAUX} is missing")
    return 0 if passed else 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
