"""Comments and teasers go in any language, also when no class names them. A product's feature cards stay."""

import numpy as np
import pytest

import webfoot
from webfoot.corpus.blocks.corrections import THRESHOLD, correct
from webfoot.corpus.blocks.cue_features import sections
from webfoot.corpus.blocks.features import measure_blocks
from webfoot.page import HTML, read_page

POLISH = [
    "Zarząd portu zdecydował we wtorek o pogłębieniu basenu wewnętrznego, po raz pierwszy od dziewiętnastu lat.",
    "Muł gromadzi się szybciej, odkąd rozebrano stary jaz, wynika z badań zleconych przez zarząd zeszłej wiosny.",
    "Rybacy przyjęli decyzję z zadowoleniem, ale poprosili, by barki nie blokowały rano wschodniego nabrzeża.",
    "Urobek zostanie zbadany pod kątem metali ciężkich, a jeśli okaże się czysty, trafi na słone łąki za miastem.",
]
OTHERS = [
    "Najwyższy czas, bo mój szwagier dwa razy utknął tam swoją łodzią i nikt mu wtedy nie chciał pomóc, niestety.",
    "Ciekawe, kto za to wszystko zapłaci, skoro miasto od lat nie ma pieniędzy nawet na naprawę dziurawych ulic.",
]


@pytest.mark.parametrize("heading", ["Komentarze (2)", "Czytaj także", "Reacties", "Sur le même sujet", "Комментарии"])
def test_what_follows_such_a_heading_goes(heading):
    text = "".join(f"<p>{one} {two}</p>" for one, two in zip(POLISH, POLISH[1:] + POLISH[:1], strict=True))
    others = "".join(f"<div><b>Jan</b><p>{one}</p></div>" for one in OTHERS)
    html = f"<title>Port</title><div><div><h1>Port</h1>{text}</div><div><h3>{heading}</h3>{others}</div></div>"
    found = webfoot.text(html, lang="pl").text
    assert [one in found for one in POLISH + OTHERS] == [True] * 4 + [False] * 2


def test_a_gallerys_captions_go():
    text = "".join(f"<p>{one} {two}</p>" for one, two in zip(POLISH, POLISH[1:] + POLISH[:1], strict=True))
    slides = "".join(f"<div><img src={n}.jpg><p>{one} Fot. Jan Kot</p></div>" for n, one in enumerate(OTHERS))
    found = webfoot.text(f"<title>Port</title><article><h1>Port</h1><div class=galeria>{slides}</div>{text}", lang="pl")
    assert "Fot." not in found.text


def test_a_products_feature_cards_stay():
    features = {
        "All-day battery": "Runs for eighteen hours on one charge, and recharges in under an hour.",
        "Waterproof": "Sealed against rain and spray, so it can stay on deck in any weather.",
        "Five-year warranty": "We repair or replace it, with no questions asked.",
    }
    cards = "".join(
        f"<div class=card><img src=i.svg><h3>{name}</h3><p>{text}</p></div>" for name, text in features.items()
    )
    html = f"""<title>Storm lantern | Chandlery</title><meta property=og:type content=product>
        <nav><a href=/>Home</a> <a href=/shop>Shop</a> <a href=/cart>Cart</a></nav><main><h1>Storm lantern</h1>
        <p>$49.00</p><button>Add to cart</button><p>A brass lantern for boats and porches, with a warm light that can be
        dimmed from a glow to a beam, and a handle that locks upright.</p>
        <section class=grid>{cards}</section></main>"""
    found = webfoot.text(html, lang="en").text
    assert all(name in found and text in found for name, text in features.items())


def test_each_paragraph_has_its_language_when_asked():
    english = "The board agreed on Tuesday that it would dredge the inner basin for the first time in years."
    assert webfoot.text("\n\n".join([*POLISH, english])).langs == ["pl"] * 4 + ["en"]


def _measured(html):
    page = read_page(html, HTML)
    return page.blocks, page, measure_blocks([page])


@pytest.mark.parametrize(
    ("html", "comments"),
    [
        ("<h2>Barges</h2><p>a<h2>Comments</h2><p>b<p>c", ["Comments", "b", "c"]),
        ("<h2>Barges</h2><p>a<h2>Comment</h2><p>b<p>c", ["Comment", "b", "c"]),
        ("<h2>Barges</h2><p>a<h2>Comment draguer un port ?</h2><p>b<p>c", []),
        ("<h2>Barges</h2><p>a<h2>Comments</h2><p>b<h2>Weirs</h2><p>c", []),
        ("<h1>Manual</h1><p>Comments<p>a<h2>Barges</h2><p>b", ["Comments", "a"]),
    ],
)
def test_the_sections_of_a_text_are_not_taken_for_comments(html, comments):
    blocks, _, features = _measured(html)
    ones = np.ones(len(blocks))
    under = sections(blocks, ones, features.tree, ones)[0]
    assert [block.text for block, value in zip(blocks, under, strict=True) if value] == comments


@pytest.mark.parametrize(("chapters", "whole"), [(20, False), (400, True)])
def test_a_book_is_kept_to_its_end_though_the_network_gives_up_halfway(chapters, whole):
    chapter = f"<div class=chapter><p><a href=#next>Dalej</a><p>{' '.join(POLISH)}</div>"
    blocks, page, features = _measured(f"{chapter * chapters}<div class=legal><p>{OTHERS[0]}</div>")
    scores = np.array([0.9 if index % 2 and index < chapters else 0.01 for index in range(len(blocks))])
    correct([page], features, scores)
    assert (scores >= THRESHOLD).nonzero()[0].tolist() == list(range(1, chapters * (1 + whole), 2))


@pytest.mark.parametrize(
    ("above", "cell", "whole"), [(0.9, "Muł", True), (0.01, "Muł", False), (0.9, "<a href=/a>Muł</a>", False)]
)
def test_a_doubtful_table_of_data_under_the_text_loses_no_row(above, cell, whole):
    _, page, features = _measured(f"<p>{POLISH[0]}</p><table>{f'<tr><td>{cell}<td>X' * 4}</table>")
    scores = np.array([above, 0.2, 0.2, 0.01, 0.01, 0.1, 0.1, 0.3, 0.3])
    correct([page], features, scores)
    assert (scores[1:] >= THRESHOLD).tolist() == [whole] * 8


@pytest.mark.parametrize("later", [["USAGE"], ["USAGE", "OPTIONS", "BUGS"]])
def test_sections_under_h1_stay_in_order(later):
    texts = {"NAME": "dredge - clear a basin"} | dict(zip(later, POLISH, strict=False))
    if len(later) > 1:
        texts["USAGE"] = "dredge BASIN"
    found = webfoot.text("".join(f"<h1>{name}</h1><p>{text}</p>" for name, text in texts.items()), lang="pl")
    assert found.text.split("\n\n") == [part for section in texts.items() for part in section]


def test_the_part_of_a_title_that_opens_the_text_is_the_pages_own():
    html = f"<title>Harbour manual - dredge(8)</title><p>DREDGE(8)</p><p>{' '.join(POLISH)}</p>"
    assert webfoot.text(html).title == "DREDGE(8)"
