"""Postings: the candidate terms of a batch, as a row for each way of writing one.

key          the lemmas, without determiners (`WordKeys.bucketed`)
spelling     the forms, folded
headword     the citation form, folded, and without the s of a plural that the tagger does not know
variant      the forms as they are written in `form`
citation     the citation form, if it is not `form`; `standing` and `gender` come with it (see `citation`)
counterpart  the full form of an acronym, or the acronym of a full form, if the batch gives it
pattern      the tags, as digits in base 32, from 1; 0 in a language without tags
words        the keys of its content words, packed as `WORD`
size         the number of its content words, in which a closed compound counts for its parts
tentative    whether it needs to recur to be a term
unknown      whether its head is missing from the tagger's dictionary
coinage      whether another of its words looks like a command, an option or the label of a menu
capital      whether its head has a capital, and is no acronym
vague        whether it has an adjective that seldom makes a term: "other", "available"
command      whether it is an unknown word in lower case that the batch also has in code or paths
occurrences  packed as `OCCURRENCE`:
    doc, start, length   where it is, in characters
    left, right          how many characters on each side make its sentence
    fitness              how good an example that is
    flags                `INNER` and `INTRODUCED`
    context              a hash of the words around it: equal where text is repeated
    before, after        a hash of the next longer phrase with the same end, or the same start; 0 if there is none
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from webfoot.lang.analysis import TAGS, Ints, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.groups import as_bytes, best, in_order, numbered
from webfoot.lang.hashing import Hashes, Spellings, mix
from webfoot.lang.keys import chained
from webfoot.terminology.acronyms import acronyms
from webfoot.terminology.candidates import Candidates, Runs, candidates, spaced
from webfoot.terminology.description import described, written_out
from webfoot.terminology.examples import fitness

SCHEMA = pa.schema(
    {
        "key": pa.uint64(),
        "spelling": pa.uint64(),
        "headword": pa.uint64(),
        "variant": pa.uint32(),
        "lang": pa.string(),
        "form": pa.string(),
        "lemma": pa.string(),
        "citation": pa.string(),
        "counterpart": pa.string(),
        "standing": pa.int8(),
        "gender": pa.int8(),
        "pattern": pa.uint64(),
        "words": pa.binary(),
        "size": pa.int16(),
        "tentative": pa.bool_(),
        "unknown": pa.bool_(),
        "coinage": pa.bool_(),
        "capital": pa.bool_(),
        "vague": pa.bool_(),
        "command": pa.bool_(),
        "occurrences": pa.binary(),
    }
)
OCCURRENCE = np.dtype(
    [
        ("doc", "<i8"),
        ("start", "<i4"),
        ("context", "<u4"),
        ("before", "<u2"),
        ("after", "<u2"),
        ("length", "<u2"),
        ("left", "<u2"),
        ("right", "<u2"),
        ("fitness", "u1"),
        ("flags", "u1"),
    ]
)
INNER = 1
"""It neither opens a sentence nor stands in a heading, and so shows its true case."""
INTRODUCED = 2
"""A determiner or an adjective precedes it, as one seldom does a name."""
UNTAGGED = "untagged"

_CONTEXT = 3
_FARTHEST = 2000


def postings(batch: Batch) -> pa.Table:
    """The candidates of a batch's running text, in `SCHEMA`."""
    found = candidates(batch)
    analysis, runs = found.analysis, found.runs
    row = _readings(found)
    distinct = found[best(row)]
    columns, tokens = described(batch, distinct), distinct.runs.tokens
    written = mix(Spellings(analysis.forms).whole()[analysis.form[tokens]], spaced(analysis, distinct.runs))
    columns["variant"] = _halved(mix(chained(written, distinct.runs.sizes), 0))
    columns["counterpart"] = _counterparts(batch, runs, row)
    occurrences = _occurrences(batch, found, np.asarray(columns["key"])[row])
    columns["occurrences"] = as_bytes(occurrences.take(in_order(row)), np.bincount(row))
    return pa.table(columns).select(SCHEMA.names).cast(SCHEMA)


def pattern_name(pattern: int) -> str:
    """
    >>> pattern_name(8 + 32 * 1), pattern_name(0)
    ('NOUN ADJ', 'untagged')
    """
    return " ".join(TAGS[(pattern >> shift & 31) - 1] for shift in range(0, pattern.bit_length(), 5)) or UNTAGGED


