"""What real sites do to their lists and tables, and the rows that a person would take from them."""

import pytest
from extraction.listed_things import CITIES, NAMES, SIX, THINGS, card, cards, column, records, table
from sample_shop import frame

import webfoot


def test_a_value_that_all_records_share_is_a_column_and_wording_is_none():
    inner = '<p>Auf Lager</p><span class="c">EUR</span><div class="x">Quick view</div><a href="#">Mehr</a>'
    assert set(records(cards(lambda n: inner))[0].values()) == {"Oak table", "$20.00", "Auf Lager", "EUR", "/p/0"}


@pytest.mark.parametrize("classes", ["card promo", "card"])
def test_an_advertisement_is_no_record_but_a_sponsored_or_unpriced_item_is(classes):
    advert = f'<div class="{classes}"><h3 class="name"><a href="//ads.test/1">Join our club</a></h3><i>Save</i></div>'
    items = [card(n, classes="card sponsored" if n == 1 else "card") for n in SIX]
    assert column("".join([*items[:3], advert, *items[3:]]), "name") == THINGS
    items[2] = items[2].replace("$22.00", "")
    assert column("".join(items), "name") == THINGS


def test_a_copy_for_phones_or_for_a_carousel_is_left_out():
    twice = "".join(card(n, classes="card d-none d-lg-block") + card(n, classes="card d-lg-none") for n in SIX)
    assert column(twice + card(5, classes="card slick-cloned"), "name") == THINGS
    both = '<span class="hidden md:inline">{0}</span><span class="md:hidden">{0:.2}</span>'.format
    rows = (f"<tr><td>{both(CITIES[n])}<td>{n}" for n in SIX)
    assert column(table(f"<tr><th>{both('Club')}<th>Points", rows), "club") == CITIES


def test_a_text_that_only_phones_show_stays():
    assert column(cards(lambda n: f'<p class="city md:hidden">{CITIES[n]}</p>'), "city") == CITIES


def test_figures_are_told_apart_by_their_units():
    found = records(cards(lambda n: "<ul>" + f"<li>{n + 2} beds" * (n % 3 > 0) + f"<li>{n + 3} baths</ul>"))
    assert [(one.get("beds"), one["baths"]) for one in found[:2]] == [(None, "3 baths"), ("3 beds", "4 baths")]


@pytest.mark.parametrize(
    "icon", ['<svg><use href="#{}"/></svg>', '<img src="/icons/{}.svg">', '<svg><path d="M{}"/></svg>']
)
def test_values_are_told_apart_by_icons_of_any_make(icon):
    def fact(name, value):
        return f"<li>{icon.format(name)}<span>{value}</span></li>" if value else ""

    wanted = [(CITIES[n] if n % 3 else None, NAMES[n]) for n in SIX]
    page = cards(lambda n: f"<ul>{fact('pin', wanted[n][0])}{fact('user', wanted[n][1])}</ul>")
    found = records(page)
    columns = [[record.get(name) for record in found] for name in found[1]]
    assert all(list(own) in columns for own in zip(*wanted, strict=True))


def test_a_missing_chip_shifts_no_other():
    def chips(n):
        texts = [CITIES[n], "Part-time" * (n % 2), f"£{30 + n},000 - £{40 + n},000" * (n % 3 > 0)]
        return "<div>" + "".join(f'<div class="chip">{text}</div>' for text in texts if text) + "</div>"

    assert column(cards(chips), "job_type") == [None, "Part-time"] * 3


def test_a_class_that_marks_the_winner_does_not_swap_the_teams():
    def match(n):
        teams = enumerate((CITIES[n], CITIES[n - 1]))
        sides = (
            f'<div class="team{" won" * (n % 2 == k)}"><i class="name">{city}</i><b>{n + k}</b></div>'
            for k, city in teams
        )
        return f'<div class="match"><a href="/m/{n}">{n + 1} May 2026</a>{"".join(sides)}</div>'

    assert column("".join(map(match, SIX)), "name") == CITIES


