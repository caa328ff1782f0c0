"""glTF as exporters and packers write it."""

import base64
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

import drove

TYPES = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "uint32": 5125}
SQUARE = np.array([[0, 0, 0], [0, 0, 4], [4, 0, 4], [4, 0, 0]], np.float32)
HALVES = np.array([0, 1, 2, 0, 2, 3], np.uint16)


class Level:
    """One node that holds a square of 4 m, until a test changes it."""

    def __init__(self, corners=SQUARE, indices=HALVES, **accessor):
        self.bytes = b""
        self.node = {"mesh": 0}
        self.primitive = {}
        self.json = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [self.node],
            "meshes": [{"name": "Tile", "primitives": [self.primitive]}],
            "accessors": [],
            "bufferViews": [],
        }
        self.primitive["attributes"] = {"POSITION": self.accessor(corners, **accessor)}
        if indices is not None:
            self.primitive["indices"] = self.accessor(indices)

    def view(self, array):
        view = {"buffer": 0, "byteOffset": len(self.bytes), "byteLength": array.nbytes}
        self.json["bufferViews"].append(view)
        self.bytes += array.tobytes() + bytes(-array.nbytes % 4)
        return len(self.json["bufferViews"]) - 1

    def accessor(self, array, **more):
        kind = "SCALAR" if array.ndim == 1 else f"VEC{array.shape[1]}"
        accessor = {"bufferView": self.view(array), "count": len(array), "type": kind, **more}
        accessor["componentType"] = TYPES.get(array.dtype.name, 5126)
        self.json["accessors"].append(accessor)
        return len(self.json["accessors"]) - 1

    def write(self, uri=None, encoding="utf-8"):
        inline = "data:application/octet-stream;base64," + base64.b64encode(self.bytes).decode()
        buffers = [{"byteLength": len(self.bytes), "uri": uri or inline}]
        Path("l.gltf").write_text(json.dumps(self.json | {"buffers": buffers}), encoding)
        return "l.gltf"

    def ground(self, **writing):
        return drove.Ground.from_file(self.write(**writing), baked=True)


def extent_of(ground):
    corners = ground.triangles.reshape(-1, 3)
    return [*corners.min(axis=0), *corners.max(axis=0)]


def area_of(ground):
    corners = ground.triangles[:, :, :2]
    return round(np.abs(np.linalg.det(corners[:, 1:] - corners[:, :1])).sum() / 2, 6)


def row_of_instances():
    level = Level()
    half_turn = [0, 1, 0, 0]
    attributes = {
        "TRANSLATION": level.accessor(np.array([[0, 0, 0], [12, 0, 4]], np.float32)),
        "ROTATION": level.accessor(np.array([[0, 0, 0, 1], half_turn], np.float32)),
        "SCALE": level.accessor(np.array([[1, 1, 1], [2, 1, 1]], np.float32)),
    }
    level.node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": attributes}}
    level.node["translation"] = [100, 2, 0]
    level.json["extensionsRequired"] = ["EXT_mesh_gpu_instancing"]
    return level


def test_instances_are_placed_within_their_node():
    ground = row_of_instances().ground()
    assert_allclose([*extent_of(ground), area_of(ground)], [100, 0, 2, 112, 4, 2, 48], atol=1e-5)


@pytest.mark.parametrize("kind, normalized", [("u2", False), ("i2", True), ("i1", True)])
def test_quantised_corners(kind, normalized):
    top = np.iinfo(kind).max
    level = Level((SQUARE / 4 * top).astype(kind), normalized=normalized)
    level.node["scale"] = [6 if normalized else 6 / top] * 3
    level.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    assert_allclose(extent_of(level.ground()), [0, 0, 0, 6, 6, 0], atol=1e-5)


def test_strips_fans_and_sparse_corners():
    for mode, order in (5, [0, 1, 3, 2]), (6, [0, 1, 2, 3]):
        level = Level(SQUARE[order], None)
        level.primitive["mode"] = mode
        ground = drove.Ground.from_file(level.write())
        assert area_of(ground) == 16
    level = Level()
    level.json["accessors"][0]["sparse"] = {
        "count": 1,
        "indices": {"bufferView": level.view(np.array([2], np.uint8)), "componentType": 5121},
        "values": {"bufferView": level.view(np.array([8, 0, 4], np.float32))},
    }
    assert area_of(level.ground()) == 24


def test_tiles_at_map_coordinates_meet():
    level = Level(SQUARE * np.float32(0.825))
    level.json["nodes"] = [
        {"mesh": 0, "translation": [612345.67, 0, -5432109.87 + 3.3 * n]} for n in range(5)
    ]
    del level.json["scenes"]
    ground = level.ground()
    assert np.linalg.norm(np.diff(ground.walls.ends, axis=1), axis=2).sum() == pytest.approx(
        39.6, abs=0.01
    )


