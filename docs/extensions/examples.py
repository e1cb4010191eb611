"""Run each page's examples as it is built, and show their results as a notebook would.

A page's blocks share their variables and an empty folder. A `pycon` block is a doctest. Under a `python` block stands
what it printed, the value of its last line unless that ends in a semicolon, and any figure that it made with pyplot.
A `{picture}` shows these without the code.
"""

import ast
import base64
import contextlib
import doctest
import io
import os
import re
import sys
import tempfile
import traceback
import warnings
from pathlib import Path
from types import ModuleType

import matplotlib.pyplot as plt
from docutils import nodes
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure
from sphinx.transforms import SphinxTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from tsurolab import PythonRulesWarning

logger = logging.getLogger(__name__)
IMAGES = {"image/svg+xml": "svg", "image/png": "png", "image/gif": "gif"}


class Picture(SphinxDirective):
    """Code that the reader does not see. The argument is a caption for its result."""

    has_content, optional_arguments, final_argument_whitespace = True, 1, True

    def run(self):
        code = "\n".join(self.content)
        block = nodes.literal_block(code, code, language="python", hidden=True)
        self.set_source_info(block)
        if not self.arguments:
            return [block]
        caption = nodes.caption("", "", *self.parse_inline(self.arguments[0], lineno=self.lineno)[0])
        block["alt"] = caption.astext()
        return [nodes.figure("", block, caption)]


def last_value(code, name, variables):
    tree = ast.parse(code, name)
    shows = tree.body and isinstance(tree.body[-1], ast.Expr) and not re.search(r";\s*(#.*)?\s*\Z", code)
    last = ast.Expression(tree.body.pop().value) if shows else None
    exec(compile(tree, name, "exec"), variables)
    return eval(compile(last, name, "eval"), variables) if last else None


def check_doctest(code, name, variables):
    test, report = doctest.DocTestParser().get_doctest(code, variables, name, None, 0), io.StringIO()
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    if runner.run(test, out=report.write, clear_globs=False).failed:
        raise AssertionError(report.getvalue())
    variables.update(test.globs)


def representations(value):
    """{MIME type: data}, as Jupyter finds them."""
    if isinstance(value, Figure):
        value.savefig(svg := io.StringIO(), format="svg")
        return {"image/svg+xml": svg.getvalue()}
    with contextlib.redirect_stdout(io.StringIO()) as complaint:  # IPython prints a failure, and goes on
        found = DisplayFormatter().format(value)[0]
    if complaint.getvalue():
        raise RuntimeError(complaint.getvalue())
    return found


def text_output(text):
    return nodes.literal_block(text, text, language="text", classes=["output"])


class RunExamples(SphinxTransform):
    default_priority = 200  # before Sphinx collects the images

    def apply(self):
        page, only = self.env.docname, self.config.examples_of
        blocks = [b for b in self.document.findall(nodes.literal_block) if b.get("language") in ("python", "pycon")]
        if not blocks or (only and page not in only):
            return
        module = sys.modules["manual"] = ModuleType("manual")  # dataclasses and pickle look a class's module up
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for number, block in enumerate(blocks):
                try:
                    results = self.results(block, f"{page.replace('/', '-')}-{number}", vars(module))
                except Exception:
                    logger.warning("this example failed:\n%s", traceback.format_exc(), location=block)
                    return
                block.parent.replace(block, results if block.get("hidden") else [block, *results])

    def results(self, block, name, variables):
        if block["language"] == "pycon":
            check_doctest(block.astext(), name, variables)
            return []
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            value = last_value(block.astext(), name, variables)
        results = [text_output(printed.getvalue().rstrip())] if printed.getvalue() else []
        values = [] if value is None else [value]
        values += [figure for figure in map(plt.figure, plt.get_fignums()) if figure is not value]
        plt.close("all")
        return results + [self.shown(value, f"{name}-{n}", block.get("alt")) for n, value in enumerate(values)]

    def shown(self, value, name, alt):
        found = representations(value)
        if kind := next((kind for kind in IMAGES if kind in found), None):
            data, file = found[kind], Path(self.env.doctreedir, "pictures", f"{name}.{IMAGES[kind]}")
            if isinstance(data, str):
                data = data.encode() if file.suffix == ".svg" else base64.b64decode(data)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
            uri = "/" + Path(os.path.relpath(file, self.env.srcdir)).as_posix()
            return nodes.image(uri=uri, alt=alt or "The picture that the code above draws", classes=["drawn"])
        if "text/html" in found:
            return nodes.raw("", f'<div class="output">{found["text/html"]}</div>', format="html")
        return text_output(found["text/plain"])


def setup(app):
    os.environ["TSUROLAB_PROGRESS"] = "0"
    plt.switch_backend("agg")
    warnings.simplefilter("ignore", PythonRulesWarning)
    app.add_config_value("examples_of", [], "")
    app.add_directive("picture", Picture)
    app.add_transform(RunExamples)
    return {"parallel_read_safe": True}
