import re
import runpy
from pathlib import Path

import nbformat
import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_stored_with_its_outputs_and_runs(path):
    stored = nbformat.read(path, as_version=4)
    assert outputs(stored) and all(cell.execution_count for cell in stored.cells if cell.cell_type == "code")
    assert not re.search(r"(?<![\w+/])/(tmp|home|root|work|Users)/", path.read_text(encoding="utf-8"))
    fresh = runpy.run_path(str(ROOT / "tools/run_notebooks.py"))["executed"](path)
    assert not [output for output in outputs(fresh) if output.get("name") == "stderr"]
