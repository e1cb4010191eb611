"""A table's cells in LaTeX, Typst, Markdown and HTML."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from tsurolab.formats import maths
from tsurolab.formats.cells import Cell, Picture
from tsurolab.formats.escapes import html_text, latex_text, markdown_text, typst_text
from tsurolab.formats.lengths import TEXT_WIDTH_MM

_PAGE_LETTERS, _COLUMN_GAP, _NARROWEST = 69, 2.5, 12  # in letters, on LaTeX's plainest page
MM_A_LETTER = 1.75


@dataclass(frozen=True)
class Table:
    """The header and then the rows, which columns hold numbers, whether it may break across pages, and its room."""

    rows: list[list[Cell]]
    right: list[bool]
    long: bool = False
    width_mm: float = TEXT_WIDTH_MM

    def written(
        self,
        text: Callable[[str], str],
        formula: Callable[[maths.Tree], str],
        picture: Callable[[Picture], str],
        line_break: str = "",
        join: str = "",
    ) -> list[list[str]]:
        def piece(found: str | maths.Tree | Picture | None) -> str:
            if isinstance(found, str):
                return text(found)
            return line_break if found is None else picture(found) if isinstance(found, Picture) else formula(found)

        def cell(pieces: Cell) -> str:
            runs = groupby(pieces, lambda found: isinstance(found, str))
            merged = (["".join(map(str, run))] if is_text else list(run) for is_text, run in runs)
            return join.join(piece(found) for run in merged for found in run)

        return [[cell(pieces) for pieces in row] for row in self.rows]

    @property
    def is_tall(self) -> bool:
        """Whether rows need more than a line's height."""
        return any(_is_tall(piece) for row in self.rows for cell in row for piece in cell)


def _is_tall(piece: object) -> bool:
    if isinstance(piece, tuple):
        return piece[0] in ("fraction", "binomial", "sum", "product") or any(map(_is_tall, piece[1:]))
    return isinstance(piece, Picture)


def _letters(cell: Cell) -> float:
    return sum(p.width_mm / MM_A_LETTER if isinstance(p, Picture) else maths.letters(p or "") for p in cell)


def _unbroken(piece: str | maths.Tree | Picture | None) -> float:
    """The letters of its widest part within which no line can break."""
    if isinstance(piece, str):
        return max(map(len, piece.split(" ")))
    if isinstance(piece, tuple) and piece[0] == "row" and maths.letters(piece) > 2 * _NARROWEST:
        return 3 + max(map(_unbroken, piece[1:]))
    return _letters([piece])


def _fitted(table: Table) -> tuple[dict[int, float], bool]:
    """The columns that must wrap to fit a page, each with its share of the line, and whether to use small type."""
    columns = list(zip(*table.rows, strict=True))
    widths = [max(map(_letters, column)) for column in columns]
    least = [max([_NARROWEST, *(_unbroken(piece) for cell in column for piece in cell)]) for column in columns]
    wrapped = [at for at, column in enumerate(columns) if widths[at] > 1.5 * least[at]]
    needed = sum(least[at] if at in wrapped else width for at, width in enumerate(widths))
    line = _PAGE_LETTERS * table.width_mm / TEXT_WIDTH_MM
    small = needed + _COLUMN_GAP * len(widths) > line
    page, gap = (1.17 * line, 1.6) if small else (line, _COLUMN_GAP)
    if sum(widths) + gap * len(widths) <= page:
        return {}, small
    spare, total = max(0, page - gap * len(widths) - needed), sum(widths[at] for at in wrapped)
    return {at: (least[at] + spare * widths[at] / total) / page for at in wrapped}, small


def _in_latex(tree: maths.Tree) -> str:
    return "$" + r"\displaystyle " * _is_tall(tree) + maths.written(tree, "latex") + "$"


