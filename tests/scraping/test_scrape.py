import csv
import json
from urllib.parse import parse_qsl, urlsplit

import pytest
from misbehaving import redirect, reply
from sample_shop import books, detail, listing, shop

import webfoot
from webfoot.extraction.joining import plan_join

BOOKS = books()


def scrape(site, path="/all", **options):
    return webfoot.scrape(site.url + path, delay=0, render="never", **options)


def test_the_command_gives_a_row_for_each_item_and_fetches_nothing_else(site, cli, tmp_path):
    done = cli("scrape", f"{site.url}/all", "-o", "books.csv", "--delay", 0)
    rows = list(csv.DictReader((tmp_path / "books.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["title"], row["price"], row["old_price"], row["author"]) for row in rows] == [
        (book.title, book.price, book.old_price or "", book.author) for book in BOOKS
    ]
    assert sorted(rows[0]) == ["author", "description", "image", "isbn", "link", "old_price", "pages", "price", "title"]
    assert [row["isbn"] for row in rows[1:4]] == ["978-0-1074", "", "978-0-1148"]
    assert sorted(site.asked) == sorted(site.pages)
    assert "14 items on 3 pages" in done.stderr


def test_an_item_on_several_pages_comes_once_and_a_failed_one_keeps_its_row(site):
    site.pages["/all?page=3"] = listing([BOOKS[0], *BOOKS[10:]])
    del site.pages["/book/2"]
    site.pages["/book/4"], site.pages["/new/4"] = redirect("/new/4"), site.pages["/book/4"]
    items = scrape(site)
    assert [row["title"] for row in items] == [book.title for book in BOOKS]
    assert (items[1]["price"], items[1]["author"], items[3]["author"]) == (BOOKS[1].price, None, BOOKS[3].author)
    assert (items.repeats, list(items.failed_items)) == (1, [f"{site.url}/book/2"])
    assert "1 page of items failed" in str(items)


def test_a_scrape_resumes_to_the_same_rows_and_a_project_keeps_them(site, tmp_path):
    whole = scrape(site)
    site.hits.clear()
    part = scrape(site, project=tmp_path, max_pages=4)
    assert len(part) == 5
    assert "not fetched" in str(part)
    assert len(scrape(site, project=tmp_path, details=False, max_pages=100)) == 14
    assert scrape(site, project=tmp_path).rows == whole.rows == webfoot.Project(tmp_path).items().rows
    assert sorted(site.asked) == sorted(site.pages)


def test_a_later_snapshot_has_the_same_columns(site, tmp_path):
    old = scrape(site, project=tmp_path / "old")
    site.pages = shop([book for book in BOOKS if not book.old_price])
    new = webfoot.scrape(project=tmp_path / "new", since=tmp_path / "old", delay=0)
    assert (new.columns, len(new)) == (old.columns, 11)


def test_a_discovery_fixes_the_columns_and_pages_need_not_be_followed(site):
    found = webfoot.discover(webfoot.read(f"{site.url}/all"), columns={"price": "cost", "title": "book"})
    items = scrape(site, discovery=found, details=False, next_pages=False)
    assert items.rows == [{"cost": book.price, "book": book.title} for book in BOOKS[:5]]
    assert scrape(site, columns=["pages", "title"])[0] == {"pages": "103", "title": BOOKS[0].title}


def test_rules_take_the_place_of_discovery(site):
    shown = [{"cost": book.price, "url": f"/book/{book.number}"} for book in BOOKS[:5]]
    for_listing = webfoot.learn([(site.pages["/all"], shown)])
    for_items = webfoot.learn([(detail(book, BOOKS[5:8]), [{"by": book.author}]) for book in BOOKS[:2]])
    items = scrape(site, rules=[for_items, for_listing])
    assert items.rows == [
        {"cost": book.price, "url": f"{site.url}/book/{book.number}", "by": book.author} for book in BOOKS
    ]
    assert scrape(site, rules=for_listing).columns == ["cost", "url"]
    assert scrape(site, rules=for_items).columns[-2:] == ["image", "by"]


def test_numbered_pages_bridge_one_that_fails(site):
    for number in 1, 3:
        pager = " ".join(f'<a href="/all?page={n}">{n}</a>' if n != number else f"<b>{n}</b>" for n in (1, 2, 3))
        site.pages["/all" if number == 1 else "/all?page=3"] = listing(BOOKS[5 * number - 5 : 5 * number], pager)
    del site.pages["/all?page=2"]
    items = scrape(site, details=False)
    assert (len(items), list(items.failed_pages)) == (9, [f"{site.url}/all?page=2"])
    assert sorted(site.asked) == ["/all", "/all?page=2", "/all?page=3"]


def test_a_listing_that_repeats_its_last_page_for_ever_ends(site):
    def page(hit):
        number = int(hit.path.partition("=")[2] or 1)
        return listing(BOOKS[:5] if number == 1 else BOOKS[5:9], f'<a href="/all?page={number + 1}">›</a>')

    site.pages = lambda hit: page(hit) if hit.path.startswith("/all") else None
    assert len(scrape(site, details=False)) == 9
    assert len(site.asked) == 3


ENVELOPES = {
    "/api": lambda rows, start: ({"results": rows, "next": f"/api?start={start + 5}" if start < 9 else None}, {}),
    "/api?offset=0&limit=5": lambda rows, start: (rows, {}),
    "/api?limit=5": lambda rows, start: ({"products": rows, "total": 14, "skip": start, "limit": 5}, {}),
    "/api?q=a": lambda rows, start: (rows, {"Link": f'</api?start={start + 5}>; rel="next"' if start < 9 else None}),
    "/api?q=b": lambda rows, start: ({"data": rows, "meta": {"page": start // 5 + 1, "total_pages": 3}}, {}),
    "/api?q=c": lambda rows, start: ({"items": rows, "next_cursor": f"c{start + 5}" if start < 9 else None}, {}),
}


@pytest.mark.parametrize("path", ENVELOPES)
def test_an_api_is_followed_to_its_end(site, path):
    def answer(hit):
        query = dict(parse_qsl(urlsplit(hit.path).query))
        if hit.path.startswith("/api/"):
            book = BOOKS[int(hit.path[5:]) - 1]
            body, headers = {"id": book.number, "name": book.title, "author": {"name": book.author}}, {}
        else:
            start = int(query.get("start") or query.get("offset") or query.get("skip") or query.get("cursor", "c0")[1:])
            start += 5 * (int(query.get("page", 1)) - 1)
            rows = [{"id": b.number, "name": b.title, "url": f"/api/{b.number}"} for b in BOOKS[start : start + 5]]
            body, headers = ENVELOPES[path](rows, start)
        return reply(json.dumps(body), Content_Type="application/json", **headers)

    site.pages = lambda hit: answer(hit) if hit.path.startswith("/api") else None
    items = scrape(site, path)
    assert items.columns == ["id", "name", "url", "author_name"]
    assert [row["author_name"] for row in items] == [book.author for book in BOOKS]
    assert len(site.asked) <= 14 + 4


def test_a_range_of_item_pages_gives_a_row_each(site):
    items = scrape(site, "/book/[4-8]")
    assert [(row["title"], row["link"]) for row in items] == [
        (b.title, f"{site.url}/book/{b.number}") for b in BOOKS[3:8]
    ]


def test_a_page_without_a_listing_is_an_error_that_says_why(site):
    site.pages["/all"] = "<div id=app></div><script>start()</script>"
    with pytest.raises(webfoot.WebfootError, match="needs JavaScript: rendering is off"):
        scrape(site)


def test_rows_that_share_a_link_are_not_one_item(site):
    def season(year, pager):
        rows = (f'<tr><td><a href="/book/{n}">{BOOKS[n].title}</a><td>{year}<td>{n * year % 7}' for n in range(1, 5))
        return f"<table><tr><th>Name<th>Year<th>Prizes{''.join(rows)}</table>{pager}"

    site.pages |= {"/all": season(2025, '<a href="?page=2">Weiter</a>'), "/all?page=2": season(2026, "")}
    assert [(row["year"], row["author"]) for row in scrape(site)] == [
        (year, book.author) for year in ("2025", "2026") for book in BOOKS[:4]
    ]


def test_a_later_snapshot_is_fetched_as_the_earlier_one_was(site, tmp_path):
    old = scrape(site, project=tmp_path / "old", max_pages=2, details=False)
    assert len(webfoot.scrape(project=tmp_path / "new", since=tmp_path / "old")) == len(old) == 10


def test_like_items_stay_apart_if_only_a_parameter_called_ref_names_them(site):
    titles = ["Night nurse", "Head chef", "Night nurse", "Welder", "Porter"]
    cards = (
        f"<li class=job><h3><a href='/job?ref={n}'>{one}</a></h3><p>{len(one)} hours</p>"
        for n, one in enumerate(titles)
    )
    site.pages["/jobs"] = f"<h1>Jobs</h1><ul>{''.join(cards)}</ul>"
    assert [row["title"] for row in scrape(site, "/jobs", details=False)] == titles


def test_a_price_that_the_item_s_data_repeats_as_a_number_gets_no_second_column():
    pairs = [({"price": f"${n}.00 USD"}, {"price_2": str(n), "weight": str(n + 1)}) for n in (12, 30, 45)]
    assert plan_join(pairs, ["price"], ["price_2", "weight"]) == {"price_2": "price", "weight": "weight"}


@pytest.mark.parametrize(
    ("button", "named"),
    [
        ("<a role=link tabindex=0>Next</a>", "Next"),
        ("<button>Load more books</button>", "Load more books"),
        ('<a href="#" aria-label="Page suivante">›</a>', "Page suivante"),
        ("<button disabled>Next</button>", None),
        ("<div class=carousel><button>Next</button></div>", None),
    ],
)
def test_items_behind_a_button_that_only_a_script_works_are_said_to_be_missing(site, button, named):
    rows = "".join(f"<tr><td>{book.title}<td>{book.price}" for book in BOOKS)
    site.pages["/all"] = f"<table><tr><th>Title<th>Price{rows}</table><p>Showing 1 to 14 of 90</p><div>{button}</div>"
    items = scrape(site)
    assert len(items) == 14
    assert str(items).startswith(f'Items are missing: "{named}" on {site.url}/all' if named else "Found 14")


def test_the_dead_next_link_of_a_last_page_hides_nothing(site):
    for path, some, link in (("/all", BOOKS[:7], "<a href=/all?page=2>"), ("/all?page=2", BOOKS[7:], "<a>")):
        rows = "".join(f"<tr><td>{book.title}<td>{book.price}" for book in some)
        site.pages[path] = f"<table><tr><th>Title<th>Price{rows}</table><div>{link}Next</a></div>"
    assert str(scrape(site)) == "Found 14 items on 2 pages."


def test_a_post_s_body_is_kept_though_the_listing_shows_most_posts_whole():
    listed = [{"description": f"A short note on day {n}."} for n in range(9)]
    posts = [{"body": row["description"]} for row in listed[:8]] + [{"body": "A long text, and not its summary."}]
    assert plan_join(list(zip(listed, posts, strict=True)), ["description"], ["body"]) == {"body": "body"}
