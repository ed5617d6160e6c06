"""The report's charts."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from webfoot.formats.charts import Chart
from webfoot.project.report.findings import Findings
from webfoot.project.statistics.sections import FigureRow

_WIDTH = 5.2
_MOST_YEARS = 30
_BARS = {
    "Crawl": {"URLs": "^Pages$|:"},
    "Pages": {"pages": "^Dropped|kept"},
    "Sizes": {"kB": "per document"},
    "Languages": {"% of documents": ""},
    "Words": {"words": "Distinct|once"},
    "Lexical coverage": {"% of the list's forms": ": coverage$"},
    "Grammatical categories": {"% of words": ""},
    "Noun phrases": {"in the corpus": "oun phrases", "noun phrases": "Per document"},
}
"""For each section, the unit of each chart and a pattern for the labels of the lines that it shows."""


def plots(found: Sequence[Findings], sections: Mapping[str, Sequence[FigureRow]]) -> dict[str, list[Chart]]:
    """The charts of each section. None is drawn of a single value."""
    names = [one.figures.project for one in found]
    charts = {"Years": [_years(found)]}
    for title, lines in sections.items():
        charts[title] = [
            _bars([line for line in lines if re.search(pattern, line.label)], names, unit)
            for unit, pattern in _BARS.get(title, {}).items()
        ]
    return {title: [chart for chart in drawn if _values(chart) > 1] for title, drawn in charts.items()}


def _bars(lines: Sequence[FigureRow], names: Sequence[str], unit: str) -> Chart:
    """A group of bars for each line, with a colour for each project."""
    series = {name: [_height(line, column) for line in lines] for column, name in enumerate(names)}
    return Chart("bars", [line.label.removesuffix(": coverage") for line in lines], series, unit=unit, width=_WIDTH)


def _height(line: FigureRow, column: int) -> float | None:
    if not isinstance(value := line.values[column], int | float):
        return None
    return value / 1000 if line.unit == "bytes" else round(value, 1)


def _values(chart: Chart) -> int:
    return sum(value is not None for values in chart.series.values() for value in values)


def _years(found: Sequence[Findings]) -> Chart:
    """The span of years that holds the most documents, so that one mistyped date does not flatten the chart."""
    totals = sum((Counter(one.years) for one in found), Counter[int]())
    spans = ([year for year in totals if 0 <= last - year < _MOST_YEARS] for last in sorted(totals))
    known: list[int] = max(spans, key=lambda span: sum(totals[year] for year in span), default=[])
    years = range(min(known), max(known) + 1) if len(known) > 2 else range(0)
    series = {one.figures.project: [one.years.get(year, 0) if one.years else None for year in years] for one in found}
    return Chart("lines", list(map(str, years)), series, unit="documents", width=2 * _WIDTH)
