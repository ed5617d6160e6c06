"""A record is a piece of the page's structure, and its values come from inside it."""

import pytest
from extraction.labelling import example
from extraction.shops import ITEMS, OTHERS, learned, listing, page, records

import webfoot
from webfoot.extraction.domain import load_domain
from webfoot.extraction.records import Value
from webfoot.extraction.values import learn
from webfoot.extraction.values.features.index import PageIndexes
from webfoot.page import read_page

CARD = "<li class=card><h3><a href=/p>{0}</a></h3><p class=price>{1}</p></li>"
REORDERED = "<li class=card><p class=price>{1}</p><h3><a href=/p>{0}</a></h3></li>"


@pytest.fixture(scope="module")
def cards():
    return learned((listing(CARD, ITEMS), records(ITEMS)))


def test_values_stay_with_their_record_when_their_order_changes(cards):
    assert cards.extract(listing(REORDERED, OTHERS)) == records(OTHERS)


def test_a_record_that_lacks_a_value_stays_and_takes_none_from_the_next(cards):
    items = [OTHERS[0], ("Iron pan", ""), ("", "$12.25"), OTHERS[3]]
    html = listing(CARD, items).replace("<p class=price></p>", "").replace("<h3><a href=/p></a></h3>", "")
    assert cards.extract(html) == records(items)


def test_a_strip_of_like_cards_outside_the_list_adds_no_record(cards):
    strip = f"<h2>Related</h2><ul class=related>{CARD.format(*ITEMS[0])}{CARD.format(*ITEMS[1])}</ul>"
    assert cards.extract(listing(CARD, OTHERS, "<ul class=stock>{}</ul>" + strip)) == records(OTHERS)


def test_a_list_of_one_record(cards):
    assert cards.extract(listing(CARD, OTHERS[:1])) == records(OTHERS[:1])


def test_the_records_are_found_anew_when_their_element_changes(cards):
    html = listing(REORDERED.replace("li", "article"), OTHERS, "<div class=grid>{}</div>")
    assert cards.extract(html) == records(OTHERS)


def test_the_last_row_of_a_grid_may_hold_one_card():
    def grid(items):
        cards = [CARD.replace("li", "div").format(*one) for one in items]
        return page("".join(f"<div class=row>{''.join(cards[n : n + 3])}</div>" for n in range(0, len(cards), 3)))

    assert learned((grid(ITEMS), records(ITEMS))).extract(grid(OTHERS + ITEMS)) == records(OTHERS + ITEMS)


def test_a_record_may_be_a_run_of_siblings():
    item, slots = "<h3>{0}</h3><p class=price>{1}</p><p class=maker>{2}</p>", ("name", "price", "maker")
    items, others = ([(*one, f"{one[0].split()[0]}works") for one in some] for some in (ITEMS, OTHERS))
    rules = learned((listing(item, items, "<div>{}</div>"), records(items, slots)))
    others[1] = ("Iron pan", "", "Ironworks")
    html = listing("<h3>{0}</h3><p class=maker>{2}</p><p class=price>{1}</p>", others, "<div>{}</div>")
    assert rules.extract(html.replace("<p class=price></p>", "")) == records(others, slots)


@pytest.mark.parametrize("labelled", [2, 3])
def test_the_first_records_stand_for_the_rest(labelled):
    item = '<li class=card><img src="/{0[0]}.png"><h3>{0}</h3><span class=stars data-price="{1}"></span></li>'
    wanted = [record | {"image": f"/{record['name'][0]}.png"} for record in records(ITEMS)]
    assert learned((listing(item, ITEMS), wanted[:labelled])).extract(listing(item, ITEMS)) == wanted


DEPOTS = [("North", "Alder", "4"), ("South", "Birch", "7"), ("East", "Cedar", "2"), ("West", "Damson", "9")]
SPANNED = "<tr><td rowspan=2>Coast<td>Elm<td>3<tr><td>Fir<td rowspan=2>5<tr><td>Hills<td>Gorse"
UNSPANNED = [("Coast", "Elm", "3"), ("Coast", "Fir", "5"), ("Hills", "Gorse", "5")]
SLOTS = ("region", "town", "vans")


