from misbehaving import links, redirect, reply

from webfoot.crawl.fetched import Fetched
from webfoot.crawl.fetching import fetch


def test_each_url_gets_one_result_in_order_and_no_link_is_followed(serve):
    site = serve(
        {
            "/robots.txt": "User-agent: *\nDisallow: /no\nSitemap: /map",
            "/old": redirect("/"),
            "/": reply(links("/link"), Content_Type="text/html; charset=utf-8"),
            "/data": reply("PNG", Content_Type="image/png"),
            "/x": redirect("/y"),
            "/y": redirect("/x"),
        }
    )
    paths = ["/old", "/no", "/", "/missing", "/data", "/x", "/y", "/old"]
    found = list(fetch([site.url + path for path in paths], delay=0))
    assert found[0] == found[2] == found[7] == Fetched(f"{site.url}/", links("/link").encode(), "text/html", "utf-8")
    assert [page.error for page in found[1:7] if page.error] == [
        "robots.txt disallows it",
        "HTTP 404",
        "it is no page or document that webfoot reads (image/png)",
        *["redirect loop"] * 2,
    ]
    assert sorted(site.asked) == ["/", "/data", "/missing", "/old", "/x", "/y"]


def test_many_urls_and_a_host_that_is_down(serve):
    site, down = serve(lambda hit: hit.path), serve({})
    down.close()
    found = list(fetch([down.url, *(f"{site.url}/{n % 230}" for n in range(250))], delay=0))
    assert found[0].error.startswith("no connection")
    assert [page.content.decode() for page in found[1:]] == [f"/{n % 230}" for n in range(250)]
