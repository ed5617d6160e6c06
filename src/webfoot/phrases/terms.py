"""From postings to a table of scored terms."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Ints
from webfoot.phrases import scores
from webfoot.phrases.groups import as_lists, best, from_lists, numbered, tally, totals
from webfoot.phrases.postings import LINKS, pattern_name
from webfoot.phrases.variants import Grouping
from webfoot.phrases.words import Rates

SCHEMA = pa.schema(
    {
        "term_id": pa.uint64(),
        "term": pa.string(),
        "lemma": pa.string(),
        "lang": pa.string(),
        "pattern": pa.string(),
        "words": pa.int32(),
        "variants": pa.list_(pa.string()),
        "frequency": pa.int64(),
        "documents": pa.int64(),
        "keyness": pa.float64(),
        "c_value": pa.float64(),
        "log_likelihood": pa.float64(),
        "example_doc": pa.int64(),
        "example_start": pa.int32(),
        "example_length": pa.int32(),
        "docs": pa.list_(pa.int64()),
        "counts": pa.list_(pa.int32()),
        "starts": pa.list_(pa.int32()),
        "lengths": pa.list_(pa.int32()),
    }
)
"""`docs` and `counts` have an item for each document; `starts` and `lengths` for each occurrence, in the same order."""


@dataclass(frozen=True, slots=True)
class Term:
    term: str
    """Its commonest form in the texts."""
    lemma: str
    variants: list[str]
    """All its forms, `term` first."""
    lang: str
    pattern: str
    """The tags of its words, such as "NOUN ADJ"."""
    frequency: int
    documents: int
    score: float
    example: str
    """A sentence that holds it."""
    source: str
    """The URL of the example's document, or else its id."""
    doc: int
    """The number of that document: in a project, the `doc` of its tables."""
    term_id: str


def score_terms(rows: pa.Table, here: Rates, reference: Rates) -> pa.Table:
    """The terms of some postings, in `SCHEMA`, from the highest keyness down."""
    if not rows.num_rows:
        return SCHEMA.empty_table()
    grouping = Grouping.of(rows)
    shown = rows.select(["form", "lemma", "lang", "pattern", "words"]).take(grouping.shown)
    patterns = shown["pattern"].combine_chunks().dictionary_encode()
    names = [pattern_name(code) for code in patterns.dictionary.to_pylist()]
    pattern = np.asarray(patterns.indices)
    words, sizes = from_lists(shown["words"])
    places = _places(grouping)
    evidence = scores.Evidence(
        frequency=totals(grouping.term, grouping.counts),
        contexts=np.bincount(tally(grouping.occurrence_terms(), from_lists(rows["contexts"])[0])[0]),
        nesting=grouping.nesting(),
        words=sizes,
        links=np.array([sum(tag in LINKS for tag in name.split()) for name in names])[pattern],
        adjective=np.array([name == "ADJ" for name in names])[pattern],
        symbol=np.asarray(pc.utf8_length(shown["form"])) <= 2,
        here=here.get(words),
        reference=reference.get(words),
        size=here.size,
    )
    examples = rows.select(["example_doc", "example_start", "example_length"]).take(_example_rows(grouping))
    columns = {
        "term_id": grouping.keys,
        "term": shown["form"],
        "lemma": shown["lemma"],
        "lang": shown["lang"],
        "pattern": pa.array(names).take(patterns.indices),
        "words": sizes,
        "variants": grouping.variants(),
        "frequency": evidence.frequency,
        "documents": places["docs"].value_lengths(),
        "keyness": scores.keyness(evidence).round(3),
        "c_value": scores.c_value(evidence).round(3),
        "log_likelihood": scores.log_likelihood(evidence).round(3),
        **dict(zip(examples.column_names, examples.columns, strict=True)),
        **places,
    }
    return pa.table(columns).cast(SCHEMA).sort_by([("keyness", "descending"), ("term_id", "ascending")])


def _example_rows(grouping: Grouping) -> Ints:
    """The best sentence among those that hold the form shown; of equals, the earliest."""
    fitness, doc, start = (np.asarray(grouping.rows[f"example_{name}"]) for name in ("fitness", "doc", "start"))
    as_shown = grouping.variant == grouping.variant[grouping.shown][grouping.term]
    return best(grouping.term, as_shown.astype(np.int8), fitness, -doc, -start)


def _places(grouping: Grouping) -> dict[str, pa.ListArray]:
    docs, starts, lengths = (from_lists(grouping.rows[name])[0] for name in ("docs", "starts", "lengths"))
    term = grouping.occurrence_terms()
    doc = numbered(docs)
    rank = np.argsort(np.argsort(docs[best(doc)]))
    pairs = term.astype(np.int64) * len(rank) + rank[doc]
    order = np.lexsort((starts, pairs))
    firsts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
    documents, frequency = np.bincount(term[order[firsts]]), np.bincount(term)
    return {
        "docs": as_lists(docs[order[firsts]], documents),
        "counts": as_lists(np.diff(firsts, append=len(order)), documents),
        "starts": as_lists(starts[order], frequency),
        "lengths": as_lists(lengths[order], frequency),
    }
