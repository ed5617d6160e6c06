"""Whole elements, labelled values, struck text and cents."""

import pytest
from extraction.shops import ITEMS, OTHERS, learned, listing, page, records

JOBS = [("Baker", "You bake bread before dawn."), ("Driver", "You drive the blue van.")]


@pytest.mark.parametrize("inner", ["<p>{}</p>", "{}"])
def test_a_value_that_filled_its_element_is_all_of_it(inner):
    def job(title, body):
        return page(f"<div class=desc>{body}</div><div class=apply><a href=/apply>Apply now</a></div>", title)

    rules = learned(*((job(title, inner.format(text)), {"title": title, "text": text}) for title, text in JOBS))
    body = "<h4>Gates</h4>" + "<p>You <b>weld</b> gates.</p>" * 40 + "<ul><li>Own mask<li>Own boots</ul>"
    wanted = "Gates\n\n" + "You weld gates.\n\n" * 40 + "Own mask\n\nOwn boots"
    assert rules.extract(job("Welder", body)) == [{"title": "Welder", "text": wanted}]


def test_a_child_at_the_edge_that_was_not_labelled_is_left_out():
    item = "<dt><b>{0}</b>(<i>{1}</i>)<a class=permalink href=#>¶</a></dt><dd>Sold here.</dd>"
    rules = learned((listing(item, ITEMS, "<dl>{}</dl>"), [{"call": f"{a}({b})"} for a, b in ITEMS]))
    others = [("Pan", "a</i>, <i>b</i>, <i>c"), ("Pot", "")]
    assert rules.extract(listing(item, others, "<dl>{}</dl>")) == [{"call": "Pan(a, b, c)"}, {"call": "Pot()"}]


ROWS = [
    ("<table>{}</table>", "<tr><td>{}<td>{}"),
    ("<table>{}</table>", "<tr><th>{}<td>{}"),
    ("<dl>{}</dl>", "<dt>{}<dd>{}"),
    ("<ul>{}</ul>", "<li><b>{}:</b> {}"),
    ("<ul>{}</ul>", "<li>{}: {}"),
    ("<p>{}</p>", "<b>{}</b>: {}<br>"),
    ("<div>{}</div>", "<div class=row><span class=key>{}</span> <span class=value>{}</span></div>"),
    ("<div>{}</div>", "<div><div>{}</div><div>{}</div></div>"),
]


@pytest.mark.parametrize(("around", "row"), ROWS)
@pytest.mark.parametrize("labelled", [1, 2])
def test_a_value_belongs_to_its_label_and_is_absent_when_that_is(around, row, labelled):
    def boat(name, **sizes):
        html = page(around.format("".join(row.format(key.title(), size) for key, size in sizes.items())), name)
        return html, [
            {"name": name}
            | {slot: sizes[key] for slot, key in [("width", "beam"), ("depth", "draught")] if key in sizes}
        ]

    rules = learned(
        *[
            boat("Heron", length="6.1 m", beam="2.3 m", draught="0.9 m", weight="1100 kg"),
            boat("Tern", length="7.4 m", beam="2.6 m", draught="1.2 m", weight="1900 kg"),
        ][:labelled]
    )
    for html, wanted in (
        boat("Auk", length="5.2 m", draught="0.6 m", weight="640 kg"),
        boat("Gull", length="5.2 m", mast="8.1 m", draught="0.6 m", weight="640 kg"),
        boat("Skua", mast="8.1 m", keel="0.4 m", draught="0.6 m", length="5.2 m", beam="1.9 m"),
    ):
        assert rules.extract(html) == wanted


def product(name, offer):
    related = "<h2>Related</h2><div class=rel><a href=/x>Spare lid</a> <span class=price>$3.50</span></div>"
    return page(f"<div class=buy>{offer}</div>{related}", name)


@pytest.mark.parametrize(
    ("offer", "price"),
    [
        ("<del class=price>$32.00</del> <ins class=price>$25.00</ins>", "$25.00"),
        ("<span class=price><s>$32.00</s> $25.00</span>", "$25.00"),
        (
            '<span class=price style="text-decoration: line-through">$32.00</span><span class=price>$25.00</span>',
            "$25.00",
        ),
        ("<span class=price>$25.00 <a href=/why>Why so low?</a></span>", "$25.00"),
        ("<span class=price><del>$32.00</del></span>", None),
        ("<p>Sold out</p>", None),
        ("", None),
    ],
)
def test_struck_text_is_no_value(offer, price):
    rules = learned(*((product(a, f"<span class=price>{b}</span>"), {"name": a, "price": b}) for a, b in ITEMS[:2]))
    assert rules.extract(product("Board", offer)) == records([("Board", price)])


def test_struck_text_is_a_value_if_it_was_labelled_so():
    item, slots = "<li><h3>{0}</h3><p><del>{2}</del> <span>{1}</span></p>", ("name", "price", "was")
    items, others = ([(a, b, b.replace("$", "$1")) for a, b in some] for some in (ITEMS, OTHERS))
    others[1] = (*OTHERS[1], "")
    rules = learned((listing(item, items), records(items, slots)))
    assert rules.extract(listing(item, others).replace("<del></del>", "")) == records(others, slots)


