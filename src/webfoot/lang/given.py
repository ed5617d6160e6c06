"""An analysis from the tokens, tags and lemmas that another tool gave a text."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from webfoot.lang.analysis import TAGS, Analysis, Phrases, bounds_of
from webfoot.lang.grammar import Grammar
from webfoot.lang.passages import SEPARATOR
from webfoot.lang.phrases import find_phrases


class GivenToken(NamedTuple):
    form: str
    tag: str
    lemma: str
    start: int


def placed(text: str, tags: str) -> list[list[GivenToken]] | None:
    r"""The tokens of each paragraph that is not blank. None if one is no sentence of `tags`, as after an edit.

    `tags` has a line for each token, with tabs between its form, tag and lemma, and a blank line after each sentence.

    >>> placed("   \n\nSí.", "No\tINTJ\tno\n\nSí\tINTJ\t\n.\tPUNCT\t.")[0][0]
    GivenToken(form='Sí', tag='INTJ', lemma='sí', start=5)
    """
    by_letters: dict[str, deque[list[list[str]]]] = defaultdict(deque)
    for sentence in tags.split("\n\n"):
        rows = [line.split("\t") for line in sentence.split("\n")]
        by_letters["".join("".join(row[0] for row in rows).split())].append(rows)
    sentences, origin = [], 0
    for paragraph in text.split(SEPARATOR):
        if letters := "".join(paragraph.split()):
            if not by_letters[letters]:
                return None
            tokens, end = [], 0
            for form, tag, lemma in by_letters[letters].popleft():
                if (start := paragraph.find(form, end)) < 0:
                    return None
                tokens.append(GivenToken(form, tag, lemma or form.lower(), origin + start))
                end = start + len(form)
            sentences.append(tokens)
        origin += len(paragraph) + len(SEPARATOR)
    return sentences


def given_analysis(documents: Sequence[list[list[GivenToken]]], lang: str, grammar: Grammar) -> Analysis:
    """Only the noun phrases are our own."""
    sentences = [sentence for document in documents for sentence in document]
    tokens = [token for sentence in sentences for token in sentence]
    forms: dict[str, int] = {}
    lemmas: dict[str, int] = {}
    form = np.array([forms.setdefault(token.form, len(forms)) for token in tokens], np.int32)
    lemma = np.array([lemmas.setdefault(token.lemma, len(lemmas)) for token in tokens], np.int32)
    start, none = np.array([token.start for token in tokens], np.int32), np.zeros(0, np.int64)
    analysis = Analysis(
        lang=lang,
        forms=list(forms),
        lemmas=list(lemmas),
        form=form,
        lemma=lemma,
        tag=np.array([TAGS.index(token.tag) for token in tokens], np.uint8),
        start=start,
        end=start + np.array([len(token.form) for token in tokens], np.int32),
        sentences=bounds_of(np.array(list(map(len, sentences)), np.int64)),
        documents=bounds_of(np.array([sum(map(len, document)) for document in documents], np.int64)),
        phrases=Phrases(none, none, none, none > 0),
    )
    return replace(analysis, phrases=find_phrases(analysis, grammar))
