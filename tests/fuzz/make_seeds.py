#!/usr/bin/python3
"""make_seeds.py SIGHTLINE OUT: writes a few small valid inputs for each fuzzing target into OUT/TARGET."""
import base64
import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"
NEXT = b"\n--next--\n"
CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]


def ply(encoding: str) -> bytes:
    header = (f"ply\nformat {encoding} 1.0\nelement vertex 4\nproperty double x\nproperty float y\nproperty float z\n"
              "property uchar red\nproperty uchar green\nproperty uchar blue\n"
              "element face 1\nproperty list uchar int vertex_indices\nend_header\n").encode()
    if encoding == "ascii":
        return header + "".join(f"{x} {y} {z} 9 8 7\n" for x, y, z in CORNERS).encode() + b"4 0 1 2 3\n"
    order = "<" if "little" in encoding else ">"
    vertices = b"".join(struct.pack(order + "dff3B", *corner, 9, 8, 7) for corner in CORNERS)
    return header + vertices + struct.pack(order + "B4i", 4, 0, 1, 2, 3)


def gltf() -> bytes:
    data = struct.pack("<12f4H", *sum(CORNERS, ()), 0, 1, 2, 3)
    return json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "skins": [{"joints": [1]}],
        "nodes": [{"mesh": 0, "children": [1], "scale": [1, -1, 2]},
                  {"mesh": 0, "camera": 0,
                   "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "meshes": [{"weights": [0.5], "primitives": [
            {"attributes": {"POSITION": 0, "NORMAL": 2, "COLOR_0": 0}, "indices": 1, "mode": 6,
             "targets": [{"POSITION": 2}]}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 1, "componentType": 5123, "count": 4, "type": "SCALAR"},
                      {"componentType": 5126, "count": 4, "type": "VEC3",
                       "sparse": {"count": 2, "indices": {"bufferView": 1, "componentType": 5123},
                                  "values": {"bufferView": 0}}}],
        "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12},
                        {"buffer": 0, "byteOffset": 48, "byteLength": 8}],
        "buffers": [{"byteLength": 56, "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}],
    }).encode()


def written_by_hand() -> dict[str, list[bytes]]:
    return {
        "gltf": [gltf()],
        "ply": [ply(encoding) for encoding in ("ascii", "binary_little_endian", "binary_big_endian")],
        "obj": [b"mtllib a.mtl\no quad\nv 0 0 0 1 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 1\nvn 0 0 1\nusemtl red\ns 1\n"
                b"f 1/1/1 2/1/1 -2//1 -1\ng more\nl 1 2\np 3\n" + NEXT +
                b"newmtl red\nKd 1 0 0\nNs 30\nd 0.5\nPr 0.2\nmap_Kd -s 2 2 1 red tex.png\nbump -bm 2 n.png\n"],
        "stl": [b"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\n"
                b"endfacet\nendsolid a\n",
                b"solid".ljust(80) + struct.pack("<I12fH", 1, 0, 0, 1, *sum(CORNERS[:3], ()), 0)],
        "scene": [path.read_bytes() for path in sorted(FIXTURES.glob("scene-v*/*.sightline"))],
        "sightline": [(FIXTURES / "version1.cameras.json").read_bytes()],
        "open3d": [b"0 0 1\n1 0 0 2\n0 1 0 2\n0 0 1 -0.3\n0 0 0 1\n"],
        "matrix": [b"np.array([[1, 0, 0, 2], [0, 0., -1, 3e0], [0, 1, 0, 4], [0, 0, 0, 1]], dtype=float32)",
                   b"mat4x4((1,0; 0; 0; 0), (0; 1; 0; 0), (0; 0; -2; 0), (1; 2; 3; 1))"],
    }


def main(sightline: str, out: Path) -> None:
    seeds = written_by_hand()
    with tempfile.TemporaryDirectory() as folder:
        def made(name: str, *arguments: object) -> Path:
            subprocess.run([sightline, *map(str, arguments), Path(folder, name)], check=True, capture_output=True)
            return Path(folder, name)

        seeds["gltf"].append(made("a.glb", "export", FIXTURES / "scene-v1/every-key.sightline", "-o").read_bytes())
        packed = Path(folder, "packed.glb")
        subprocess.run(["gltfpack", "-cc", "-i", Path(folder, "a.glb"), "-o", packed], check=True, capture_output=True)
        seeds["gltf"].append(packed.read_bytes())
        cameras = json.loads(seeds["sightline"][0])
        cameras.update(presets=[cameras["presets"][0], {**cameras["presets"][0], "name": "b", "time": 2e9}], paths=[])
        source = Path(folder, "source.json")
        source.write_text(json.dumps(cameras))
        for target, name in [("colmap", "text"), ("colmap-bin", "binary"), ("nerfstudio", "a.json"),
                             ("nerfstudio-path", "b.json"), ("open3d", "c.json"), ("meshlab", "a.mlp"),
                             ("opencv", "a.yml"), ("3dgs", "d.json"), ("tum", "a.txt")]:
            path = made(name, "cameras", "convert", "--to", target, source)
            parts = [part.read_bytes() for part in (sorted(path.iterdir()) if path.is_dir() else [path])]
            if target == "colmap":
                parts[2] = b"1 0 0 1 9 8 7 0.5 1 0\n"
            if target == "colmap-bin":
                parts[2] = struct.pack("<QQ3d3BdQ2I", 1, 1, 0, 0, 1, 9, 8, 7, 0.5, 1, 1, 0)
            seeds.setdefault(target, []).append(NEXT.join(parts))
    for target, inputs in seeds.items():
        (out / target).mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(inputs):
            (out / target / f"seed{number}").write_bytes(data)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
