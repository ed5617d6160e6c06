"""Segments, rules and records of any input."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from webfoot.api.inputs import Inputs, resources
from webfoot.api.pool import map_batches
from webfoot.crawl.options import FetchOptions, checked_options
from webfoot.errors import UsageError, WebfootError
from webfoot.extraction import segments
from webfoot.extraction.domain import Domain, load_domain
from webfoot.extraction.fill_rates import FillCounts, falls
from webfoot.extraction.rows import flat_rows
from webfoot.extraction.rules import AnyPage, Rules, as_page, learn_rules, presented
from webfoot.extraction.summary import (
    ConfidenceCounts,
    check_minimum,
    confidences,
    confident,
    report_misfits,
    summarise,
)
from webfoot.sources import Resource, readable_pages

if TYPE_CHECKING:
    from webfoot.api.examples import Examples

DomainSource = Domain | str | os.PathLike[str] | None
"""The path of a domain file, or the name of a shipped one such as "weather"."""


def segment(page: AnyPage, *, domain: DomainSource = None) -> list[list[str]]:
    """Webfoot's segments of one page, each as the texts of its fields.

    >>> segment("<h1>Oslo</h1><table><tr><td>Monday<td>Snow. Cold.</table>")
    [['Oslo'], ['Monday', 'Snow.', 'Cold.']]
    """
    page = as_page(page)
    found = segment_ranges(page, domain=domain)
    return [[" ".join(page.text[start:end].split()) for start, end in fields] for fields in found]


def segment_ranges(page: AnyPage, *, domain: DomainSource = None) -> list[list[tuple[int, int]]]:
    """Like `segment`, with each field as its start and end in the page's text."""
    return [list(one.fields) for one in segments.segment(as_page(page), load_domain(domain))]


def learn(
    examples: "Examples",
    *,
    pages: Inputs | None = None,
    encoding: str | None = None,
    domain: DomainSource = None,
    method: str = "values",
    tolerance: float | None = None,
    min_coverage: int | None = None,
    **fetching: Unpack[FetchOptions],
) -> Rules:
    """Learn rules from pages and all their records: `[(page, [{"slot": "value"}, ...]), ...]`.

    `examples` may also be the path of a JSON Lines file or of a sheet; `pages` is then the project or folder that
    holds the pages that the sheet names. The method "values" extracts exact values. "fields" extracts whole fields, as
    in the paper, with definitions that err at a rate of at most `tolerance` and cover `min_coverage` examples.
    Labels that look wrong are in the result's `doubts`. `encoding` is that of a file of labels that is not in UTF-8.
    The pages that a sheet names by URL are fetched with the keywords of `FetchOptions`.
    """
    from webfoot.api.examples import read_examples

    options = _options(method, tolerance, min_coverage)
    return learn_rules(
        read_examples(examples, pages, encoding, **checked_options(fetching)), load_domain(domain), method, **options
    )


def load_rules(path: str | os.PathLike[str]) -> Rules:
    """Read rules that `Rules.save` or `webfoot learn` wrote."""
    return Rules.load(path)


def extract_all(
    rules: Rules | str | os.PathLike[str],
    inputs: Inputs,
    *,
    typed: bool = False,
    details: bool = False,
    min_confidence: float = 0.0,
    strict: bool = False,
    flat: bool = False,
    workers: int = 1,
) -> Iterator[dict[str, Any]]:
    """Stream a row `{id, records}` for each page, in order. The first three options are those of `Rules.extract`.

    At the end, warnings count the doubtful values and name their pages, and tell if the pages no longer fit the rules:
    much less is found than in training, or most values are unlikely. With `strict` that raises `WebfootError`.

    With `flat` a row is a record, with its page's `id` and every slot: `pandas.DataFrame(extract_all(..., flat=True))`.
    """
    check_minimum(min_confidence)
    rules = rules if isinstance(rules, Rules) else Rules.load(rules)
    pages = map_batches(partial(_extract_batch, rules, typed, details, min_confidence), resources(inputs), workers)
    rows = _summarised(pages, rules, min_confidence, strict)
    return flat_rows(rows, rules.columns(typed), details) if flat else rows


