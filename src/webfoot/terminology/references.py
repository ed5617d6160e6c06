"""What a corpus is compared with in place of general language: another corpus, or a frequency list."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from webfoot.database import connect, parquet
from webfoot.errors import WebfootError
from webfoot.formats.frequency_lists import FrequencyList, in_lower_case, may_be_in
from webfoot.lang.identify import UNKNOWN, identify
from webfoot.tables import write_table
from webfoot.terminology.counts import Counts

# A reference covers a language that has this share of its words, or this many of them.
_LEAST_SHARE, _ENOUGH_WORDS = 0.1, 20_000
_SAMPLED = 20

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reference:
    """It can be part of a job."""

    vocabulary: Path
    """The sorted keys `word`, each with its `frequency`. The key 0 may hold that of all other words."""
    postings: Sequence[Path]
    """None for a frequency list."""
    langs: Sequence[str]
    """The languages of the corpus that it covers."""


def corpus_reference(own: Counts, other: Counts, wanted: Sequence[str]) -> Reference:
    theirs, ours = other.languages(), _languages(own, wanted)
    # --lang declares the language of the reference too, rightly or not.
    if len(theirs) < 2 and (seen := _apparent(other)) not in (*theirs, UNKNOWN, _apparent(own)):
        main, covered = seen, [seen]
    else:
        covered = main_languages(theirs, other.size("reference"))
        main = theirs.most_common(1)[0][0]
    return Reference(other.vocabulary(), other.postings(), _covered(ours, covered, f"is in {main}"))


def main_languages(words: Counter[str], size: int) -> list[str]:
    """The languages of which a corpus of `size` words has enough to be compared with."""
    return [lang for lang in words if words[lang] >= min(_LEAST_SHARE * size, _ENOUGH_WORDS)]


def list_reference(own: Counts, listed: FrequencyList, wanted: Sequence[str], folder: Path) -> Reference:
    """A word's frequency is the sum of those listed for its lemma and for its forms in the corpus."""
    counts, ours = in_lower_case(listed), _languages(own, wanted)
    langs = _covered(ours, [lang for lang in ours if may_be_in(counts, lang)][:1], "list is in another language")
    with connect() as database:
        database.register("listed", pa.table({"form": list(counts), "count": pa.array(counts.values(), pa.float64())}))
        found = database.sql(f"""
            SELECT word, sum(count) AS frequency
            FROM (SELECT DISTINCT word, unnest([form, lower(lemma)]) AS form FROM {parquet([own.words()])})
            JOIN listed USING (form) GROUP BY word ORDER BY word
        """).to_arrow_table()
    frequency = np.asarray(found["frequency"], float)
    rest = max(sum(counts.values()) - frequency.sum(), 0)
    words = np.append(np.uint64(0), np.asarray(found["word"], np.uint64))
    write_table(
        path := folder / "reference.parquet", pa.table({"word": words, "frequency": np.append(rest, frequency)})
    )
    return Reference(path, (), langs)


def _languages(own: Counts, wanted: Sequence[str]) -> list[str]:
    """The corpus's languages, the main one first."""
    return [lang for lang, _ in own.languages().most_common() if lang in wanted or not wanted]


def _covered(ours: Sequence[str], covered: Sequence[str], complaint: str) -> list[str]:
    if ours and ours[0] not in covered:
        raise WebfootError(
            f"The reference {complaint}, and the corpus in {ours[0]}, so every word would seem special. "
            f"Give a reference in {ours[0]}, or choose another language with --only-lang."
        )
    if others := [lang for lang in ours if lang not in covered and lang != UNKNOWN]:
        _log.warning("Terms in %s are left out, as the reference has too little of that.", ", ".join(others))
    return [lang for lang in ours if lang in covered]


def _apparent(counts: Counts) -> str:
    """The language of the first few texts."""
    sizes = Counter[str]()
    with pq.ParquetFile(counts.texts[0]) as file:
        for batch in file.iter_batches(_SAMPLED, columns=["text"], use_threads=False):
            for text in batch["text"].to_pylist():
                sizes[identify(text)] += len(text)
            break
    return max(sizes, key=sizes.__getitem__, default=UNKNOWN)
