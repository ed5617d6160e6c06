from datetime import date

import pytest

from webfoot.corpus.metadata.publication import published
from webfoot.corpus.metadata.title import title
from webfoot.page import HTML, PLAIN, read_page

URL = "https://www.coastnews.example/pier"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<title>The pier reopens | The Daily Tide</title>", "The pier reopens"),
        ("<title>Coast News - Pier</title>", "Pier"),
        ("<title>Tide :: The north pier reopens after two years</title>", "The north pier reopens after two years"),
        (
            "<title>The Daily Tide: news - Pier</title><meta property=og:site_name content='The Daily Tide: news'>",
            "Pier",
        ),
        ("<title>Pier - a history - Tide</title><h1>Tide</h1><h2>Pier — a history</h2>", "Pier — a history"),
        (
            "<title>Home</title><meta property=og:title content='The pier - a history | CoastNews'>",
            "The pier - a history",
        ),
        ("<title>Well-kept piers</title>", "Well-kept piers"),
        ("<title>码头重新开放_海岸新闻网</title>", "码头重新开放"),
        ("<h2>Menu</h2><h1>The pier<a href=#top>¶</a></h1>", "The pier"),
        ("<title>Coast News</title>", "Coast News"),
        ("<title> | </title><p>text", None),
        ("<p>text", None),
    ],
)
def test_the_title_comes_without_the_sites_name(html, expected):
    assert title(read_page(html, HTML, URL)) == expected


@pytest.mark.parametrize(
    "html",
    [
        "<meta property=article:modified_time content=2021-01-01><meta name=DC.date content=2019-03-14T23:30:00-08:00>",
        "<meta name=pubdate content=20190314>",
        "<meta name=date content=2019-02-30><h1>Pier</h1><p>Thursday, March 14th, 2019",
        '<script type=application/ld+json>{"@graph": [3, {"datePublished": "2019-03-14"}]}</script>',
        "<span itemprop=datePublished>14. März 2019</span>",
        "<h1>Pier</h1><p>By Ann, <time datetime=2019-03-14><b>yesterday</b></time>",
        "<h1>La jetée</h1><p>Publié le 14 mars 2019 à 10h",
        "<p>14 de marzo de 2019<h1>El muelle</h1>",
        "<h1>Pier</h1><p>14.03.2019",
        "<h1>Pier</h1><p>3/14/2019",
        "<h1>码头</h1><p>2019年3月14日",
    ],
)
def test_the_date_is_read_from_metadata_or_the_byline(html):
    assert published(read_page(html, HTML)) == date(2019, 3, 14)


def test_the_address_can_give_the_date():
    assert published(read_page("text", PLAIN, "http://example.org/2019/03/14/pier")) == date(2019, 3, 14)


@pytest.mark.parametrize(
    "html",
    [
        "<h1>Pier</h1><p>03/04/2019",
        "<h1>Pier</h1><p>yesterday<p>© 2019",
        "<h1>Pier</h1><p>The pier was opened to the public on 14 March 1921 by the mayor of the town.",
        "<h1>Dates</h1><pre>2019-03-14</pre>",
        "<h1>Sales</h1><table><tr><td>2019-03-14<td>12<tr><td>2019-03-15<td>9</table>",
    ],
)
def test_no_date_is_guessed(html):
    assert published(read_page(html, HTML)) is None