def evaluate(
    examples: "Examples",
    *,
    pages: Inputs | None = None,
    encoding: str | None = None,
    domain: DomainSource = None,
    method: str = "values",
    tolerance: float | None = None,
    min_coverage: int | None = None,
    repeats: int = 50,
    concepts: Sequence[Sequence[str]] | None = None,
    curve: bool = False,
    progress: Callable[[str, int, int], None] | None = None,
    **fetching: Unpack[FetchOptions],
) -> list[dict[str, Any]]:
    """The paper's Table 1: recall and precision, in percent, over random splits into 90% training and 10% test pages.

    A row is `{delimiters, pages, concept, recall, precision}` for each of the `concepts` (combinations of slots), or
    has a `share` for the correct, lumped and split segments. A domain with delimiters is tested with and without them.
    With `curve` the rows give all values and whole records, after learning from 1, 2, 5, 10... `pages`.
    """
    from webfoot.api.examples import read_examples
    from webfoot.extraction import evaluation
    from webfoot.extraction.labels.alignment import locate

    options, full = _options(method, tolerance, min_coverage), load_domain(domain)
    if repeats < 1:
        raise UsageError(f"The number of repeats must be at least 1, not {repeats}.")
    located = locate(read_examples(examples, pages, encoding, **checked_options(fetching)))
    if len(located) < 2:
        raise WebfootError("One page cannot be split into training and test pages. Label at least two.")
    chosen = [] if curve else evaluation.choose_concepts(located, concepts)
    variants = {"default": replace(full, delimiters=())} | ({"domain": full} if full.delimiters else {})
    rows: list[dict[str, Any]] = []
    for delimiters, variant in variants.items():
        for size in evaluation.training_sizes(len(located), curve):
            label = f"{delimiters} delimiters, {size} pages"
            partitions = _reported(list(evaluation.splits(len(located), repeats, size)), label, progress)
            scores = evaluation.score_extraction(located, partitions, chosen, variant, method, options)
            rows += [
                {"delimiters": delimiters, "pages": size, "concept": concept}
                | {"recall": _percent(score.recall), "precision": _percent(score.precision)}
                for concept, score in scores.items()
            ]
        for kind, share in ({} if curve else evaluation.score_segments(located, variant)).items():
            rows.append({"delimiters": delimiters, "concept": f"({kind} segments)", "share": _percent(share)})
    return rows


def _options(method: str, tolerance: float | None, min_coverage: int | None) -> dict[str, Any]:
    given = {"tolerance": tolerance, "min_coverage": min_coverage}
    options = {name: value for name, value in given.items() if value is not None}
    if options and method != "fields":
        raise UsageError("The tolerance and the minimum coverage are settings of the method `fields` alone.")
    if not 0 <= (tolerance or 0) < 1 or (min_coverage is not None and min_coverage < 1):
        raise UsageError("The tolerance is a share of errors from 0 to under 1, and the minimum coverage at least 1.")
    return options


_Extracted = tuple[dict[str, Any], list[list[str]], list[float]]
"""A page's row; and the slots of each record and all the confidences, before any value was left out."""


def _extract_batch(rules: Rules, typed: bool, details: bool, minimum: float, batch: list[Resource]) -> list[_Extracted]:
    extracted = []
    for resource, page in readable_pages(batch):
        records = rules.model.extract(page)
        row = {"id": resource.id, "records": presented(rules, confident(records, minimum), typed, details)}
        extracted.append((row, list(map(list, records)), confidences(records)))
    return extracted


def _summarised(pages: Iterator[_Extracted], rules: Rules, minimum: float, strict: bool) -> Iterator[dict[str, Any]]:
    fills, counts = FillCounts(), ConfidenceCounts()
    for row, slots, scores in pages:
        fills.add(slots)
        counts.add(row["id"], scores, minimum)
        yield row
    report_misfits(summarise(counts, falls(fills, rules.training)), strict)


def _reported(steps: Sequence[Any], label: str, progress: Callable[[str, int, int], None] | None) -> Iterator[Any]:
    for done, step in enumerate(steps, 1):
        yield step
        if progress:
            progress(label, done, len(steps))


def _percent(share: float | None) -> float | None:
    return None if share is None else round(100 * share, 1)
