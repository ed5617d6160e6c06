import json
import logging
import lzma
import unicodedata

import pytest
from hypothesis import given, settings, strategies as st
from sample_terms import ENGLISH, FINNISH, WIND, rows

import webfoot
from webfoot.errors import UsageError, WebfootError


def by_term(texts, lang="fr", **options):
    return {one.term: one for one in webfoot.terms(texts, lang=lang, top=None, **options)}


@pytest.fixture(scope="module")
def wind():
    return by_term(rows(WIND))


def test_inflections_cases_and_apostrophes_make_one_term_shown_as_written(wind):
    term = wind["énergie éolienne"]
    assert term.variants[0] == "énergie éolienne"
    assert set(term.variants) == {"énergie éolienne", "Énergie éolienne", "énergies éoliennes"}
    assert (term.lemma, term.pattern, term.frequency, term.documents) == ("énergie éolien", "NOUN ADJ", 5, 4)


def test_hyphens_and_spaces_do_not_part_variants():
    term = by_term([ENGLISH, "The old wind-farm is closed."], "en")["windfarm"]
    assert set(term.variants) == {"wind farm", "wind farms", "windfarm", "wind-farm"}


def test_decomposed_accents_do_not_part_variants():
    assert max(one.frequency for one in by_term([WIND[0], unicodedata.normalize("NFD", WIND[0])]).values()) == 2


def test_a_determiner_after_a_preposition_does_not_part_variants():
    found = by_term(
        ["La production d'énergie baisse. La production d'énergie monte. On suit la production de l'énergie."]
    )
    assert found["production d'énergie"].variants == ["production d'énergie", "production de l'énergie"]


def test_capitals_that_open_sentences_do_not_decide_the_form():
    assert "pales" in by_term(["Pales en bois.", "Pales de rechange.", "Il répare les pales."])


def test_a_spelling_that_is_tagged_in_two_ways_is_listed_once():
    found = webfoot.terms(["Une éolienne tourne. Il vend une éolienne. La puissance éolienne croît."], lang="fr")
    assert [one.frequency for one in found if "éolienne" in one.variants] == [3]


def test_the_example_is_a_whole_sentence_of_its_source(wind):
    for term in wind.values():
        assert any(variant in term.example for variant in term.variants)
        assert term.example in WIND[int(term.source[1:])]
    assert wind["pommes de terre"].example == "Les pommes de terre poussent sous les pylônes."


def test_specific_terms_outrank_common_words_and_fragments(wind):
    order = list(wind)
    assert set(order[:2]) == {"énergie éolienne", "pale"}
    assert order.index("pale") < order.index("ville")
    assert order.index("gaz à effet de serre") < order.index("gaz à effet")


@pytest.mark.parametrize("by", ["keyness", "c-value", "log-likelihood"])
def test_text_repeated_on_every_page_does_not_top_the_list(by):
    footers = [f"Page {n} : l'infolettre paramétrable et les traceurs arrivent le {n} mai." for n in range(40)]
    found = webfoot.terms(
        [f"{text}\n\n{footer}" for text, footer in zip(WIND + [""] * 35, footers, strict=True)], lang="fr", by=by
    )
    order = [one.term for one in found]
    assert order.index("énergie éolienne") < order.index("traceurs")
    assert not any("infolettre" in term or "traceurs" in term for term in order[:3])
    assert found[order.index("traceurs")].frequency == 40


def test_c_value_discounts_occurrences_inside_longer_phrases():
    found = by_term(["Il vend des pommes de terre. Elle achète des pommes de terre. Voici une pomme."], by="c-value")
    assert found["pommes de terre"].score == pytest.approx(2 * 1.585, abs=0.01)
    assert (found["pomme"].frequency, found["pomme"].score) == (3, 1)


def test_frequency_ranks_by_the_plain_count():
    found = webfoot.terms(WIND, lang="fr", by="frequency")
    assert [one.score for one in found] == sorted((one.frequency for one in found), reverse=True)


def test_a_reference_corpus_cancels_what_both_share():
    found = webfoot.terms(WIND, lang="fr", against=[WIND[0], WIND[1], WIND[4]])
    order = [one.term for one in found]
    assert order.index("pommes de terre") < order.index("énergie éolienne")
    with pytest.raises(WebfootError, match="reference is in fi, and the corpus in fr"):
        webfoot.terms(WIND, against=[FINNISH])


