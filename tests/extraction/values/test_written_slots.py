"""Slots that a person writes into the rules file."""

import json

import pytest
from extraction.shops import ITEMS, OTHERS, listing, records

import webfoot

CARD = '<li class=card data-code="{0[0]}1"><h3><a href="/{0[0]}">{0}</a></h3><p class=price>Now {1}</p></li>'
HEAD = "format: webfoot-rules\nversion: 2\nrules:\n"
PRICES, CODES = [price for _, price in OTHERS], [f"{name[0]}1" for name, _ in OTHERS]


@pytest.mark.parametrize(
    ("slot", "values"),
    [
        ("{css: .price}", [f"Now {price}" for price in PRICES]),
        ("'css: .price'", [f"Now {price}" for price in PRICES]),
        (r"{css: .price, regex: '\$[\d.]+'}", PRICES),
        (r"{regex: 'Now (\S+)'}", PRICES),
        ("{css: li.card, attribute: data-code}", CODES),
        ("{css: 'h3 a::attr(href)'}", [f"https://shop.test/{name[0]}" for name, _ in OTHERS]),
        ("{xpath: '//li/@data-code'}", CODES),
        ("{xpath: './p/text()'}", [f"Now {price}" for price in PRICES]),
        ("{css: h1}", ["Kitchen"] * 4),
        ("{xpath: 'count(//h3)'}", ["4"] * 4),
        ("{css: .absent}", [None] * 4),
    ],
)
def test_a_written_slot_stands_beside_learned_ones(slot, values):
    text = webfoot.learn([(listing(CARD, ITEMS), records(ITEMS, ["name"]))]).to_yaml()
    rules = webfoot.Rules.from_yaml(text.replace("\n  slots:\n", f"\n  slots:\n    it: {slot}\n"))
    wanted = records([(name, value) for (name, _), value in zip(OTHERS, values, strict=True)], ("name", "it"))
    for one in rules, webfoot.Rules.from_yaml(rules.to_yaml()):
        assert one.extract(listing(CARD, OTHERS), url="https://shop.test/") == wanted


def test_a_slot_may_be_written_among_the_types():
    text = webfoot.learn([(listing(CARD, ITEMS), records(ITEMS, ["name"]))]).to_yaml()
    rules = webfoot.Rules.from_yaml(text.replace("\nslots:\n", "\nslots:\n  cost: {css: .price, type: price}\n"))
    assert [one["cost_number"] for one in rules.extract(listing(CARD, OTHERS), typed=True)] == [4.5, 30, 12.25, 9.75]


def test_all_the_rules_may_be_written():
    slots = "  slots: {name: {css: h3}, code: {css: li.card, attribute: data-code}}"
    many, one = (webfoot.Rules.from_yaml(HEAD + part + slots) for part in ("  records: {css: li.card}\n", ""))
    wanted = [{"name": name, "code": code} for (name, _), code in zip(OTHERS, CODES, strict=True)]
    assert many.extract(listing(CARD, OTHERS)) == wanted
    assert one.extract(listing(CARD, OTHERS)) == wanted[:1]
    assert one.extract("<h3>Pan</h3>") == [{"name": "Pan"}]
    assert many.extract("<p>Nothing</p>") == []


@pytest.mark.parametrize("path", ["items.price", "$.data.items[*].price", ".items[].price", "price"])
def test_a_written_path_may_start_anywhere(path):
    rules = webfoot.Rules.from_yaml(
        f"{HEAD}  records: {{json: items}}\n  slots: {{name: {{json: name}}, price: {{json: '{path}'}}}}"
    )
    items = [("Pan", ""), *OTHERS]
    assert rules.extract(json.dumps({"data": {"items": records(items)}})) == records(items)
