"""What `make docs` does not check: it runs the manual's examples, and follows its links."""

import doctest
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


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
