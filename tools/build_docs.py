"""Build the manual into build/docs, running its examples: python tools/build_docs.py [PAGE ...]

With pages, such as docs/tiles.md, it runs the examples of these alone, and reads only what has changed.
A warning, a broken link or a failed example gives exit code 1.
"""

import shutil
import sys
from pathlib import Path

from sphinx.cmd.build import build_main

ROOT = Path(__file__).resolve().parent.parent
DOCS, SITE, CACHE = ROOT / "docs", ROOT / "build" / "docs", ROOT / "build" / "doctrees"

pages = [Path(page).resolve() for page in sys.argv[1:]]
options = ["--fail-on-warning", "--quiet", "--doctree-dir", str(CACHE)]
if pages:
    for page in pages:
        if not (page.is_file() and page.is_relative_to(DOCS)):
            sys.exit(f"{page} is no page of the manual")
        page.touch()
    options += ["-D", "examples_of=" + ",".join(page.relative_to(DOCS).with_suffix("").as_posix() for page in pages)]
else:
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.rmtree(CACHE, ignore_errors=True)
    options += ["--jobs", "2"]
if code := build_main([*options, str(DOCS), str(SITE)]):
    sys.exit(code)
print(f"The manual begins at {SITE / 'index.html'}")
