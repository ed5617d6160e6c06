"""A page's kind is told by its template."""

import re

import pytest
from extraction.shops import ITEMS, OTHERS, learned, listing, page, records

import webfoot

CARD = "<li class=card><h3 class=name><a href=/p>{0}</a></h3><p>Price: <span class=price>{1}</span></p></li>"


def product(name, price):
    return page(f"<div class=buy><span class=price>{price}</span><button class=add>Add to basket</button></div>", name)


def restyled(html):
    return re.sub(r"class=([\w-]+)", r"class=new-\1", html)


def rebuilt(html):
    swaps = {"h1": "h2", "h3": "div", "span": "small", "div": "section", "li": "article"}
    return re.sub(r"(</?)(h1|h3|span|div|li(?= class=new-card|>))\b", lambda m: m[1] + swaps[m[2]], restyled(html))


@pytest.fixture(scope="module", params=[1, 2])
def products(request):
    return learned(*((product(*item), records([item])) for item in ITEMS[: request.param]))


@pytest.mark.parametrize("change", [restyled, rebuilt])
def test_a_redesigned_page_still_gives_its_records(products, change):
    assert products.extract(change(product(*OTHERS[0]))) == records(OTHERS[:1])
    cards = learned((listing(CARD, ITEMS), records(ITEMS)))
    assert cards.extract(change(listing(CARD, OTHERS))) == records(OTHERS)


def test_another_kind_of_page_of_the_site_gives_nothing(products):
    about = page("<p class=story>We opened in 1921.</p>", "About us")
    assert products.extract(about) == []
    assert "another kind of page" in products.explain(about)


def test_another_site_gives_nothing_though_the_rules_fit(products):
    other = "<nav class=top><a href=/>Start</a></nav><main><h1>Tyre</h1><div class=buy><span class=price>$80.00</span>"
    assert products.extract(other) == []
    assert "another template" in products.explain(other)
    unbound = webfoot.Rules.from_yaml(products.to_yaml().partition("  landmarks:")[0])
    assert unbound.extract(other) == [{"name": "Tyre", "price": "$80.00"}]
