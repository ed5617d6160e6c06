"""Citation forms, as a dictionary gives them: the singular, in the nominative, with its adjectives in agreement.

A language without cases needs nothing built, since its singular is in the texts or not in use. One whose facts have a
table `agreement` shows "virtuellen Rechner" as "virtueller Rechner".
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from webfoot.lang.analysis import TAGS, Flags, Ints, tagged
from webfoot.lang.batch import Batch
from webfoot.lang.facts import facts
from webfoot.lang.groups import counts_before
from webfoot.lang.nouns import GENDERS, NO_SINGULAR, NOMINATIVE_PLURAL, SINGULAR, nouns_of
from webfoot.terminology.candidates import Candidates, unknown_words

# How good a source of the citation form a variant is. So a plural is cited only if no singular is in use.
DERIVED, PLURAL, DECLINED, CITED = range(4)
_PLURAL_COLUMN = 3
_COLUMNS = np.array([0, 0, 1, 2, 0, _PLURAL_COLUMN])
"""For each of `GENDERS`, its place among the endings of `agreement`."""
_LEAST_LEAD = 2


@dataclass(frozen=True, slots=True)
class Citations:
    """The citation form of some runs, as a word of `strings` for each of their tokens."""

    strings: list[str]
    items: Ints
    standing: Ints
    gender: Ints


def citations(batch: Batch, found: Candidates) -> Citations:
    analysis, runs, rules = found.analysis, found.runs, facts(found.analysis.lang).get("agreement")
    nouns = tagged(analysis.tag, "NOUN", "PROPN")
    head = found.head
    if rules:  # The first noun bears the case: "der Datei Release".
        following = np.minimum.accumulate(np.where(nouns, np.arange(len(nouns)), len(nouns))[::-1])[::-1]
        head = np.minimum(following[runs.start], head)
    strings, items = [*analysis.forms, *analysis.lemmas], analysis.form[runs.tokens].astype(np.int64)
    familiar = ~unknown_words(batch, batch.lemmas.lower)[1]
    gender = _genders(batch, nouns, familiar)[analysis.lemma[head]] * nouns[head]
    inflected = ~batch.uninflected[head] & batch.has_tags
    standing = np.where(inflected, np.where(nouns[head], PLURAL, DERIVED), CITED)
    if rules:
        declined = np.flatnonzero(inflected & nouns[head])
        forms = [batch.forms.lower[form] for form in analysis.form[head[declined]].tolist()]
        number = nouns_of(analysis.lang).number(forms, gender[declined])
        standing[declined] = np.select([number == SINGULAR, number == NOMINATIVE_PLURAL], [DECLINED, PLURAL], DERIVED)
        # A lemma that neither the text nor the dictionary bears out may be the tagger's mistake: "Nagio".
        attested = batch.attested | familiar
        trusted = attested[analysis.lemma[head]] | ~nouns[head]
        standing[~trusted] = CITED
        column = np.where(standing == PLURAL, _PLURAL_COLUMN, _COLUMNS[gender])
        agreeing = _agreeing(found, head, rules) & np.repeat(gender > 0, runs.sizes)
        tokens, columns = runs.tokens[agreeing], np.repeat(column, runs.sizes)[agreeing]
        _, first, kind = np.unique(analysis.form[tokens].astype(np.int64) * 4 + columns, True, True)
        items[agreeing] = len(strings) + kind
        strings += [
            _agreed(analysis.forms[analysis.form[token]], analysis.lemmas[analysis.lemma[token]], column, rules)
            for token, column in zip(tokens[first].tolist(), columns[first].tolist(), strict=True)
        ]
    lemmatised = (standing == DERIVED) | (standing == DECLINED)
    items[(runs.firsts + head - runs.start)[lemmatised]] = len(analysis.forms) + analysis.lemma[head[lemmatised]]
    if rules and "verbal_noun" in rules:
        verbal = np.array([lemma.endswith(rules["infinitive"]) for lemma in analysis.lemmas], bool)[
            analysis.lemma[head]
        ]
        for run in np.flatnonzero(verbal & lemmatised & nouns[head]).tolist():
            pattern, ending = rules["verbal_noun"]
            noun, found_ending = re.subn(pattern, ending, analysis.forms[analysis.form[head[run]]])
            if found_ending:
                items[runs.firsts[run] + head[run] - runs.start[run]] = len(strings)
                strings.append(noun)
    return Citations(strings, items, standing, gender)


def _genders(batch: Batch, nouns: Flags, familiar: Flags) -> Ints:
    """The gender of each lemma: what its articles in this batch say, if they clearly do; else what the table says."""
    analysis, known = batch.analysis, facts(batch.analysis.lang)
    listed = nouns_of(analysis.lang).gender(batch.lemmas.lower) * familiar
    articles = known.get("articles", {})
    said = np.roll(batch.valued({word: GENDERS.index(name) for name in articles for word in articles[name].split()}), 1)
    said = np.where(np.roll(tagged(analysis.tag, "ADJ"), 1), np.roll(said, 1), said)
    heard = np.flatnonzero((said > 0) & nouns & (batch.uninflected | ~familiar[analysis.lemma]))
    votes = np.zeros((len(listed), len(GENDERS)), np.int64)
    np.add.at(votes, (analysis.lemma[heard], said[heard]), 1)
    if starts := tuple(known.get("masculine_article_before", "").split()):  # "el agua" is feminine.
        votes[[lemma.startswith(starts) for lemma in batch.lemmas.lower], GENDERS.index("masculine")] = 0
    clear = votes.max(axis=1, initial=0) >= np.where(listed, _LEAST_LEAD + 3 * votes[np.arange(len(listed)), listed], 1)
    return np.where(clear & (listed != NO_SINGULAR), votes.argmax(axis=1), listed)


def _agreeing(found: Candidates, head: Ints, rules: Mapping[str, Any]) -> Flags:
    """For each token of the runs, whether it is an adjective with only adjectives between it and the head."""
    tokens, heads = found.runs.tokens, np.repeat(head, found.runs.sizes)
    others = counts_before(found.analysis.tag != TAGS.index("ADJ"))
    before = (tokens < heads) & (others[heads] == others[tokens])
    after: Flags = (tokens > heads) & (others[tokens + 1] == others[heads + 1]) & rules.get("follows", False)
    agreeing: Flags = before | after
    return agreeing


def _agreed(form: str, lemma: str, column: int, rules: Mapping[str, Any]) -> str:
    """
    >>> _agreed("virtuellen", "virtuell", 2, facts("de")["agreement"])
    'virtuelles'
    """
    word = form if rules["from"] == "form" else lemma
    ending = max(filter(word.endswith, rules["endings"]), key=len, default=None)
    # An adjective that bears no ending in the text takes none: "Berliner", "lila".
    if ending is None or (rules["from"] == "form" and form.lower() == lemma.lower() and form.endswith("er")):
        return form
    return word.removesuffix(ending) + str(rules["endings"][ending].split()[column].strip("-"))