def table(rows, header=("Region", "Town", "Vans"), cell="th"):
    rows = rows if isinstance(rows, str) else "".join("<tr>" + "".join(f"<td>{v}" for v in row) for row in rows)
    return page(f"<table><tr>{''.join(f'<{cell}>{name}' for name in header)}{rows}</table>")


@pytest.mark.parametrize("header", [("Region", "Town", "Vans"), ()])
def test_a_spanning_cell_belongs_to_all_its_rows(header):
    plain, spanned = (
        (table(DEPOTS, header), records(DEPOTS, SLOTS)),
        (table(SPANNED, header), records(UNSPANNED, SLOTS)),
    )
    assert learned(plain).extract(spanned[0]) == spanned[1]
    assert learned(spanned).extract(plain[0]) == plain[1]


@pytest.mark.parametrize("cell", ["th", "td"])
def test_a_value_belongs_to_its_column_wherever_that_is(cell):
    rules = learned((table(DEPOTS, cell=cell), records(DEPOTS, SLOTS)))
    moved = [(town, "12", vans, region) for region, town, vans in UNSPANNED]
    assert rules.extract(table(moved, ("Town", "Staff", "Vans", "Region"), cell)) == records(UNSPANNED, SLOTS)
    replaced = table(UNSPANNED, ("Region", "Town", "Staff"), cell)
    assert rules.extract(replaced) == records(UNSPANNED, SLOTS[:2])


@pytest.mark.parametrize(("left_out", "kept"), [("", []), ('<img src="/z.png">', [{"name": "Town Y"}])])
def test_a_lone_value_is_no_record_if_the_labels_left_out_its_like(left_out, kept):
    rows = [f'<li><b>Town {letter}</b><img src="/{letter}.png">' for letter in "ABCDEFGHIJKL"]
    wanted = [{"name": f"Town {letter}", "image": f"/{letter}.png"} for letter in "ABCDEFGHIJKL"]
    rules = learned((page("<ul>" + "".join([*rows[:5], f"<li><b>Town Z</b>{left_out}", *rows[5:]])), wanted))
    found = rules.extract(page("<ul>" + "".join([rows[0], "<li><b>Town Y</b>", *rows[1:4]])))
    assert found == [wanted[0], *kept, *wanted[1:4]]


def test_a_notice_that_spans_a_table_is_no_record():
    days = [("Monday", "Light rain"), ("Tuesday", "Fog"), ("Friday", "Heavy snow"), ("Sunday", "Clear")]
    rows = "".join(f"<tr><td>{day}<td>{sky}. Winds are calm." for day, sky in days)
    model = learn([example(table(rows, ()), records(days, ("day", "sky")))], load_domain(None))
    sheet = read_page(table(rows + "<tr><td colspan=2>Roads are closed.", ()))
    fit, start = model.match(PageIndexes(sheet, model.domain))[1], sheet.text.index("Roads")
    for name, values in fit.candidates.items():
        fit.candidates[name] = [one for one in values if one.start < start]
    fit.candidates["sky"].append(Value("Roads are closed", start, start + 16, "rule", 0.15))
    assert [one["sky"].text for one in fit.records(sheet)] == [sky for _, sky in days]


def test_a_row_takes_the_cell_of_a_named_column_that_its_rules_missed():
    model = learn([example(table(DEPOTS), records(DEPOTS, SLOTS))], load_domain(None))
    sheet = read_page(table([*DEPOTS[:2], ("-", "Damson", "9")]))
    fit = model.match(PageIndexes(sheet, model.domain))[1]
    fit.candidates["region"] = [one for one in fit.candidates["region"] if one.text == "North"]
    assert [one["region"].text for one in fit.records(sheet) if "region" in one] == ["North", "South"]


def test_a_title_row_and_a_repeated_header_are_no_records():
    rows = "<tr><td colspan=3>Closed<tr><td>Coast<td>Elm<td>3<tr><td>Region<td>Town<td>Vans<tr><td>Coast<td>Fir<td>5"
    assert learned((table(DEPOTS), records(DEPOTS, SLOTS))).extract(table(rows)) == records(UNSPANNED[:2], SLOTS)


