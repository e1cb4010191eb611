"""Fitting a finished chart to a width, with its type kept at its size.

The figure is laid out and measured again and again. Each time, long labels are wrapped, a legend that is in the way
goes below its axes, crowded ticks are thinned or turned, and the figure grows as tall as these need.
"""

import copy
import re
import warnings
from collections.abc import Iterator
from itertools import combinations, pairwise
from statistics import median
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator
from matplotlib.transforms import Bbox, ScaledTranslation

from tsurolab.errors import BadValue, shown
from tsurolab.formats.lengths import MM_AN_INCH
from tsurolab.viz.on_axes import Shapes
from tsurolab.viz.shapes import Label

SMALLEST_POINTS = 4.5  # of the letters within a board's picture, which shrink with it
_DPI, _ROUNDS = 100, 14
_LEAST_WIDTH, _LEAST_HEIGHT = 45, 140  # of a plot, in hundredths of an inch
_WORD = re.compile(r"(?:\\\$|\$[^$]*\$|\S)+")
_NUMBER = re.compile(r"[-−+]?[0-9.,]+%?|\$.*\$")


def fitted(figure: Figure, inches: float) -> Figure:
    """A copy of the figure at this width. If its labels cannot fit, the error names a width at which they do."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "(constrained_|Tight )layout not applied")
        fit = _Fit(figure)
        if (fault := fit.to_width(inches)) is None:
            return fit.done()
        enough = _enough(figure, inches * MM_AN_INCH)
    advice = f"it fits in {enough} mm" if enough else "shorten or move that label"
    raise BadValue(f"a width of {inches * MM_AN_INCH:.3g} mm is too small for this chart: {fault}; {advice}")


def _enough(figure: Figure, too_few: float) -> int | None:
    """Millimetres in which it fits, and not many more than the least."""

    def fits(millimetres: int) -> bool:
        return _Fit(figure).to_width(millimetres / MM_AN_INCH) is None

    own = max(figure.get_figwidth() * MM_AN_INCH, 1.2 * too_few)
    enough = next(filter(fits, (round(own), round(2 * own))), None)
    while enough and enough > 1.25 * max(too_few, 40):
        middle = round((enough * max(too_few, 40)) ** 0.5)
        too_few, enough = (too_few, middle) if fits(middle) else (middle, enough)
    return enough


def _all_axes(figure: Figure) -> list[Axes]:
    """Insets too."""
    return [ax for ax in figure.findobj(Axes) if ax.get_visible()]


def _box(artist: Text | Legend) -> Bbox:
    return Text.get_window_extent(artist) if isinstance(artist, Text) else artist.get_window_extent()  # with no arrow


def _shown(texts: list[Text]) -> list[Text]:
    return [text for text in texts if text.get_visible() and text.get_text().strip()]


def _ticks(axis: Axis) -> list[tuple[float, Text]]:
    """The labelled ticks that are drawn."""
    low, high = sorted(axis.get_view_interval())
    places, slack = axis.get_majorticklocs(), 1e-9 * (high - low)
    ticks = zip(places, axis.get_major_ticks(len(places)), strict=True)
    labels = [(at, label) for at, tick in ticks for label in _shown([tick.label1, tick.label2])[:1]]
    is_on = axis.get_visible() and axis.axes.axison
    return [(at, label) for at, label in labels if is_on and low - slack <= at <= high + slack]


def _titles(ax: Axes) -> list[Text]:
    return _shown([child for child in ax.get_children() if isinstance(child, Text) and child not in ax.texts])


def _labels(figure: Figure) -> Iterator[Text | Legend]:
    yield from _shown(figure.texts)
    yield from figure.legends
    for ax in _all_axes(figure):
        yield from _titles(ax) + _shown(list(ax.texts))
        yield from _shown([ax.xaxis.label, ax.yaxis.label] if ax.axison else [])
        yield from (label for axis in (ax.xaxis, ax.yaxis) for _, label in _ticks(axis))
        if (legend := ax.get_legend()) and legend.get_visible():
            yield legend


def _is_note(label: Text | Legend) -> bool:
    """Whether it stands among the data, as the number above a bar does."""
    return label.axes is not None and label in label.axes.texts


def _collisions(figure: Figure) -> list[tuple[Text | Legend, Text | Legend]]:
    boxes = [(label, _box(label).padded(0.7 if _is_note(label) else -0.5, -0.5)) for label in _labels(figure)]
    return [(one, other) for (one, a), (other, b) in combinations(boxes, 2) if a.overlaps(b)]


def _letter_sizes(figure: Figure) -> list[float]:
    """In points, the usual size of the letters in each picture that has any."""
    sizes = []
    for picture in figure.findobj(Shapes):
        (x0, _), (x1, _) = picture.get_transform().transform([(0, 0), (1, 0)])
        if found := [shape.size for shape in picture.shapes if isinstance(shape, Label)]:
            sizes.append(median(found) * abs(x1 - x0) * 72 / _DPI)
    return sizes


def _covers(legend: Legend, ax: Axes) -> bool:
    box = _box(legend)
    lines = [
        line.get_transform().transform_path(line.get_path()) for line in ax.lines if line.get_linestyle() != "None"
    ]
    points = [point for line in ax.lines for point in line.get_transform().transform(line.get_xydata())]
    points += [
        point for found in ax.collections for point in found.get_offset_transform().transform(found.get_offsets())
    ]
    others = [*(patch.get_window_extent() for patch in ax.patches), *map(_box, _shown(list(ax.texts)))]
    return (
        any(line.intersects_bbox(box, filled=False) for line in lines if len(line) > 1)
        or any(box.contains(*point) for point in points)
        or bool(box.count_overlaps(others))
    )


def _name(label: Text | Legend) -> str:
    return "the legend" if isinstance(label, Legend) else shown(" ".join(label.get_text().split()), 40)


class _Fit:
    """A copy of a figure, and the changes made to it so far."""

    def __init__(self, original: Figure) -> None:
        shared = [vars(original).get(name) for name in ("redraw", "numbers", "panel_numbers")]
        shared += [picture.shapes for picture in original.findobj(Shapes)]
        manager, original.canvas.manager = original.canvas.manager, None  # or pyplot would open the copy too
        try:
            self.figure = figure = copy.deepcopy(original, {id(thing): thing for thing in shared})
        finally:
            original.canvas.manager = manager
        FigureCanvasAgg(figure)
        figure.set_dpi(_DPI)
        if figure.get_layout_engine() is None and all(ax.get_subplotspec() for ax in figure.axes):
            figure.set_layout_engine("tight")  # unlike "constrained", it can follow pyplot's colour bars
        self.pictures = [picture for picture in figure.findobj(Shapes) if picture.get_visible()]
        for picture in self.pictures:
            picture.set_visible(False)  # they are slow to draw, and take no part in the layout
        self.words: dict[Text, str] = {}
        self.below: set[Axes] = set()

    def done(self) -> Figure:
        for picture in self.pictures:
            picture.set_visible(True)
        self.figure.set_layout_engine("none")  # it is saved just as it was measured
        return self.figure

    def lay_out(self) -> None:
        self.figure.draw_without_rendering()

    def plots(self, original: bool = True) -> Bbox:
        return Bbox.union([ax.get_position(original) for ax in self.figure.axes] or [Bbox.unit()]).transformed(
            self.figure.transFigure
        )

    def to_width(self, inches: float) -> str | None:
        """Fit it, or say what is in the way."""
        figure = self.figure
        self.lay_out()
        (width, height), plots, sizes = figure.get_size_inches(), self.plots(False), _letter_sizes(figure)
        meant = {pair for pair in _collisions(figure) if all(map(_is_note, pair))}
        wide = [ax for ax in _all_axes(figure) if ax.bbox.width >= _LEAST_WIDTH]
        rigid = all(ax.get_aspect() != "auto" for ax in figure.axes)
        for picture in self.pictures:
            if picture.rearrange and inches < width and len(figure.axes) == 1:
                plots.y1 = plots.y0 + plots.width * picture.narrow_to(inches / width, inches * MM_AN_INCH)
        tall = max(plots.height * inches / width, min(plots.height, _LEAST_HEIGHT))
        if any(not _NUMBER.fullmatch(label.get_text()) for ax in wide for _, label in _ticks(ax.yaxis)):
            tall = max(tall, plots.height)  # named rows keep their spacing
        figure.set_size_inches(inches, height * max(1, inches / width))
        for ax in _all_axes(figure):
            if legend := ax.get_legend():
                legend.set_in_layout(False)  # until it has been looked at, as a wide one would crush the plot
        for turn in range(_ROUNDS):
            self.lay_out()
            if turn > 2 and self.plots().width < _LEAST_WIDTH / 2:
                break
            changed = [self.mend(ax) for ax in _all_axes(figure)]
            changed += [self.part_insets(ax) for ax in figure.axes]
            changed += [self.wrap(text, figure.bbox.width - 8) for text in _shown(figure.texts)]
            if rigid:
                tall = plots.height * self.plots().width / plots.width
            if turn and not any(changed) and abs(tall - self.plots().height) < 2:
                if rigid or not set(_collisions(figure)) - meant or tall > 2 * plots.height:
                    break
                tall *= 1.15
            if figure.get_layout_engine() is None:
                tall = self.plots().height
                figure.set_figheight(height * inches / width)
            else:
                # The labels that were just wrapped or moved need room at once, or the layout would give up.
                used = Bbox.union([figure.bbox, *map(_box, _labels(figure))]) if any(changed) else figure.bbox
                figure.set_figheight(max(0.3, (used.height + tall - self.plots().height) / _DPI))
        self.lay_out()
        page = figure.bbox.padded(0.5)
        for label in _labels(figure):
            if not all(page.contains(*corner) for corner in _box(label).get_points()):
                return f"{_name(label)} would be cut off"
        for one, other in (pair for pair in _collisions(figure) if pair not in meant):
            return f"{_name(one)} would run into {_name(other)}"
        if any(ax.bbox.width < _LEAST_WIDTH / 2 for ax in wide) or self.plots(False).width < min(
            _LEAST_WIDTH, plots.width
        ):
            return "its labels would leave no room for the plot"
        for before, now in zip(sizes, _letter_sizes(figure), strict=True):
            if now < min(SMALLEST_POINTS, 0.7 * before):
                return f"the letters in its picture would shrink to {now:.1f} pt"
        return None

    def wrap(self, text: Text, room: float) -> bool:
        """Break it into lines that are at most so long, but never within a word or a formula."""
        before, upright = text.get_text(), text.get_rotation() % 180 == 90

        def length(words: str) -> float:
            text.set_text(words)
            return _box(text).height if upright else _box(text).width

        def broken(paragraph: str, most: float) -> list[str]:
            lines = [""]
            for word in _WORD.findall(paragraph):
                if lines[-1] and length(f"{lines[-1]} {word}") > most:
                    lines.append("")
                lines[-1] = f"{lines[-1]} {word}".lstrip()
            return lines

        if text not in self.words and length(before) <= room:
            return False
        lines: list[str] = []
        for paragraph in self.words.setdefault(text, before).split("\n"):
            ways = [broken(paragraph, share * room) for share in (0.6, 0.7, 0.8, 0.9, 1)]
            best = min(ways, key=len)  # the narrowest with the fewest lines leaves no word alone
            lines += best
        text.set_text("\n".join(lines))
        return text.get_text() != before

    def mend(self, ax: Axes) -> bool:
        """Make the changes that these axes need as they now lie, and say whether there were any."""
        page, box = self.figure.bbox, ax.bbox
        beside = [other.bbox for other in _all_axes(self.figure) if other.bbox.y0 < box.y1 and box.y0 < other.bbox.y1]
        beside = [other for other in beside if other.width > _LEAST_WIDTH / 2]  # a colour bar has no title
        left = max([3, *((other.x1 + box.x0) / 2 for other in beside if other.x1 < box.x0)])
        right = min([page.width - 3, *((other.x0 + box.x1) / 2 for other in beside if other.x0 > box.x1)])

        def room(text: Text) -> float:
            found = _box(text)
            middle = (found.x0 + found.x1) / 2
            ways = {"left": right - found.x0, "right": found.x1 - left}
            return float(ways.get(text.get_horizontalalignment(), 2 * min(middle - left, right - middle)))

        changed = [self.wrap(text, room(text)) for text in _titles(ax) + _shown([ax.xaxis.label])]
        changed += [self.wrap(text, max(box.height + 4, 0.7 * _LEAST_HEIGHT)) for text in _shown([ax.yaxis.label])]
        notes = [text for text in _shown(list(ax.texts)) if text.get_text().count(" ") > 3]
        changed += [self.wrap(text, min(right - left - 10, max(room(text), box.width))) for text in notes]
        return any([*changed, self.mend_ticks(ax.xaxis), self.mend_ticks(ax.yaxis), self.mend_legend(ax, left)])

    def part_insets(self, parent: Axes) -> bool:
        """Insets side by side get narrower where the labels of one reach into the other."""

        def narrow(ax: Any, left: float, right: float) -> None:
            box = Bbox(ax.bbox.get_points() + [[left, 0], [-right, 0]]).transformed(parent.transAxes.inverted())  # noqa: RUF005
            ax.set_axes_locator(lambda *_: box.transformed(parent.transAxes - parent.figure.transSubfigure))

        for one, other in pairwise(parent.child_axes):
            labels = [*_shown([other.yaxis.label]), *(label for _, label in _ticks(other.yaxis))]
            if labels and one.bbox.x1 < other.bbox.x0 and abs(one.bbox.y0 - other.bbox.y0) < 1:
                reach = one.bbox.x1 + 6 - min(_box(label).x0 for label in labels)
                if 1 < reach < min(one.bbox.width, other.bbox.width):
                    narrow(one, 0, reach / 2)
                    narrow(other, reach / 2, 0)
                    return True
        return False

    def mend_ticks(self, axis: Axis) -> bool:
        ticks, across = _ticks(axis), axis is axis.axes.xaxis
        labels = [label for _, label in ticks]
        numeric = all(_NUMBER.fullmatch(label.get_text()) for label in labels)
        gap = 1.5 if across and not any(label.get_rotation() for label in labels) else 0
        crowded = any(_box(a).padded(gap, 0).overlaps(_box(b).padded(gap, 0)) for a, b in pairwise(labels))
        if not numeric and not across:
            if not any([self.wrap(label, 0.42 * self.figure.bbox.width) for label in labels]):  # noqa: C419
                return False
        elif crowded and numeric and (across or not isinstance(axis.get_major_locator(), FixedLocator)):
            if len(ticks) <= 2:
                return self.turn(axis, labels)
            ticks = ticks[len(ticks) > 3 and any(at == 0 for at, _ in ticks[1::2]) :: 2]
        else:
            return crowded and self.turn(axis, labels)
        offset = axis.get_major_formatter().get_offset()
        if offset:  # fixed labels would lose it
            axis.set_ticks([at for at, _ in ticks])
        else:
            axis.set_ticks([at for at, _ in ticks], [label.get_text() for _, label in ticks])
        return True

    @staticmethod
    def turn(axis: Axis, labels: list[Text]) -> bool:
        if axis is not axis.axes.xaxis or all(label.get_rotation() == 90 for label in labels):
            return False
        axis.set_tick_params(labelrotation=90)
        return True

    def mend_legend(self, ax: Axes, left: float) -> bool:
        if (old := ax.get_legend()) is None or not old.get_visible():
            return False
        found, box = _box(old), ax.bbox
        if ax not in self.below:
            old.set_in_layout(True)
            if found.x0 >= left and found.x1 <= box.x1 + 1 and not _covers(old, ax):
                return False
            self.below.add(ax)
        handles = {label: handle for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)}
        texts = [self.words.get(text, text.get_text()) for text in old.get_texts()]
        entries: list[Any] = [handles.get(text, handle) for text, handle in zip(texts, old.legend_handles, strict=True)]
        under = [_box(text).y0 for text in _shown([*ax.texts, ax.xaxis.label]) + [t for _, t in _ticks(ax.xaxis)]]
        drop = ScaledTranslation(0, (min([box.y0, *under]) - box.y0 - 3) / _DPI, self.figure.dpi_scale_trans)
        looks: dict[str, Any] = {
            "title": old.get_title().get_text(),
            "prop": old.prop,
            "borderaxespad": 0,
            "borderpad": 0.1,
        }
        room = box.x1 - left - 4
        for columns in range(min(len(texts), 4), 0, -1):
            new = ax.legend(entries, texts, ncols=columns, loc="upper right", columnspacing=1.2, **looks)
            if _box(new).width <= room:
                break
        key = _box(new).width - max(_box(text).width for text in new.get_texts())
        for text in new.get_texts():
            self.wrap(text, room - key)
        centred = _box(new).width < box.width
        new.set_loc("upper center" if centred else "upper right")
        new.set_bbox_to_anchor((0.5 if centred else 1, 0), ax.transAxes + drop)
        return bool(abs(_box(new).get_points() - found.get_points()).max() > 1.5)
