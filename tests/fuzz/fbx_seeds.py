"""One small FBX scene with every kind of object that is read, as text and as binary."""
import json
import struct
import zlib

SECOND = 46186158000


def record(name, *values, **children):
    """A child is a record's values, or a dict of its own children. Lists are arrays."""
    return name, values, [record(key, **each) if isinstance(each, dict) else record(key, each)
                          for key, each in children.items()]


def thing(number, kind, subkind="", properties=(), **children):
    name, values, records = record(kind, number, f"{kind}::n{number}", subkind, **children)
    listed = [record("P", key, "", "", "", *(each if isinstance(each, tuple) else [each]))
              for key, each in dict(properties).items()]
    return name, values, [*records, ("Properties70", (), listed)]


def layer(mapping, **arrays):
    return {"MappingInformationType": mapping, "ReferenceInformationType": "IndexToDirect", **arrays}


OBJECTS = [
    thing(1, "Model", "Mesh", {"Lcl Rotation": (10., 20., 30.), "RotationOrder": 2, "GeometricScaling": (1., 2., 3.)}),
    thing(2, "Geometry", "Mesh", Vertices=[0., 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.],
          PolygonVertexIndex=[0, 1, 2, -4, 0, -3],
          LayerElementNormal=layer("ByPolygon", Normals=[0., 0., 1.], NormalsIndex=[0, 0]),
          LayerElementUV=layer("ByPolygonVertex", UV=[0., 0., 1., 1.], UVIndex=[0, 1, 0, 1, 0, 1]),
          LayerElementColor=layer("AllSame", Colors=[1., 0., 0., 1.]),
          LayerElementMaterial=layer("ByPolygon", Materials=[0, 1])),
    thing(3, "Material", "", {"Opacity": .5, "Maya|baseColor": (1., 0., 0.), "Maya|transmission": .5}),
    thing(4, "Texture", "", {"Scaling": (2., 2., 1.), "UVSet": "b"}, RelativeFilename="a.ppm"),
    thing(5, "Video", "Clip", RelativeFilename="a.ppm", Content="UDMgMSAxIDI1NSA5IDggNwo="),
    thing(6, "Model", "LimbNode", {"InheritType": 2, "Visibility": 0., "RotationPivot": (1., 0., 0.)}),
    thing(7, "Deformer", "Skin", SkinningType="Blend", Indexes=[0], BlendWeights=[.5]),
    thing(8, "Deformer", "Cluster", Indexes=[0, 1], Weights=[1., .5], Transform=[float(i % 5 == 0) for i in range(16)]),
    thing(9, "Deformer", "BlendShape"),
    thing(10, "Deformer", "BlendShapeChannel", {"DeformPercent": 50.}, FullWeights=[100.]),
    thing(11, "Geometry", "Shape", Indexes=[1], Vertices=[0., 0., 1.]),
    thing(12, "Model", "Camera", {"PostRotation": (0., -90., 0.)}),
    thing(13, "NodeAttribute", "Camera", {"ApertureMode": 3, "GateFit": 3, "AspectWidth": 960., "FilmOffsetX": .1,
                                          "CameraProjectionType": 0, "NearPlane": 1.}),
    thing(14, "NodeAttribute", "Light", {"LightType": 2, "OuterAngle": 60.}),
    thing(15, "NodeAttribute", "LodGroup", {"DisplayLevels|Level0": 1}),
    thing(16, "AnimationStack", "", {"LocalStop": SECOND}),
    thing(17, "AnimationLayer"),
    thing(18, "AnimationCurveNode"),
    thing(19, "AnimationCurve", KeyTime=[0, SECOND // 4, SECOND // 2], KeyValueFloat=[0., 1., 3.],
          KeyAttrFlags=[0x3006108], KeyAttrDataFloat=[0, 0, 218434821, 0], KeyAttrRefCount=[3],
          **{"Post-Extrapolation": {"Type": "M"}}),
]
LINKS = [(1, 0), (2, 1), (3, 1), (4, 3, "Maya|baseColor"), (5, 4), (6, 0), (7, 2), (8, 7), (6, 8), (9, 2), (10, 9),
         (11, 10), (12, 6), (13, 12), (14, 6), (15, 6), (1, 12, "LookAtProperty"), (17, 16), (18, 17),
         (18, 6, "Lcl Translation"), (19, 18, "d|X")]
RECORDS = [record("FBXHeaderExtension", FBXVersion=7400, Creator="Blender"), ("Objects", (), OBJECTS),
           ("Connections", (), [record("C", "OO" if len(link) == 2 else "OP", *link) for link in LINKS])]


def text(records=RECORDS) -> bytes:
    lines = b""
    for name, values, children in records:
        if values and isinstance(values[0], list):
            lines += f"{name}: *{len(values[0])} {{\na: {json.dumps(values[0])[1:-1]}\n}}\n".encode()
        else:
            lines += f"{name}: {json.dumps(values)[1:-1]}".encode() + (b" {\n%s}\n" % text(children) if children else b"\n")
    return lines


def binary(version: int) -> bytes:
    """From version 7500 on, offsets have 64 bits. Only those files get compressed arrays."""
    wide = version >= 7500
    header = struct.Struct("<QQQB" if wide else "<IIIB")

    def packed(value):
        if isinstance(value, list):
            code, form = (b"d", "d") if isinstance(value[0], float) else (b"l", "q") if max(value) >> 31 else (b"i", "i")
            items = struct.pack(f"<{len(value)}{form}", *value)
            items = zlib.compress(items) if wide else items
            return code + struct.pack("<III", len(value), wide, len(items)) + items
        if isinstance(value, str):
            return b"S" + struct.pack("<I", len(value)) + value.encode()
        return b"D" + struct.pack("<d", value) if isinstance(value, float) else b"L" + struct.pack("<q", value)

    def written(records, start):
        out = b""
        for name, values, children in records:
            body = b"".join(map(packed, values))
            inner = start + len(out) + header.size + len(name) + len(body)
            below = written(children, inner) if children else b""
            out += header.pack(inner + len(below), len(values), len(body), len(name)) + name.encode() + body + below
        return out + bytes(header.size)

    return b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version) + written(RECORDS, 27)
