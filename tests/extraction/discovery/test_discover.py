import csv
import json

import pytest
from sample_shop import books, detail, frame, listing

import webfoot

NAMES = ["Ada Holm", "Bo Lind", "Cy Marsh", "Di Novak", "Ed Okafor", "Fay Price"]
THINGS = ["Oak table", "Pine shelf unit", "Brass lamp", "Wool rug, large", "Linen curtain", "Cedar chest"]
CITIES = ["Oslo", "Rome", "Bern", "Riga", "Lyon", "Cork"]
SIX = list(zip(range(6), NAMES, THINGS, CITIES, strict=True))


def records(content, **options):
    return webfoot.discover(frame("Page", content), **options)[0]["records"]


def present(**values):
    return {name: value for name, value in values.items() if value}


def as_json(value):
    return {"content": json.dumps(value), "media_type": "application/json"}


def test_cards_give_named_columns_with_the_full_title_and_the_former_price():
    stock = books(8)
    found = webfoot.discover({"html": listing(stock), "url": "http://shop.test/all"})
    assert found.columns == ["title", "old_price", "price", "link", "image"]
    assert [(row["title"], row["old_price"], row["price"], row["link"]) for row in found.rows] == [
        (book.title, book.old_price, book.price, f"http://shop.test/book/{book.number}") for book in stock
    ]


def test_a_missing_value_shifts_no_other_though_all_have_one_class():
    def card(n, name, thing, city):
        lines = [name, city, f"€{40 + n},000" * (n != 3), f"{n + 2} days ago"]
        badge = '<span class="rounded px-2">Remote</span>' * (n % 2)
        texts = "".join(f'<p class="text-sm">{line}</p>' for line in lines if line)
        return f'<div class="border p-4"><div class="flex"><a href="/j/{n}">{thing}</a>{badge}</div>{texts}</div>'

    found = records("".join(card(*one) for one in SIX))
    assert [(one["text_2"], one.get("price"), one["date"]) for one in found] == [
        (city, None if n == 3 else f"€{40 + n},000", f"{n + 2} days ago") for n, _, _, city in SIX
    ]


def test_a_record_may_be_a_run_of_siblings_whose_values_belong_to_their_labels():
    page = "".join(
        f"<h3>{name}</h3><p>Phone: 555-010-200{n}<br>{f'Fax: 555-010-300{n}<br>' * (n % 2)}City: {city}</p>"
        for n, name, _, city in SIX
    )
    assert records(f"<h1>Members</h1><p>These are our members.</p>{page}<h2>Join</h2><p>Write to us.</p>") == [
        present(title=name, phone=f"555-010-200{n}", fax=f"555-010-300{n}" * (n % 2), city=city)
        for n, name, _, city in SIX
    ]


def test_cards_in_rows_and_under_headings_are_one_list_without_the_advert():
    def card(n, name, thing, _):
        return f'<div class="talk"><a href="/t/{n}">{thing}</a> <span class="speaker">{name}</span></div>'

    advert = '<div class="ad"><p>Change your phone plan today</p></div>'
    page = "".join(
        f'<h2>{day}</h2><div class="row">{card(*SIX[n])}{advert * (not n)}{card(*SIX[n + 1])}{card(*SIX[n + 2])}</div>'
        for day, n in (("Monday", 0), ("Friday", 3))
    )
    assert records(page) == [
        {"title": thing, "speaker": name, "section": "Monday" if n < 3 else "Friday", "link": f"/t/{n}"}
        for n, name, thing, _ in SIX
    ]


def test_tags_are_a_list_and_a_highlighted_word_stays_in_its_text():
    def hit(n, name, thing, city):
        tags = " ".join(f'<a class="tag" href="/tag/{tag}">{tag}</a>' for tag in CITIES[n : n + n % 3])
        words = [f"{name} sells", f"the {thing}", f"in {city}"]
        words.insert(n % 3, "<b>cheap</b>")
        return f'<li><h3><a href="/{n}">{thing}</a></h3><p>{" ".join(words)}</p><div>{tags}</div></li>'

    found = records(f"<ol>{''.join(hit(*one) for one in SIX)}</ol>")
    assert (found[1]["description"], found[2]["tags"], "tags" in found[3]) == (
        "Bo Lind sells cheap the Pine shelf unit in Rome",
        ["Bern", "Riga"],
        False,
    )


