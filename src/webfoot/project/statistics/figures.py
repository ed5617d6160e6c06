"""The figures that describe a corpus: the paper's Tables 1 to 4 and Figures 2 to 5."""

import datetime
import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from webfoot.database import connect, parquet, stream_rows
from webfoot.errors import UsageError
from webfoot.page import HTML
from webfoot.project.corpus import summary
from webfoot.project.crawling import crawl_summary
from webfoot.project.folder import Folder, distinct_names
from webfoot.project.stages import documents
from webfoot.project.statistics import word_counts
from webfoot.project.statistics.coverage import NAMED_LISTS, Coverage, WordList, coverage, read_word_list
from webfoot.selection import Selection

_MAIN_LANGUAGE = 0.05
"""The share of the documents that a language needs for its coverage to be worked out."""


@dataclass(frozen=True, slots=True)
class Crawl:
    date: datetime.date | None
    seconds: float
    pages: int
    pages_per_second: float
    outcomes: Mapping[str, int]
    """How many URLs came to each."""


@dataclass(frozen=True, slots=True)
class Statistics:
    """What `Project.stats` gives. All but `crawl`, `pages`, `dropped` and `skipped` are of the kept documents."""

    project: str
    """The name of its folder."""
    crawl: Crawl | None
    """Its `date`, `seconds`, `pages`, `pages_per_second` and `outcomes`. None without a crawl."""
    pages: int
    dropped: Mapping[str, int]
    """The pages that are not in the corpus, by reason."""
    skipped: Mapping[str, int]
    """What the sources held that gave no page, by reason."""
    documents: int
    sites: int
    page_bytes: int
    text_bytes: int
    languages: Mapping[str, int]
    """Documents by language, the most first."""
    words: int
    """Tokens that hold a letter."""
    distinct_words: int
    hapaxes: int
    """Words that occur once."""
    coverage: Sequence[Coverage]
    """For each main `lang`: the `share` of the word list that occurs, and that of the text in it (`words_listed`)."""
    tagged_documents: int
    """Those in a language that has a model. The next four figures are of these."""
    sentences: int
    categories: Mapping[str, int]
    """Words by Universal tag. Like `phrases`, it leaves out program code and sentences in another language."""
    phrases: int
    """Maximal noun phrases of more than one word."""
    distinct_phrases: int
    structure: Mapping[str, float]
    """The means of `links`, `headings`, `tables` and `depth` over HTML pages. Empty if there is none."""


def side_by_side(
    projects: Sequence[Folder], word_list: str | os.PathLike[str], selection: Selection
) -> list[Statistics]:
    """The `stats` of several projects. Those of one name are told apart by the folders that hold them."""
    reference = str(word_list) if word_list in NAMED_LISTS else read_word_list(Path(word_list))
    for project in projects:
        project.require()
    names = distinct_names(project.path for project in projects)
    return [_statistics(project, names[project.path], reference, selection) for project in projects]


def lexicon(project: Folder, top: int | None, min_frequency: int, selection: Selection) -> Iterator[dict[str, Any]]:
    """Stream the words in lower case, commonest first: `word`, `lang`, `frequency`, `documents`, `per_million`."""
    if top is not None and top < 1:
        raise UsageError(f"The number of words must be at least 1, not {top}.")
    words = word_counts.view(project, selection)
    return stream_rows(f"FROM ({words}) WHERE frequency >= ? LIMIT ?", [min_frequency, top])


def _statistics(project: Folder, name: str, reference: str | WordList, selection: Selection) -> Statistics:
    sums, sizes, crawl = word_counts.file(project, selection), _sizes(project, selection), crawl_summary(project)
    main = [lang for lang, count in sizes["languages"].items() if count >= _MAIN_LANGUAGE * sizes["documents"]]
    return Statistics(
        project=name,
        crawl=Crawl(crawl.date, crawl.seconds, crawl.pages, crawl.pages_per_second, crawl.outcomes) if crawl else None,
        skipped=dict(sorted(summary(project).skipped.items())),
        coverage=coverage(project, sums, reference, main, selection),
        **sizes,
        **_words(sums),
    )


def _sizes(project: Folder, selection: Selection) -> dict[str, Any]:
    pages = f"""SELECT site, lang, dropped, page_bytes, text_bytes, media_type, links, headings, tables, depth
                FROM ({documents.view(project)}) WHERE {selection.where()}"""
    kept = "pages WHERE dropped IS NULL"
    sizes = f"""SELECT count(*) AS documents, count(DISTINCT site) AS sites,
                       coalesce(sum(page_bytes), 0)::BIGINT AS page_bytes,
                       coalesce(sum(text_bytes), 0)::BIGINT AS text_bytes
                FROM {kept}"""
    structure = f"SELECT avg(COLUMNS(['links', 'headings', 'tables', 'depth'])) FROM {kept} AND media_type = '{HTML}'"
    with connect() as database:
        database.execute(f"CREATE TABLE pages AS {pages}")
        totals, means = (database.sql(query).to_arrow_table().to_pylist()[0] for query in (sizes, structure))
        languages, dropped = (
            dict(database.execute(f"SELECT {column}, count(*) FROM {rows} GROUP BY 1 ORDER BY 2 DESC, 1").fetchall())
            for column, rows in (("lang", kept), ("dropped", "pages WHERE dropped IS NOT NULL"))
        )
    return {
        **totals,
        "pages": totals["documents"] + sum(dropped.values()),
        "dropped": dropped,
        "languages": languages,
        "structure": {name: mean for name, mean in means.items() if mean is not None},
    }


def _words(sums: Path) -> dict[str, Any]:
    words = f"""SELECT coalesce(sum(n), 0), count(*), count(*) FILTER (n = 1)
                FROM (SELECT sum(frequency) AS n FROM {parquet([sums])} WHERE kind = 'word' GROUP BY item)"""
    others = f"""SELECT kind, item, sum(frequency), sum(documents) FROM {parquet([sums])} WHERE kind <> 'word'
                 GROUP BY kind, item ORDER BY 3 DESC, 2"""
    with connect() as database:
        (total, distinct, hapaxes), rows = database.execute(words).fetchall()[0], database.execute(others).fetchall()
    totals = Counter({kind: frequency for kind, _, frequency, _ in rows})
    return {
        "words": total,
        "distinct_words": distinct,
        "hapaxes": hapaxes,
        "tagged_documents": sum(held for kind, _, _, held in rows if kind == "sentences"),
        "sentences": totals["sentences"],
        "categories": {tag: frequency for kind, tag, frequency, _ in rows if kind == "tag" and frequency},
        "phrases": totals["phrases"],
        "distinct_phrases": totals["distinct phrases"],
    }
