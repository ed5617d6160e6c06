"""From postings to a table of scored terms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webfoot.lang.analysis import Ints
from webfoot.lang.frequencies import Rates
from webfoot.lang.groups import as_bytes, as_lists, best, from_bytes, in_order, tally, totals
from webfoot.terminology import scores
from webfoot.terminology.postings import LINKS, WORD, pattern_name
from webfoot.terminology.variants import VariantGroups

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
        "spans": pa.binary(),
    }
)
"""`docs` and `counts` have an item for each document; `spans` packs a `SPAN` for each occurrence, in the same order."""
SPAN = np.dtype([("start", "<i4"), ("length", "<u2")])


@dataclass(frozen=True, slots=True)
class Term:
    """A noun phrase with all its variants, from `terms`."""

    term: str
    """Its commonest form in the texts."""
    lemma: str
    variants: list[str]
    """All its forms, `term` first."""
    lang: str
    pattern: str
    """The tags of its words, such as "NOUN ADJ"."""
    frequency: int
    """The occurrences of all its variants."""
    documents: int
    """How many hold it."""
    score: float
    """In the measure `by` which the terms were ranked."""
    example: str
    """A sentence that holds it."""
    source: str
    """The URL of the example's document, or else its id."""
    doc: int
    """The number of that document: in a project, the `doc` of its tables."""
    term_id: str
    """What `Project.occurrences` takes."""

    @classmethod
    def of(cls, row: Mapping[str, Any], measure: str, document: Mapping[str, Any]) -> Self:
        """The term in a row of `SCHEMA`, scored by the column `measure`, given the document of its example."""
        start = row["example_start"]
        return cls(
            **{name: row[name] for name in ("term", "lemma", "variants", "lang", "pattern", "frequency", "documents")},
            score=row[measure],
            example=" ".join(document["text"][start : start + row["example_length"]].split()),
            source=document["url"] or document["id"],
            doc=row["example_doc"],
            term_id=f"{row['term_id']:016x}",
        )


def score_terms(rows: pa.Table, here: Rates, reference: Rates) -> pa.Table:
    """The terms of some postings, in `SCHEMA`, from the highest keyness down."""
    if not rows.num_rows:
        return SCHEMA.empty_table()
    grouping = VariantGroups.of(rows)
    shown = rows.select(["form", "lemma", "lang", "pattern", "words"]).take(grouping.shown)
    codes = shown["pattern"].combine_chunks().dictionary_encode()
    patterns = pa.array([pattern_name(code) for code in codes.dictionary.to_pylist()])
    order = _reading_order(grouping)
    places = _places(grouping, order)
    pattern = pa.DictionaryArray.from_arrays(codes.indices, patterns)
    evidence = _evidence(grouping, shown, pattern, np.asarray(places["documents"]), here, reference)
    keyness = scores.keyness(evidence).round(3)
    columns = {
        "term_id": grouping.keys,
        "term": shown["form"],
        "lemma": shown["lemma"],
        "lang": shown["lang"],
        "pattern": pattern,
        "words": evidence.words,
        "variants": grouping.variants(),
        "frequency": evidence.frequency,
        "keyness": keyness,
        "c_value": scores.c_value(evidence).round(3),
        "log_likelihood": scores.log_likelihood(evidence).round(3),
        **_examples(grouping, order),
        **places,
    }
    table, by_key = pa.table(columns).select(SCHEMA.names).cast(SCHEMA), np.argsort(grouping.keys)
    return table.take(by_key[in_order(np.rint(1000 * (keyness.max() - keyness[by_key])))])


def _evidence(
    grouping: VariantGroups,
    shown: pa.Table,
    pattern: pa.DictionaryArray,
    documents: Ints,
    here: Rates,
    reference: Rates,
) -> scores.Evidence:
    words, sizes = from_bytes(shown["words"], WORD)
    names, kind = pattern.dictionary.to_pylist(), np.asarray(pattern.indices)
    owner, repeats = tally(grouping.occurrence_term, grouping.occurrences["context"])
    return scores.Evidence(
        frequency=totals(grouping.term, grouping.counts),
        contexts=np.bincount(owner),
        originality=np.bincount(owner, 1 / np.minimum(repeats, documents[owner])).astype(float),
        nesting=grouping.nesting(),
        words=sizes,
        links=np.array([sum(tag in LINKS for tag in name.split()) for name in names])[kind],
        adjective=np.array([name == "ADJ" for name in names])[kind],
        symbol=np.asarray(pc.utf8_length(shown["form"])) <= 2,
        here=here.get(words),
        reference=reference.get(words),
        size=here.size,
    )


def _examples(grouping: VariantGroups, order: Ints) -> dict[str, Ints]:
    """The best sentence among those that hold the form shown; of equals, the first in `order`."""
    as_shown = grouping.variant == grouping.variant[grouping.shown][grouping.term]
    fitness = grouping.occurrences["fitness"] + np.repeat(256 * as_shown, grouping.counts)
    chosen = grouping.occurrences.take(order[best(grouping.occurrence_term[order], fitness[order])])
    length = chosen["left"].astype(np.int32) + chosen["length"] + chosen["right"]
    return {"example_doc": chosen["doc"], "example_start": chosen["start"] - chosen["left"], "example_length": length}


def _reading_order(grouping: VariantGroups) -> Ints:
    """The occurrences by term, then document, then place."""
    # No document has 2**28 characters.
    by_place = np.argsort(grouping.occurrences["doc"] << 28 | grouping.occurrences["start"])
    return by_place[in_order(grouping.occurrence_term[by_place])]


def _places(grouping: VariantGroups, order: Ints) -> dict[str, pa.Array]:
    occurrences, term = grouping.occurrences.take(order), grouping.occurrence_term[order]
    docs = occurrences["doc"]
    firsts = np.flatnonzero(np.diff(docs, prepend=-1) | np.diff(term, prepend=-1))
    documents = np.bincount(term[firsts])
    return {
        "documents": pa.array(documents),
        "docs": as_lists(docs[firsts], documents),
        "counts": as_lists(np.diff(firsts, append=len(order)), documents),
        "spans": as_bytes(occurrences[["start", "length"]].astype(SPAN), np.bincount(term)),
    }
