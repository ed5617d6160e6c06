"""The report's charts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from webfoot.formats.charts import Chart
from webfoot.project.report.findings import Findings
from webfoot.project.statistics.layout import Line

_WIDTH = 5.2
_MOST_YEARS = 30


def plots(found: Sequence[Findings], sections: Mapping[str, Sequence[Line]]) -> dict[str, list[Chart]]:
    """The charts of each section. None is drawn of a single value."""
    names = [one.figures.project for one in found]

    def by_line(lines: Sequence[Line], unit: str, scale: float = 1) -> Chart:
        """A group of bars for each line, with a colour for each project."""
        series = {name: [_scaled(line.values[n], scale) for line in lines] for n, name in enumerate(names)}
        return Chart("bars", [line.label for line in lines], series, unit=unit, width=_WIDTH)

    def lines(section: str, *endings: str) -> list[Line]:
        return [line for line in sections.get(section, ()) if line.label.endswith(endings or "")]

    phrases = {line.label: line for line in lines("Noun phrases")}
    charts = {
        "Crawl": [by_line([line for line in lines("Crawl") if line.label == "Pages" or ":" in line.label], "URLs")],
        "Pages": [by_line([line for line in lines("Pages") if line.label.startswith(("Doc", "Dropped"))], "pages")],
        "Sizes": [by_line(lines("Sizes", "per document"), "kB", 1e-3)],
        "Languages": [by_line(lines("Languages"), "% of documents")],
        "Words": [by_line(lines("Words", "Distinct words", "once"), "words")],
        "Lexical coverage": [by_line(lines("Lexical coverage", ": coverage"), "% of the list's forms")],
        "Grammatical categories": [by_line(lines("Grammatical categories"), "% of words")],
        "Noun phrases": [
            by_line(lines("Noun phrases", "oun phrases"), "in the corpus"),
            by_line([phrases["Per document"]] if "Per document" in phrases else [], "noun phrases"),
        ],
        "Years": [_years(found)],
    }
    return {section: [chart for chart in drawn if _values(chart) > 1] for section, drawn in charts.items()}


def _scaled(value: object, scale: float) -> float | None:
    return value * scale if isinstance(value, int | float) else None


def _values(chart: Chart) -> int:
    return sum(value is not None for values in chart.series.values() for value in values)


def _years(found: Sequence[Findings]) -> Chart:
    dated = {one.figures.project: Counter(one.years) for one in found if one.years}
    known = [year for counts in dated.values() for year in counts]
    years = range(min(known), max(known) + 1)[-_MOST_YEARS:] if len(set(known)) > 2 else range(0)
    series = {name: [counts[year] for year in years] for name, counts in dated.items()}
    return Chart("lines", list(map(str, years)), series, unit="documents", width=_WIDTH)
