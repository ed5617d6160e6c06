"""Comments and teasers go in any language, also when no class names them. A product's feature cards stay."""

import pytest

import webfoot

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
