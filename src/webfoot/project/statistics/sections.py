"""The figures of one or more corpora, side by side in sections. The terminal, sheets and the report all show these."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from webfoot.project.statistics.coverage import Coverage
from webfoot.project.statistics.figures import Statistics

Value = int | float | datetime.date | None
Unit = Literal["", "%", "bytes", "seconds"]

CATEGORIES = {"NOUN": "Noun", "ADJ": "Adjective", "PROPN": "Proper noun", "VERB": "Verb"}
_MOST_LANGUAGES = 7
_STRUCTURE = {"links": "Links", "headings": "Headings", "tables": "Tables", "depth": "Depth of nesting"}


@dataclass(frozen=True, slots=True)
class FigureRow:
    label: str
    values: Sequence[Value]
    """One for each corpus. None where the figure does not apply."""
    unit: Unit = ""

    @property
    def cells(self) -> list[str]:
        return [shown(value, self.unit) for value in self.values]


def shown(value: Value, unit: Unit = "") -> str:
    """A figure for people to read.

    >>> shown(1234567), shown(7.166), shown(29.75, "%"), shown(4_630, "bytes"), shown(4080.0, "seconds"), shown(None)
    ('1,234,567', '7.17', '29.8%', '4.63 kB', '1:08:00', '–')
    """
    if not isinstance(value, int | float):
        return str(value or "–")
    if unit == "%":
        return f"{value:.1f}%"
    if unit == "seconds":
        return f"{value:.1f} s" if value < 60 else str(datetime.timedelta(seconds=round(value)))
    if unit == "bytes":
        power = sum(value >= 999.5 * 1000**n for n in range(4))
        return f"{value / 1000**power:.3g} {('B', 'kB', 'MB', 'GB', 'TB')[power]}"
    return f"{value:,.0f}" if isinstance(value, int) or value >= 100 else f"{value:.{1 if value >= 10 else 2}f}"


def sections(corpora: Sequence[Statistics]) -> dict[str, list[FigureRow]]:
    """The rows of each section. A row that applies to no corpus is left out, and so is a section without rows."""
    makers: dict[str, Callable[[Sequence[Statistics]], Iterable[FigureRow]]] = {
        "Crawl": _crawl,
        "Pages": _pages,
        "Sizes": _sizes,
        "Languages": _languages,
        "Words": _words,
        "Lexical coverage": _coverage,
        "Grammatical categories": _categories,
        "Noun phrases": _phrases,
        "Page structure": _structure,
    }
    made = {title: [line for line in make(corpora) if set(line.values) != {None}] for title, make in makers.items()}
    return {title: lines for title, lines in made.items() if lines}


def as_text(corpora: Sequence[Statistics]) -> str:
    """All sections as aligned text, with a column for each corpus."""
    rows = [["", *(one.project for one in corpora)]]
    for title, lines in sections(corpora).items():
        rows += [[""]] * (len(rows) > 1) + [[title], *([f"  {line.label}", *line.cells] for line in lines)]
    widths = [max(len(row[n]) for row in rows if n < len(row)) for n in range(len(corpora) + 1)]
    padded = ([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])] for label, *cells in rows)
    return "\n".join("   ".join(row).rstrip() for row in padded)


def as_rows(corpora: Sequence[Statistics]) -> Iterator[dict[str, Any]]:
    """A row for each figure of each corpus, for a sheet."""
    for title, lines in sections(corpora).items():
        for line in lines:
            for one, value in zip(corpora, line.values, strict=True):
                if value is not None:
                    yield {
                        "project": one.project,
                        "section": title,
                        "figure": line.label,
                        "value": value,
                        "unit": line.unit,
                    }


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _commonest(counters: Iterable[Mapping[str, int]]) -> list[str]:
    """Every name, by the sum of its shares: a small corpus has as much say as a large one."""
    shares: dict[str, float] = {}
    for counter in counters:
        total = sum(counter.values()) or 1
        for name, count in counter.items():
            shares[name] = shares.get(name, 0) + count / total
    return sorted(shares, key=lambda name: (-shares[name], name))


def _shares(counters: Sequence[Mapping[str, int]], labels: Mapping[str, str]) -> Iterator[FigureRow]:
    """The percentage of each labelled name, and of all others together."""
    totals = [sum(counter.values()) for counter in counters]
    lines = {label: [counter.get(name, 0) for counter in counters] for name, label in labels.items()}
    others = [sum(count for name, count in counter.items() if name not in labels) for counter in counters]
    for label, counts in (lines | ({"Others": others} if any(others) else {})).items():
        yield FigureRow(label, [_ratio(100 * count, total) for count, total in zip(counts, totals, strict=True)], "%")


def _crawl(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    crawls = [one.crawl for one in corpora]
    yield FigureRow("Date", [crawl.date if crawl else None for crawl in crawls])
    yield FigureRow("Time", [crawl.seconds if crawl else None for crawl in crawls], "seconds")
    yield FigureRow("Pages", [crawl.pages if crawl else None for crawl in crawls])
    yield FigureRow("Pages a second", [crawl.pages_per_second if crawl else None for crawl in crawls])
    for name in _commonest(crawl.outcomes for crawl in crawls if crawl):
        if name != "page":
            yield FigureRow(f"URLs: {name}", [crawl.outcomes.get(name, 0) if crawl else None for crawl in crawls])


def _pages(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    for reason in _commonest(one.skipped for one in corpora):
        yield FigureRow(f"Skipped: {reason}", [one.skipped.get(reason, 0) for one in corpora])
    yield FigureRow("Pages stored", [one.pages for one in corpora])
    for reason in _commonest(one.dropped for one in corpora):
        yield FigureRow(f"Dropped: {reason}", [one.dropped.get(reason, 0) for one in corpora])
    yield FigureRow("Documents kept", [one.documents for one in corpora])
    yield FigureRow("Sites", [one.sites or None for one in corpora])


def _sizes(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    yield FigureRow("Source size", [one.page_bytes for one in corpora], "bytes")
    yield FigureRow("Source per document", [_ratio(one.page_bytes, one.documents) for one in corpora], "bytes")
    yield FigureRow("Text size", [one.text_bytes for one in corpora], "bytes")
    yield FigureRow("Text per document", [_ratio(one.text_bytes, one.documents) for one in corpora], "bytes")
    yield FigureRow("Ratio of source to text", [_ratio(one.page_bytes, one.text_bytes) for one in corpora])


def _languages(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    counters = [one.languages for one in corpora]
    return _shares(counters, {lang: lang for lang in _commonest(counters)[:_MOST_LANGUAGES]})


def _words(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    yield FigureRow("Words", [one.words for one in corpora])
    yield FigureRow("Words per document", [_ratio(one.words, one.documents) for one in corpora])
    yield FigureRow("Distinct words", [one.distinct_words for one in corpora])
    yield FigureRow("Words that occur once", [one.hapaxes for one in corpora])


def _coverage(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    by_name = [{_list_name(cover): cover for cover in one.coverage} for one in corpora]
    for name in dict.fromkeys(name for covers in by_name for name in covers):
        covers = [one.get(name) for one in by_name]
        yield FigureRow(f"{name}: forms listed", [cover.size if cover else None for cover in covers])
        yield FigureRow(f"{name}: forms found", [cover.found if cover else None for cover in covers])
        yield FigureRow(f"{name}: coverage", [100 * cover.share if cover else None for cover in covers], "%")
        yield FigureRow(
            f"{name}: running words listed", [100 * cover.words_listed if cover else None for cover in covers], "%"
        )


def _list_name(cover: Coverage) -> str:
    return f"{cover.word_list} {cover.lang or ''}".strip()


def _categories(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    return _shares([one.categories for one in corpora], CATEGORIES)


def _phrases(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    if any(one.tagged_documents < one.documents for one in corpora):
        yield FigureRow("Documents tagged", [one.tagged_documents for one in corpora])
    yield FigureRow("Noun phrases", [one.phrases if one.tagged_documents else None for one in corpora])
    yield FigureRow(
        "Distinct noun phrases", [one.distinct_phrases if one.tagged_documents else None for one in corpora]
    )
    yield FigureRow("Per document", [_ratio(one.phrases, one.tagged_documents) for one in corpora])
    yield FigureRow("Per 1,000 words", [_ratio(1000 * one.phrases, sum(one.categories.values())) for one in corpora])


def _structure(corpora: Sequence[Statistics]) -> Iterator[FigureRow]:
    for name, label in _STRUCTURE.items():
        yield FigureRow(label, [one.structure.get(name) for one in corpora])