def test_a_badge_before_a_title_is_not_its_label():
    badge = '<a class="labelLink" href="/solved">Solved</a> '
    page = "".join(
        f'<div class="thread"><div class="title">{badge * (n % 2)}<a href="/t/{n}">{THINGS[n]}</a></div>'
        f'<span class="author">{NAMES[n]}</span><time>{n + 1} May 2026</time></div>'
        for n in SIX
    )
    assert column(page, "title") == THINGS


def test_a_lead_item_is_a_record():
    town = '<p class="city">{}</p>'.format
    rest = "".join(f'<div class="col">{card(n, town(CITIES[n]))}</div>' for n in SIX[1:])
    assert column(card(0, town("Oslo"), "card big") + f'<div class="row">{rest}</div>', "city") == CITIES


def test_replies_are_records_and_a_post_of_several_lines_is_one_value():
    def text(n):
        return [f"I have had the {thing} for a year now" for thing in THINGS[: 1 + n % 3]]

    def post(n, replies=""):
        body = f'<div class="body">{"<br><br>".join(text(n))}</div>'
        byline = f'<b class="author">{NAMES[n]}</b> <time>{n + 1} May 2026</time>'
        return f'<li class="post"><div>{byline}{body}</div>{replies}</li>'

    found = records(f"<ul>{post(0, f'<ul>{post(1)}</ul>')}{post(2)}{post(3, f'<ul>{post(4)}</ul>')}{post(5)}</ul>")
    assert [one["author"] for one in found] == NAMES
    assert [one["description"].split() for one in found] == [" ".join(text(n)).split() for n in SIX]


def test_cents_in_their_own_element_get_a_point():
    page = cards(lambda n: "").replace(".00", '<span class="cents">95</span>')
    assert column(page, "price")[0] == "$20.95"


def test_a_cell_may_hold_a_list_or_a_name_and_its_badge():
    tags = "".join
    rows = (
        f"<tr><td><a href=/u/{n}>{NAMES[n]}</a>{'<span class=badge>Captain</span>' * (n == 2)}"
        f"<td>{'<br>'.join(CITIES[: 1 + n % 3])}<td>{tags(f'<span class=t>{one}</span>' for one in 'abc'[n % 3 :])}"
        for n in SIX
    )
    found = records(table("<tr><th>Player<th>Clubs<th>Marks", rows))
    assert [(one["player"], one["clubs"], one["marks"]) for one in found[1:3]] == [
        ("Bo Lind", ["Oslo", "Rome"], ["b", "c"]),
        ("Cy Marsh", ["Oslo", "Rome", "Bern"], ["c"]),
    ]


def test_a_wide_row_under_some_records_is_their_note_and_not_the_heading_of_the_next():
    notes = [f"The {THINGS[n]} must be collected from the yard." if n in (1, 3) else None for n in SIX]
    rows = (
        f"<tr><td>{THINGS[n]}<td>{CITIES[n]}<td>{n}" + f"<tr><td colspan=3>{notes[n]}" * bool(notes[n]) for n in SIX
    )
    assert column(table("<tr><th>Lot<th>Town<th>Bids", rows), "notes") == notes


def test_a_record_may_have_as_many_rows_as_the_header():
    rows = (f"<tr><td rowspan=2>{n}<td>{NAMES[n]}<tr><td>{CITIES[n]}" for n in SIX)
    found = records(table("<tr><th rowspan=2>No<th>Name<tr><th>Town", rows))
    assert found == [{"no": str(n), "name": NAMES[n], "town": CITIES[n]} for n in SIX]


def test_a_changelog_gives_its_releases_and_numbered_chapters_do_not():
    def page(heading):
        fixes = "<ul><li>Mend the {0} when it is empty.<li>Paint the {0} in its own colour.</ul>".format
        return "".join(
            f"<h2>{heading(n)}</h2>"
            + f"<h3>Added</h3>{fixes(NAMES[n])}" * (n % 2)
            + f"<h3>Fixed</h3>{fixes(THINGS[n])}"
            for n in SIX
        )

    found = records(page(lambda n: f"[2.{9 - n}.0] - 2026-05-0{9 - n}"))
    assert [(one["version"], one["date"], len(one["changes"])) for one in found[:2]] == [
        ("2.9.0", "2026-05-09", 2),
        ("2.8.0", "2026-05-08", 4),
    ]
    assert "changes" not in records(page(lambda n: f"2.{n + 1} {CITIES[n]}"))[0]