@pytest.mark.parametrize(
    ("cents", "typed"),
    [("<sup>{}</sup>", "."), ("<sup>{}</sup>", ""), ("<span class=cents>{}</span>", "."), ("<sup>.{}</sup>", ".")],
)
def test_cents_in_an_element_of_their_own_follow_a_decimal_point(cents, typed):
    def shop(items):
        return listing(
            "<li><h3>{}</h3><span class=price>{}</span>", [(a, b[:-3] + cents.format(b[-2:])) for a, b in items]
        )

    rules = learned((shop(ITEMS), records([(name, price.replace(".", typed)) for name, price in ITEMS])))
    found = rules.extract(shop(OTHERS), typed=True)
    assert [(one["price"], one["price_number"]) for one in found] == [(p, float(p[1:])) for _, p in OTHERS]


def test_two_places_that_fitted_the_labels_and_now_disagree_are_reported():
    item = "<li><h3>{0}</h3><p class=usual>{1}</p><p class=sale>{2}</p>"
    rules = learned((listing(item, [(a, b, b) for a, b in ITEMS]), records(ITEMS)))
    same, differing = rules.extract(listing(item, [("Pan", "$5", "$5"), ("Pot", "$9", "$7")]), details=True)
    assert "rival" not in same["price"]
    assert {differing["price"]["text"], differing["price"]["rival"]} == {"$9", "$7"}


def test_a_text_without_a_wrapper_takes_the_paragraphs_next_to_it():
    def about(name, text):
        return page(f"<h2>About</h2>{text}<h2>Delivery</h2><p>It takes two days.</p>", name)

    rules = learned(*((about(name, f"<p>{text}</p>"), {"name": name, "text": text}) for name, text in JOBS))
    found = rules.extract(about("Welder", "<p>You weld.</p><ul><li>Gates<li>Rails</ul><p>Nights pay.</p>"))
    assert found == [{"name": "Welder", "text": "You weld.\n\nGates\n\nRails\n\nNights pay."}]


def test_a_list_belongs_to_its_label():
    def film(name, **roles):
        rows = (
            f"<dt>{role}<dd>" + ", ".join(f"<a href=/x>{one}</a>" for one in names) for role, names in roles.items()
        )
        return page(f"<dl>{''.join(rows)}</dl>", name), [
            {"name": name} | ({"cast": roles["Cast"]} if "Cast" in roles else {})
        ]

    rules = learned(film("Heron", By=["Ann"], Cast=["Bo", "Cy"]), film("Tern", By=["Di"], Cast=["Ed", "Flo", "Gus"]))
    for html, wanted in film("Auk", By=["Hal"], Music=["Ida", "Jo"]), film("Gull", Cast=["Ida", "Jo"], By=["Hal"]):
        assert rules.extract(html) == wanted


@pytest.mark.parametrize(("name", "price"), [("shipping", ""), ("sale-price", "$30.00")])
def test_an_element_of_another_class_does_not_stand_in_for_a_value(name, price):
    item = "<li class=card><h3>{0}</h3><span class=price>{1}</span>"
    html = listing(item, OTHERS).replace("class=price>$30", f"class={name}>$30")
    assert learned((listing(item, ITEMS), records(ITEMS))).extract(html)[1] == records([("Iron pan", price)])[0]


def test_a_title_that_is_cut_short_and_an_image_that_is_loaded_late():
    item = '<li class=card><img src="/{0[0]}.png"><a href=/p title="{0}">{0}</a>'
    rules = learned((listing(item, ITEMS), [{"name": name, "image": f"/{name[0]}.png"} for name, _ in ITEMS]))
    late = '<li class=card><img src="data:," data-src="/{0[0]}.png"><a href=/p title="{0}">{0:.6}…</a>'
    assert rules.extract(listing(late, OTHERS)) == [{"name": name, "image": f"/{name[0]}.png"} for name, _ in OTHERS]


def test_a_name_is_not_cut_at_its_underscore():
    def manual(name, purpose):
        return page(f"<pre><b>NAME</b>\n   {name} - {purpose}\n\n<b>USAGE</b>\n   Ask the harbour.</pre>", "Manual")

    known = [("moor", "Ties up a boat"), ("sail", "Leaves the harbour")]
    rules = learned(*((manual(*one), {"name": one[0]}) for one in known))
    assert rules.extract(manual("tide_table", "Lists the tides")) == [{"name": "tide_table"}]


def test_a_label_is_not_learned_from_a_longer_number_that_starts_with_it():
    def note(version, text):
        return page(f"<p>New in version {version}.<p>{text}<p>It came in version {version}.0. Ask us.", "Note")

    rules = learned((note("3.17", "Reads maps."), {"since": "3.17"}), (note("3.13", "Keeps a log."), {"since": "3.13"}))
    assert rules.extract(note("3.10.2", "Rings a bell.")) == [{"since": "3.10.2"}]