def test_what_has_no_shape_cannot_get_in_the_way():
    level = Level()
    level.json["nodes"] += [{"camera": 0, "name": "a"}, {"camera": 0, "name": "a"}]
    level.json["scenes"] = [{"nodes": [0, 1, 2]}]
    level.json["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]
    level.json["images"] = [{"uri": "lost.png"}]
    level.json["extensionsRequired"] = ["KHR_lights_punctual", "KHR_texture_transform"]
    for encoding in "utf-8-sig", "utf-16":
        assert area_of(level.ground(encoding=encoding)) == 16


def test_buffers_in_other_files():
    level = Level()
    Path("my tile.bin").write_bytes(level.bytes)
    assert area_of(level.ground(uri="my%20tile.bin")) == 16
    os.mkfifo("pipe.bin")
    for uri in "lost.bin", "pipe.bin", "-":
        with pytest.raises(drove.BadInput, match=f"l.gltf: its buffer .*{uri}"):
            level.ground(uri=uri)


@pytest.mark.parametrize(
    "path, value, cause",
    [
        ("extensionsRequired", ["ACME_holes"], "needs the extension ACME_holes"),
        ("accessors.0.count", 3, r"face 1 of mesh 0 \('Tile'\) uses vertex 3"),
        ("accessors.1.count", 5, "5 corners, which are not in threes"),
        ("accessors.0.count", 5, "accessor 0 reaches past the end"),
        ("accessors.0.type", "VEC2", "accessor 0 is of the wrong type"),
        ("bufferViews.0.byteLength", 999, "past the end of buffer 0"),
        ("nodes.0.mesh", 4, "it uses mesh 4, but has only 1"),
        ("nodes.0.children", [0], "node 0 is in the scene twice"),
        ("nodes.0.scale", [1, 1], "node 0 has a transform of the wrong length"),
        ("nodes.0.translation", [1, "2", 3], "node 0 has a bad 'translation'"),
        ("nodes.0.mesh", "0", "node 0 has a bad 'mesh'"),
        ("asset.version", "1.0", "not glTF 2"),
    ],
)
def test_a_fault_is_named(path, value, cause):
    level = Level()
    part = level.json
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value
    with pytest.raises(drove.BadInput, match=cause):
        level.ground()


@pytest.mark.parametrize("flags", ["", "-cc", "-c -mi", "-cc -noq", "-cf"])
def test_what_gltfpack_makes(flags):
    level = Level()
    level.json["nodes"] = [
        {"mesh": 0, "translation": [9 * n, n, 0], "rotation": [0, 0.6, 0, 0.8]} for n in range(6)
    ]
    level.json["scenes"] = [{"nodes": list(range(6))}]
    plain = level.ground()
    subprocess.run(f"gltfpack -i l.gltf -o l.glb {flags}".split(), check=True, capture_output=True)
    packed = drove.Ground.from_file("l.glb", baked=True)
    assert_allclose(extent_of(packed), extent_of(plain), atol=0.02)
    assert area_of(packed) == pytest.approx(96, rel=0.01)
    whole = Path("l.glb").read_bytes()
    Path("l.glb").write_bytes(whole[:-20])
    with pytest.raises(drove.BadInput, match="l.glb: it is cut off"):
        drove.Ground.from_file("l.glb")


def test_what_draco_makes():
    lines = [f"v {x} {y + 1} {z}" for x, y, z in SQUARE * 2]
    Path("t.obj").write_text("\n".join([*lines, "f 1 2 3", "f 1 3 4", ""]))
    subprocess.run("draco_encoder -i t.obj -o t.drc".split(), check=True, capture_output=True)
    level = Level()
    for accessor in level.json["accessors"]:
        del accessor["bufferView"]
    view = level.view(np.fromfile("t.drc", np.uint8))
    draco = {"bufferView": view, "attributes": {"POSITION": 0}}
    level.primitive["extensions"] = {"KHR_draco_mesh_compression": draco}
    level.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    assert_allclose(extent_of(level.ground()), [0, 0, 1, 8, 8, 1], atol=0.01)
    level.json["bufferViews"][view]["byteLength"] -= 20
    with pytest.raises(drove.BadInput, match="Draco cannot unpack"):
        level.ground()


@pytest.mark.skipif("DROVE_TEST_DATA" not in os.environ, reason="it needs the public levels")
def test_packed_copies_of_a_public_level():
    paths = sorted(Path(os.environ["DROVE_TEST_DATA"], "meshes").glob("bridges*.glb"))
    areas = [area_of(drove.Ground.from_file(path)) for path in paths]
    assert areas == pytest.approx([371.5] * 4, rel=0.01)
