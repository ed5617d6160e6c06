"""Pairing pages, aligning sentences, translating terms, and the decisions on them."""

import io
import json
import random

import openpyxl
import pytest
from lxml import etree

import webfoot
from webfoot.terminology.translation import bitext

THINGS = [
    ("le pare-feu", "the firewall"),
    ("le noyau", "the kernel"),
    ("la carte mère", "the motherboard"),
    ("le mot de passe", "the password"),
    ("le disque dur", "the hard drive"),
    ("la souris", "the mouse"),
]
FRAMES = [
    ("Chaque matin, nous vérifions {} pendant {} minutes.", "Every morning, we check {} for {} minutes."),
    (
        "Il faut remplacer {} avant le {} du mois, sans quoi rien ne marche plus.",
        "You must replace {} before day {} of the month, or nothing works any more.",
    ),
    ("Nous avons testé {} dans la salle {}.", "We tested {} in room {}."),
]
UNTRANSLATED = "This paragraph was never translated, and so it stands in both of the editions as it was written."


def editions(number):
    chance = random.Random(number)
    picks = [(chance.choice(FRAMES), chance.choice(THINGS), chance.randrange(10, 9999)) for _ in range(12)]
    return [[frame[side].format(thing[side], n) for frame, thing, n in picks] for side in (0, 1)]


def html(sentences, head=""):
    paragraphs = [" ".join(sentences[n : n + 3]) for n in range(0, len(sentences), 3)]
    return f"<head>{head}</head><article>{''.join(f'<p>{one}' for one in [*paragraphs, UNTRANSLATED])}</article>"


def site(addresses=("https://a.example/fr/{}", "https://a.example/{}")):
    return [
        {"url": address.format(n, n * 7 + side + 100), "html": html(editions(n)[side])}
        for n in range(6)
        for side, address in enumerate(addresses)
    ]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "site.jsonl").write_text("".join(json.dumps(row) + "\n" for row in site()))
    (made := webfoot.Project(tmp_path / "p")).corpus(tmp_path / "site.jsonl")
    return made


TRUE_PAIRS = {pair for n in range(6) for pair in zip(*editions(n), strict=True)}


@pytest.mark.parametrize(
    "addresses",
    [
        ("https://a.example/fr/{}", "https://a.example/{}"),
        ("https://fr.a.example/{}", "https://a.example/{}?lang=en-GB"),
        ("https://a.example/chapitre-{1}", "https://b.example/part-{1}"),
    ],
)
def test_pages_pair_by_address_or_content_and_untranslated_text_is_no_pair(addresses):
    pairs = webfoot.align(site(addresses), only_lang="fr", translate="en")
    assert {(pair.source, pair.target) for pair in pairs} == TRUE_PAIRS


def test_hreflang_pairs_pages_that_nothing_else_tells_apart():
    french, english = editions(1)
    pages = [
        {"url": "https://a.example/bonjour", "html": html(french, '<link rel=alternate hreflang=en href="/hello">')},
        *({"url": f"https://a.example/{name}", "html": html(english)} for name in ("other", "hello", "third")),
    ]
    assert {pair.target_id for pair in webfoot.align(pages, translate="en")} == {"https://a.example/hello"}


def test_a_missing_and_a_split_sentence_shift_no_other():
    french, english = editions(2)
    split = (
        english[7].replace(" in room", ". It was in room").replace(" for ", ". It takes ").replace(", or n", ". Or n")
    )
    pages = [
        {"id": "fr/a", "text": " ".join(french)},
        {"id": "en/a", "text": " ".join([*english[:3], *english[4:7], split, *english[8:]])},
    ]
    found = {pair.source: pair.target for pair in webfoot.align(pages, only_lang="fr", translate="en")}
    assert found == {one: other for one, other in zip(french, english, strict=True) if one != french[3]} | {
        french[7]: split
    }


def test_terms_get_their_translations_with_an_aligned_example():
    found = {term.term: term for term in webfoot.terms(site(), only_lang="fr", translate="en")}
    wanted = {one.partition(" ")[2]: other.partition(" ")[2] for one, other in THINGS}
    assert {name: found[name].translation for name in wanted} == wanted
    assert (found["noyau"].aligned_example, found["noyau"].aligned_translation) in TRUE_PAIRS
    assert {term.lang for term in found.values()} == {"fr"}


def test_pages_that_only_share_an_address_prove_nothing(caplog):
    rows = [
        row | {"html": html([f"Our shop opens at {n} and sells {'very ' * n}good bread." for n in range(12)])}
        if "/fr/" not in row["url"]
        else row
        for row in site()
    ]
    assert not any(term.translation for term in webfoot.terms(rows, only_lang="fr", translate="en"))
    assert "No page in fr" in caplog.text
    with pytest.raises(webfoot.WebfootError, match="no text in de"):
        webfoot.terms(rows, translate="de")


def test_bilingual_files_and_the_parallel_concordance(project):
    found = project.terms(only_lang="fr", translate="en", containing="MERE")
    webfoot.write_terms(found, tbx := io.BytesIO(), "tbx")
    assert [term.text for term in etree.fromstring(tbx.getvalue()).iterfind(".//{*}term")][:2] == [
        "carte mère",
        "motherboard",
    ]
    webfoot.write_terms(found, xlsx := io.BytesIO(), "xlsx")
    assert dict(zip(*list(openpyxl.load_workbook(xlsx).active.values)[:2], strict=True))["translation"] == "motherboard"
    assert project.export(tmx := io.BytesIO(), "tmx", only_lang="fr", translate="en") == len(TRUE_PAIRS)
    assert {
        tuple(seg.text for seg in unit.iter("seg")) for unit in etree.fromstring(tmx.getvalue()).iter("tu")
    } == TRUE_PAIRS
    for inputs in (project, iter(site())):
        lines = webfoot.parallel_concordance(inputs, "noyaux", translate="en")
        assert {(line.sentence, line.translation) for line in lines} == {
            pair for pair in TRUE_PAIRS if "noyau" in pair[0]
        }