def item(content):
    text = "<h2>Description</h2><p>A quiet place with a garden, ten minutes on foot from the station and the shops.</p>"
    return webfoot.discover(f"<title>Oak house</title><h1>Oak house</h1>{content}{text}", kind="detail")[0]["records"][
        0
    ]


def test_a_financing_rate_is_no_price_and_a_promise_no_field():
    rate = '<div class="offer"><span class="price">$16/mo</span> with 0% APR</div>'
    found = item(f'{rate}<p class="price">$191.50</p><p><b>Free shipping:</b> over $50</p><p><b>Colour:</b> red</p>')
    assert (found["price"], found["colour"], "free_shipping" in found) == ("$191.50", "red", False)
    assert item('<p class="price">$900/month</p>')["price"] == "$900/month"


def test_a_label_may_stand_under_its_figure():
    found = item("".join(f"<div><div>{n}</div><div>{name}</div></div>" for n, name in ((3, "Rooms"), (1987, "Built"))))
    assert (found["rooms"], found["built"]) == ("3", "1987")


def test_a_grid_needs_neither_rows_nor_a_marked_header():
    rows = [(NAMES[n], f"{n + 1} May 2026", f"${n + 5}.00") for n in SIX]
    cells = ["".join(f"<div>{text}</div>" for text in row) for row in [("Guest", "Day", "Fee"), *rows]]
    wanted = [dict(zip(("guest", "day", "fee"), row, strict=True)) for row in rows]
    assert records(f'<div class="grid">{"".join(cells)}</div>') == wanted
    assert records("".join(f'<div class="flex">{row}</div>' for row in cells)) == wanted


def test_a_table_that_is_cut_into_halves_side_by_side_is_one():
    rows = (f"<tr><td>{NAMES[n]}<td>{n}<td>{CITIES[n]}<td>{n + 10}" for n in SIX)
    assert column(table("<tr><th>Name<th>Points<th>Name<th>Points", rows), "name")[:3] == [
        "Ada Holm",
        "Oslo",
        "Bo Lind",
    ]


def test_a_delivery_charge_or_a_price_by_weight_is_not_the_price():
    extras = '<p class="a">Delivery £{0}.95</p><p class="b">£{0}.20/kg</p><p class="price">'.format
    found = records("".join(card(n).replace('<p class="price">', extras(n + 1)) for n in SIX))[0]
    assert (found["price"], found["shipping"], found["unit_price"]) == ("$20.00", "Delivery £1.95", "£1.20/kg")


def test_the_blank_card_of_a_script_is_no_record():
    blank = (
        '<div class="card"><h3 class="name"><a href="{{url}}">{{name}}</a></h3><p class="price">${{price}}</p></div>'
    )
    assert column(cards(lambda n: "") + blank, "name") == THINGS


def test_pictures_may_stand_now_left_and_now_right():
    def row(n):
        halves = [f'<img src="/{n}.jpg">', f'<h3><a href="/p/{n}">{THINGS[n]}</a></h3><p>${n + 5}.00</p>']
        return '<div class="row"><div class="col">{}</div><div class="col">{}</div></div>'.format(
            *halves[:: 1 - 2 * (n % 2)]
        )

    assert column("".join(map(row, SIX)), "title") == THINGS


def test_on_detail_pages_a_missing_fact_shifts_none_and_a_sale_keeps_its_price():
    def page(n):
        facts = (
            f"<span>{n + 2} beds</span> " * (n not in (2, 4)) + f"<span>{n + 3} baths</span> <span>{n}50 sqft</span>"
        )
        price = f'<span class="amount">${n + 1}00</span>'
        price = f'<del><span class="amount">$999</span></del> <ins>{price}</ins>' if n == 3 else price
        return {"html": frame(THINGS[n], f'<p class="price">{price}</p><div class="facts">{facts}</div>')}

    rows = webfoot.discover(list(map(page, SIX)), kind="detail").rows
    assert [(row["beds"], row["baths"], row["price"], row["old_price"]) for row in rows[2:4]] == [
        (None, "5 baths", "$300", None),
        ("5 beds", "6 baths", "$400", "$999"),
    ]


