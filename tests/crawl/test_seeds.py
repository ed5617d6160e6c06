import json
import threading
import uuid

import pytest
from misbehaving import links, redirect, reply

import webfoot
from webfoot.crawl.seeds import expand
from webfoot.errors import UsageError, WebfootError
from webfoot.project import crawling
from webfoot.project.project import folder_of


def as_json(data, **headers):
    return reply(json.dumps(data), Content_Type="application/json", **headers)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("a/[9-11]", ["a/9", "a/10", "a/11"]),
        ("a/[001-002]{x,}", ["a/001x", "a/001", "a/002x", "a/002"]),
        ("a/[a-e:2]", ["a/a", "a/c", "a/e"]),
        (r"a?b=\[1-2\]", ["a?b=[1-2]"]),
        ('http://[::1]/?f[0]={"a":1,"b":2}', ['http://[::1]/?f[0]={"a":1,"b":2}']),
    ],
)
def test_ranges_are_written_as_for_curl(pattern, expected):
    assert list(expand(pattern)) == expected


@pytest.mark.parametrize("pattern", ["a/[5-1]", "a/[1-9:0]", "a/[1-999999999999]", "a/[1-999]/[1-999]"])
def test_an_empty_or_huge_range_is_refused(pattern):
    with pytest.raises(UsageError, match="range"):
        expand(pattern)


def test_json_is_stored_as_a_seed_or_a_next_page_and_stays_out_of_the_corpus(serve, project):
    site = serve(
        {
            "/api/1": as_json([{"name": "Kettle"}], Link='</api/0>; rel="prev", </api/2>; rel="next"'),
            "/api/2": as_json({"items": [{"next": "/item"}], "links": {"next": {"href": "/api/3"}}}),
            "/api/3": as_json({"items": [], "next": "/api/4"}),
            "/html": "<p>A page about kettles.</p>" + links("/api/9"),
            "/api/9": as_json([1]),
        }
    )
    project.crawl(f"{site.url}/{{api/1,html}}")
    assert project.paths() == ["/api/1", "/api/2", "/api/3", "/html"] and "/api/4" not in site.asked
    assert [one.url for one in webfoot.documents(project)] == [f"{site.url}/html"]
    assert project.crawl(f"{site.url}/api/9").pages == 5


@pytest.mark.parametrize(
    ("first", "query", "last"),
    [
        ({"meta": {"next_cursor": "b2"}}, "cursor=b2", {"meta": {"next_cursor": None}}),
        ({"next_cursor": 77}, "cursor=77", {"next_cursor": 0}),
        ({"nextPageToken": "b2"}, "pageToken=b2", {}),
        ({"offset": 0, "total": 2}, "offset=1", {"offset": 1, "total": 2}),
    ],
)
def test_an_api_is_followed_while_it_says_that_there_is_more(serve, project, first, query, last):
    site = serve({"/api": as_json({"items": [1]} | first), f"/api?{query}": as_json({"items": [2]} | last)})
    site.pages["/counted?page=1"] = as_json({"items": [3]})
    assert project.crawl(f"{site.url}/api", f"{site.url}/counted?page=1").outcomes == {"page": 3}


def test_an_api_that_ignores_its_cursor_is_named_and_stored_once(serve, project):
    summary = project.crawl(serve(lambda hit: as_json({"items": [1], "next_cursor": "b2"})).url)
    assert summary.outcomes == {"page": 1, "failed": 1} and "ignored its cursor" in str(summary)


@pytest.mark.parametrize("needed", [True, False])
@pytest.mark.parametrize("seed", ["/a?PHPSESSID=f00", "/sitemap.xml", "/go"])
def test_a_reserved_session_id_is_compared_wherever_the_url_comes_from(serve, project, seed, needed):
    site = serve({"/a?PHPSESSID=f00": "<p>Kettles", "/a": "<p>Tunnus puuttuu" if needed else "<p>Kettles"})
    site.pages["/sitemap.xml"] = f"<urlset><url><loc>{site.url}/a?PHPSESSID=f00</loc></url></urlset>"
    site.pages["/go"] = redirect("/a?PHPSESSID=f00")
    assert not project.crawl(site.url + seed).failed_seeds
    assert project.paths() == ["/a?PHPSESSID=f00" if needed else "/a"]
    if seed != "/sitemap.xml":
        assert [page.content for page in webfoot.read(site.url + seed, delay=0)] == [b"<p>Kettles"]


@pytest.mark.parametrize("link", ["/item/{}?PHPSESSID=f00", "/item?zenid={}"])
def test_scrape_keeps_a_session_id_that_the_items_need(serve, link):
    names = ["Kettle", "Teapot", "Toaster", "Blender"]
    cards = (f"<li><a href='{link.format(n)}'>{name}</a> <b>${n + 1}9.00</b></li>" for n, name in enumerate(names))
    pages = {"/": f"<ul>{''.join(cards)}</ul>"}
    for n, name in enumerate(names):
        pages[link.format(n)] = f"<h1>{name}</h1><dl><dt>Weight<dd>{n + 1} kg<dt>Colour<dd>{name} red</dl>"
    rows = list(webfoot.scrape(serve(lambda hit: pages.get(hit.path, "<p>Tunnus puuttuu")).url, delay=0))
    assert [row["weight"] for row in rows] == ["1 kg", "2 kg", "3 kg", "4 kg"]


def test_a_feed_is_polled_again_for_its_new_entries(serve, project):
    def feed(*paths):
        return reply("<rss>" + "".join(f"<item><guid>{path}</guid></item>" for path in paths), Content_Type="text/xml")

    site = serve({"/feed": [feed("/a"), feed("/b", "/a")], "/a": "A", "/b": "B"})
    project.crawl(f"{site.url}/feed")
    project.crawl()
    assert site.asked == ["/feed", "/a", "/feed", "/b"]


