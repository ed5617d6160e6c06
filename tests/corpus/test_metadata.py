from datetime import date

import pytest

import webfoot

URL = "https://www.coastnews.example/pier"
TEXT = "<p>The north pier, closed since the storms of last winter, reopens on Friday after repairs that took longer \
and cost more than the harbour board had planned, its chair told the council this week.</p>"


def read(html, url=None):
    return webfoot.text(f"<!doctype html>{html}", url=url, lang="en")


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
        ("<h1>The pier<a class=headerlink href=#top>&#xf0c1;</a></h1>", "The pier"),
        ("<title>Coast News</title>", "Coast News"),
        ("<title>Fees | Northern Harbours and Pilotage Authority</title>", "Fees"),
        (f"<title>Fees - Tide Press</title><h1><a href=/>Tide Press</a></h1>{TEXT}", "Fees"),
        (f"<title>Coast News</title><h2>The pier reopens</h2>{TEXT}", "The pier reopens"),
        ("<title> | </title><p>text", None),
        ("<p>text", None),
    ],
)
def test_the_title_comes_without_the_sites_name(html, expected):
    assert read(html, URL).title == expected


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
        "<h1>码头</h1><p>更新：2020年1月1日 发布：2019年3月14日",
        "<h1>Molo</h1><p>Aktualizacja: 2 maja 2020, opublikowano 14 marca 2019",
        "<h1>Мол</h1><p>14 марта 2019 г.",
        f"<h1>Pier</h1><p>Updated 3 June 2023<p>14 March 2019{TEXT}",
        f"<h1>Pier to close on 3 June 2023</h1>{TEXT}<p>Posted on 14 March 2019",
        f"<h1>Pier</h1><p>Oslo, 14 March 2019 – {TEXT[3:]}",
        "<meta property=article:published_time content=2019-03-15T02:00:00Z><h1>Pier</h1><p>March 14, 2019",
        """<script type=application/ld+json>{"@graph": [{"@type": "WebSite", "datePublished": "2001-01-01"},
        {"@type": "NewsArticle", "datePublished": "2019-03-14"}]}</script>""",
    ],
)
def test_the_date_is_read_from_metadata_or_the_byline(html):
    assert read(html).date == date(2019, 3, 14)


def test_the_address_can_give_the_date():
    assert webfoot.text("text", url="http://example.org/2019/03/14/pier").date == date(2019, 3, 14)


@pytest.mark.parametrize(
    "html",
    [
        "<h1>Pier</h1><p>03/04/2019",
        "<h1>Pier</h1><p>yesterday<p>© 2019",
        "<h1>Pier</h1><p>The pier was opened to the public on 14 March 1921 by the mayor of the town.",
        f"<h1>Pier</h1><p>It closed on 3 June 2023.{TEXT}",
        f"<meta property=article:modified_time content=2021-01-01><h1>Pier</h1><p>Last updated: 3 June 2023{TEXT}",
        f"<header><div id=clock>3 June 2023</div></header><h1>Pier</h1>{TEXT}",
        f"<h1>Pier</h1>{TEXT}<div class=comments><p>Posted on 3 June 2023</div>",
        f"<h1>Pier</h1>{TEXT}<aside><article><time itemprop=datePublished>2023-06-03</time></article></aside>",
        f"<h1>Pier</h1><p>Deadline: 3 June 2023{TEXT}",
        f"<div>Monday 3 June 2023</div><main><h1>Pier</h1>{TEXT}</main>",
        f"<h1>Pier</h1>{TEXT}<section><h2>2 reacties</h2><p><time>2023-06-03</time></section>",
        "<h1>Dates</h1><pre>2019-03-14</pre>",
        "<h1>Sales</h1><table><tr><td>2019-03-14<td>12<tr><td>2019-03-15<td>9</table>",
    ],
)
def test_no_date_is_guessed(html):
    assert read(html).date is None


def test_a_slug_that_starts_with_a_number_is_no_day():
    assert read("<h1>Piers</h1>", "http://example.org/2019/03/10-piers-to-see").date is None


def test_the_pages_language_settles_the_order_of_day_and_month():
    assert read("<html lang=fr><h1>La jetée</h1><p>03/04/2019").date == date(2019, 4, 3)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<h1>Pier</h1><p>By Ann Lee and Bo van Dam | 3 May 2021", "Ann Lee; Bo van Dam"),
        ("<h1>Pier</h1><p>Posted on 3 May 2021 by <a href=/u>ann</a>", "ann"),
        ("<html lang=de><h1>Mole</h1><p>3. Mai 2021, von Anna Klein", "Anna Klein"),
        ("<h1>Pier</h1><p>By Ann Lee, Harbour Correspondent", "Ann Lee"),
        ("<h1>Jetée</h1><p>Par Jeanne d’Arc le 3 mai 2021", "Jeanne d’Arc"),
        ("<h1>Jetée</h1><p>Publié le 1er août 2021 par Jean Roy, mis à jour le 5 août 2021", "Jean Roy"),
        ("<h1>Мол</h1><p>Автор: Анна Ли", "Анна Ли"),
        ("<h1>码头</h1><p>作者：李安", "李安"),
        ("<h1>Pier</h1><div class=author><b>Ann Lee</b><button>Follow</button></div>", "Ann Lee"),
        (
            "<meta name=citation_author content='Lee, Ann'><meta name=citation_author content='Dam, Bo'>",
            "Ann Lee; Bo Dam",
        ),
        (
            """<script type=application/ld+json>[{"@type": "Article", "author": {"@id": "#a"}},
            {"@type": "Person", "@id": "#a", "name": "Ann Lee"}]</script>""",
            "Ann Lee",
        ),
        ("<meta name=author content=admin><h1>Pier</h1><p>By Friday the work will be done.", None),
        ("<h1>Pier</h1><p>Photo by Ann Lee", None),
    ],
)
def test_the_author_is_named(html, expected):
    assert read(html + TEXT + "<div class=comment><p class=author>Troll Smith</div>").author == expected


def test_a_rows_own_author_outranks_the_pages():
    (document,) = webfoot.documents([{"html": "<meta name=author content='Ann Lee'>", "author": ["B. Dam", "C. Oh"]}])
    assert document.author == "B. Dam; C. Oh"