def test_decisions_outlast_new_sources_and_shape_the_list(project, tmp_path):
    found = {term.term: term for term in project.terms(translate="en")}
    project.decide(found["souris"], "rejected")
    project.decide(found["noyau"], "accepted", translation="core")
    project.decide(found["noyau"], wording="noyau Linux")
    (tmp_path / "more.txt").write_text("Les souris et les noyaux sont dans la salle que nous avons vue hier soir.")
    project.corpus(tmp_path / "more.txt")
    assert "souris" not in [term.term for term in webfoot.terms(project, None)]
    assert [term.term for term in project.terms(status="rejected")] == ["souris"]
    (accepted,) = project.terms(status="accepted", translate="en")
    assert (accepted.term, accepted.translation, accepted.aligned_example) == ("noyau Linux", "core", None)


def test_a_term_is_decided_on_by_a_form_an_id_or_its_new_wording(project):
    project.decide("Mot de passe", wording="code secret")
    project.decide("code secret", "accepted")
    (accepted,) = project.terms(status="accepted")
    assert accepted.term == "code secret" and len(project.occurrences(accepted)) == accepted.frequency
    project.decide(accepted.term_id, "rejected")
    project.decide("mot de passe", "open")
    assert not project.terms(status="rejected")
    for name, message in [("girafe", "no term"), ("minutes", "several terms")]:
        with pytest.raises(webfoot.UsageError, match=message):
            project.decide(name, "rejected")


def test_decisions_hold_for_a_project_beside_other_sources(project):
    project.decide("souris", "rejected")
    found = {term.term for term in webfoot.terms([project, "La souris est posée sur le clavier du bureau."], None)}
    assert "clavier" in found and "souris" not in found
    with pytest.raises(webfoot.UsageError, match="no project"):
        webfoot.terms(site(), status="accepted")


def test_a_list_that_a_language_leaves_empty_says_why(project, caplog):
    assert not project.terms(only_lang="de", translate="en") and "no text in de. It has" in caplog.text
    assert not project.terms(site="b.example") and "No text is selected" in caplog.text
    with pytest.raises(webfoot.UsageError, match="into itself"):
        project.terms(only_lang="en", translate="en")


def test_sentence_pairs_take_the_format_of_their_file(project, tmp_path):
    count = project.export(tmp_path / "pairs.xlsx", only_lang="fr", translate="en")
    header, *rows = openpyxl.load_workbook(tmp_path / "pairs.xlsx").active.values
    assert header[:2] == ("source", "target") and len(rows) == count and {row[:2] for row in rows} <= TRUE_PAIRS
    with pytest.raises(webfoot.UsageError, match="conllu"):
        project.export(tmp_path / "pairs.conllu", translate="en")


def test_a_dictionary_is_a_reference_for_a_project(project):
    found = project.terms(None, only_lang="fr", against={"de": 9000, "le": 9000, "souris": 2000})
    assert {term.term: term.reference for term in found}["souris"] == 100_000


def test_a_projects_name_is_not_read_as_a_page(project, monkeypatch):
    monkeypatch.chdir(project.path.parent)
    with pytest.raises(webfoot.UsageError, match=r"Project\('p'\)"):
        webfoot.terms("p")


def translated(lang, things, frames):
    """Each term's translation, from pages that put the things into the frames. Both are pairs, with English last."""
    rows = []
    for number in range(6):
        chance = random.Random(number)
        picks = [(chance.choice(frames), chance.choice(things), chance.randrange(10, 9999)) for _ in range(12)]
        for side, code in enumerate((lang, "en")):
            text = " ".join(frame[side].format(thing[side], n) for frame, thing, n in picks)
            rows.append({"url": f"https://a.example/{code}/{number}", "text": text})
    return {term.term: term.translation for term in webfoot.terms(rows, None, only_lang=lang, translate="en")}


def test_a_closed_compound_gets_the_whole_of_its_translation():
    things = [("Mailingliste", "mailing list"), ("Maus", "mouse"), ("Tastatur", "keyboard"), ("Datei", "file")]
    frames = [
        ("Jeden Morgen prüfen wir die {} für {} Minuten.", "Every morning, we check the {} for {} minutes."),
        ("Wir haben die {} im Raum {} getestet.", "We tested the {} in room {}."),
    ]
    assert translated("de", things, frames)["Mailingliste"] == "mailing list"


def test_an_untagged_term_is_translated_by_a_noun():
    things = [("teclat", "keyboard"), ("ratolí", "mouse"), ("nucli", "kernel"), ("tallafoc", "firewall")]
    frames = [
        ("Cada matí revisem el {} durant {} minuts amb molta cura.", "Every morning, we check the {} for {} minutes."),
        ("Això és el {} que hem provat a la sala {}.", "This is the {} that we tested in room {}."),
    ]
    found = translated("ca", things, frames)
    assert [found[word] for word, _ in things] == [word for _, word in things]


def test_a_page_past_the_limit_of_sentences_is_named_and_not_aligned(project, monkeypatch, caplog):
    monkeypatch.setattr(bitext, "MAX_SENTENCES", 5)
    assert not any(term.translation for term in project.terms(only_lang="fr", translate="en"))
    assert "https://a.example/fr/0 is not aligned" in caplog.text
