import calendar
import random
import re

import pytest
from misbehaving import links


def numbers(hit):
    return [int(number) for number in re.findall(r"-?\d+", hit.path.replace("-0", "/0").replace("-1", "/1"))]


def prose(seed):
    generator = random.Random(seed)
    return "<p>" + " ".join("".join(generator.choices("abcdefghij", k=5)) for _ in range(30)) + "</p>"


def wall_calendar(hit):
    year, month, *day = numbers(hit) or (2024, 5)
    if day:
        return f"<h1>{calendar.day_name[day[0] % 7]} {day[0]} {calendar.month_name[month]} {year}</h1>No events"
    others = [(year + month // 12, month % 12 + 1), (year - (month == 1), (month - 2) % 12 + 1), (year + 1, month)]
    days = links(*(f"/events/{year}/{month}/{day}" for day in range(1, 29)))
    return f"<h1>{calendar.month_name[month]} {year}</h1>{days}" + links(*(f"/events/{y}/{m}" for y, m in others))


def counter(hit):
    n = int(hit.path.partition("=")[2] or 0)
    return f"<p>{calendar.month_name[n % 12 + 1]} {n // 12}, made at {hit.time}</p>" + links(
        f"?m={n + 1}", f"?m={n - 1}"
    )


TRAPS = {
    "calendar": wall_calendar,
    "counter": counter,
    "future with text": lambda hit: prose(hit.path) + links(f"/?year={[2024, *numbers(hit)][-1] + 1}"),
    "loop": lambda hit: prose(hit.path) + links("again/"),
    "branching loop": lambda hit: f"<p>You are at {hit.path}</p>" + links("a/", "b/", "c/", "d/"),
    "growing query": lambda hit: links(f"/login?next={hit.path.partition('=')[2]}x"),
    "unknown session id": lambda hit: links(*(f"/{name}?visit={hit.time}" for name in "abcdef")),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_ends_by_itself(serve, project, name):
    summary = project.crawl(serve(TRAPS[name]).url, max_pages=1000)
    assert summary.pages < 700 and summary.outcomes["trap"] and "queued" not in summary.outcomes


def test_real_pages_behind_many_empty_ones_clear_their_family(serve, project):
    site = serve({f"/news?date={n}": "Nothing" if n < 200 else prose(n) for n in range(400)})
    site.pages["/?date=all"] = links(*site.pages)
    assert project.crawl(f"{site.url}/?date=all").outcomes == {"page": 401}


def test_traps_can_be_entered_on_request(serve, project):
    site = serve(TRAPS["loop"])
    assert project.crawl(site.url).pages < 20
    assert project.crawl(site.url, avoid_traps=False, max_pages=30).pages == 30


def test_a_catalogue_and_its_pagination_are_fetched_whole_however_plain(serve, project):
    def pages(hit):
        n = [1, *numbers(hit)][-1]
        if hit.path.startswith("/item"):
            return f"Item {n}" + links(f"/item?no={n * 7 % 3000}", f"/item?no={n * 11 % 3000}")
        return links(*(f"/item?no={n * 10 - k}" for k in range(1, 11)), f"/list?page={min(n + 1, 300)}")

    assert project.crawl(f"{serve(pages).url}/list?page=1").pages == 3300


@pytest.mark.parametrize(("path", "text"), [("/?id={}", str), ("/diary?date={}", prose), ("/page/{}/", prose)])
def test_a_long_chain_of_records_or_of_texts_is_fetched_whole(serve, project, path, text):
    site = serve({path.format(n): text(n) + links(path.format(n + 1)) for n in range(600)})
    assert project.crawl(site.url + path.format(0)).pages == 600


def test_a_listing_without_words_is_no_trap_while_its_items_have_some(serve, project):
    site = serve({f"/list?page={n}": f"Page {n}" + links(f"/item/{n}", f"/list?page={n + 1}") for n in range(450)})
    site.pages |= {f"/item/{n}": prose(n) for n in range(450)}
    assert project.crawl(f"{site.url}/list?page=0").pages == 900
