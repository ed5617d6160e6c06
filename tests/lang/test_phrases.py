import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from webfoot.api.tagging import tag
from webfoot.errors import WebfootError
from webfoot.lang.analysis import TAGS, Analysis
from webfoot.lang.grammar import load_grammar
from webfoot.lang.languages import Languages
from webfoot.lang.patterns import Automaton
from webfoot.lang.phrases import find_phrases

LETTERS = {"N": "NOUN", "A": "ADJ", "P": "ADP"}
PATTERNS = st.recursive(
    st.sampled_from("NAP"),
    lambda inner: st.one_of(
        st.builds("{} {}".format, inner, inner),
        st.builds("({}|{})".format, inner, inner),
        st.builds("({}){}".format, inner, st.sampled_from("?*+")),
    ),
    max_leaves=6,
)


def phrases(lang, text, **options):
    return next(tag(text, lang=lang, **options)).phrases


def maximal(lang, text, **options):
    return [phrase.text for phrase in phrases(lang, text, **options) if phrase.maximal]


def test_french_compounds_stay_whole():
    text = "Il mange des pommes de terre et étudie la recherche d'information."
    assert maximal("fr", text) == ["pommes de terre", "recherche d'information"]


def test_nested_phrases_have_their_own_heads_and_modifiers():
    found = phrases("fr", "La production d'énergie éolienne augmente.")
    assert [(one.text, one.head.form, [word.form for word in one.modifiers], one.maximal) for one in found] == [
        ("production", "production", [], False),
        ("production d'énergie", "production", ["énergie"], False),
        ("production d'énergie éolienne", "production", ["énergie", "éolienne"], True),
        ("énergie", "énergie", [], False),
        ("énergie éolienne", "énergie", ["éolienne"], False),
    ]


def test_an_english_head_is_the_last_noun_before_a_preposition():
    found = phrases("en", "They sold the large wind turbines of the firm and a new water supply of quality.")
    heads = {phrase.text: phrase.head.form for phrase in found}
    assert (heads["large wind turbines"], heads["new water supply of quality"]) == ("turbines", "supply")


def test_an_english_heading_is_not_read_as_an_order():
    assert maximal("en", "wind turbines") == ["wind turbines"]


def test_no_phrase_starts_inside_a_hyphenated_compound():
    assert [phrase.text for phrase in phrases("en", "It is a well-known fact.")] == ["well-known fact", "fact"]


def test_no_phrase_crosses_a_line_or_a_text():
    analysis = Languages().analyser("en").analyse(["the wind\nturbines", "blades"])
    assert set(analysis.phrases.end - analysis.phrases.start) == {1}


def test_signs_and_addresses_are_no_phrases():
    assert maximal("fr", "Le prix a baissé de 5 % et de 3 € sur https://x.org/prix et www.x.org.") == ["prix"]


@settings(max_examples=150)
@given(PATTERNS, st.text("NAP", max_size=12))
def test_patterns_match_what_regular_expressions_match(pattern, letters):
    spelled = re.sub("[NAP]", lambda letter: LETTERS[letter[0]], pattern)
    grammar = replace(Languages().analyser("fr").grammar, automaton=Automaton([spelled]))
    tags = np.array([TAGS.index(LETTERS[letter]) for letter in letters], np.uint8)
    zeros, places, bounds = np.zeros(len(tags), int), 2 * np.arange(len(tags)), np.unique([0, len(tags)])
    found = find_phrases(
        Analysis("fr", ["a"], ["a"], zeros, zeros, tags, places, places + 1, bounds, bounds, None), grammar
    )
    spans = [(a, b) for a in range(len(tags)) for b in range(a + 1, min(a + grammar.longest, len(tags)) + 1)]
    spans = [(a, b) for a, b in spans if re.fullmatch(pattern.replace(" ", ""), letters[a:b])]
    assert list(zip(found.start, found.end, strict=True)) == spans
    assert found.maximal.tolist() == [sum(c <= a and b <= d for c, d in spans) == 1 for a, b in spans]


def test_users_patterns_replace_the_shipped_ones(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("patterns = ['noun ADP[À] VERB[*er]', 'NOUN[chat]']", encoding="utf-16")
    text = "Les chats ont une machine à laver, une chose à finir et un livre de cuisine."
    assert maximal("fr", text, grammar=path) == ["chats", "machine à laver"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('patterns = ["NOUN ADJECTIVE"]', '"ADJECTIVE" stands where a tag should'),
        ('patterns = ["(NOUN ADJ"]', "never closed"),
        ('patterns = ["NOUN) ADJ"]', "closes nothing"),
        ('patterns = ["NOUN |"]', "a tag is missing"),
        (f'patterns = ["{"(" * 5000}NOUN"]', "nest deeper than the limit"),
        (f'patterns = ["{"NOUN? " * 5000}"]', "limit of 1000 tags"),
        ('patterns = "NOUN"', "must be a list of patterns"),
        ('pattern = ["NOUN"]', "not a key of a grammar"),
        ("longest = 99", "a number from 1 to 12"),
        ('[contractions]\ndu = "de le"', "de/de/ADP"),
        ("NOUN ADJ", "is not TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_grammar_is_named_with_its_fault(tmp_path, content, message):
    path = tmp_path / "mine.toml"
    path.write_text(content)
    with pytest.raises(WebfootError, match=f"mine.toml.*{re.escape(message)}"):
        load_grammar("fr", path)