def test_a_record_may_be_a_column():
    def columns(items):
        return table(
            [("Town", *(one[1] for one in items)), ("Vans", *(one[2] for one in items))],
            ["", *(one[0] for one in items)],
        )

    others = [("Coast", "Elm", ""), ("Hills", "", "5"), ("Moors", "Gorse", "8")]
    assert learned((columns(DEPOTS), records(DEPOTS, SLOTS))).extract(columns(others)) == records(others, SLOTS)


def test_a_heading_that_is_also_the_title_holds_for_every_record():
    def shelf(name, items):
        rows = "".join(f"<tr><td>{one}<td>{price}" for one, price in items)
        return f"<title>{name}</title><h1>{name}</h1><table>{rows}</table>", [
            {"shelf": name} | r for r in records(items)
        ]

    rules = learned(shelf("Top", ITEMS[:2]), shelf("Middle", ITEMS[2:]))
    for html, wanted in shelf("Top", ITEMS[:2]), shelf("Low", OTHERS):
        assert rules.extract(html) == wanted


def test_a_heading_holds_only_in_its_section():
    def sections(*groups):
        parts = (
            f"<section>{f'<h2>{name}</h2>' * bool(name)}<ul>{''.join(CARD.format(*i) for i in items)}</ul></section>"
            for name, items in groups
        )
        return page("".join(parts)), records(
            [(*one, name) for name, items in groups for one in items], ("name", "price", "shelf")
        )

    html, wanted = sections(("Low", OTHERS[:1]), ("", OTHERS[1:2]), ("High", OTHERS[2:]))
    assert learned(sections(("Top", ITEMS[:2]), ("Middle", ITEMS[2:]))).extract(html) == wanted


def test_a_cell_that_spans_columns_is_a_value_in_each_that_it_suits():
    header, slots = ("Town", "Vans", "Cars"), ("town", "vans", "cars")
    rows = [(town, vans, f"1{vans}") for _, town, vans in DEPOTS]
    html = table("<tr><td>Elm<td colspan=2>3<tr><td colspan=2>Fir<td>5<tr><td>Ivy<td>6<td>8", header)
    wanted = records([("Elm", "3", "3"), ("Fir", "", "5"), ("Ivy", "6", "8")], slots)
    assert learned((table(rows, header), records(rows, slots))).extract(html) == wanted


def test_records_may_be_strewn_over_sections_at_any_depth():
    def manual(items, entry="<dl class='py function'><dt>{}</dt><dd><p>{}</p></dd></dl>"):
        a, b, c, d = (entry.format(*one) for one in items)
        return page(f"<section><p>One{a}</section><section><p>Two{b}</section><section><div>{c}{d}</div></section>")

    rules = learned((manual(ITEMS), records(ITEMS)))
    assert "each element dl" in rules.describe()
    assert rules.extract(manual(OTHERS)) == records(OTHERS)


def test_terms_in_a_row_share_their_definition():
    def page(*entries):
        lines = ("".join(f"<dt>{term}</dt>" for term in terms) + f"<dd>{text}</dd>" for *terms, text in entries)
        wanted = [{"term": term, "text": text} for *terms, text in entries for term in terms]
        return f"<h1>Options</h1><dl>{''.join(lines)}</dl>", wanted

    single = page(("--all", "Take every file."), ("--quiet", "Say nothing."), ("--force", "Do not ask."))
    several = page(("-n", "--dry-run", "Change nothing."), ("--edit", "Open it."), ("-v", "-V", "--loud", "Say more."))
    for labelled, other in (single, several), (several, single):
        assert webfoot.learn([labelled]).extract(other[0]) == other[1]


def test_words_that_span_unlike_columns_are_the_value_of_the_first():
    header, slots = ("Time", "Talk", "Speaker"), ("time", "talk", "speaker")
    rows = [("9:00", "Tides", "Ada Holm"), ("10:00", "Rope making", "Bo Lind"), ("11:00", "On knots", "Cy Marsh")]
    html = table("<tr><td>9:30<td>Sails<td>Di Novak<tr><td>12:00<td colspan=2>Lunch", header)
    wanted = records([("9:30", "Sails", "Di Novak"), ("12:00", "Lunch", "")], slots)
    assert learned((table(rows, header), records(rows, slots))).extract(html) == wanted
