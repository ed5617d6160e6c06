"""Vertical text, which Sketch Engine and the Corpus Workbench index: a line for each token, and tags around them."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webfoot.formats.prose import Prose, one_line
from webfoot.formats.rows import printable
from webfoot.lang.analysis import TAGS, Analysis, Ints
from webfoot.lang.passages import in_text_order

_GAP = len("\n\n")
_LONGEST = 2048
"""Of a token or an attribute, in characters: `cwb-encode` gives up on the whole file at a line of 64 KB."""


class VerticalPart(NamedTuple):
    """A document's opening tag, and its paragraphs in one language, each with its offset in the text."""

    opening: str
    paragraphs: list[tuple[int, str]]


def to_vertical(parts: Sequence[VerticalPart]) -> str:
    """A `doc` of `p` and `s`, with the columns word, tag and lemma."""
    return "".join([parts[0].opening, *in_text_order(part.paragraphs for part in parts), "</doc>\n"])


def vertical_parts(analysis: Analysis, documents: Sequence[Prose]) -> Iterator[VerticalPart]:
    """The analysed `documents`, for `to_vertical`. A paragraph that is not in the main language has a `lang`.

    `<g/>` stands between tokens that touch. A token can never pass for a tag: `<`, `>` and `&` are escaped.
    """
    before = np.full(len(analysis.form), "", object)
    before[1:][analysis.end[:-1] == analysis.start[1:]] = "<g/>\n"
    before[analysis.sentences[:-1]] = "</s>\n<s>\n"
    lines = _token_lines(analysis)
    for document, (first, after) in zip(documents, pairwise(analysis.documents.tolist()), strict=True):
        paragraphs = document.paragraphs
        origins = np.cumsum([0, *(len(text) + _GAP for _, text in paragraphs)])
        bounds: Ints = first + np.searchsorted(analysis.start[first:after], origins)
        parts, lang = [], "" if document.lang == analysis.lang else f' lang="{analysis.lang}"'
        for (kind, _), (start, end) in zip(paragraphs, pairwise(bounds.tolist()), strict=True):
            if start < end:
                before[start] = f'<p type="{kind}"{lang}>\n<s>\n'
                body = "".join((before[start:end] + lines[start:end]).tolist())
                parts.append((int(analysis.start[start]), f"{body}</s>\n</p>\n"))
        yield VerticalPart(_doc_tag(document), parts)


def _token_lines(analysis: Analysis) -> NDArray[np.object_]:
    _, examples, kind = np.unique(analysis.form * np.int64(len(TAGS)) + analysis.tag, True, True)
    columns = (column[examples].tolist() for column in (analysis.form, analysis.tag, analysis.lemma))
    table = "\n".join(
        f"{analysis.forms[form][:_LONGEST]}\t{TAGS[tag]}\t{analysis.lemmas[lemma][:_LONGEST]}"
        for form, tag, lemma in zip(*columns, strict=True)
    )
    return np.array([f"{line}\n" for line in escape(printable(table), quote=False).split("\n")], object)[kind]


def _doc_tag(document: Prose) -> str:
    facts = {name: str(getattr(document, name) or "") for name in ("id", "url", "title", "date", "lang")}
    values = (escape(one_line(value)[:_LONGEST], quote=False).replace('"', "&quot;") for value in facts.values())
    return "<doc " + " ".join(f'{name}="{value}"' for name, value in zip(facts, values, strict=True)) + ">\n"
