"""Runs the docs' Python. The examples of one page run in turn, as one program."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    page
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    if "```python" in page.read_text()
]


def test_there_are_examples():
    assert {"README.md", "python.md", "environment.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, monkeypatch):
    program = "".join(re.findall(r"^```python\n(.*?)^```", page.read_text(), flags=re.S | re.M))
    for module in re.findall(r"^import (gymnasium|pandas)", program, flags=re.M):
        pytest.importorskip(module)
    Path("tools").symlink_to(ROOT / "tools")
    monkeypatch.setenv("MPLBACKEND", "Agg")
    subprocess.run([sys.executable, "-c", program], check=True, timeout=300)