def test_a_short_item_of_another_section_is_no_advertisement():
    def teaser(n):
        rest = f'<p class="city">{CITIES[n]}</p><p class="author">{NAMES[n]}</p><time>{n + 1} May 2026</time>'
        folder, rest = ("video", "") if n == 3 else ("news", rest)
        return f'<div class="teaser"><h3><a href="/{folder}/{n}">{THINGS[n]}</a></h3>{rest}</div>'

    assert column("".join(map(teaser, SIX)), "title") == THINGS


@pytest.mark.parametrize("off", ["hidden", 'style="display: none"'])
def test_a_badge_that_is_switched_off_is_no_value(off):
    page = cards(lambda n: f'<span class="stock" {off * (n % 3 > 0)}>Sold out</span>')
    assert column(page, "availability") == ["Sold out", None, None] * 2


def test_the_word_of_an_icon_font_names_a_value_and_is_none():
    line = '<p><i class="material-icons">{}</i> {}</p>'.format
    found = records(cards(lambda n: line("place", CITIES[n]) * (n % 2) + line("person", NAMES[n])))
    assert [(one.get("location"), one["author"]) for one in found[:2]] == [(None, "Ada Holm"), ("Rome", "Bo Lind")]


def test_a_name_above_a_town_in_one_cell_are_two_values():
    rows = (f"<tr><td><b>{NAMES[n]}</b><br><small>{CITIES[n]}</small><td>{THINGS[n]}<td>{n}" for n in SIX)
    assert list(records(table("<tr><th>Buyer<th>Lot<th>Bids", rows))[0].values()) == [
        "Ada Holm",
        "Oak table",
        "0",
        "Oslo",
    ]


def test_a_header_that_comes_again_under_another_name_is_no_record():
    rows = [f"<tr><th>{NAMES[n]}<td>{n}<td>{n + 7}" for n in SIX]
    rows.insert(3, "<tr><th>Reserves<th>Goals<th>Shots")
    assert column(table("<tr><th>Player<th>Goals<th>Shots", rows), "player") == NAMES


def test_a_page_whose_only_words_are_switched_off_has_no_records():
    page = '<ul class="a"><li><b hidden>Off</b><li><b hidden>Off</b></ul>'
    assert webfoot.discover(page, kind="detail").rows == []


@pytest.mark.parametrize("linked", [True, False])
def test_an_item_that_only_phones_show_stays(linked):
    kinds = ["card d-md-none", "card d-none d-md-block", "card", "card slick-cloned", "card", "card"]
    page = "".join(card(n, "<p>Ships in two or three days from our own store</p>", kinds[n]) for n in SIX)
    page += card(3, "<p>Ships in two or three days from our own store</p>", "card slick-cloned")
    assert column(page if linked else page.replace("href", "id"), "name") == THINGS


def test_lead_stories_stay_if_only_their_copies_are_set_like_the_list():
    leads = "".join(f'<h2 class="big"><a href="/p/{n}">{THINGS[n]}</a></h2>' for n in SIX[:2])
    copies = "".join(card(n, classes="card d-md-none") for n in SIX[:2])
    page = f'<div class="d-none d-md-block">{leads}</div>{copies}' + "".join(map(card, SIX[2:]))
    assert column(page, "name") == THINGS


def test_a_longer_list_for_phones_adds_only_its_further_items():
    wide, narrow = ("".join(map(card, numbers)) for numbers in (SIX[:4], SIX))
    page = f'<div class="list d-none d-md-block">{wide}</div><div class="list d-md-none">{narrow}</div>'
    assert column(page, "name") == THINGS


def test_a_badge_inside_a_title_is_no_part_of_it():
    page = cards(lambda n: "").replace(">Pine", '><span class="x1">NEW</span> Pine')
    assert column(page.replace("lamp<", 'lamp <span class="badge">Last one</span><'), "name") == THINGS


