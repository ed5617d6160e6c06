"""Values that no reader sees: in attributes, in JSON-LD, in scripts, and in JSON responses."""

import json

import pytest
from extraction.shops import ITEMS, OTHERS, learned, listing, page, records

WORDS, NUMBERS = ["Four", "Two", "Five", "One", "Three", "Two"], ["4.5", "2", "3.25", "1.5", "5", "0.5"]
FILES = [f"/img/{number}-big.jpg" for number in range(6)]
TITLES = [f"{name} with a long handle" for name, _ in ITEMS + OTHERS]


@pytest.mark.parametrize(
    ("markup", "values"),
    [
        ('<a href=/p title="{1}">{1:.12}...</a>', TITLES),
        ('<img src=/a.png alt="{1}">', TITLES),
        ('<time datetime="{1}">last week</time>', [f"2026-03-0{day}" for day in range(1, 7)]),
        ('<i class=stars data-rating="{1}"></i>', NUMBERS),
        ('<i class=stars aria-label="Rated {1} out of 5"></i>', NUMBERS),
        ('<i class="stars {1}"></i>', WORDS),
        ('<i class="stars stars-{1} big"></i>', WORDS),
        ('<img srcset="/small.jpg 1x, {1} 2x">', FILES),
        ("<div style=\"background: url('{1}')\"></div>", FILES),
        ('<meta itemprop=rating content="{1}">', NUMBERS),
        ('<a href="mailto:{1}">Write</a>', [f"{word.lower()}@shop.test" for word in WORDS]),
    ],
)
def test_a_value_may_stand_in_any_attribute(markup, values):
    item, items = (
        f"<li class=card><h3>{{0}}</h3>{markup}</li>",
        list(zip((a for a, _ in ITEMS + OTHERS), values, strict=False)),
    )
    rules = learned((listing(item, items[:3]), records(items[:3], ("name", "it"))))
    html = listing(item, items[3:], "<ul class=stock><li class=card><h3>Bare</h3></li>{}</ul>")
    assert rules.extract(html) == [{"name": "Bare"}, *records(items[3:], ("name", "it"))]


def test_an_attribute_of_the_record_itself():
    item = '<li class=card data-price="{1}"><h3>{0}</h3></li>'
    assert learned((listing(item, ITEMS), records(ITEMS))).extract(listing(item, OTHERS)) == records(OTHERS)


def products(items):
    return [{"name": name} | ({"offers": {"price": price}} if price else {}) for name, price in items]


HOLDERS = {
    "json-ld": lambda items: page(
        f'<script type="application/ld+json">{json.dumps({"@type": "ItemList", "itemListElement": items})}</script>'
    ),
    "blocks": lambda items: page(
        "".join(
            f'<script type="application/ld+json">{json.dumps({"@type": "Product"} | one)}</script>' for one in items
        )
    ),
    "script": lambda items: (
        f'<div id=app></div><script id=data type="application/json">{json.dumps({"props": {"items": items}})}</script>'
    ),
    "variable": lambda items: page(f"<script>window.items = {json.dumps(items)};</script>"),
    "response": lambda items: json.dumps({"count": len(items), "results": items}),
    "array": json.dumps,
    "by key": lambda items: json.dumps({"items": {one["name"].split()[0]: one for one in items}}),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_in_json_a_record_is_an_object(holder):
    rules = learned((HOLDERS[holder](products(ITEMS)), records(ITEMS[:3])))
    others = [(OTHERS[0][0], ""), *OTHERS[1:]]
    items = products(others)
    items[2]["offers"] = [items[2]["offers"], {"price": "$99"}]
    assert rules.extract(HOLDERS[holder](items)) == records(others)


def test_an_object_takes_the_values_of_those_around_it():
    def shelves(**groups):
        data = {"shelves": [{"title": title, "items": products(items)} for title, items in groups.items()]}
        return json.dumps(data), [{"shelf": title} | one for title, items in groups.items() for one in records(items)]

    html, wanted = shelves(low=OTHERS[:1], high=OTHERS[1:])
    assert learned(shelves(top=ITEMS[:2], middle=ITEMS[2:])).extract(html) == wanted


def test_one_of_an_arrays_values_is_told_by_its_name_or_its_place():
    def boat(point, **specs):
        return json.dumps({"at": point, "specs": [{"name": name, "value": value} for name, value in specs.items()]})

    rules = learned((boat([10.5, 59.9], beam="2.3 m", keel="1 m"), {"north": "59.9", "beam": "2.3 m"}))
    assert rules.extract(boat([5.3, 60.4], mast="9 m", beam="2.6 m")) == [{"north": "60.4", "beam": "2.6 m"}]
    assert rules.extract(boat([5.3, 60.4], mast="9 m")) == [{"north": "60.4"}]


def test_a_record_of_the_page_is_joined_with_the_object_that_repeats_it():
    def shop(items, declared):
        data = [{"@type": "Product", "name": name, "sku": f"K-{price[1:]}"} for name, price in declared]
        script = f'<script type="application/ld+json">{json.dumps(data)}</script>'
        wanted = [
            one | ({"sku": f"K-{item[1][1:]}"} if item in declared else {})
            for one, item in zip(records(items), items, strict=True)
        ]
        return script + listing("<li><h3>{0}</h3><p class=price>{1}</p>", items), wanted

    html, wanted = shop(OTHERS, OTHERS[:0:-1])
    assert learned(shop(ITEMS, ITEMS)).extract(html) == wanted
