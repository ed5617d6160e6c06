import pytest

from webfoot.extraction.discovery.outline import Outline
from webfoot.extraction.discovery.paging import further_pages
from webfoot.page import read_page
from webfoot.web.api_paging import next_request

SITE = "http://shop.test"


@pytest.mark.parametrize(
    ("path", "pager", "expected"),
    [
        ("/c", '<a href="/c?x=k">Page suivante »</a>', ["/c?x=k"]),
        ("/c", '<a href="/c/b7">次へ</a>', ["/c/b7"]),
        ("/c", '<a href="/c?page=2">Järgmine</a> <a href="/c?sort=2">Hind</a>', ["/c?page=2"]),
        ("/c/", '<li class=next><a href="page-2.html"><i></i></a>', ["/c/page-2.html"]),
        ("/c", '<link rel=next href="/c/2">', ["/c/2"]),
        ("/c?page=2", '<a href="/c">Prev</a> <a href="/c?page=3">›</a> <a href="/c?page=9">»</a>', ["/c?page=3"]),
        ("/c/2", '<a href="/c/1">1</a> 2 <a href="/c/3">3</a> <a href="/c/4">4</a>', ["/c/3", "/c/4"]),
        ("/c?start=10", '<a href="?start=0">1</a> <b>2</b> <a href="?start=20">3</a>', ["/c?start=20"]),
        (
            "/c?page=3",
            '<a href="?page=1">1</a> <a href="?page=2">2</a> 3 <a class=disabled href="?page=4">Next</a>',
            [],
        ),
        ("/c?page=3", '<a href="?page=1">1</a> <a href="?page=2">2</a> <a href="?page=3">3</a>', []),
        ("/c?page=3", '<a href="?page=1">Next</a>', []),
        ("/c", '<a href="?start=8">Older jobs</a>', ["/c?start=8"]),
        ("/c?start=8", '<a href="?start=0">Uuemad</a> <a href="?start=16">Vanemad</a>', ["/c?start=16"]),
        ("/c", 'Show <a href="?per_page=2">2</a> <a href="?per_page=3">3</a>', []),
        ("/c", '2024 <a href="/c/2025">2025</a> <a href="/c/2026">2026</a>', []),
        ("/c", '<a href="/delivery">Next day delivery</a> <a href="/brands/next">Next jeans</a>', []),
        ("/c", '<a href="http://other.test/c?page=2">Next</a> <a href="/about">More</a>', []),
        ("/c", '<div class=carousel><a class=next href="/offer/2">›</a></div>', []),
        ("/", '<a href="#/basket">Basket</a> <a href="#top">Next</a> <a href="#/page/2">Suivant</a>', ["/#/page/2"]),
        ("/#!/c/2", '<a href="#!/c/1">1</a> 2 <a href="#!/c/3">3</a>', ["/#!/c/3"]),
        ("/#/page/2", '<a href="#/page/1">Next</a>', []),
        ("/a", "A " + " ".join(f'<a href="/{x}">{x}</a>' for x in "bcdefghij"), [f"/{x}" for x in "bcdefghij"]),
    ],
)
def test_further_pages(path, pager, expected):
    outline = Outline(read_page(f"<p>Some records</p><div>{pager}</div>", url=SITE + path))
    assert further_pages(outline, [(0, 12)] * 10) == [SITE + one for one in expected]


@pytest.mark.parametrize(
    ("query", "answer", "expected"),
    [
        ("?page=2", [], "?page=3"),
        ("?page=2", {"has_more": False}, None),
        ("?offset=10", {"total": 20}, None),
        ("?access_token=s", {"nextPageToken": "a b"}, "?access_token=s&pageToken=a+b"),
        ("", {"pageInfo": {"hasNextPage": True, "endCursor": "x"}}, "?after=x"),
        ("", [], None),
    ],
)
def test_next_request(query, answer, expected):
    assert next_request(f"{SITE}/api{query}", answer, 10) == (expected and f"{SITE}/api{expected}")


def test_the_next_chapter_of_a_table_of_contents_is_an_item_and_no_further_page():
    html = "<ul><li><a href=one.html>One</a><li><a href=two.html>Two</a></ul><p><a rel=next href=one.html>Next</a>"
    outline = Outline(read_page(html, url="http://docs.test/index.html"))
    assert further_pages(outline, [(0, 3), (5, 8)]) == []
