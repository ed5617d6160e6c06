import gzip

import pytest
from misbehaving import links, redirect, reply

from webfoot.errors import UsageError, WebfootError


def test_links_come_from_broken_html_frames_maps_base_and_refresh(serve, project):
    site = serve(
        {
            "/": "<p><A HREF=a#x>a<table><a href=' b\n'><map><area href=c></map><iframe src=frames></iframe>"
            "<a href=based><a href=refresh><a href='mailto:x@example.org'><a href='http://[bad'><!-- <a href=no> -->",
            "/a": "<base href='http://'><meta http-equiv=refresh content='0;url=https://'>",
            "/frames": "<frameset><frame src=d></frameset>",
            "/based": "<base href='/sub/'><a href=a>",
            "/refresh": "<meta http-equiv=Refresh content='0; URL=e'>",
            "/e": reply("Soon", Refresh="0; url='/f'"),
        }
        | {path: f"Page {path[-1]}" + links("/", "", "#top") for path in ("/b", "/c", "/d", "/sub/a", "/f")}
    )
    project.crawl(site.name)
    assert project.paths() == sorted(site.asked) == sorted(site.pages)


def test_the_same_relative_link_is_resolved_anew_on_each_page(serve, project):
    site = serve({"/": links("a/x", "a/y", "b/x")} | dict.fromkeys(["/a/x", "/a/y", "/b/x"], links("z", "?q")))
    project.crawl(site.url)
    assert {"/a/z", "/b/z", "/a/x?q", "/a/y?q", "/b/x?q"} <= set(site.asked)


def test_a_query_is_sent_in_the_encoding_of_its_page(serve, project):
    site = serve({"/": reply(links("/é?q=é").encode("cp1252"), Content_Type="text/html; charset=latin1")})
    project.crawl(site.url)
    assert site.asked == ["/", "/%C3%A9?q=%E9"]


def test_spellings_of_one_url_are_fetched_once_and_as_written(serve, project):
    site = serve({"/": links("/~a?y=1&x=", "/%7Ea?x=&y=1", "/~a?y=1&x=&utm_source=z")})
    project.crawl(site.url)
    assert site.asked == ["/", "/~a?y=1&x="]


def test_a_site_that_insists_on_its_session_id_is_stored_without_it(serve, project):
    def pages(hit):
        if "PHPSESSID" in hit.path:
            return links(f"/a?PHPSESSID={len(site.hits)}", "/")
        return redirect(f"{hit.path}?PHPSESSID={len(site.hits)}")

    site = serve(pages)
    project.crawl(site.url)
    assert project.paths() == ["/", "/a"]


@pytest.mark.parametrize("form", ["{}?PHPSESSID={}", "{};jsessionid={}"])
def test_a_reserved_session_id_is_merged_though_the_page_has_a_counter(serve, project, form):
    paths = [f"/{name}.html" for name in "abcdefghijkl"]

    def pages(hit):
        menu = links(*(form.format(path, len(site.hits)) for path in [*paths, "/logo.png"]))
        return f"<h1>The page {hit.path[:2]}</h1><p>Visit {len(site.hits)}{menu}"

    site = serve(pages)
    assert project.crawl(site.url, include=[r"\.(html|png)$"]).outcomes["merged"] > len(paths)
    assert project.paths() == ["/", *paths] and len(site.asked) < 30
    assert not any("logo" in path for path in site.asked)


@pytest.mark.parametrize("form", ["{}?PHPSESSID=f00", "{};jsessionid=f00"])
def test_a_reserved_session_id_stays_if_the_page_needs_it(serve, project, form):
    pages = {form.format(f"/{name}", name): f"<p>All about {name}" for name in "abcdefgh"}
    site = serve(lambda hit: (pages | {"/": links(*pages)}).get(hit.path, "<p>Tunnus puuttuu"))
    project.crawl(site.url)
    assert project.paths() == ["/", *pages]


def test_a_redirect_may_come_back_after_setting_a_cookie(serve, project):
    site = serve(
        {"/": lambda hit: "Welcome" if "cookie" in hit.headers else redirect("/gate")}
        | {"/gate": redirect("/", Set_Cookie="seen=1")}
    )
    project.crawl(site.url)
    assert project.paths() == ["/"]


def test_a_refresh_that_redirects_back_stores_the_page_once(serve, project):
    site = serve({"/": reply("<meta http-equiv=refresh content='9;url=/a'>", Set_Cookie="a=b"), "/a": redirect("/")})
    project.crawl(site.url)
    assert project.paths() == ["/"]


def test_redirects_that_never_arrive_fail(serve, project):
    fixed = {
        "/": links("/a", "/n", "/file"),
        "/a": redirect("/b"),
        "/b": redirect("/a"),
        "/file": redirect("file:///x"),
    }
    site = serve(lambda hit: fixed.get(hit.path) or redirect(hit.path + "n"))
    project.crawl(site.url)
    details = project.outcomes("detail")
    assert (details["/b"], details["/" + "n" * 11]) == ("redirect loop", "too many redirects")
    assert details["/file"] == "redirect to no web address"
    assert len(site.asked) == len(set(site.asked))


