import json
import re
import sqlite3
from dataclasses import replace

import pytest
from misbehaving import reply
from sample_shop import books, detail, listing, shop

import webfoot

BOOKS = books()
LATER = [replace(BOOKS[0], price="£41.77"), *BOOKS[1:3], *BOOKS[4:], books(15)[-1]]


def brief(found, what="record"):
    return [(one.change, (one.key or one.page).rpartition("/")[2], one.slot) for one in found if one.what == what]


def snapshots(site, folder, pages, **options):
    webfoot.scrape(f"{site.url}/all", project=folder / "old", delay=0)
    site.pages = pages
    webfoot.scrape(project=folder / "new", since=folder / "old", delay=0, **options)
    return folder / "old", folder / "new"


def test_records_and_pages_that_were_added_removed_and_changed(site, tmp_path, cli):
    snapshots(site, tmp_path, shop(LATER))
    done = cli("changes", "old", "new")
    found = [webfoot.Difference(**json.loads(line)) for line in done.stdout.splitlines()]
    assert brief(found) == [("changed", "1", "price"), ("removed", "4", None), ("added", "15", None)]
    assert (found[0].old, found[0].new, found[1].old["title"]) == ("£18.27", "£41.77", BOOKS[3].title)
    pages = {one.page.removeprefix(site.url): one for one in found if one.what == "page" and "/book/" in one.page}
    assert {path: one.change for path, one in pages.items()} == {
        "/book/1": "changed",
        "/book/4": "removed",
        "/book/15": "added",
    }
    assert (pages["/book/1"].old, pages["/book/1"].new) == ("£18.27", "£41.77")
    assert "Records: 1 added, 1 removed, 1 changed." in done.stderr


def test_what_a_crawl_failed_to_reach_is_neither_removed_nor_changed(site, tmp_path):
    broken = shop(BOOKS) | {"/all?page=3": reply("No", 403), "/book/2": reply("No", 403)}
    old, new = snapshots(site, tmp_path, broken)
    for found in webfoot.changes(old, new), webfoot.changes(new, old):
        assert (list(found), found.unreached) == ([], {"record": 4, "page": 6})


def test_a_crawl_cut_short_removes_nothing(site, tmp_path):
    assert list(webfoot.changes(*snapshots(site, tmp_path, shop(BOOKS), max_pages=4))) == []


def test_a_new_crawl_has_the_rule_sets_which_join_and_add_snapshots_to_a_database(site, tmp_path):
    old, new = webfoot.Project(tmp_path / "old"), webfoot.Project(tmp_path / "new")
    old.crawl(f"{site.url}/all", delay=0, exclude="sort|basket")
    shown = [{"price": book.price, "url": f"/book/{book.number}"} for book in BOOKS[:5]]
    old.add_rules(webfoot.learn([(site.pages["/all"], shown)]), name="list")
    old.add_rules(webfoot.learn([(detail(book, BOOKS[5:8]), [{"by": book.author}]) for book in BOOKS[:2]]), name="book")
    site.pages = shop(LATER)
    new.crawl(since=old, delay=0)
    assert [(row["price"], row["by"]) for row in new.join_records("list", "book")] == [
        (b.price, b.author) for b in LATER
    ]
    found = webfoot.changes(old, new, key="url", pages=False)
    assert (found.keys["list"], [one.new for one in found if one.slot]) == (["url"], ["£41.77"])
    for project in old, new, new:
        project.export_records(tmp_path / "history.sqlite", rules="book", append=True)
    with sqlite3.connect(tmp_path / "history.sqlite") as database:
        counts = database.execute("SELECT date(snapshot) NOTNULL, count(*) FROM records GROUP BY snapshot").fetchall()
    assert counts == [(1, 14), (1, 14)]


def test_two_sheets_are_compared_by_a_key_that_is_not_the_rank_or_the_price(tmp_path):
    (tmp_path / "a.csv").write_text("rank,team,fee\n1,Oslo,£5\n2,Rome,£6\n3,Bern,£7\n", "utf-8")
    (tmp_path / "b.csv").write_text("rank,team,fee\n1,Rome,£6\n2,Oslo,£5\n3,Riga,£7\n", "utf-8")
    found = webfoot.changes(tmp_path / "a.csv", tmp_path / "b.csv")
    assert brief(found) == [
        ("changed", "Oslo", "rank"),
        ("changed", "Rome", "rank"),
        ("removed", "Bern", None),
        ("added", "Riga", None),
    ]
    with pytest.raises(webfoot.UsageError, match="The slots are: fee, rank, team"):
        webfoot.changes(tmp_path / "a.csv", tmp_path / "b.csv", key="sku")


def redesigned(page):
    page = re.sub(r'class="(\w+)', lambda match: f'class="x{match[1][::-1]}', page)
    return re.sub(
        r"(</?)(h3|h1|span|li)\b",
        lambda match: match[1] + {"h3": "h4", "h1": "h2", "span": "b", "li": "div"}[match[2]],
        page,
    )


def test_relearning_a_listing_outvotes_the_prices_that_have_changed():
    rules = webfoot.learn([(listing(BOOKS[:7]), [{"price": b.price, "url": f"/book/{b.number}"} for b in BOOKS[:7]])])
    reduced = [replace(b, price=f"£{b.number}.05", old_price=b.price) if b.number % 3 == 1 else b for b in BOOKS]
    mended = webfoot.relearn(rules, listing(BOOKS[:10]), redesigned(listing([*reduced[1:10], reduced[12]])))
    assert mended.extract(redesigned(listing(reduced))) == [
        {"price": b.price, "url": f"/book/{b.number}"} for b in reduced
    ]


def test_the_command_relearns_from_two_folders_and_names_the_slot_that_is_gone(tmp_path, cli):
    def labels(book):
        return [{"title": book.title, "price": book.price, "pages": str(90 + 13 * book.number)}]

    webfoot.learn([(detail(book), labels(book)) for book in BOOKS[:3]]).save(tmp_path / "rules.yaml")
    for folder in "old", "new":
        (tmp_path / folder).mkdir()
    for book, later in zip(BOOKS[:3], LATER, strict=False):
        (tmp_path / "old" / f"{book.number}.html").write_text(detail(book), "utf-8")
        page = re.sub("<tr><th>Pages.*?</tr>", "", redesigned(detail(later)))
        (tmp_path / "new" / f"{book.number}.html").write_text(page, "utf-8")
    assert '"pages" could not be mended' in cli("relearn", "rules.yaml", "old", "new", "-o", "mended.yaml").stderr
    found = webfoot.load_rules(tmp_path / "mended.yaml").extract(redesigned(detail(BOOKS[9])))
    assert found == [{"title": BOOKS[9].title, "price": BOOKS[9].price}]


def test_sheets_of_two_saved_pages_differ_only_in_their_records(tmp_path):
    for name, stock in ("old", BOOKS[:3]), ("new", LATER[:3]):
        found = webfoot.discover({"id": f"{name}.html", "html": listing(stock)})
        webfoot.write_rows(found.rows, tmp_path / f"{name}.xlsx")
    assert brief(webfoot.changes(tmp_path / "old.xlsx", tmp_path / "new.xlsx")) == [("changed", "1", "price")]