def latex(table: Table) -> str:
    def picture(found: Picture) -> str:
        return rf"\raisebox{{\dimexpr0.6ex-0.5\height}}{{{found.drawing.tikz(found.width_mm)}}}"

    def line(row: list[str]) -> str:
        end = r" \tabularnewline" if wrapped else r" \\"  # \raggedright takes the short one for itself
        return " & ".join(r"\raggedright " * (at in wrapped) + cell for at, cell in enumerate(row)) + end

    wrapped, small = _fitted(table)
    header, *rows = map(line, table.written(latex_text, _in_latex, picture, r"\allowbreak{}"))
    if table.is_tall or wrapped:
        rows = [row + r" \addlinespace" for row in rows[:-1]] + rows[-1:]
    columns = "".join(
        rf"p{{{wrapped[at]:.3f}\linewidth}}" if at in wrapped else "r" if right else "l"
        for at, right in enumerate(table.right)
    )
    kind = "longtable" if table.long else "tabular"
    lines = [rf"\begin{{{kind}}}{{{columns}}}", r"\toprule", header, r"\midrule", *[r"\endhead"] * table.long, *rows]
    text = "\n".join([*lines, r"\bottomrule", rf"\end{{{kind}}}"])
    return (f"{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}%\n{text}}}" if small else text) + "\n"


def _image(found: Picture) -> str:
    source = base64.b64encode(found.drawing.svg().encode()).decode()
    name = html_text(found.drawing.title).replace('"', "&quot;").replace("|", "&#124;")
    return f'<img alt="{name}" width="{found.width_mm * 96 / 25.4:.0f}" src="data:image/svg+xml;base64,{source}">'


def markdown(table: Table) -> str:
    cells = table.written(markdown_text, _in_latex, _image)
    widths = [min(40, max(3, *(len(row[at]) for row in cells))) for at in range(len(table.right))]
    looks = list(zip(widths, table.right, strict=True))
    padded = [[c.rjust(w) if right else c.ljust(w) for c, (w, right) in zip(row, looks, strict=True)] for row in cells]
    padded.insert(1, ["-" * (width - 1) + (":" if right else "-") for width, right in looks])
    return "".join(f"| {' | '.join(row)} |\n" for row in padded)


def typst(table: Table) -> str:
    def formula(tree: maths.Tree) -> str:
        return ("$display(%s)$" if _is_tall(tree) else "$%s$") % maths.written(tree, "typst")

    def picture(found: Picture) -> str:
        return f"box(image(bytes({typst_text(found.drawing.svg())}), width: {found.width_mm:g}mm))"

    header, *rows = map(", ".join, table.written(typst_text, formula, picture, "sym.zws", " + "))
    align = "".join(("right" if right else "left") + " + horizon" * table.is_tall + ", " for right in table.right)
    wrapped, small = _fitted(table)
    widths = "".join(f"{wrapped[at]:.3f}fr, " if at in wrapped else "auto, " for at in range(len(table.right)))
    lines = [f"columns: {f'({widths.strip()})' if wrapped else len(table.right)}", f"align: ({align.strip()})"]
    lines += [*["inset: (x: 5pt, y: 0.8em)"] * table.is_tall, "stroke: none", "table.hline()"]
    lines += [f"table.header({header})", "table.hline(stroke: 0.4pt)", *rows, "table.hline()"]
    text = "table(\n" + "".join(f"  {line},\n" for line in lines) + ")"
    return f"#text(0.8em, {text})\n" if small else f"#{text}\n"


def html(table: Table) -> str:
    def formula(tree: maths.Tree) -> str:
        display = ' displaystyle="true"' * _is_tall(tree)
        return f"<math{display}>{maths.written(tree, 'mathml')}</math>"

    def row(cells: list[str], tag: str) -> str:
        sides = ("right" if right else "left" for right in table.right)
        written = (f'<{tag} style="text-align:{s}">{text}</{tag}>' for text, s in zip(cells, sides, strict=True))
        return f"<tr>{''.join(written)}</tr>\n"

    header, *rows = table.written(html_text, formula, _image, "<wbr>")
    text = f"<table>\n{row(header, 'th')}{''.join(row(cells, 'td') for cells in rows)}</table>\n"
    return text.encode("ascii", "xmlcharrefreplace").decode()  # a fragment cannot state its encoding


WRITERS = {"latex": latex, "markdown": markdown, "typst": typst, "html": html}