def test_sitemaps_give_pages_and_are_not_pages(serve, project):
    site = serve({"/": links("/robots.txt"), "/a": "A", "/b": "B", "/soft.xml": "<h1>No such page</h1>"})
    index = f"<sitemapindex><loc>{site.url}/1.xml.gz</loc><loc>{site.url}/2.txt</loc><loc>/soft.xml</loc>"
    site.pages |= {
        "/robots.txt": reply(f"Sitemap: {site.url}/index.xml", Content_Type="text/plain"),
        "/index.xml": reply(index, Content_Type="application/xml"),
        "/1.xml.gz": reply(gzip.compress(b"<urlset><loc>/a</loc></urlset>"), Content_Type="application/x-gzip"),
        "/2.txt": reply(f"{site.url}/b\n", Content_Type="text/plain"),
    }
    project.crawl(site.url)
    assert project.paths() == ["/", "/a", "/b"]


def test_links_go_before_sitemaps_and_a_linked_sitemap_is_read(serve, project):
    site = serve({"/": links("/a", "/sitemap.xml"), "/a": links("/b"), "/robots.txt": "Sitemap: /map"})
    site.pages["/sitemap.xml"] = reply("<urlset><loc>/c</loc>", Content_Type="text/xml")
    project.crawl(site.url, connections=1)
    assert site.asked == ["/", "/a", "/sitemap.xml", "/b", "/c", "/map"]


def test_a_feed_may_be_a_seed(serve, project):
    site = serve({"/feed": reply("<rss><link>/a</link></rss>", Content_Type="application/rss+xml"), "/a": "A"})
    project.crawl(f"{site.url}/feed")
    assert project.paths() == ["/a"]


def test_a_seed_that_redirects_brings_its_target_and_a_link_does_not(serve, project):
    outside = serve({"/": "Outside"})
    target = serve({"/": links("/a", "/away", outside.url), "/a": "A", "/away": redirect(f"{outside.url}/x")})
    project.crawl(serve({"/": redirect(target.url)}).url)
    assert project.paths() == ["/", "/a"]
    assert outside.hits == [] and project.outcomes()["/x"] == "out of scope"


def test_a_wider_scope_and_new_seeds_go_on_from_the_links_already_found(serve, project):
    second, third = serve({"/b": "B"}), serve({"/": "C", "/c": "C"})
    first = serve({"/a": links(f"{second.url}/b", f"{third.url}/c")})
    project.crawl(f"{first.url}/a", hosts=[first.name, second.url])
    assert project.paths() == ["/a", "/b"]
    project.crawl(third.url)
    assert (project.paths(), first.asked) == (["/", "/a", "/b", "/c"], ["/a"])


def test_the_scope_is_searched_in_host_names(serve, project):
    other = serve({"/b": "B"})
    site = serve({"/": links(f"{other.url}/b")})
    with pytest.raises(WebfootError, match="outside the scope"):
        project.crawl(site.url, scope=r"\.tn$")
    assert site.hits == []
    assert project.crawl(site.url, scope=r"\.0\.1$").sites == 2


def test_include_and_exclude_patterns_hold_for_redirects_and_can_be_lifted(serve, project):
    site = serve({"/": links("/d/a", "/d/old", "/d/go", "/b"), "/d/go": redirect("/c")})
    site.pages |= dict.fromkeys(["/d/a", "/d/old", "/b", "/c"], "Text")
    project.crawl(site.url, include="/d/", exclude="old")
    project.crawl()
    assert (project.paths(), project.outcomes()["/c"]) == (["/", "/d/a"], "excluded")
    project.crawl(site.url)
    assert project.paths() == ["/", "/b", "/c", "/d/a"]
    project.crawl(exclude="")
    assert project.paths() == ["/", "/b", "/c", "/d/a", "/d/old"]


def test_a_seed_does_not_redirect_into_what_is_excluded(serve, project):
    site = serve({"/a": "A", "/b": redirect("/logout")})
    project.crawl(f"{site.url}/a", f"{site.url}/b", exclude="/a|/logout")
    assert sorted(site.asked) == ["/a", "/b"]


def test_limits_are_exact_and_can_be_raised(serve, project):
    site = serve(lambda hit: links(*(f"{hit.path}{c}" for c in "abc")) if len(hit.path) < 5 else None)
    assert project.crawl(site.url, max_depth=1).pages == 4
    assert project.crawl(site.url, max_pages=9).pages == 9
    assert project.crawl(site.url, max_host_pages=20).pages == len(site.asked) == 20
    assert project.crawl(site.url, max_time=0.3, delay=1).pages <= 21


@pytest.mark.parametrize(
    "options",
    [{"scope": "*.tn"}, {"delay": float("nan")}, {"timeout": 0}, {"headers": {"A": "b\r\nC: d"}}, {"proxy": "a b"}],
)
def test_bad_options_are_refused_before_anything_is_written(project, options):
    with pytest.raises(UsageError):
        project.crawl("127.0.0.1:1", **options)
    assert not project.path.exists()
