"""Pages that do what no labelled page did."""

import pytest
from sample_shop import frame

import webfoot

THINGS = ["Oak table", "Pine shelf", "Brass lamp", "Wool rug", "Linen curtain", "Cedar chest"]
CITIES = ["Oslo", "Rome", "Bern", "Riga", "Lyon", "Cork"]


def listing(cards):
    return frame(
        "Results", '<div class="list">' + "".join(f'<div class="card">{card}</div>' for card in cards) + "</div>"
    )


def rules_of(card, labels):
    return webfoot.learn([(listing(map(card, range(6))), list(map(labels, range(6))))])


def reloaded(rules, tmp_path):
    rules.save(tmp_path / "rules.yaml")
    return webfoot.Rules.load(tmp_path / "rules.yaml")


def test_a_figure_goes_to_the_slot_of_its_unit(tmp_path):
    def card(n, beds=True):
        return f"<h3>{THINGS[n]}</h3><ul>" + f"<li><b>{n + 1}</b> beds" * beds + f"<li><b>{n + 11}</b> baths</ul>"

    rules = rules_of(card, lambda n: {"name": THINGS[n], "beds": str(n + 1), "baths": str(n + 11)})
    found = reloaded(rules, tmp_path).extract(listing(card(n, n != 1) for n in range(4)))
    assert found[1] == {"name": "Pine shelf", "baths": "12"}


def test_a_value_among_more_or_fewer_like_lines_is_doubtful(tmp_path):
    def card(n, lines=()):
        return f"<h3>{THINGS[n]}</h3>" + "".join(
            f'<p class="sm">{one}</p>' for one in lines or (CITIES[n], THINGS[n - 1][:3])
        )

    rules = reloaded(rules_of(card, lambda n: {"name": THINGS[n], "city": CITIES[n]}), tmp_path)
    found = rules.extract(listing([card(0), card(1, ("Urgent", "Rome", "Oak")), card(2, ("Pin",))]), details=True)
    assert [record["city"]["confidence"] > 0.5 for record in found] == [True, False, False]


def test_advertisements_blanks_stand_in_images_and_former_prices_are_left_out():
    def card(n, price=None, image=None):
        image = image or f'src="/{n}.jpg"'
        return f'<img {image}><h3>{THINGS[n]}</h3><p class="price">{price or f"${n + 5}.00"}</p>'

    rules = rules_of(card, lambda n: {"image": f"/{n}.jpg", "name": THINGS[n], "price": f"${n + 5}.00"})
    cards = [
        card(0, "Was $9.00 Now $5.00"),
        '<i>Advertisement</i><img src="/ad.jpg"><h3>Cheap loans</h3>',
        card(1, image='src="/blank.gif" data-src="/1.jpg"'),
        card(2),
        '<h3>{{name}}</h3><p class="price">{{price}}</p>',
    ]
    assert rules.extract(listing(cards)) == [
        {"image": f"/{n}.jpg", "name": THINGS[n], "price": f"${n + 5}.00"} for n in range(3)
    ]


def test_a_related_item_does_not_lend_its_price():
    def page(n, price):
        others = "".join(
            f'<div class="info"><a href="/{k}">{CITIES[k]}</a><span class="price">${k + 70}</span></div>'
            for k in range(3)
        )
        own = f'<span class="price">{price}</span>' if price else "<i>Unavailable</i>"
        return frame(THINGS[n], f'<div class="info"><b>{CITIES[n]}</b>{own}</div><h2>You may also like</h2>{others}')

    rules = webfoot.learn([(page(n, f"${n + 5}"), [{"name": THINGS[n], "price": f"${n + 5}"}]) for n in range(2)])
    assert rules.extract(page(3, "$8")) == [{"name": "Wool rug", "price": "$8"}]
    assert not any("price" in record for record in rules.extract(page(3, None)))


def test_a_drawn_icon_names_its_value():
    def page(n, shown=("pin", "tag")):
        values = {"pin": CITIES[n], "tag": THINGS[n - 1].split()[0]}
        facts = "".join(
            f'<div class="f"><svg><path d="M{name}"/></svg><span>{values[name]}</span></div>' for name in shown
        )
        return frame(THINGS[n], f"<div>{facts}</div>"), [{"name": THINGS[n]} | {name: values[name] for name in shown}]

    html, wanted = page(4, ["tag"])
    assert webfoot.learn([page(0), page(1)]).extract(html) == wanted


def test_of_two_states_the_one_that_is_shown_is_the_value():
    def state(n):
        return "In stock" if n % 3 else "Sold out"

    def card(n):
        spans = (
            f'<span class="{one[:2]}" {"hidden" * (one != state(n))}>{one}</span>' for one in ("In stock", "Sold out")
        )
        return f"<h3>{THINGS[n]}</h3><p>{''.join(spans)}</p>"

    rules = rules_of(card, lambda n: {"name": THINGS[n], "state": state(n)})
    assert [one["state"] for one in rules.extract(listing(map(card, (1, 3, 2))))] == [
        "In stock",
        "Sold out",
        "In stock",
    ]


def test_a_named_value_may_have_another_icon():
    def card(n, icon="tick", text="In stock"):
        return f'<h3>{THINGS[n]}</h3><p class="stock"><svg><path d="M{icon}"/></svg>{text}</p>'

    rules = rules_of(card, lambda n: {"name": THINGS[n], "state": "In stock"})
    assert rules.extract(listing([card(0), card(1, "cross", "Sold out")]))[1]["state"] == "Sold out"