def test_a_summary_ends_before_its_link_to_the_rest():
    texts = [f"It is made by hand in {CITIES[n]} by {NAMES[n]}" + ".…"[n % 3 > 0] for n in SIX]
    page = cards(lambda n: f"<p>{texts[n]}" + f' <a href="/p/{n}">Read more »</a>' * (n % 3 > 0) + "</p>")
    assert column(page, "description") == texts


@pytest.mark.parametrize(
    ("full", "half", "empty"),
    [
        ("fa fa-star", "fa fa-star-half-o", "fa fa-star-o"),
        ("fas fa-star", "fas fa-star-half-alt", "far fa-star"),
        ("bi bi-star-fill", "bi bi-star-half", "bi bi-star"),
        ("star on", "star half", "star"),
    ],
)
def test_stars_that_are_icons_are_counted(full, half, empty):
    def stars(n):
        icons = ([full] * (n or 1) + [half] * (n == 2) + [empty] * 5)[:5]
        return "<div>" + "".join(f'<i class="{icon}"></i>' for icon in icons) + "</div>"

    assert column(cards(stars), "rating") == ["1", "1", "2.5", "3", "4", "5"]


def test_a_cell_that_spans_columns_counts_for_each_only_if_they_are_alike():
    rows = [f"<tr><td>{THINGS[n]}<td>{NAMES[n]}<td>${n + 10}<td>${n + 20}" for n in SIX]
    rows[2] = "<tr><td colspan=2>Lunch<td colspan=2>Free"
    found = records(table("<tr><th>Talk<th>Speaker<th>Early<th>Late", rows))
    assert found[2] == {"talk": "Lunch", "early": "Free", "late": "Free"}


def test_a_heading_row_with_its_labelled_rows_is_one_record():
    def rows(n):
        owner = f"<tr><td>Owner:<td>{NAMES[n]}" * (n != 1)
        return f"<tr><th colspan=2>{THINGS[n]}<tr><td>Town:<td>{CITIES[n]}{owner}<tr><td>Since:<td>{1990 + n}"

    found = records(f"<table>{''.join(map(rows, SIX))}</table>")
    assert [one["name"] for one in found] == THINGS
    assert found[1] == {"name": THINGS[1], "town": "Rome", "since": "1991"}


@pytest.mark.parametrize("remark", ["({0}.03.2026)", "({0}.03.2026, for Python 3.11)"])
def test_a_date_or_a_remark_is_not_a_releases_version(remark):
    changes = "<ul><li>The {0} loads faster than it did.<li>The {0} no longer fails at night.</ul>".format
    found = records("".join(f"<h2>2.{9 - n}.0 {remark.format(20 - n)}</h2>{changes(THINGS[n])}" for n in SIX))
    assert (found[1]["version"], found[1]["date"]) == ("2.8.0", "19.03.2026")


def test_one_record_with_many_more_chips_makes_them_a_list():
    def chips(n):
        texts = ["Part-time", CITIES[n], *(NAMES + THINGS) * (n == 3)]
        return "<div>" + "".join(f'<p class="chip">{text}</p>' for text in texts) + "</div>"

    assert len(records(cards(chips))[3]) <= 5


def test_the_titles_of_cards_in_two_styles_are_one_column():
    titles = [f"How {NAMES[n]} came to make the finest {THINGS[n].lower()} that was ever seen in town" for n in SIX]

    def story(n):
        title = f'<a href="/p/{n}">{titles[n]}</a>'
        summary = f"A workshop in {CITIES[n]} has had a year of {n + 2} surprises, and tells us all about them."
        styled = f'<div class="grow"><h2 class="my">{title}</h2><p class="lg">{summary}</p></div>'
        inner = styled if n < 2 else f'<section><header><h2 class="mb">{title}</h2></header></section>'
        return f'<article class="post"><img src="/{n}.jpg">{inner}<time>{n + 1} May 2026</time><b>{n}</b></article>'

    assert column("".join(map(story, SIX)), "title") == titles
