"""CoNLL-U, the format of Universal Dependencies: read treebanks, write analyses."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webfoot.errors import WebfootError
from webfoot.files import read_text
from webfoot.formats.rows import printable
from webfoot.lang.analysis import TAGS, Analysis, Ints, owners, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.hashing import normalised
from webfoot.lang.learning.treebank import Sentence, SurfaceToken, TaggedWord
from webfoot.lang.passages import in_text_order

_ID = re.compile(r"([0-9]{1,6})(?:([-.])([0-9]{1,6}))?")
_TEXT = re.compile(r"#\s*text\s*=(.*)")
_TOKENS_AT_ONCE = 1 << 16
_UNKNOWN_COLUMNS = "\t_" * 5


def read_treebank(path: Path) -> list[Sentence]:
    if path.suffix.lower() in (".gz", ".xz", ".bz2", ".zst", ".zip", ".tgz"):
        raise WebfootError(f"{path} is compressed. Unpack it, and give the .conllu file.")
    return parse_treebank(read_text(path), str(path))


def parse_treebank(text: str, name: str, first_line: int = 1) -> list[Sentence]:
    """The sentences of a CoNLL-U file called `name`. Only forms, lemmas and Universal tags are read."""
    lines = enumerate(text.split("\n"), first_line)
    blocks = (block for filled, block in groupby(lines, lambda line: bool(line[1].strip())) if filled)
    sentences = [sentence for block in blocks if (sentence := _sentence(block, name)).tokens]
    if not sentences:
        raise WebfootError(f"{name} holds no sentence. A CoNLL-U file has a line of ten columns for each word.")
    return sentences


def _sentence(lines: Iterator[tuple[int, str]], name: str) -> Sentence:
    text, spelled, contraction_end = "", "", 0
    tokens: list[SurfaceToken] = []
    for number, line in lines:
        if line.lstrip().startswith("#"):
            text = comment[1].strip() if (comment := _TEXT.match(line.lstrip())) else text
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 4 or not cells[1] or not (place := _ID.fullmatch(cells[0])):
            raise WebfootError(
                f"{name}, line {number}: this is not CoNLL-U. "
                "A word's line starts with its number, form, lemma and tag, with tabs between them."
            )
        if place[2] == ".":
            continue
        if int(place[1]) > contraction_end or place[2]:
            tokens.append(SurfaceToken(cells[1], ()))
            spelled += cells[1] + ("" if "SpaceAfter=No" in cells[-1] else " ")
            contraction_end = int(place[3] or 0)
        if not place[2]:
            if cells[3] not in TAGS or not tokens:
                raise WebfootError(
                    f'{name}, line {number}: "{cells[3][:40]}" is not a Universal tag of a word numbered from 1. '
                    f"The fourth column takes {', '.join(TAGS)}."
                )
            word = TaggedWord(cells[1], "" if cells[2] == "_" else cells[2], cells[3])
            tokens[-1] = tokens[-1]._replace(words=(*tokens[-1].words, word))
    if empty := [token.form for token in tokens if not token.words]:
        raise WebfootError(f'{name}, above line {number + 1}: the words of the range "{empty[0][:40]}" are missing.')
    return Sentence(text if "".join(text.split()) == "".join(spelled.split()) else spelled.strip(), tokens)


class ConlluPart(NamedTuple):
    """A document's sentences in one language, each with its offset in the text and without its `sent_id`."""

    id: str
    sentences: list[tuple[int, str]]


def to_conllu(parts: Sequence[ConlluPart]) -> str:
    """A document as CoNLL-U, under its id. One without a token gives ""."""
    return "".join(conllu_sentences(parts))


def conllu_sentences(parts: Sequence[ConlluPart]) -> Iterator[str]:
    """The same, a sentence at a time."""
    name = printable(unicodedata.normalize("NFC", " ".join(parts[0].id.split())))
    prefix, opening = re.sub(r"[ /]", "_", name), f"# newdoc id = {name}\n"
    for number, sentence in enumerate(in_text_order(part.sentences for part in parts), 1):
        yield f"{opening if number == 1 else ''}# sent_id = {prefix}-{number}\n{sentence}"