def test_a_figure_that_a_row_has_twice_is_labelled_in_its_slots_column():
    def page(shift):
        rows = [(CITIES[n], f"{n + shift}-9", f"{n % 2 * 3 + 1}-9", str(n + 20)) for n in range(6)]
        body = "".join("<tr><td>{}<td>{}<td>{}<td>{}<td>{}".format(*row, n + 40) for n, row in enumerate(rows))
        labels = [{"club": row[0], "home": row[1], "won": row[3], "points": str(n + 40)} for n, row in enumerate(rows)]
        return f"<table><tr><th>Club<th>Home<th>Away<th>Won<th>Points{body}</table>", labels

    assert webfoot.learn([page(1)]).extract(page(3)[0]) == page(3)[1]


@pytest.mark.parametrize(
    ("title", "wanted"),
    [
        ('<span class="x1">NEW</span> Oak lamp', "Oak lamp"),
        ('Oak lamp<span class="badge">Last one</span>', "Oak lamp"),
        ('<span class="highlight">New</span> York lamp', "New York lamp"),
    ],
)
def test_a_badge_is_no_part_of_a_title(title, wanted, tmp_path):
    def card(n, title=""):
        return f'<h3><a href="/p/{n}">{title or THINGS[n]}</a></h3><p>{CITIES[n]}</p>'

    rules = reloaded(rules_of(card, lambda n: {"name": THINGS[n], "city": CITIES[n]}), tmp_path)
    assert rules.extract(listing([card(0), card(1, title)]))[1]["name"] == wanted


def test_a_title_is_found_with_or_without_its_link_and_its_badge():
    def card(n, linked, badged):
        title = f'<a href="/p/{n}">{THINGS[n]}</a>' if linked else THINGS[n]
        return f"<p>{CITIES[n]}</p><h3>{title}" + '<span class="new">NEW</span>' * badged + "</h3>"

    rules = rules_of(lambda n: card(n, n != 3, n < 2), lambda n: {"name": THINGS[n], "city": CITIES[n]})
    assert [one["name"] for one in rules.extract(listing(card(n, n % 2, n > 1) for n in range(6)))] == THINGS


@pytest.mark.parametrize("missing", ["firm", "city", "date"])
@pytest.mark.parametrize("mark", [" | ", " · "])
def test_a_missing_part_of_a_line_takes_no_other_with_it(missing, mark):
    def parts(n, without=None):
        values = {"firm": f"{CITIES[n - 2]}n Works", "city": CITIES[n], "date": f"{n + 1} May 2026"}
        return {name: value for name, value in values.items() if name != without}

    def card(n, without=None):
        return f"<h3>{THINGS[n]}</h3><p>{mark.join(parts(n, without).values())}</p>"

    rules = rules_of(card, lambda n: {"name": THINGS[n], **parts(n)})
    gaps = [None, missing, None, None, missing, None]
    assert rules.extract(listing(map(card, range(6), gaps))) == [
        {"name": THINGS[n], **parts(n, gap)} for n, gap in enumerate(gaps)
    ]


def shelf(items):
    cards = (
        f'<div class="card {kind}"><h3><a href="/p/{n}">{THINGS[n]}</a></h3><p>{CITIES[n]}</p></div>'
        for n, kind in items
    )
    return frame("Results", f'<div class="list">{"".join(cards)}</div>')


def labels_of(numbers):
    return [{"name": THINGS[n], "city": CITIES[n]} for n in numbers]


def test_a_carousels_clone_is_no_second_row_but_an_item_listed_twice_is():
    rules = webfoot.learn([(shelf((n, "") for n in range(6)), labels_of(range(6)))])
    page = shelf([(2, "slick-cloned"), (0, ""), (1, ""), (0, ""), (2, ""), (0, "slick-cloned"), (4, "d-md-none")])
    assert rules.extract(page) == labels_of([0, 1, 0, 2, 4])


@pytest.mark.parametrize("kinds", [("d-none d-md-block", "d-md-none"), ("d-md-none", "d-none d-md-block")])
def test_copies_for_phones_neither_add_nor_lose_a_record(kinds):
    def page(numbers):
        return shelf((n, kind) for n in numbers for kind in kinds)

    rules = webfoot.learn([(page(range(6)), labels_of(range(6)))])
    assert rules.extract(page([5, 3, 1, 0])) == labels_of([5, 3, 1, 0])


@pytest.mark.parametrize("opening", ['<li class="comment">', "<li>"])
def test_replies_are_given_though_no_labelled_page_had_any(opening):
    def comment(n, *replies):
        inner = f"<ul>{''.join(map(comment, replies))}</ul>" if replies else ""
        return f'{opening}<b class="by">{CITIES[n]}</b><p class="said">{THINGS[n]}</p>{inner}</li>'

    def page(*comments):
        return frame("Thread", f'<ol class="thread">{"".join(comments)}</ol>')

    rules = webfoot.learn([(page(*map(comment, range(6))), labels_of(range(6)))])
    assert rules.extract(page(comment(0, 1, 2), comment(3, 4), comment(5))) == labels_of(range(6))
