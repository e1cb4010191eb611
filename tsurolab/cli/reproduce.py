"""`tsurolab reproduce`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from tsurolab.cli.output import Json, Seed, Workers, print_either


def command(
    out: Annotated[Path, typer.Option(help="The folder for the report and the charts.")] = Path("results"),
    only: Annotated[list[str] | None, typer.Option(help="A topic, or part of a name. May be repeated.")] = None,
    full: Annotated[bool, typer.Option("--full", help="Add the long claims, and take larger samples.")] = False,
    names: Annotated[bool, typer.Option("--list", help="Name the claims and charts, and run nothing.")] = False,
    seed: Seed = 1,
    workers: Workers = None,
    as_json: Json = False,
) -> None:
    """Check each claim, and write a report with charts. Any FAIL gives exit code 1.

    Example: tsurolab reproduce --out results --only tiles --only perft
    """
    from tsurolab.claims.catalogue import select
    from tsurolab.claims.checking import reproduce
    from tsurolab.runner.chunks import worker_count

    if names:
        items = [item for listed in select(only or (), full).values() for item in listed]
        about = {
            item.name: getattr(item, "statement", None) or f"Chart: {getattr(item, 'caption', '')}" for item in items
        }
        width = max(map(len, about))
        print_either(as_json, about, "\n".join(f"{name:{width}}  {text}" for name, text in about.items()))
        return
    report = reproduce(out, only=only or (), full=full, seed=seed, workers=workers, processes=worker_count(workers))
    table = report.text(shutil.get_terminal_size((160, 24)).columns)
    print_either(as_json, report.as_dict(), f"{table}\nThe report is {out / 'report.html'}")
    raise typer.Exit(0 if report.passed else 1)
