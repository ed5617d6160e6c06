"""From postings to a table of scored terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from webfoot.lang.analysis import Flags, Ints, bounds_of, ranges
from webfoot.lang.frequencies import Rates
from webfoot.lang.groups import as_bytes, as_lists, in_order, totals
from webfoot.lang.hashing import mix
from webfoot.lang.nouns import GENDERS
from webfoot.terminology import scores
from webfoot.terminology.evidence import Evidence
from webfoot.terminology.examples import WHOLE
from webfoot.terminology.variants import VariantGroups

SCHEMA = pa.schema(
    {
        "term_id": pa.uint64(),
        "term": pa.string(),
        "lemma": pa.string(),
        "lang": pa.string(),
        "pattern": pa.string(),
        "gender": pa.string(),
        "name": pa.bool_(),
        "counterpart": pa.string(),
        "words": pa.int32(),
        "other_forms": pa.list_(pa.string()),
        "frequency": pa.int64(),
        "documents": pa.int64(),
        "reference": pa.float64(),
        "keyness": pa.float64(),
        "c_value": pa.float64(),
        "log_likelihood": pa.float64(),
        "examples": pa.binary(),
        "docs": pa.list_(pa.int64()),
        "counts": pa.list_(pa.int32()),
        "spans": pa.binary(),
    }
)
"""`docs` and `counts` have an item for each document; `spans` packs a `SPAN` for each occurrence, in the same order."""
SPAN = np.dtype([("start", "<i4"), ("length", "<u2")])
EXAMPLE = np.dtype([("doc", "<i8"), ("start", "<i4"), ("length", "<u2")])
"""What `examples` packs. A term without a whole sentence has one of length 0, which still tells a source."""
MOST_EXAMPLES = 3
_AS_SHOWN = 40
"""Points of fitness for an example that holds the very form that is listed."""
_AS_STORED = ("term", "lemma", "lang", "pattern", "frequency", "documents", "gender", "name", "reference")


@dataclass(frozen=True, slots=True)
class Term:
    """A term with all its variants, from `terms`."""

    term: str
    """Its citation form: the singular, unless only the plural is in use."""
    lemma: str
    variants: list[str]
    """All its forms, `term` first."""
    lang: str
    pattern: str
    """The tags of its words, such as "NOUN ADJ"; "untagged" in a language without a model."""
    frequency: int
    """The occurrences of all its variants."""
    documents: int
    """How many hold it."""
    score: float
    """In the measure `by` which the terms were ranked."""
    example: str
    """A whole sentence that holds it, and if possible defines it. Empty if it is only in headings and fragments."""
    source: str
    """The URL of the example's document, or else its id."""
    doc: int
    """The number of that document: in a project, the `doc` of its tables."""
    term_id: str
    """What `Project.occurrences` takes. It is a hash of the lemmas, so it stays when sources are added."""
    gender: str | None = None
    """One of "masculine", "feminine", "neuter" and "common", for a noun in a language that has them."""
    acronym: str | None = None
    """Its acronym, if a text gives one."""
    full_form: str | None = None
    """What it stands for, if it is an acronym that a text explains."""
    name: bool = False
    """Whether it is taken for the name of a person, a place, a firm, a program or a command."""
    reference: float = 0.0
    """Its frequency per million words in the reference. A list of words gives that of its rarest word."""
    page: int | None = None
    """The page of the example, in a PDF file."""
    examples: list[str] = field(default_factory=list)
    """Up to three sentences, `example` first."""
    sources: list[str] = field(default_factory=list)
    """The source of each."""
    status: str = "open"
    """In a project, "accepted" or "rejected" once you have decided: see `Project.decide`."""
    translation: str | None = None
    """Its equivalent in the language `translation_lang`, if that was asked for and the corpus gives evidence."""
    translation_lang: str | None = None
    translation_gender: str | None = None
    translation_score: float | None = None
    """From 0 to 1. None for a translation of your own."""
    aligned_example: str | None = None
    """A sentence that holds the term, whose counterpart `aligned_translation` holds the translation."""
    aligned_translation: str | None = None

    @classmethod
    def of(cls, row: Mapping[str, Any], measure: str, examples: Sequence["Quotation"]) -> Self:
        """The term in a row of `SCHEMA`, scored by the column `measure`."""
        whole = {one.text: one.source for one in examples if one.text}
        other, short = row["counterpart"], len(row["term"]) < len(row["counterpart"] or "")
        return cls(
            **{name: row[name] for name in _AS_STORED},
            variants=[row["term"], *row["other_forms"]],
            score=row[measure],
            example=examples[0].text,
            source=examples[0].source,
            doc=examples[0].doc,
            term_id=f"{row['term_id']:016x}",
            acronym=None if short else other,
            full_form=other if short and not row["term"].islower() else None,
            page=examples[0].page,
            examples=list(whole),
            sources=list(whole.values()),
        )


class Quotation(NamedTuple):
    text: str
    source: str
    doc: int
    page: int | None