def test_code_paths_and_foreign_sentences_give_no_terms():
    page = f"""<article><h1>Le rotor</h1><p>{WIND[0]} {WIND[2]} Il lit /usr/share/moulins et le fichier moulin.conf.
        The gearbox of the turbine is in the nacelle. Il règle Pale::Calage avec --girouette.</p>
        <pre><code>import frobnicateur</code></pre>
        <p>{WIND[3]}</p></article>"""
    assert "frobnicateur" in webfoot.text(page).text
    found = " ".join(by_term(page))
    assert "pommes de terre" in found
    assert not [word for word in ("frobnicateur", "usr", "moulin", "conf", "gearbox") if word in found]
    assert "calage" not in found.lower() and "girouette" not in found


def test_each_language_has_its_own_terms_and_others_are_counted(caplog):
    with caplog.at_level(logging.WARNING):
        found = by_term([*WIND, ENGLISH, FINNISH, FINNISH], None)
    assert (found["énergie éolienne"].lang, found["windfarm"].lang) == ("fr", "en")
    assert "fi 2" in caplog.text


def test_a_known_term_is_left_out_with_all_its_variants(wind):
    left = by_term(rows(WIND), exclude=["ÉNERGIES  éoliennes", "pomme de terre", "", "-"])
    assert set(wind) - set(left) == {"énergie éolienne", "pommes de terre"}


def test_thresholds_and_top_cut_the_same_list(wind):
    expected = [term for term, one in wind.items() if one.frequency >= 3 and " " in term]
    assert list(by_term(WIND, min_frequency=3, min_words=2)) == expected
    assert [one.term for one in webfoot.terms(WIND, lang="fr", top=3)] == list(wind)[:3]


def test_an_unknown_measure_is_refused_with_the_choices():
    with pytest.raises(UsageError, match="c-value"):
        webfoot.terms(WIND, by="tfidf")


@pytest.mark.parametrize("texts", [[], [""], ["..."], ["Oui, il dort."]])
def test_text_without_phrases_has_no_terms(texts):
    assert webfoot.terms(texts, lang="fr") == []


PIECES = ["pale", "de", "la", "l'", "rotor", "Éolienne", "-", "/", ".", "\n", " ", " ", " ", "3", "İ", "\xad", "ß", "&"]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), max_size=3), st.sampled_from(["fr", "en"]))
def test_any_text_gives_terms_that_it_holds(texts, lang):
    for term in webfoot.terms([{"text": text} for text in texts], lang=lang, top=None):
        assert all(any(variant in example for variant in term.variants) for example in term.examples)
        assert 1 <= term.documents <= term.frequency >= len(term.variants) - 1


@pytest.mark.parametrize(("name", "least"), [("fr_equi", 80), ("en_wind", 70)])
def test_most_of_the_top_terms_are_in_the_published_list(data, name, least):
    def lines(part):
        return lzma.decompress((data / "terms" / f"{name}.{part}.xz").read_bytes()).decode().strip().split("\n")

    texts = [row["text"] for row in map(json.loads, lines("texts.jsonl")) if row["annotated"]]
    gold = {line.split("\t")[0] for line in lines("terms.tsv")}
    assert sum(one.term.lower() in gold for one in webfoot.terms(texts, lang=name[:2])) >= least


def test_a_wording_with_two_unlike_lemmas_is_listed_once():
    text = "Le Hz est une unité. Le son a 50 Hz. Hz est court. On mesure en Hz et la bande Hz compte."
    assert [one.term for one in webfoot.terms([text], lang="fr", top=None)].count("Hz") == 1


def test_stray_commands_and_acronyms_do_not_crowd_the_terms_of_a_short_text():
    text = (
        "The ship enters the harbour at night. The night is long, and a ship needs lights for the night. "
        "He logs it with xnavd. The chart is in gpsmap. She asks for the ETAX first."
    )
    ranked = list(by_term([text], "en"))
    assert ranked.index("night") < min(map(ranked.index, ["xnavd", "gpsmap", "ETAX"]))


def test_a_first_line_without_a_count_is_named(tmp_path, caplog):
    (listed := tmp_path / "list.csv").write_text("word,count\nle,n/a\nde,30\nla,20\n")
    webfoot.terms(WIND, lang="fr", against=listed)
    assert 'want of a count: 1, such as "le n/a"' in caplog.text
