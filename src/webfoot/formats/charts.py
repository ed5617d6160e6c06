"""Bar and line charts, as SVG or PNG. The same chart gives the same bytes, and its labels stay text."""

import io
import math
import threading
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from webfoot.errors import UsageError
from webfoot.formats.rows import printable
from webfoot.outputs import publishing

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("svg", "png")
_INK, _GRID = "#2b3440", "#e2e6ea"
_COLOURS = ("#1f6f8b", "#e08a2e", "#5a9e6f", "#b5527d", "#7567b1", "#8a6d4b", "#6bb3d6", "#7c858f")
_DASHES = ("solid", "dashed", "dotted", "dashdot")
_LONGEST_LABEL = 32
_MOST_TICKS = 10
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "webfoot",
    "text.parse_math": False,  # Otherwise "$5 or $6" is a formula.
    "font.size": 9.5,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.color": _INK,
    "xtick.labelcolor": _INK,
    "ytick.labelcolor": _INK,
    "axes.labelcolor": _INK,
    "axes.edgecolor": "#aab2bb",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}
_DRAWING = threading.Lock()  # Matplotlib's settings are global.


@dataclass(frozen=True, slots=True)
class Chart:
    """Each series has a value for each label, or None. Bars lie flat, a group a label; lines run along the labels."""

    kind: Literal["bars", "lines"]
    labels: Sequence[str]
    series: Mapping[str, Sequence[float | None]]
    title: str = ""
    unit: str = ""
    """What the values count, such as "per million words"."""
    width: float = 8
    """In inches."""


def draw(chart: Chart, format: str = "svg") -> bytes:
    import matplotlib.style
    from matplotlib.figure import Figure

    with _DRAWING, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        if format == "svg":  # The viewer's fonts draw the text.
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(chart.width, _height(chart)), layout="constrained")
        axes = figure.add_subplot()
        marks = _bars(axes, chart) if chart.kind == "bars" else _lines(axes, chart)
        axes.set_title(printable(chart.title), loc="left", fontweight="bold")
        if _has_legend(chart):
            # Names given here are shown even if they start with an underscore.
            figure.legend(marks, list(map(_short, chart.series)), loc="outside lower center", ncols=_columns(chart))
        image = io.BytesIO()
        metadata = {"Date": None, "Creator": None, "Format": None, "Type": None} if format == "svg" else None
        figure.savefig(image, format=format, dpi=150, metadata=metadata)
    return image.getvalue()


def chart_format(path: Path) -> str:
    """The format that a file's suffix asks for."""
    if (format := path.suffix.lower()[1:]) not in FORMATS:
        raise UsageError(f"{path}: the name of a chart must end in .svg or .png.")
    return format


def save_chart(chart: Chart, path: Path) -> None:
    image = draw(chart, chart_format(path))
    with publishing(path) as partial:
        partial.write_bytes(image)


def _has_legend(chart: Chart) -> bool:
    return len(chart.series) > (chart.kind == "bars")


def _columns(chart: Chart) -> int:
    widest = max(len(_short(name)) for name in chart.series)
    return max(1, int(chart.width * 11) // (widest + 7))


def _height(chart: Chart) -> float:
    legend = 0.1 + 0.22 * math.ceil(len(chart.series) / _columns(chart)) if _has_legend(chart) else 0
    plot = 3.2 if chart.kind == "lines" else 0.4 + max(1, len(chart.labels)) * (0.1 + 0.19 * len(chart.series))
    return plot + legend + (0.3 if chart.title else 0)


def _bars(axes: "Axes", chart: Chart) -> list[Any]:
    thickness = 0.76 / max(1, len(chart.series))
    marks = []
    for number, values in enumerate(chart.series.values()):
        places = [row - 0.38 + (number + 0.5) * thickness for row in range(len(values))]
        bars = axes.barh(places, [value or 0 for value in values], thickness, color=_COLOURS[number % len(_COLOURS)])
        axes.bar_label(bars, ["" if value is None else _number(value) for value in values], padding=3, fontsize=8.5)
        marks.append(bars)
    axes.set_yticks(range(len(chart.labels)), list(map(_short, chart.labels)))
    axes.set_ylim(max(1, len(chart.labels)) - 0.45, -0.55)
    axes.margins(x=0.18)
    axes.set_xlim(left=0)
    axes.set_xticks([])
    axes.set_xlabel(printable(chart.unit))
    axes.tick_params(length=0)
    axes.spines["bottom"].set_visible(False)
    return marks


def _lines(axes: "Axes", chart: Chart) -> list[Any]:
    marks = []
    for number, values in enumerate(chart.series.values()):
        turn, colour = divmod(number, len(_COLOURS))
        points = [math.nan if value is None else value for value in values]
        style = _DASHES[turn % len(_DASHES)]
        marks += axes.plot(points, color=_COLOURS[colour], linestyle=style, marker="o", markersize=3, clip_on=False)
    step = math.ceil(len(chart.labels) / _MOST_TICKS) or 1
    axes.set_xticks(range(0, len(chart.labels), step), list(map(_short, chart.labels[::step])))
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(lambda value, _: _number(value))
    axes.set_ylabel(printable(chart.unit))
    axes.grid(axis="y", color=_GRID)
    return marks


def _short(label: str) -> str:
    label = " ".join(printable(label).split())
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def _number(value: float) -> str:
    """
    >>> _number(12345.6), _number(12.345), _number(0.05)
    ('12,346', '12.3', '0.05')
    """
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
