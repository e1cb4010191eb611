"""A Drawing as TikZ, to be set in a LaTeX document's own type."""

from tsurolab.formats.escapes import latex_text
from tsurolab.viz.shapes import BASELINE, Circle, Label, Point, Shape, moved

POINTS_A_MM = 72.27 / 25.4
_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}


def tikz_text(box: tuple[float, float, float, float], shapes: list[Shape], width_mm: float) -> str:
    """A `tikzpicture` that needs nothing but `\\usepackage{tikz}`."""
    from matplotlib.colors import to_hex  # slow to import, and an SVG does without it

    left, top, width, height = box
    scale = width_mm * POINTS_A_MM / width
    colours: dict[str, str] = {}

    def colour(name: str) -> str:
        code = to_hex(name)[1:].upper()
        return colours.setdefault(code, f"tsurolab{code}")

    def command(shape: Shape) -> str:
        if isinstance(shape, Label):
            # Scaling 10 pt type works with every font, whatever sizes it comes in.
            font = r"\fontsize{10}{12}\sffamily" + (r"\bfseries" if shape.bold else r"\mdseries")
            look = f"anchor={_ANCHORS[shape.anchor]}, text={colour(shape.colour)}, scale={shape.size / 10:.3f}"
            at = _point((shape.at[0], shape.at[1] + BASELINE * shape.size))
            return rf"\node[{look}, font={font}] at {at} {{{latex_text(shape.text)}}};"
        looks = [f"fill={colour(shape.fill)}"] if shape.fill else []
        looks += [f"draw={colour(shape.stroke)}, line width={shape.width:.2f}pt"] if shape.stroke else []
        if isinstance(shape, Circle):
            return rf"\path[{', '.join(looks)}] {_point(shape.centre)} circle[radius={shape.radius:.2f}pt];"
        looks += ["line cap=round"] * (shape.cap == "round")
        steps = [_point(shape.start)]
        for segment in shape.segments:
            *handles, end = map(_point, segment)
            steps.append(f".. controls {handles[0]} and {handles[1]} .. {end}" if handles else f"-- {end}")
        return rf"\path[{', '.join(looks)}] {' '.join(steps)}{' -- cycle' if shape.fill else ''};"

    commands = [command(shape) for shape in moved(shapes, (-left * scale, -top * scale), scale)]
    lines = [
        *(rf"\definecolor{{{name}}}{{HTML}}{{{code}}}" for code, name in colours.items()),
        rf"\clip (0,0) rectangle {_point((width * scale, height * scale))};",
        *commands,
    ]
    options = "x=1pt, y=-1pt, line join=round, inner sep=0pt, outer sep=0pt"
    return f"\\begin{{tikzpicture}}[{options}]\n" + "".join(f"  {line}\n" for line in lines) + "\\end{tikzpicture}%\n"


def _point(point: Point) -> str:
    return f"({round(point[0], 2) + 0:g},{round(point[1], 2) + 0:g})"