def test_a_table_with_spans_two_header_rows_notes_and_a_total():
    head = "<thead><tr><th rowspan=2>Region<th rowspan=2>City<th colspan=2>Rain<tr><th>May<th>June</thead>"
    body = "<tr><td rowspan=2>North<td>Oslo<td>1<sup><a href='#n'>[1]</a></sup><td>2<tr><td>Riga<td><td>4"
    body += "<tr><td>South<td>Rome<td colspan=2>n/a<tfoot><tr><td colspan=2>Total<td>1<td>6"
    assert records(f"<table>{head}{body}</table>") == [
        {"region": "North", "city": "Oslo", "rain_may": "1", "rain_june": "2"},
        {"region": "North", "city": "Riga", "rain_june": "4"},
        {"region": "South", "city": "Rome", "rain_may": "n/a", "rain_june": "n/a"},
    ]


@pytest.mark.parametrize(
    ("table", "header", "row", "cell"),
    [
        ("<table>{}</table>", "<tr><td><b>Name</b><td><b>City</b>", "<tr>{}", "<td>{}"),
        ("<div>{}</div>", "<div class='row head'><p>Name</p><p>City</p></div>", "<div class=row>{}</div>", "<p>{}</p>"),
    ],
)
def test_a_header_need_not_be_marked_up_as_one(table, header, row, cell):
    rows = "".join(row.format(cell.format(name) + cell.format(city)) for _, name, _, city in SIX)
    assert records(table.format(header + rows)) == [{"name": name, "city": city} for _, name, _, city in SIX]


def test_shared_wording_cuts_a_text():
    page = "".join(f'<li><a href="/{n}">{thing}</a> - Size: {n + 2} m, Maker: {name}' for n, name, thing, _ in SIX)
    assert records(f"<ul>{page}</ul>")[1] == {"title": THINGS[1], "size": "3 m", "maker": NAMES[1], "link": "/1"}


OBJECTS = [{"name": "Oak", "offer": {"price": 4.5}, "tags": ["a", "b"]}, {"name": "Pine", "offer": {"price": 6}}]
FLAT = [{"name": "Oak", "offer_price": "4.5", "tags": ["a", "b"]}, {"name": "Pine", "offer_price": "6"}]
PLAIN = [{"day": "Mon", "low": "1"}, {"day": "Tue", "low": "2"}, {"day": "Wed", "low": "3"}]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ({"count": 2, "data": {"results": OBJECTS}}, FLAT),
        ([{"page": 1, "pages": 1, "total": 2}, OBJECTS], FLAT),
        ([["day", "low"], ["Mon", 1], ["Tue", 2], ["Wed", 3]], PLAIN),
        ({"daily": {"day": ["Mon", "Tue", "Wed"], "low": [1, 2, 3]}}, PLAIN),
        ({"id": 7, "name": "Oak", "parts": [{"n": 1}, {"n": 2}]}, [{"id": "7", "name": "Oak", "parts_n": ["1", "2"]}]),
    ],
)
def test_json(value, expected):
    assert webfoot.discover(as_json(value))[0]["records"] == expected


def test_an_empty_page_gives_the_records_in_its_script():
    state = {"menu": [{"to": city} for city in CITIES], "goods": [{"name": thing, "id": n} for n, _, thing, _ in SIX]}
    found = records(f"<div id=app></div><script>window.state = {json.dumps(state)};</script>")
    assert found == [{"name": thing, "id": str(n)} for n, _, thing, _ in SIX]


def test_one_detail_page_gives_what_it_names_and_nothing_of_the_related_items():
    stock = books()
    data = {"@type": "Product", "name": stock[0].title, "offers": {"availability": "https://schema.org/InStock"}}
    page = detail(stock[0], stock[4:9]) + f'<script type="application/ld+json">{json.dumps(data)}</script>'
    (found,) = webfoot.discover(page)[0]["records"]
    assert found.pop("description").endswith("1 winters by the sea.")
    assert found == {
        "title": "Brass Orchard",
        "price": "£18.27",
        "author": "Bo Lind",
        "availability": "InStock",
        "isbn": "978-0-1037",
        "pages": "103",
    }
    assert len(webfoot.discover(page, kind="list")[0]["records"]) == 5


