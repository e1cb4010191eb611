"""A game as a moving picture."""

import base64
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from tsurolab.errors import BadValue, TooLarge, amount, one_of, shown
from tsurolab.formats.escapes import one_line
from tsurolab.formats.lengths import TEXT_WIDTH_MM
from tsurolab.formats.record import as_record
from tsurolab.games.protocol import CHANCE, State
from tsurolab.runner.files import PathLike, as_path, write_file
from tsurolab.runner.progress import progress
from tsurolab.viz.charts import chart_style
from tsurolab.viz.drawing import Drawing, Label
from tsurolab.viz.picture_files import PIXELS_A_MM, drawing_figure, pdf_pages
from tsurolab.viz.pictures import picture

MOST_FRAMES = 2000
LAST_FRAME_SECONDS = 3


@dataclass(frozen=True, repr=False)
class Animation:
    """The frames of a game, from `animate`. A notebook plays it, and `save` writes it.

    >>> import tsurolab as tl
    >>> animate(tl.read_game(tl.sample_file("tumbleweed_opening.txt")))
    <Animation of 5 frames>
    """

    states: tuple[State, ...]
    captions: tuple[str, ...]
    seconds: float
    options: dict[str, Any] = field(default_factory=dict)
    title: str = ""

    def __repr__(self) -> str:
        return f"<Animation of {len(self.states)} frames>"

    def save(self, path: PathLike) -> Path:
        """Save it, whole or not at all.

        Parameters
        ----------
        path : str or Path
            With .html, one page that needs no network, with buttons to play, pause and step. With .gif, a moving
            picture. With .pdf, a page for each frame, to step through on slides.

        Returns
        -------
        Path
            The file that was written.
        """
        suffix = as_path(path).suffix.lower()
        one_of("an animation's file suffix", suffix, ".html", ".gif", ".pdf")
        if suffix == ".pdf":
            return write_file(path, pdf_pages(self._frames(), TEXT_WIDTH_MM))
        return write_file(path, self._gif() if suffix == ".gif" else self._page())

    def _repr_html_(self) -> str:
        return f'<img alt="{escape(repr(self))}" src="data:image/gif;base64,{base64.b64encode(self._gif()).decode()}">'

    def _frames(self, captioned: bool = True) -> Iterator[Drawing]:
        """Each position in one common box, so that the board stands still while hands grow and shrink."""
        with progress("frames", 2 * len(self.states), "steps") as bar:
            boxes = []
            for state in self.states:  # drawn twice rather than kept, to save memory
                drawing = picture(state, **self.options)
                boxes.append(drawing.box)
                bar.update()
            left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
            width = max(box[0] + box[2] for box in boxes) - left
            height = max(box[1] + box[3] for box in boxes) - top
            scale = drawing.scale
            line = 26 / scale * captioned
            for state, caption in zip(self.states, self.captions, strict=True):
                size = min(line / 2, 1.6 * width / max(len(caption), 1))
                label = Label((left + width / 2, top + height + 0.4 * line), caption, size)
                shapes = picture(state, **self.options).shapes + [label] * captioned
                yield Drawing((left, top, width, height + line), shapes, scale, caption)
                bar.update()

    def _page(self) -> str:
        pieces: dict[str, int] = {}
        frames = []
        for frame in self._frames(captioned=False):
            svg = frame.svg()
            frames.append([pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<)", svg)])
        game = {"pieces": list(pieces), "frames": frames, "captions": self.captions, "seconds": self.seconds}
        page = jinja2.Template(files("tsurolab.viz").joinpath("player.html").read_text("utf-8"), autoescape=True)
        return str(page.render(title=self.title or "A game", last=svg, game=game))

    def _gif(self) -> bytes:
        images = []
        with chart_style("paper"):
            for frame in self._frames():
                figure = drawing_figure(frame, frame.box[2] * frame.scale / PIXELS_A_MM)
                figure.set_dpi(96)
                pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
                images.append(_with_palette(pixels, size))
        durations = [1000 * self.seconds] * (len(images) - 1) + [1000 * max(self.seconds, LAST_FRAME_SECONDS)]
        buffer = io.BytesIO()
        images[0].save(buffer, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
        return buffer.getvalue()


def _with_palette(rgba: bytes, size: tuple[int, int]) -> Image.Image:
    """A frame in its 255 commonest colours. Pillow's own palettes shift flat colours, so the board would flicker."""
    pixels = np.frombuffer(rgba, np.uint32)
    found, counts = np.unique(pixels, return_counts=True)
    channels = found.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
    palette = channels[np.argsort(-counts, kind="stable")[:255]]
    nearest = ((palette**2).sum(axis=1) - 2 * channels @ palette.T).argmin(axis=1).astype(np.uint8)
    image = Image.frombytes("P", size, nearest[np.searchsorted(found, pixels)].tobytes())
    image.putpalette(palette.astype(np.uint8).tobytes())
    return image


def animate(game: Any, *, seconds: float = 0.5, **options: Any) -> Animation:
    """A game as a moving picture.

    Parameters
    ----------
    game : GameRecord, list of State, or any result that holds a game
        A list has a frame for each position. Any other game has one wherever a player is to move, and one at the end:
        draws and dice pass between frames. There may be up to 2,000.
    seconds : float
        How long each frame is shown.
    **options
        They go to `picture`.

    Returns
    -------
    Animation
        A notebook plays it, and its `save` writes .html, .gif or .pdf.

    Examples
    --------
    >>> import tempfile, tsurolab as tl
    >>> record = tl.read_game(tl.sample_file("tumbleweed_opening.txt"))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     tl.animate(record).save(f"{folder}/opening.html").name
    'opening.html'
    """
    seconds = amount("seconds", seconds, 0.02, 60)
    if isinstance(game, Iterable):
        if not (states := list(game)) or not all(isinstance(state, State) for state in states):
            raise BadValue(f"give a GameRecord or a list of positions, not {shown(game)}")
        frames = [(state, f"{number} of {len(states)}") for number, state in enumerate(states, start=1)]
    else:
        game = as_record(game)
        frames, last = [], game.title
        for number, state in enumerate(game.states):
            if number and game.states[number - 1].player != CHANCE:
                last = f"Move {number}: {game.moves[number - 1]}"
            if number == len(game.moves):
                frames.append((state, ". ".join(filter(None, [last, game.result * (game.ending != "unfinished")]))))
            elif state.player != CHANCE:
                frames.append((state, last))
    if len(frames) > MOST_FRAMES:
        raise TooLarge(f"{len(frames):,} frames are more than the limit of {MOST_FRAMES:,}; give a slice of .states")
    picture(frames[0][0], **options)  # refuse now what could not be drawn later
    captions = tuple(one_line(caption)[:120] for _, caption in frames)
    return Animation(
        tuple(state for state, _ in frames), captions, seconds, options, one_line(getattr(game, "title", ""))
    )
