"""`tsurolab replay`."""

from pathlib import Path
from typing import Annotated

import typer

from tsurolab.cli.output import Json, file_warnings, print_json
from tsurolab.formats.escapes import one_line


def command(
    file: Annotated[Path, typer.Argument(help="A move list, or a record of Abstract Play, HighNoon or ours.")],
    number: Annotated[int | None, typer.Option(help="Which game to read, from 1, if the file has several.")] = None,
    size: Annotated[int | None, typer.Option(help="A plain list's board size. By default, 8.")] = None,
    cells: Annotated[str | None, typer.Option(help="A plain list's cell names: rows or diagonals.")] = None,
    rules: Annotated[str | None, typer.Option(help="A plain list's rules, such as abstract-play.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the game to this file.")] = None,
    to: Annotated[str | None, typer.Option(help="The format for --out: json, abstract-play or moves.")] = None,
    picture: Annotated[Path | None, typer.Option(help="Draw the last position: .svg, .pdf, .png or .tex.")] = None,
    animation: Annotated[Path | None, typer.Option(help="Draw the whole game: .html, .gif or .pdf.")] = None,
    json: Json = False,
) -> None:
    """Replay a recorded game, checking every move, and say how it ended.

    Example: tsurolab replay game.json --animation game.gif
    """
    import tsurolab as tl

    if to and not out:
        raise tl.BadValue("--to is the format of the file that --out names; give both")
    with file_warnings() as warnings:
        record = tl.read_game(file, number=number, size=size, cells=cells, rules=rules)
    written = [tl.write_game(record, out, format=to)] if out else []
    written += [tl.save_picture(record.final, picture)] if picture else []
    written += [tl.animate(record).save(animation)] if animation else []
    game, score = getattr(record.start, "game", None), getattr(record.final, "score", None)
    if json:
        about = {"game": repr(game), "title": record.title, "players": record.players}
        play = {"start": str(record.start), "moves": record.moves, "final": str(record.final), "score": score}
        end = {"ending": record.ending, "winners": record.winners, "result": record.result}
        print_json({**about, **play, **end, "warnings": warnings, "written": written})
        return
    lines = {
        "Title": record.title,
        "Game": repr(game),
        "Players": record.players and ", ".join(map(record.seat_name, range(record.start.seats))),
        "Moves": f"{len(record.moves):,}, all legal",
        "Score": score and f"Red {score[0]}, White {score[1]}",
        "Result": record.result,
        "Position": record.final,
        "Wrote": ", ".join(map(str, written)),
    }
    for name, text in lines.items():
        if text:
            print(f"{name + ':':<10}{one_line(text)}")