def test_templates_are_told_apart_also_beyond_the_pages_that_are_searched():
    stock = books(60)
    pages = [
        listing(stock[:9]),
        *(detail(book, stock[n : n + 3]) for n, book in enumerate(stock)),
        listing(stock[9:14]),
    ]
    items = webfoot.discover(pages)
    assert [len(page["records"]) for page in items] == [0, *[1] * 60, 0]
    assert (items.other_pages, items[-2]["records"][0]["price"]) == (2, stock[-1].price)
    for lists in webfoot.discover(pages, table=2), webfoot.discover(pages, kind="list"):
        assert [len(page["records"]) for page in lists] == [9, *[0] * 60, 5]


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        ("Only words.", "Plain text"),
        (frame("Hello", "<p>Hello.</p>"), "no list, table"),
        (as_json({"rows": []}), "JSON"),
    ],
)
def test_nothing_found_has_a_reason(page, reason):
    found = webfoot.discover(page)
    assert (found[0]["records"], reason in found.reason) == ([], True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"table": 9}, "no table 9"),
        ({"columns": ["prise"]}, 'Did you mean "price"'),
        ({"kind": "grid"}, "list or detail"),
    ],
)
def test_a_wrong_choice_is_explained(options, message):
    with pytest.raises(webfoot.UsageError, match=message):
        webfoot.discover(listing(books(5)), **options)


def test_the_command_saves_rules_and_a_sheet_to_learn_from(cli, tmp_path):
    stock = books(16)
    (tmp_path / "a.html").write_text(
        listing(stock[:8], "<table><tr><th>A<th>B<tr><td>1<td>2<tr><td>3<td>4</table>"), "utf-8"
    )
    done = cli("discover", "a.html", "--columns", "title,price=cost", "--save-rules", "saved.yaml", "-o", "sheet.csv")
    assert "1 more table; --table 2" in done.stderr
    assert next(csv.reader((tmp_path / "sheet.csv").read_text("utf-8-sig").splitlines())) == ["id", "title", "cost"]
    expected = [{"id": "1", "title": book.title, "cost": book.price} for book in stock[8:]]
    for rules in tmp_path / "saved.yaml", webfoot.learn(tmp_path / "sheet.csv"):
        assert list(webfoot.extract_all(rules, listing(stock[8:]), flat=True)) == expected


def test_values_of_one_style_are_told_apart_by_their_icons():
    def card(n, name, thing, city):
        facts = [("user", name), ("map-marker", city * (n != 2)), ("clock", ("Contract", "Full-time")[n % 2])]
        items = "".join(f"<li><i class='fa fa-{icon}'></i> {text}</li>" for icon, text in facts if text)
        return f"<div class=card><h3><a href=/j/{n}>{thing}</a></h3><ul>{items}</ul></div>"

    found = records("".join(card(*one) for one in SIX))
    assert [one.get("location") for one in found] == [city if n != 2 else None for n, _, _, city in SIX]


def test_a_range_of_prices_is_one_value():
    def card(n, name, thing, city):
        amounts = " – ".join(f"<span class=amount>£{n + k}.00</span>" for k in ((10, 20) if n == 2 else (10,)))
        return f"<li class=product><h2><a href=/p/{n}>{thing}</a></h2><span class=price>{amounts}</span></li>"

    found = records(f"<ul>{''.join(card(*one) for one in SIX)}</ul>")
    assert [one["price"] for one in found[1:4]] == ["£11.00", "£12.00 – £22.00", "£13.00"]


def test_a_row_of_totals_is_no_record():
    rows = "".join(f"<tr><td>{thing}<td>{city}<td>{n + 1}" for n, _, thing, city in SIX)
    found = records(f"<table><tr><th>Item<th>Store<th>Sold{rows}<tr><td>Total<td>All<td>21</table>")
    assert [one["item"] for one in found] == THINGS


