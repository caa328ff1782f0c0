"""The declarations agree with the headers, and leave out only what is listed here."""

import ast
import ctypes
import dataclasses
import inspect
import re
import subprocess

import drove
import pytest
from drove import _functions, _library, _struct, _structs

# For hosts that bring threads, loops or raw memory of their own.
C_ONLY = """flock_keep_order flock_integrate flock_restore flock_locate flock_parallel_for
flock_step_with flock_confine flock_share_contacts flock_spans flock_trace workers_for
device_adopt device_describe flock_buffers flock_is_binned
ground_locate flock_profile sim_label sim_set_label""".split()
# Another call does all that these do, or the struct starts as zeros.
COVERED = """agents_init steering_init people_init profile_init network_init scene_read_options_init
sim_demonstration version scene_admit_people sim_set_goal formation_init query_init
journey_init""".split()


def test_they_are_generated_from_these_headers(root, tmp_path):
    if subprocess.run(["/usr/bin/python3", "-c", "import pycparser"]).returncode:
        pytest.skip("pycparser is not installed")
    subprocess.run([root / "tools/generate-bindings", tmp_path], check=True)
    for name in ("_structs.py", "_functions.py"):
        kept = (root / "src/python/drove" / name).read_text()
        assert kept == (tmp_path / name).read_text(), "run tools/generate-bindings"


def used_in_python(root):
    for path in root.glob("src/python/drove/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "c":
                yield node.attr


def called_by_the_native_module():
    command = ["nm", "--dynamic", "--undefined-only", _library.LIBRARY._name]
    return re.findall(r"drove_(\w+)", subprocess.check_output(command, text=True))


def test_every_public_function_is_reached(root):
    declared = {name for name, thing in vars(_functions).items() if inspect.isfunction(thing)}
    reached = {*used_in_python(root), *called_by_the_native_module(), "fallible", "function"}
    assert declared - reached == {*C_ONLY, *COVERED}


def test_structs(root):
    pinned = (root / "tests/formats/interface.txt").read_text()
    for struct in _struct.Struct.__subclasses__():
        name = "drove" + re.sub("([A-Z])", r"_\1", struct.__name__).lower()
        if name.startswith("drove_py_"):  # which is not public
            continue
        places = {field: getattr(struct, field) for field, _ in struct._fields_}
        ours = [f"{field} at {place.offset}, {place.size} bytes" for field, place in places.items()]
        assert ours == re.findall(rf"^{name}\.(.*)", pinned, flags=re.M)


def test_the_standard_profile():
    standard = _structs.Profile()
    _library.LIBRARY.drove_profile_init(ctypes.byref(standard), ctypes.c_size_t(standard.size))
    assert bytes(_structs.Profile(**dataclasses.asdict(drove.Profile()))) == bytes(standard)


def test_version(root):
    assert f'version = "{drove.__version__}"' in (root / "pyproject.toml").read_text()


def test_everything_public_has_a_docstring():
    for name in set(drove.__all__) - {"OWN_GOAL", "NO_GOAL", "NO_JOURNEY", "NO_LINK", "NOBODY"}:
        thing = getattr(drove, name)
        members = [
            m
            for n, m in vars(thing).items()
            if n[0] != "_" and (callable(m) or isinstance(m, property))
        ]
        assert all(map(inspect.getdoc, [thing, *members])), name