def conllu_parts(batch: Batch) -> Iterator[ConlluPart]:
    """Each text of a batch, for `to_conllu`. Accents are composed, as the format demands.

    The first word of each maximal noun phrase notes, in its last column, the phrase's words and head:
    `Phrase=2-4|PhraseHead=2`. A sentence that is not in its document's main language notes its own.
    """
    analysis = replace(batch.analysis, forms=[unicodedata.normalize("NFC", form) for form in batch.analysis.forms])
    contractions = batch.languages.analyser(analysis.lang).grammar.contractions
    spellings = np.array([(form, form + " ") for form in analysis.forms], object).reshape(-1, 2)
    texts = chain.from_iterable(_sentences(part, contractions, spellings) for part in analysis.slices(_TOKENS_AT_ONCE))
    offsets = analysis.start[analysis.sentences[:-1]].tolist()
    firsts = np.searchsorted(analysis.sentences, analysis.documents).tolist()
    for row, (first, after) in zip(batch.lookup(batch.docs, ["id", "lang"]).to_pylist(), pairwise(firsts), strict=True):
        note = "" if row["lang"] == analysis.lang else f"# lang = {analysis.lang}\n"
        yield ConlluPart(row["id"], [(offset, note + next(texts)) for offset in offsets[first:after]])


def _sentences(analysis: Analysis, contractions: Mapping[str, str], spellings: NDArray[np.object_]) -> Iterator[str]:
    """`spellings` has each form without and with a space after it."""
    spaced = np.ones(len(analysis.form), bool)
    spaced[:-1] = analysis.end[:-1] != analysis.start[1:]
    spaced[analysis.sentences[1:] - 1] = True
    lines, spelled = _word_lines(analysis, contractions, spaced), spellings[analysis.form, spaced.astype(int)].tolist()
    for start, end in pairwise(analysis.sentences.tolist()):
        yield f"# text = {''.join(spelled[start:end]).rstrip()}\n{''.join(lines[3 * start : 3 * end])}\n"


def _word_lines(analysis: Analysis, contractions: Mapping[str, str], spaced: NDArray[np.bool_]) -> list[str]:
    """Three strings for each token: its number, its middle columns, and the rest."""
    _, examples, kind = np.unique(analysis.form * np.int64(len(TAGS)) + analysis.tag, True, True)
    forms = [analysis.forms[form] for form in analysis.form[examples].tolist()]
    lemmas = [analysis.lemmas[lemma] for lemma in analysis.lemma[examples].tolist()]
    tags = [TAGS[tag] for tag in analysis.tag[examples].tolist()]
    parts = [
        _expansion(contractions.get(form.lower(), ""), tag) for form, tag in zip(normalised(forms), tags, strict=True)
    ]
    sizes = np.array([len(words) or 1 for words in parts], np.int64)[kind]
    before = np.cumsum(sizes) - sizes
    number = before - before[analysis.sentences[:-1]][owners(analysis.sentences)] + 1
    middles = [
        f"\t{form}\t_\t_{_UNKNOWN_COLUMNS}\t" if words else f"\t{form}\t{lemma}\t{tag}{_UNKNOWN_COLUMNS}\t"
        for form, lemma, tag, words in zip(forms, lemmas, tags, parts, strict=True)
    ]
    cells = np.empty((len(kind), 3), object)
    cells[:, 0] = np.array([str(count) for count in range(number.max(initial=0) + 1)], object)[number]
    cells[:, 1] = np.array(middles, object)[kind]
    cells[:, 2] = _last_column(analysis, number, sizes, spaced)
    for token in np.flatnonzero(sizes > 1).tolist():
        first, words = int(number[token]), parts[kind[token]]
        cells[token, 0] = f"{first}-{first + len(words) - 1}"
        cells[token, 2] += "".join(f"{place}\t{word}" for place, word in enumerate(words, first))
    return list(cells.ravel().tolist())


def _expansion(contraction: str, tag: str) -> list[str]:
    """The lines, without their numbers, of a contraction's words; none unless the first has this tag."""
    words = [word.replace("/", "\t") for word in contraction.split()]
    return [f"{word}{_UNKNOWN_COLUMNS}\t_\n" for word in words] if words and words[0].endswith(f"\t{tag}") else []


def _last_column(analysis: Analysis, number: Ints, sizes: Ints, spaced: NDArray[np.bool_]) -> NDArray[np.object_]:
    column: NDArray[np.object_] = np.array(["SpaceAfter=No\n", "_\n"], object)[spaced.astype(int)]
    phrases = analysis.phrases
    shown = phrases.maximal & tagged(analysis.tag[phrases.head], "NOUN", "PROPN")
    start, last, head = phrases.start[shown], phrases.end[shown] - 1, phrases.head[shown]
    notes = np.stack([number[start], number[last] + sizes[last] - 1, number[head], spaced[start]], axis=1)
    column[start] = [
        f"Phrase={first}-{end}|PhraseHead={head}{'' if space else '|SpaceAfter=No'}\n"
        for first, end, head, space in notes.tolist()
    ]
    return column