def _readings(found: Candidates) -> Ints:
    """Number the candidates. Those with the same forms, tags and spaces are alike, unless only one is tentative."""
    analysis, runs = found.analysis, found.runs
    words = analysis.form.astype(np.int64) * len(TAGS) + analysis.tag
    keys, longer = mix(words[runs.start].view(np.uint64), found.tentative), np.arange(len(runs.start))
    for place in range(1, runs.sizes.max(initial=0)):
        longer = longer[runs.sizes[longer] > place]
        tokens = runs.start[longer] + place
        keys[longer] = mix(keys[longer], 2 * words[tokens] + (analysis.start[tokens] == analysis.end[tokens - 1]))
    return numbered(keys)


def _counterparts(batch: Batch, runs: Runs, row: Ints) -> pa.Array:
    pairs = np.array(list(acronyms(batch)), np.int64).reshape(-1, 2, 2)
    own, other = Runs(*pairs.reshape(-1, 2).T), Runs(*pairs[:, ::-1].reshape(-1, 2).T)
    texts = written_out(
        batch.analysis.forms, batch.analysis.form[other.tokens], spaced(batch.analysis, other), other.sizes
    )
    spans, wanted = (some.start.astype(np.int64) << 8 | some.sizes for some in (runs, own))
    places = np.searchsorted(spans, wanted)
    listed = np.flatnonzero(np.append(spans, -1)[places] == wanted)[::-1]
    chosen = np.full(row.max(initial=-1) + 1, -1)
    chosen[row[places[listed]]] = listed
    return texts.take(pa.array(chosen, mask=chosen < 0))


def _longer(runs: Runs) -> tuple[Ints, Ints]:
    """For runs sorted by start, then end: the next longer one with the same end, and with the same start, or -1."""
    before, after = np.full((2, len(runs.start)), -1)
    shortest = np.full(runs.end.max(initial=0) + 1, -1)
    by_size = in_order(runs.sizes)
    for equal in reversed(np.split(by_size, np.cumsum(np.bincount(runs.sizes)))):
        before[equal], shortest[runs.end[equal]] = shortest[runs.end[equal]], equal
    same = np.flatnonzero(np.diff(runs.start) == 0)
    after[same] = same + 1
    return before, after


def _occurrences(batch: Batch, found: Candidates, keys: Hashes) -> NDArray[np.void]:
    analysis, runs = found.analysis, found.runs
    sentence = batch.sentence[runs.start]
    first, after_last = analysis.sentences[sentence], analysis.sentences[sentence + 1]
    start, end = analysis.start[runs.start], analysis.end[runs.end - 1]
    left, right = start - analysis.start[first], analysis.end[after_last - 1] - end
    before, after = _longer(runs)
    firm = np.append(~found.tentative, False)
    marks = np.append(keys.astype(np.uint16) | 1, np.uint16(0))
    contractions = batch.languages.analyser(analysis.lang).grammar.contractions
    introducing = tagged(analysis.tag, "DET", "ADJ") | (batch.valued(dict.fromkeys(contractions, 1)) > 0)
    inner = runs.start != first
    window = Runs(np.maximum(runs.start - _CONTEXT, first), np.minimum(runs.end + _CONTEXT, after_last))
    fields = {
        "doc": batch.doc(analysis.sentences[:-1])[sentence],
        "start": start,
        "length": np.minimum(end - start, _FARTHEST),
        "left": np.minimum(left, _FARTHEST),
        "right": np.minimum(right, _FARTHEST),
        "fitness": fitness(batch, runs, firm[before] | firm[after]) * (np.maximum(left, right) <= _FARTHEST),
        "flags": INNER * (inner & ~batch.in_heading[sentence]) + INTRODUCED * (inner & introducing[runs.start - 1]),
        "context": _contexts(batch, window),
        "before": marks[before],
        "after": marks[after],
    }
    occurrences = np.empty(len(start), OCCURRENCE)
    for name, values in fields.items():
        occurrences[name] = values
    return occurrences


def _contexts(batch: Batch, runs: Runs) -> NDArray[np.uint32]:
    """Numbers are left out: "Page 3 of 40" is the same text on every page."""
    hashes = mix(batch.forms.hashes[:-1], 0) * ~np.asarray(pc.match_substring_regex(batch.lowered, "[0-9]"))
    sums = np.cumsum(np.append(np.uint64(0), hashes[batch.analysis.form]))
    return _halved(sums[runs.end] - sums[runs.start])


def _halved(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> np.uint64(32)).astype(np.uint32)
