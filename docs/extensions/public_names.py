"""The reference: `.. public-names:: tiles` documents each public name of `tsurolab.tiles` from its docstring."""

import inspect
import re
import textwrap

import typer
from sphinx.util.docutils import SphinxDirective

import tsurolab as tl
from tsurolab.cli import app as cli
from tsurolab.runner.namespaces import names_of


def members(kind):
    """A class's own public members, with those of its bases that have no entry in the reference."""
    public = [getattr(tl, name) for name in tl.__all__]
    bases = [base for base in kind.__mro__[1:] if any(base is thing for thing in public)]
    own = [c for c in kind.__mro__ if c.__module__.startswith("tsurolab") and not any(issubclass(b, c) for b in bases)]
    return sorted({name for c in own for name in vars(c) if is_documented(kind, name)}), bases


def is_documented(kind, name):
    """A public method or property with a docstring, and not a field's default or a widget's trait."""
    member = None if name.startswith("_") else getattr(kind, name, None)
    return (inspect.isroutine(member) or isinstance(member, property)) and inspect.getdoc(member)


def entry(name):
    thing = getattr(tl, name)
    if not inspect.isclass(thing):
        return f".. autofunction:: {name}\n" if callable(thing) else ""
    own, bases = members(thing)
    text = f".. autoclass:: {name}{'()' if issubclass(thing, Exception) else ''}\n"
    if own:
        text += f"   :members: {', '.join(own)}\n"
    if bases:
        text += f"\n   It is a kind of :class:`{bases[0].__name__}`.\n"
    return text


def summary(names):
    return ".. autosummary::\n   :nosignatures:\n\n" + "".join(f"   {name}\n" for name in names)


class PublicNames(SphinxDirective):
    required_arguments = 1

    def run(self):
        names = sorted(names_of(f"tsurolab.{self.arguments[0]}"), key=lambda name: (name not in dir(tl), name.lower()))
        names = [name for name in names if callable(getattr(tl, name))]
        return self.parse_text_to_nodes(
            "\n".join([".. currentmodule:: tsurolab\n", summary(names), *map(entry, names)])
        )


class FrontPage(SphinxDirective):
    """A table of the names that `dir(tsurolab)` shows."""

    def run(self):
        names = [name for name in tl.__dir__() if callable(getattr(tl, name))]
        return self.parse_text_to_nodes(".. currentmodule:: tsurolab\n\n" + summary(names))


class Commands(SphinxDirective):
    """A section for each command, with what `--help` prints."""

    def run(self):
        sections = []
        for name, command in typer.main.get_command(cli.app).commands.items():
            with command.make_context(f"tsurolab {name}", [], resilient_parsing=True, terminal_width=84) as context:
                text = textwrap.indent(command.get_help(context), "   ")
            sections.append(f"{name}\n{'-' * len(name)}\n\n::\n\n{text}\n")
        return self.parse_text_to_nodes("\n".join(sections), allow_section_headings=True)


def keep_first_line(app, what, name, thing, options, lines):
    """Napoleon would take whatever stands before a colon in a property's first line for its type."""
    if what in ("property", "attribute"):
        lines[:0] = ["..", ""]


def shorten_boxes(app, what, name, thing, options, signature, result):
    return signature and re.sub(r"\((Tile\.parse\('[^']*'\)(, )?)+\)", "...", signature), result


def setup(app):
    app.connect("autodoc-process-signature", shorten_boxes)
    app.connect("autodoc-process-docstring", keep_first_line, priority=400)
    app.add_directive("public-names", PublicNames)
    app.add_directive("front-page", FrontPage)
    app.add_directive("commands", Commands)
    return {"parallel_read_safe": True}