def score_terms(rows: pa.Table, here: Rates, reference: Rates, phrases: Rates | None = None) -> pa.Table:
    """The terms of some postings, in `SCHEMA`, from the highest keyness down.

    `phrases` has the rates of the same terms in a reference corpus.
    """
    if not rows.num_rows:
        return SCHEMA.empty_table()
    groups = VariantGroups.of(rows)
    order = _reading_order(groups)
    occurrences, frequency = groups.occurrences.take(order), totals(groups.term, groups.counts)
    as_shown = np.repeat(groups.variant == groups.variant[groups.shown][groups.term], groups.counts)[order]
    places = _places(occurrences, frequency)
    evidence = Evidence(groups, np.asarray(places["documents"]), here, reference)
    keyness = scores.keyness(evidence).round(3)
    columns = {
        "term_id": groups.keys,
        "term": evidence.forms,
        "lemma": evidence.shown("lemma"),
        "lang": evidence.shown("lang"),
        "pattern": evidence.patterns,
        "gender": pa.array(GENDERS).take(evidence.shown("gender").to_numpy() * ~(evidence.name | evidence.acronym)),
        "name": evidence.name,
        "counterpart": groups.counterparts(),
        "words": np.where(evidence.name, 1, evidence.shown("size")),
        "other_forms": groups.other_forms(evidence.forms),
        "frequency": evidence.frequency,
        "reference": (phrases.get(groups.keys) if phrases else evidence.least(evidence.reference)).round(2),
        "keyness": keyness,
        "c_value": scores.c_value(evidence).round(3),
        "log_likelihood": scores.log_likelihood(evidence).round(3),
        "examples": _examples(occurrences, as_shown, frequency),
        **places,
    }
    table, by_key = pa.table(columns).select(SCHEMA.names).cast(SCHEMA), np.argsort(groups.keys)
    ranked = by_key[in_order(np.rint(1000 * (keyness.max() - keyness[by_key])).astype(int))]
    return table.take(ranked[evidence.admitted[ranked]])


def _examples(occurrences: NDArray[np.void], as_shown: Flags, frequency: Ints) -> pa.Array:
    """The fittest sentences of each term, in different contexts. Of equals, the first."""
    fitness, context = occurrences["fitness"].astype(np.int64), occurrences["context"].copy()
    whole, opening = fitness >= WHOLE, occurrences["start"] - occurrences["left"]
    sentence = mix(occurrences["doc"].astype(np.uint64), 0) + opening.astype(np.uint64)
    # The higher half holds the points, and the lower one tells which occurrence it is.
    merit = fitness + 1 + _AS_SHOWN * (as_shown & whole) << 32 | np.arange(len(fitness), 0, -1)
    firsts, chosen = bounds_of(frequency)[:-1], np.empty((len(frequency), MOST_EXAMPLES), np.int64)
    for place in range(MOST_EXAMPLES):
        chosen[:, place] = np.maximum.reduceat(merit, firsts)
        if place < MOST_EXAMPLES - 1:
            fittest = np.minimum(len(merit) - chosen[:, place].astype(np.uint32), len(merit) - 1)
            merit *= whole & (sentence != sentence[fittest].repeat(frequency))
            merit *= context != context[fittest].repeat(frequency)
    found = occurrences.take(len(merit) - chosen[chosen > 0].astype(np.uint32))
    examples = np.empty(len(found), EXAMPLE)
    examples["doc"], examples["start"] = found["doc"], found["start"] - found["left"]
    examples["length"] = (found["left"] + found["length"] + found["right"]) * (found["fitness"] >= WHOLE)
    return as_bytes(examples, np.count_nonzero(chosen, axis=1))


def _reading_order(groups: VariantGroups) -> Ints:
    """The occurrences by term, then document, then place.

    Those of a row are in order already, and so are the rows of one spelling, which a stable sort makes use of.
    """
    rows = in_order(groups.term)
    order = ranges(bounds_of(groups.counts)[rows], groups.counts[rows])
    # Complex numbers sort by their real part, then by the other. No document has 2**28 characters.
    places = np.empty(len(order), np.complex128)
    doc, start = groups.occurrences["doc"], groups.occurrences["start"]
    places.real, places.imag = groups.occurrence_term << 28 | doc >> 24, (doc & (1 << 24) - 1) << 28 | start
    return order.take(np.argsort(places.take(order), kind="stable"))


def _places(occurrences: NDArray[np.void], frequency: Ints) -> dict[str, pa.Array]:
    docs, bounds = occurrences["doc"], bounds_of(frequency)
    new = np.append(True, docs[1:] != docs[:-1])
    new[bounds[:-1]] = True
    firsts = np.flatnonzero(new)
    documents = np.diff(np.searchsorted(firsts, bounds))
    return {
        "documents": pa.array(documents),
        "docs": as_lists(docs[firsts], documents),
        "counts": as_lists(np.diff(firsts, append=len(docs)), documents),
        "spans": as_bytes(occurrences[["start", "length"]].astype(SPAN), frequency),
    }
