"""The `tsurolab` command."""

import io
import os
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from tsurolab.errors import TsurolabError
from tsurolab.runner.version import VERSION

# Each is a module of this package with a function `command`.
COMMANDS = (
    "reproduce",
    "remake",
    "tiles",
    "replay",
    "reduce",
    "prove",
    "complexity",
    "solve",
    "tournament",
    "contest",
    "lab",
)

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def _overview(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False
) -> None:
    """A research toolkit for Tsuro, Tsuro of the Seas and Tumbleweed.

    Example: tsurolab reproduce --out results
    """
    if version or context.invoked_subcommand is None:
        print(f"tsurolab {VERSION}" if version else context.get_help())
        raise typer.Exit


for _name in COMMANDS:
    app.command(_name)(import_module(f"tsurolab.cli.{_name}").command)


def main(arguments: list[str] | None = None) -> NoReturn:
    """Run a command and exit: with 1 if a check failed, and with 2 and one line for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an old console cannot show every sign
    try:
        code = app(arguments, prog_name="tsurolab", standalone_mode=False)
    except (KeyboardInterrupt, typer.Abort):
        code = INTERRUPTED
    except Exception as error:
        # Typer's usage errors have no public class, but each has this method.
        if not isinstance(error, TsurolabError) and not hasattr(error, "format_message"):
            raise
        message = getattr(error, "format_message", error.__str__)()
        print("tsurolab:", " ".join(message.splitlines()), file=sys.stderr)
        code = BAD_INPUT
    if code == INTERRUPTED:
        print("tsurolab: interrupted", file=sys.stderr, flush=True)
        sys.stdout.flush()
        os._exit(INTERRUPTED)  # Python would wait for a thread that is still compiling
    sys.exit(code if isinstance(code, int) else 0)
