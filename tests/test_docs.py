"""What `make docs` does not check: it runs the manual's examples, and follows its links."""

import doctest
import inspect
import re
from pathlib import Path

import pytest

import tsurolab as tl

ROOT = Path(__file__).resolve().parent.parent
HAVE_SOURCES = {"Seas", "count_boards", "count_tiles", "reduce", "state_space", "tile_polynomial", "tree_size"}


def test_the_example_in_the_readme():
    (code,) = re.findall(r"(?ms)^```pycon\n(.*?)^```", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(code, {}, "README", None, 0)).failed == 0


def test_each_page_that_is_named_outside_the_manual_exists():
    patterns = ["*.md", "tsurolab/**/*.py", "tsurolab/**/*.html", "papers/*.typ", "notebooks/*.ipynb", "data/**/*.md"]
    patterns += ["proofs/Tsurolab/**/*.lean", "benchmarks/*.py", "tools/*.py"]
    named = {
        (file.name, page)
        for pattern in patterns
        for file in ROOT.glob(pattern)
        for page in re.findall(r"(?<!build/)\bdocs/[\w/-]+\.\w+", file.read_text(encoding="utf-8"))
    }
    assert named
    assert [(file, page) for file, page in named if not (ROOT / page).exists()] == []


@pytest.mark.parametrize("name", [name for name in dir(tl) if callable(getattr(tl, name))])
def test_a_front_page_name_has_its_sections(name):
    thing = getattr(tl, name)
    _, *parts = re.split(r"(?m)^(\w+)\n-+\n", inspect.getdoc(thing))
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    is_error = inspect.isclass(thing) and issubclass(thing, Exception)
    parameters = [] if is_error else list(inspect.signature(thing).parameters)
    described = re.findall(r"\w+", " ".join(re.findall(r"(?m)^[^\s:][^:\n]*", sections.get("Parameters", ""))))
    assert set(parameters) <= set(described)
    assert "options" in parameters or set(described) <= set(parameters)
    assert inspect.isclass(thing) or "Returns" in sections
    assert f"tl.{name}" in sections["Examples"]
    assert name not in HAVE_SOURCES or "References" in sections
