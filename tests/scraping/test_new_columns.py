import json
import re

import pytest
from misbehaving import reply
from sample_shop import books, frame

import webfoot
from webfoot.project.labelling.corrected import CorrectedScrape

BOOKS = books(45)
SALES = {
    "struck": '<p><del class="price">{was}</del> <span class="price">{now}</span></p>',
    "by a class": '<p><span class="price old">{was}</span> <span class="price">{now}</span></p>',
    "inside the price": '<p><span class="price"><span class="was">{was}</span> <b>{now}</b></span></p>',
    "in other elements": '<p><s>{was}</s> <ins class="reduced">{now}</ins></p>',
}


def shop(count=12, reduced=(), sale=SALES["struck"], size=12, badge="", fact=""):
    def card(book):
        price = f'<p><span class="price">{book.price}</span></p>'
        if book.number in reduced:
            price = sale.format(was=book.price, now=f"£{book.number}.05")
        mark = badge * (book.number in reduced)
        return f'<li class="card">{mark}<h3><a href="/book/{book.number}">{book.title}</a></h3>{price}</li>'

    pages = {}
    for book in BOOKS[:count]:
        facts = f"<tr><th>Author<td>{book.author}<tr><th>Pages<td>{90 + book.number}{fact.format(book.number)}"
        pages[f"/book/{book.number}"] = frame(book.title, f"<h1>{book.title}</h1><table>{facts}</table>")
    for number, start in enumerate(range(0, count, size), 1):
        pager = f'<a href="/all?page={number + 1}">Next</a>' * (start + size < count)
        cards = "".join(map(card, BOOKS[start : min(start + size, count)]))
        pages["/all" if number == 1 else f"/all?page={number}"] = frame("All", f"<ul>{cards}</ul>{pager}")
    return pages


def days(site, folder, *shops):
    for day, site.pages in enumerate(shops):
        since = {"since": folder / str(day - 1)} if day else {}
        yield webfoot.scrape(f"{site.url}/all", project=folder / str(day), delay=0, **since)


def prices(items):
    return [(row["price"], row.get("old_price")) for row in items]


def wanted(reduced, count=12):
    return [(f"£{b.number}.05", b.price) if b.number in reduced else (b.price, None) for b in BOOKS[:count]]


@pytest.mark.parametrize("sale", SALES.values(), ids=SALES)
@pytest.mark.parametrize("reduced", [[5], range(1, 13)], ids=["one", "all"])
def test_a_sale_comes_and_goes(site, tmp_path, sale, reduced):
    before, during, after = days(site, tmp_path, shop(), shop(reduced=reduced, sale=sale), shop())
    assert during.columns == after.columns == [*before.columns, "old_price"]
    assert (prices(during), prices(after)) == (wanted(reduced), wanted([]))
    for old, new in "01", "12":
        changed = webfoot.changes(tmp_path / old, tmp_path / new, pages=False)
        assert sorted(one.slot for one in changed) == sorted(["old_price", "price"] * len(reduced))


@pytest.mark.parametrize("sale", SALES.values(), ids=SALES)
def test_the_price_holds_after_a_sale_of_everything(site, tmp_path, sale):
    during, after = days(site, tmp_path, shop(reduced=range(13), sale=sale), shop())
    assert (after.columns, prices(after)) == (during.columns, wanted([]))


def test_a_badge_and_a_fact_of_the_item_s_page_become_columns(site, tmp_path):
    later = shop(reduced=[2, 7], badge='<span class="badge">Sale</span>', fact="<tr><th>Weight<td>{}0 g")
    before, during = days(site, tmp_path, shop(), later)
    assert during.columns == [*before.columns, "old_price", "badge", "weight"]
    assert [(row["title"], row["badge"], row["weight"]) for row in during] == [
        (b.title, "Sale" if b.number in (2, 7) else None, f"{b.number}0 g") for b in BOOKS[:12]
    ]
    assert webfoot.Project(tmp_path / "1").items() == during


@pytest.mark.parametrize("reduced", [[8], [44]], ids=["early", "late"])
def test_a_value_that_only_one_page_of_a_long_listing_has_is_a_column(site, reduced):
    site.pages = shop(45, reduced, SALES["by a class"], size=3)
    assert prices(webfoot.scrape(f"{site.url}/all", delay=0, details=False)) == wanted(reduced, 45)


def test_a_corrected_table_gains_columns_too(site, tmp_path):
    snapshots = days(site, tmp_path, shop(), shop(reduced=[5]))
    next(snapshots)
    CorrectedScrape(webfoot.Project(tmp_path / "0")).listing.rename("title", "book")
    during = next(snapshots)
    assert (during.columns[0], prices(during)) == ("book", wanted([5]))


def test_a_value_that_was_too_rare_for_a_column_is_no_change_once_it_has_one(site, tmp_path):
    weighed = shop(fact="<tr><th>Weight<td>{}0 g")
    shops = (shop() | {f"/book/{n}": weighed[f"/book/{n}"] for n in numbers} for numbers in ([1], range(1, 6)))
    before, after = days(site, tmp_path, *shops)
    assert after.columns == [*before.columns, "weight"]
    changed = webfoot.changes(tmp_path / "0", tmp_path / "1", pages=False)
    assert [(one.slot, one.new) for one in changed] == [("weight", f"{n}0 g") for n in range(2, 6)]


def test_a_table_and_an_api_gain_columns(site, tmp_path):
    def rows(isbn):
        return [
            {"title": b.title, "author": b.author, **({"isbn": f"978-{b.number}"} if isbn else {}), "price": b.price}
            for b in BOOKS[:8]
        ]

    def table(found):
        cells = ("".join(f"<td>{value}" for value in row.values()) for row in found)
        return frame("All", f"<table><tr><th>{'<th>'.join(found[0])}<tr>{'<tr>'.join(cells)}</table>")

    def answer(found):
        return reply(json.dumps({"books": found}), Content_Type="application/json")

    for page in table, answer:
        before, after = days(site, tmp_path / page.__name__, {"/all": page(rows(False))}, {"/all": page(rows(True))})
        assert (after.columns, list(after)) == ([*before.columns, "isbn"], rows(True))


@pytest.mark.parametrize("sale", SALES.values(), ids=SALES)
def test_a_sale_that_only_the_item_s_page_shows(site, tmp_path, sale):
    def priced(reduced):
        pages = {"/all": re.sub("<p>.*?</p>", "", shop()["/all"])}
        for book in BOOKS[:12]:
            usual = f'<p><span class="price">{book.price}</span></p>'
            price = sale.format(was=book.price, now=f"£{book.number}.05") if book.number in reduced else usual
            pages[f"/book/{book.number}"] = shop()[f"/book/{book.number}"].replace("</h1>", f"</h1>{price}")
        return pages

    _, during, after = days(site, tmp_path, priced([]), priced([2, 5, 7]), priced([]))
    assert (prices(during), prices(after)) == (wanted([2, 5, 7]), wanted([]))
