import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
YARD = {
    "duration": 20,
    "field": [0, 0, 40, 30],
    "fences": [[[20, 0], [20, 12]]],
    "gates": [{"line": [[20, 12], [20, 30]], "toggle": [3]}],
    "obstacles": [[30, 20, 34, 24]],
    "flocks": [{"count": 30, "area": [8, 12, 18, 25]}],
    "people": [{"count": 4, "area": [22, 2, 26, 6], "goal": [38, 28], "enter": [0, 4]}],
    "dogs": [{"position": [1, 18], "policy": "shepherd"}],
    "pen": [20, 0, 40, 30],
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def yard():
    Path("yard.yaml").write_text(json.dumps(YARD))
    return "yard.yaml"


@pytest.fixture
def command():
    return lambda *words: subprocess.check_output(["drove", *map(str, words)], text=True)


@pytest.fixture
def crowd():
    def make(count=500, dimensions=2):
        rng = np.random.default_rng(count)
        side = 2 * count ** (1 / dimensions)
        return rng.uniform(0, side, (count, dimensions)), rng.normal(size=(count, dimensions))

    return make
