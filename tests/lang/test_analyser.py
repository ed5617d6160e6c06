import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings, strategies as st

import webfoot
from webfoot.api.tagging import tag
from webfoot.errors import UsageError
from webfoot.lang import analyser, network
from webfoot.lang.analyser import Analyser
from webfoot.lang.analysis import TAGS, owners
from webfoot.lang.arrow import from_arrow, to_arrow
from webfoot.lang.facts import DATA
from webfoot.lang.languages import SHIPPED, Languages

PIECES = ["l'", "eau", "Vent", "du", "-", "-il", "n't", ".", "»", " ", " ", "\n", "1", " 000", "\u0301", "\xad", "www."]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join), max_size=4)
FRENCH = ["La production d'énergie éolienne croît. Les pommes de terre aussi.", "", "Il porte la porte du garage."]


def analysed(lang, text):
    return " ".join(f"{token.lemma}/{token.tag}" for token in next(tag(text, lang=lang)).tokens)


def plain(analysis):
    return to_arrow(analysis).to_pylist()


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("fr", "Elle ferme la ferme du village", "lui/PRON fermer/VERB le/DET ferme/NOUN de/ADP village/NOUN"),
        ("fr", "Les chevaux ont des yeux noirs", "le/DET cheval/NOUN avoir/VERB un/DET oeil/NOUN noir/ADJ"),
        ("en", "The children saw two old saws", "the/DET child/NOUN see/VERB two/NUM old/ADJ saw/NOUN"),
        ("en", "Anna has bought better mice", "Anna/PROPN have/AUX buy/VERB good/ADJ mouse/NOUN"),
        ("de", "Die Kinder spielten in alten Häusern", "der/DET Kind/NOUN spielen/VERB in/ADP alt/ADJ Haus/NOUN"),
        ("es", "Los niños comieron manzanas rojas", "el/DET niño/NOUN comer/VERB manzana/NOUN rojo/ADJ"),
        ("it", "I bambini giocano nelle case vecchie", "il/DET bambino/NOUN giocare/VERB in/ADP casa/NOUN vecchio/ADJ"),
        ("nl", "De kinderen speelden in oude huizen", "de/DET kind/NOUN spelen/VERB in/ADP oud/ADJ huis/NOUN"),
        ("da", "Børnene spiste de røde æbler", "barn/NOUN spise/VERB den/DET rød/ADJ æble/NOUN"),
    ],
)
def test_tags_and_lemmas_follow_the_context(lang, text, expected):
    assert analysed(lang, text).replace("œ", "oe") == expected


def test_an_adjective_does_not_take_the_rule_of_a_verb():
    model, forms = Languages().analyser("en").model, ["generating", "floating"]
    assert model.lemmatiser.lemmas(forms, np.full(2, TAGS.index("ADJ")), model.dictionary, False) == forms


def test_unknown_words_are_guessed_from_their_endings():
    assert analysed("fr", "Les glorpations zurbiques frolbaient") == "le/DET glorpation/NOUN zurbique/ADJ frolber/VERB"


@pytest.mark.parametrize(
    "respell", [str.upper, lambda text: text.replace("'", "’"), lambda text: unicodedata.normalize("NFD", text)]
)
def test_capitals_apostrophes_and_decomposed_accents_change_nothing(respell):
    text = "La production d'énergie éolienne augmente dans les régions côtières"
    assert analysed("fr", respell(text)) == analysed("fr", text)


@settings(max_examples=150)
@given(st.sampled_from(["fr", "en", "de", "it"]), TEXTS)
def test_tokens_and_phrases_are_well_formed_in_any_text(lang, texts):
    analysis = Languages().analyser(lang).analyse(texts)
    spans = zip(owners(analysis.documents), analysis.start, analysis.end, strict=True)
    assert [texts[text][start:end] for text, start, end in spans] == [analysis.forms[form] for form in analysis.form]
    shown = "".join(analysis.forms[form] for form in analysis.form)
    assert list(filter(str.isalnum, shown)) == list(filter(str.isalnum, "".join(texts)))
    assert all(lemma.strip() for lemma in analysis.lemmas)
    assert set(analysis.documents) <= set(analysis.sentences)
    phrases, sentence = analysis.phrases, owners(analysis.sentences)
    assert np.all((phrases.start <= phrases.head) & (phrases.head < phrases.end))
    assert np.array_equal(sentence[phrases.start], sentence[phrases.end - 1])


@settings(max_examples=60)
@given(TEXTS.filter(bool))
def test_a_text_gets_the_same_analysis_alone_and_in_a_batch(texts):
    french = Languages().analyser("fr")
    assert plain(french.analyse(texts)) == [row for text in texts for row in plain(french.analyse([text]))]


def test_blocks_and_a_forgotten_vocabulary_change_nothing(monkeypatch):
    french = Languages().analyser("fr")
    expected = plain(french.analyse(FRENCH))
    monkeypatch.setattr(network, "_MOST_DISTINCT", 3)
    monkeypatch.setattr(analyser, "MEMORY", 0)
    forgetful = Analyser(french.model, french.grammar)
    assert plain(forgetful.analyse(FRENCH)) == plain(forgetful.analyse(FRENCH)) == expected
    assert not forgetful._vocabulary.forms


def test_threads_may_share_an_analyser():
    french = Languages().analyser("fr")
    texts = [[" ".join(f"mot{thread}x{word}" for word in range(2000))] for thread in range(6)]
    with ThreadPoolExecutor(3) as pool:
        assert [analysis.forms for analysis in pool.map(french.analyse, texts)] == [text[0].split() for text in texts]


def test_rows_of_several_batches_read_back_as_one_analysis():
    french = Languages().analyser("fr")
    rows = pa.concat_tables([to_arrow(french.analyse(FRENCH[:2])), to_arrow(french.analyse(FRENCH[2:]))])
    assert plain(from_arrow(rows)) == plain(french.analyse(FRENCH))
    assert plain(from_arrow(rows.take([2, 0]))) == plain(french.analyse([FRENCH[2], FRENCH[0]]))


def test_tagging_a_language_without_a_model_is_refused():
    with pytest.raises(UsageError, match='no model for the language "fi"'):
        webfoot.tag(["Tuuli puhaltaa."], lang="fi")


def test_the_shipped_models_are_small():
    assert SHIPPED == ("da", "de", "en", "es", "fr", "it", "nl", "pl", "pt", "ru", "sv")
    assert max(path.stat().st_size for path in DATA.glob("*/model.npz")) < 2.5e6