def test_a_failed_seed_is_a_failure_in_a_filled_project_and_is_fetched_when_given_again(serve, project):
    site = serve({"/": links("/late"), "/old": redirect("/later")})
    project.crawl(site.url)
    with pytest.raises(WebfootError, match=r"seed \S+/old failed: HTTP 404\. Check"):
        project.crawl(f"{site.url}/old")
    assert list(project.crawl(site.url, f"{site.url}/late").failed_seeds) == [f"{site.url}/late"]
    site.pages |= {"/late": "Late", "/later": "Later"}
    assert project.crawl(f"{site.url}/late", f"{site.url}/old").outcomes == {"page": 3, "redirect": 1}
    assert "Fetched nothing" in (said := str(project.crawl(site.url))) and "--since" in said


def test_a_resume_keeps_the_limits_the_delay_and_harmless_headers(serve, project):
    site = serve(lambda hit: hit.path + links(f"{hit.path}a"))
    project.crawl(site.url, delay=0.05, max_pages=2, headers={"Accept-Language": "fr"})
    assert webfoot.Project(project.path).crawl().pages == 2
    assert webfoot.Project(project.path).crawl(max_pages=4).pages == 4
    assert 0.05 <= site.hits[-1].time - site.hits[-2].time < 1 and site.hits[-1].headers["accept-language"] == "fr"


def test_a_session_parameter_is_dropped_only_if_the_page_is_the_same_without_it(serve, project):
    talks = [f"/talk?session={uuid.uuid5(uuid.NAMESPACE_URL, str(n))}" for n in range(8)]

    def pages(hit):
        path = hit.path.partition("?")[0]
        if path == "/talk":  # Without the parameter it shows the first talk.
            return f"Talk {talks.index(hit.path) if hit.path in talks else 0}"
        others = (f"/{name}?sid={uuid.uuid4().hex}" for name in "abcdefgh")
        return f"Page {path}" + links(*others, *(talks if path == "/h" else ())) if "robots" not in path else None

    summary = project.crawl(serve(pages).url)
    assert set(project.paths()) - {"/talk"} == {"/", *(f"/{name}" for name in "abcdefgh"), *talks}
    assert summary.outcomes["merged"] == 72 and "--no-avoid-traps" in str(summary)


def test_a_link_that_is_too_long_is_shown_and_can_be_a_seed(serve, project):
    path = "/" + "a" * 3000
    site = serve({"/": links(path), path: "Long"})
    assert "as a seed" in str(project.crawl(site.url)) and project.outcomes()[path] == "too long"
    assert project.crawl(site.url + path).outcomes == {"page": 2}


def test_documents_are_followed_under_a_limit_of_their_own(serve, project):
    def pdf(size, label):
        return reply(b"%PDF-1.4\n" + bytes(size), Content_Type=label)

    site = serve({"/a.pdf": pdf(5000, "application/octet-stream"), "/get?id=1": pdf(5000, "application/pdf")})
    site.pages |= {"/big.pdf": pdf(20_000, "application/pdf"), "/a.md": reply("# A", Content_Type="text/markdown")}
    site.pages["/"] = links(*site.pages)
    assert project.crawl(site.url, documents=False).outcomes == {"page": 1, "excluded": 3, "not text": 1}
    summary = project.crawl(site.url, f"{site.url}/get?id=1", max_size=1000, max_document_size=10_000)
    assert summary.outcomes == {"page": 4, "too large": 1}
    assert project.outcomes("media_type")["/a.pdf"] == "application/pdf"


def test_a_guide_alone_chooses_what_is_fetched_and_the_crawl_resumes(serve, project):
    site = serve({"/robots.txt": "Sitemap: /map", "/1": reply(links("/no"), X_Next="/2"), "/2": redirect("/3")})
    site.pages["/3"] = as_json([3], X_Next="/4", X_Robots_Tag="noindex")

    def guide(url, depth, response):
        return [(site.url + response.headers["x-next"], depth + 1)]

    crawling.crawl(folder_of(project), f"{site.url}/1", delay=0, guide=guide, max_pages=1)
    crawling.crawl(folder_of(project), f"{site.url}/1", delay=0, guide=guide)
    assert site.asked == ["/1", "/2", "/3", "/4"]
    with crawling.stored_pages(folder_of(project)) as pages:
        found, missing = pages.lookup(f"{site.url}/2"), pages.lookup(f"{site.url}/4")
    assert (found.url, found.content, found.headers["x-next"]) == (f"{site.url}/3", b"[3]", "/4")
    assert missing.error == "HTTP 404"


def test_another_thread_can_stop_a_crawl(serve, project):
    stop = threading.Event()
    site = serve(lambda hit: (len(site.asked) == 5 and stop.set()) or hit.path + links(f"{hit.path}a"))
    summary = project.crawl(site.url, stop=stop)
    assert summary.pages in (4, 5) and summary.outcomes["queued"] == 1


def test_a_pages_assets_are_fetched_under_the_same_guards(serve, project):
    private = serve({"/a.png": reply("", Content_Type="image/png")}, host="127.0.0.2")
    site = serve({"/": "A", "/robots.txt": "User-agent: *\nDisallow: /no", "/old.css": redirect("/a.css")})
    site.pages |= {"/a.css": reply("p{}", Content_Type="text/css"), "/away": redirect(f"{private.url}/a.png")}
    project.crawl(site.url)
    urls = [site.url + path for path in ("/old.css", "/no.css", "/away", "/")]
    style, *refused = webfoot.Project(project.path).assets(site.url, urls)
    assert style.content == b"p{}" and private.hits == []
    assert all(word in one.error for word, one in zip(("robots.txt", "private", "no style"), refused, strict=True))
