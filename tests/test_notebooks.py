import base64
import io
import re
import runpy
from pathlib import Path

import nbformat
import pytest
from PIL import Image

import tsurolab as tl

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@each_notebook
def test_a_notebook_opens_with_a_question_and_ends_with_something_to_try(path):
    first, *_, last = nbformat.read(path, as_version=4).cells
    assert re.match(r"# .*\?\n", first.source) and "## Try it\n" in last.source


@each_notebook
def test_a_notebook_uses_front_page_names_and_links_only_to_what_is_copied_with_it(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)
    for name, member in re.findall(r"\btl\.(\w+)(?:\.(\w+))?", text):
        assert name in [*dir(tl), "theory"] and (not member or hasattr(getattr(tl, name), member))
    assert set(re.findall(r"\]\(([\w./-]+)\)", text)) <= {other.name for other in NOTEBOOKS}


@each_notebook
def test_each_picture_has_its_own_ground_for_the_dark_theme(path):
    for data in (output.get("data", {}) for output in outputs(nbformat.read(path, as_version=4))):
        in_html = re.findall(r"data:image/png;base64,([\w+/=]+)", data.get("text/html", ""))
        for png in filter(None, [data.get("image/png"), *in_html]):
            picture = Image.open(io.BytesIO(base64.b64decode(png)))
            assert picture.convert("RGBA").getchannel("A").getextrema() == (255, 255)
        if "image/svg+xml" in data:
            assert re.search(r'</title><path d="[^"]*" fill="#ffffff"/>', data["image/svg+xml"])


@pytest.mark.slow
@each_notebook
def test_a_notebook_is_stored_with_its_outputs_and_runs(path):
    stored = nbformat.read(path, as_version=4)
    assert outputs(stored) and all(cell.execution_count for cell in stored.cells if cell.cell_type == "code")
    assert not re.search(r"(?<![\w+/])/(tmp|home|root|work|Users)/", path.read_text(encoding="utf-8"))
    fresh = runpy.run_path(str(ROOT / "tools/run_notebooks.py"))["executed"](path)
    assert not [output for output in outputs(fresh) if output.get("name") == "stderr"]