def test_a_description_is_one_column_without_its_paragraphs_or_the_box_around_it():
    def product(n, name, thing, city):
        text = f"<div class=description><p>It is made by {name} in {city}.</p><p>It ships in {n + 2} days.</p></div>"
        return frame(thing, f"<div class=summary><h1>{thing}</h1><p class=price>£{n + 10}.00</p>{text}</div>")

    found = webfoot.discover([product(*one) for one in SIX], kind="detail")
    assert [text for text in found[0]["records"][0].values() if "Ada" in text or "ships" in text] == [
        "It is made by Ada Holm in Oslo.\n\nIt ships in 2 days."
    ]


def test_a_footer_that_is_written_before_the_body_is_no_header():
    rows, head = "".join(f"<tr><td>{name}<td>{city}" for _, name, _, city in SIX), "<tr><th>Name<th>Office"
    found = records(f"<table><thead>{head}<tfoot>{head}<tbody>{rows}</table>")
    assert found == [{"name": name, "office": city} for _, name, _, city in SIX]


def test_a_record_s_second_row_stays_with_it_though_the_first_rows_vary():
    def rows(n, name, thing, city):
        title, place = (thing, f"{thing} <var>kind</var>")[n % 2], city * (n % 3 > 0)
        return f"<tr><td><a href=/d/{n}>{title}</a><td>{place}<td>S{n}<tr><td class=descr colspan=3>Made by {name}"

    found = records(f"<table>{''.join(rows(*one) for one in SIX)}</table>")
    assert len(found) == len(SIX)
    assert all(name in str(one) and thing in str(one) for one, (_, name, thing, _) in zip(found, SIX, strict=True))


def test_a_definition_is_whole_whatever_its_class_and_the_markup_in_its_sentence():
    texts = [f"Made for {name} in {city}" for _, name, _, city in SIX]
    items = [f"<dt><a href=/m/{n}>{thing}</a><dd>{texts[n]}" for n, _, thing, _ in SIX]
    items[1] = items[1].replace("<dd>", "<dd class=separate>")
    for n, word in (2, "Cy Marsh"), (3, "Riga"):
        items[n] = items[n].replace(word, f"<code class=module><a href=/x>{word}</a></code>")
    assert [one["description"] for one in records(f"<dl>{''.join(items)}</dl>")] == texts


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("<tr><th>City<th>Low<tr><td>Oslo<td>-4<tr><td>Rome<td>11<tr><td>Bern<td>2", {"city": "Oslo", "low": "-4"}),
        ("<tr><th>Property<th>Value<tr><td>Colour<td>red<tr><td>Legs<td>4", {"colour": "red", "legs": "4"}),
    ],
)
def test_two_columns_are_a_list_if_the_second_holds_one_type_of_figure(rows, first):
    page = f"<h1>Notes</h1><p>This is what we have found out since the last night.<table>{rows}</table>"
    assert webfoot.discover(page).rows[0].items() >= first.items()


def test_a_remark_before_a_few_values_does_not_move_them_to_another_column():
    texts = [f"Tools for {name} in {city}" for _, name, _, city in SIX] + [f"More of {city}" for city in CITIES]
    remarks = ["<strong>Deprecated:</strong> " * (n in (2, 7)) for n in range(len(texts))]
    rows = (f"<tr><td><a href=/m/{n}>mod{n}</a><td>{remarks[n]}<em>{text}</em>" for n, text in enumerate(texts))
    assert [one["description"] for one in records(f"<table>{''.join(rows)}</table>")] == texts


def test_of_two_bare_prices_side_by_side_the_higher_is_the_former():
    def card(n, name, thing, city):
        rest = f"<p>Add {thing} to the basket</p><p class=rating>Rate it"
        prices = f"<span class=a>${20 + n}.00</span> <span class=b>${15 + n}.00</span>"
        return f"<li><h3><a href=/p/{n}>{thing}</a></h3>{prices}{rest}</li>"

    assert records(f"<ul>{''.join(card(*one) for one in SIX)}</ul>")[1] == {
        "title": THINGS[1],
        "old_price": "$21.00",
        "price": "$16.00",
        "link": "/p/1",
    }
