"""Lexical coverage: how much of a reference word list a corpus holds."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from webfoot.errors import UsageError, WebfootError
from webfoot.files import read_text
from webfoot.formats.sheets import SUFFIXES, read_sheet
from webfoot.lang.dictionaries import lemma_dictionary
from webfoot.lang.general import listed_words
from webfoot.lang.hashing import normalised
from webfoot.project.folder import Folder
from webfoot.project.runner import build
from webfoot.project.statistics.word_counts import is_word, stage_name
from webfoot.selection import Selection
from webfoot.tables import read_table, write_table

DEFAULT_LIST = "simplemma"
NAMED_LISTS = (DEFAULT_LIST, "wordfreq")
_HEADERS = ("word", "words", "form", "forms", "term", "terms", "mot", "mots", "forme")


@dataclass(frozen=True, slots=True)
class Coverage:
    word_list: str
    lang: str | None
    """Of the list and of the documents. The user's own list is sought in all documents, and has None."""
    size: int
    found: int
    """How many of the list's `size` forms occur."""
    share: float
    words_listed: float
    """The share of the running words that the list holds."""


@dataclass(frozen=True, slots=True)
class WordList:
    name: str
    forms: set[str]


def coverage(
    project: Folder, sums: Path, reference: str | WordList, langs: Sequence[str], selection: Selection
) -> list[Coverage]:
    """Against the user's own list, or against a named one for each of `langs` that it has."""
    if isinstance(reference, WordList):
        return [_compare(sums, reference, None)]
    job = sums, reference, version(reference), langs
    (path,) = build(project, stage_name(f"coverage-{reference}", selection), _cover, [job])
    return [Coverage(**row) for row in read_table(path).to_pylist()]


def read_word_list(path: Path) -> WordList:
    """The forms in a sheet's column of words, or at the start of each line of a text file."""
    if not path.is_file():
        raise UsageError(f'There is no word list "{path}". Name a file, {" or ".join(NAMED_LISTS)}.')
    if path.suffix.lower() not in SUFFIXES:
        lines = (re.split("[\t,;]", line.strip())[0] for line in read_text(path).split("\n"))
        forms = _forms(line for line in lines if not line.startswith("#"))
    else:
        forms = _forms(_column(path))
    if not forms:
        raise WebfootError(f"{path} holds no single word. Write one word on each line.")
    return WordList(path.name, forms)


def _column(path: Path) -> list[str]:
    sheet = read_sheet(path, _HEADERS)
    column = next((name for name in sheet.columns if name in _HEADERS), None)
    if len(sheet.columns) == 1:
        whole = read_sheet(path)
        # Below a title, "form" is a header. Further down it is one of the words.
        if column is None or len(whole.rows) > len(sheet.rows) + 1:
            return [*whole.columns, *(str(cell) for row in whole.rows for cell in row.cells.values())]
    if column is None:
        raise WebfootError(f'{path} has several columns. Put the header "word" above the one that holds the words.')
    return [str(row.cells.get(column, "")) for row in sheet.rows]


def _forms(entries: Iterable[str]) -> set[str]:
    """An entry of several words could never be found, so it does not count."""
    single = [words[0] for entry in entries if len(words := entry.split()) == 1 and is_word(entry)]
    return {form.casefold() for form in normalised(single)}


def _named(name: str, lang: str) -> Iterable[str]:
    return (word for word, _ in listed_words(lang)) if name == "wordfreq" else lemma_dictionary(lang)


def _cover(out: Path, sums: Path, name: str, _version: str, langs: Sequence[str]) -> None:
    lists = ((lang, WordList(name, _forms(_named(name, lang)))) for lang in langs)
    rows = [asdict(_compare(sums, words, lang)) for lang, words in lists if words.forms]
    write_table(out, pa.Table.from_pylist(rows))


def _compare(sums: Path, words: WordList, lang: str | None) -> Coverage:
    wanted = (pc.field("kind") == "word") & (pc.field("lang") == lang if lang else pc.scalar(True))
    found, listed, total = set(), 0, 0
    with pq.ParquetFile(sums) as file:
        for batch in file.iter_batches(use_threads=False):
            rows = batch.filter(wanted)
            for word, frequency in zip(rows["item"].to_pylist(), rows["frequency"].to_pylist(), strict=True):
                total += frequency
                if (form := word.casefold()) in words.forms:
                    found.add(form)
                    listed += frequency
    size = len(words.forms)
    return Coverage(words.name, lang, size, len(found), len(found) / size, listed / (total or 1))
