"""The declarations agree with the headers, and leave out only what is listed here."""

import ctypes
import dataclasses
import inspect
import re

import drove
from drove import _functions, _library, _structs

# For hosts that bring threads, loops or raw memory of their own.
C_ONLY = """flock_keep_order flock_integrate flock_parallel_for flock_run_jobs flock_step_with
flock_confine flock_share_contacts flock_spans flock_spans_3d flock_trace workers_for
ground_locate flock_profile sim_label sim_set_label""".split()
# Another call does all that these do, or the struct starts as zeros.
COVERED = """agents_init steering_init walkers_init people_init sheep_init profile_init network_init
agent_file_read agent_file_read_3d agent_file_read_people agent_file_warning
flock_query scene_read scene_read_with sim_ground sim_demonstration demonstrations_read""".split()
KINDS = {
    "void": None,
    "int": ctypes.c_int,
    "drove_isa": ctypes.c_int,
    "drove_status": ctypes.c_int,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
    "drove_vectors": _structs.Vectors,
    "drove_values": _structs.Values,
    "drove_origin": _structs.Origin,
    "drove_progress": ctypes.c_void_p,
    "drove_warner": ctypes.c_void_p,
}


def prototypes(root):
    headers = [*root.glob("*/include/drove/*.h"), root / "src/python/native/native.h"]
    text = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in headers), flags=re.S)
    found = re.findall(r"^DROVE_API (.*?)drove_(\w+)\((.*?)\);", text, flags=re.S | re.M)
    return {name: [result, *arguments.split(",")] for result, name, arguments in found}


def kind_of(declaration):
    if re.fullmatch(r"const char \*\w*", declaration.strip()):
        return ctypes.c_char_p
    return ctypes.c_void_p if re.search(r"[*[]", declaration) else KINDS[declaration.split()[0]]


def test_functions(root):
    declared = {name: kinds for name, kinds in prototypes(root).items() if name in vars(_functions)}
    assert len(declared) > 100
    for name, (result, *arguments) in declared.items():
        native = getattr(_library.LIBRARY, f"drove_{name}")
        assert native.restype == kind_of(result), name
        assert list(native.argtypes) == list(filter(None, map(kind_of, arguments))), name


def test_every_public_function_is_reached(root):
    python = "".join(path.read_text() for path in root.glob("src/python/drove/**/*.py"))
    native = "".join(path.read_text() for path in root.glob("src/python/native/*.c"))
    reached = re.findall(r"(?:\bc\.|listed\(| and )(\w+)", python) + re.findall(
        r"drove_(\w+)\(", native
    )
    assert (
        set(prototypes(root))
        - {name.removesuffix("_z") for name in reached}
        - {*reached, *C_ONLY, *COVERED, "version"}
        == set()
    )


def test_structs(root):
    pinned = (root / "tests/formats/interface.txt").read_text()
    for struct in _structs.Struct.__subclasses__():
        name = "drove" + re.sub("([A-Z])", r"_\1", struct.__name__).lower()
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
    for name in set(drove.__all__) - {"OWN_GOAL"}:
        thing = getattr(drove, name)
        members = [
            m
            for n, m in vars(thing).items()
            if n[0] != "_" and (callable(m) or isinstance(m, property))
        ]
        assert all(map(inspect.getdoc, [thing, *members])), name
