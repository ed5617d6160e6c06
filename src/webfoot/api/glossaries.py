"""Terms as the files that translators work with."""

import os
from collections.abc import Iterable
from dataclasses import asdict, fields
from itertools import chain, count, islice
from typing import IO

from webfoot.formats.compression import open_output
from webfoot.formats.rows import output_format, write_rows
from webfoot.formats.tbx import write_tbx
from webfoot.terminology.terms import Term

_EDITIONS = {"tbx": 2019, "tbx2008": 2008}
_TRANSLATED = (
    "translation",
    "translation_lang",
    "translation_gender",
    "translation_score",
    "aligned_example",
    "aligned_translation",
)
_TABLE_COLUMNS = ("term", "translation", "lang", "frequency", "documents", "score", "example")
_SHEET_COLUMNS = (
    *("term", "gender", "translation", "translation_gender", "translation_score", "status"),
    *("acronym", "full_form", "variants", "lang", "frequency", "documents", "reference", "score"),
    *("aligned_example", "aligned_translation"),
    *("example", "source", "page", "example_2", "source_2", "example_3", "source_3", "lemma", "pattern", "name"),
)


def write_terms(found: Iterable[Term], output: str | os.PathLike[str] | IO[bytes], format: str | None = None) -> int:
    """Write terms to a file or a binary stream, and return their number. Translated terms give a bilingual file.

    `format` is one of `write_rows`, tbx, or tbx2008 for Weblate and older tools; by default that of the file's suffix.
    """
    path = output if isinstance(output, str | os.PathLike) else None
    format = output_format(path, format, **{name: name for name in _EDITIONS}) or "jsonl"
    if isinstance(output, str | os.PathLike):
        with open_output(output) as stream:
            return write_terms(found, stream, format)
    rest = iter(found)
    terms = chain(first := list(islice(rest, 1)), rest)
    if format in _EDITIONS:
        counter = count()
        write_tbx((asdict(term) for term, _ in zip(terms, counter, strict=False)), output, _EDITIONS[format])
        return next(counter)
    every = [field.name for field in fields(Term) if field.name not in ("doc", "term_id")]
    listed = {"table": _TABLE_COLUMNS, "xlsx": _SHEET_COLUMNS}.get(format, every)
    columns = [name for name in listed if name not in _TRANSLATED or (first and first[0].translation_lang)]
    return write_rows(map(_sheet_row, terms) if format == "xlsx" else terms, output, format, columns)


def _sheet_row(term: "Term") -> dict[str, object]:
    """A cell for each example, and one for its source, which can then be a link."""
    row = {name: getattr(term, name, None) for name in _SHEET_COLUMNS}
    for number, (example, source) in enumerate(zip(term.examples[1:], term.sources[1:], strict=True), 2):
        row |= {f"example_{number}": example, f"source_{number}": source}
    return row
