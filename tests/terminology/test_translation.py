"""Pairing pages, aligning sentences, translating terms, and the decisions on them."""

import io
import json
import random

import openpyxl
import pytest
from lxml import etree

import webfoot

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
