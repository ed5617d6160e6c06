"""Aligned sentences of any input that holds the same pages in two languages."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import itemgetter
from typing import Any

from webfoot.api.corpora import corpus_of
from webfoot.api.inputs import Inputs, Pages, parts
from webfoot.api.queries import concordance
from webfoot.lang.identify import language_code
from webfoot.project.folder import Folder
from webfoot.selection import Day, Names, Selection, Where
from webfoot.terminology.translation.bitext import SentencePair
from webfoot.terminology.translation.parallel_text import aligned_sentences, parallel_text


@dataclass(frozen=True, slots=True)
class ParallelLine:
    """A match in its sentence, with that sentence's translation, from `parallel_concordance`."""

    match: str
    sentence: str
    translation: str
    id: str
    """The URL or id of the sentence's page; so too `translation_id`."""
    translation_id: str


def align(
    inputs: Inputs,
    *,
    translate: str | None = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> Iterator[SentencePair]:
    """Stream the sentences in the language `only_lang`, each with its counterpart in the language `translate`.

    A language that is not given is the commonest other one. Pages pair by their `hreflang` links, their addresses or
    their content. Passages that are untranslated, or that fit poorly, are left out.
    """
    target = translate and language_code(translate)
    selection = Selection.of(site, only_lang, since, until, where).with_language(target)
    return aligned_sentences(corpus_of(inputs, selection, workers=workers), target)


def parallel_concordance(
    inputs: Inputs,
    phrase: str,
    top: int | None = None,
    *,
    translate: str,
    exact: bool = False,
    sort: str | None = None,
    workers: int = 1,
    site: Names = None,
    only_lang: Names = None,
    since: Day = None,
    until: Day = None,
    where: Where = None,
) -> list[ParallelLine]:
    """The first `top` matches of `concordance` (None for all) whose sentences have a counterpart in `translate`."""
    held = [part if isinstance(part, Folder) else list(part) for part in parts(inputs, workers)]

    def again() -> Pages:
        return Pages([part if isinstance(part, Folder) else iter(part) for part in held])

    target, selection = language_code(translate), Selection.of(site, only_lang, since, until, where)
    table, source, _ = parallel_text(corpus_of(again(), selection.with_language(target), workers=workers), target)
    by_page: dict[str, list[dict[str, Any]]] = {}
    for row in table.to_pylist():
        by_page.setdefault(row["source_id"], []).append(row)
    lines = concordance(
        again(),
        phrase,
        width=0,
        exact=exact,
        sort=sort,
        workers=workers,
        site=site,
        only_lang=source,
        since=since,
        until=until,
        where=where,
    )
    found = (
        ParallelLine(line.match, row["source_text"], row["target_text"], row["source_id"], row["target_id"])
        for line in lines
        if (rows := by_page.get(line.url or line.id))
        and (row := rows[bisect(rows, line.start, key=itemgetter("source_start")) - 1])["source_start"]
        <= line.start
        < row["source_end"]
    )
    return list(islice(found, top))
