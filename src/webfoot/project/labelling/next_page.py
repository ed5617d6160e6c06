"""Which page to label next: of those that are like the labelled ones, the one that the rules are least sure of."""

import time
from collections.abc import Collection, Sequence
from statistics import fmean

from webfoot.extraction.records import Record, values_of
from webfoot.extraction.rules import Rules
from webfoot.extraction.values.records.clustering import cluster_by_template
from webfoot.page import Page
from webfoot.project.labelling.files import LabelledPage
from webfoot.project.project import Project
from webfoot.sources import readable_pages

_CANDIDATES = 40
_SECONDS, _MOST_SECONDS = 0.3, 0.7
"""The search ends after the first if it has found a page, and after the second in any case."""
_SAMPLE = f"""
    WITH shaped AS (SELECT doc, id, coalesce(site, '') AS site, len(string_split(id, '/')) AS depth,
                           regexp_replace(id, '[0-9]+', '0', 'g') AS shape FROM pages),
         known AS (SELECT * FROM shaped WHERE list_contains($like::BIGINT[], doc))
    SELECT doc FROM shaped WHERE NOT list_contains($seen::BIGINT[], doc)
    ORDER BY shape IN (SELECT shape FROM known) DESC, site IN (SELECT site FROM known) DESC,
             parse_dirpath(id) IN (SELECT parse_dirpath(id) FROM known) DESC,
             depth IN (SELECT depth FROM known) DESC, hash(doc, $seed)
    LIMIT {_CANDIDATES}"""


def least_sure(
    project: Project, rules: Rules | None, pages: Sequence[LabelledPage], seen: Collection[int]
) -> int | None:
    """Pages with addresses like those of the labelled ones are tried first."""
    models = [page for page in pages if page.records]
    given = {"like": [page.doc for page in models], "seen": list(seen), "seed": len(seen)}
    docs: list[int] = project.sql(_SAMPLE, given)["doc"].to_pylist()
    if not rules:
        return next(iter(docs), None)
    known = [page.resource.page() for page in models[:3]]
    fewest = min([2, *(len(page.records) for page in models)])
    sureness, started = {}, time.monotonic()
    for doc in docs:
        for _, page in readable_pages([project.page(doc)]):
            records = rules.model.extract(page)
            if len(records) >= fewest and _is_alike(page, records, rules, known):
                sureness[doc] = _sureness(records, rules.slots)
        if time.monotonic() - started > (_SECONDS if sureness else _MOST_SECONDS):
            break
    return min(sureness, key=sureness.__getitem__, default=None)


def _is_alike(page: Page, records: Sequence[Record], rules: Rules, known: Sequence[Page]) -> bool:
    """On an unrelated page the rules find a stray value or two, and are least sure of all."""
    usual = {slot for slot in rules.slots if rules.training.rate(slot) > 0.5}
    if 2 * len(usual & {slot for record in records for slot in record}) <= len(usual):
        return False
    return not known or any(len(cluster_by_template([page, other])) == 1 for other in known)


def _sureness(records: Sequence[Record], slots: Sequence[str]) -> float:
    """The slots' mean confidence, with 0 for an empty one."""
    return fmean(
        fmean([value.confidence for record in records for value in values_of(record.get(slot, []))] or [0])
        for slot in slots
    )
