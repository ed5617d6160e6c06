import time
from email.utils import formatdate
from itertools import pairwise

import pytest
from misbehaving import links, redirect, reply

from webfoot.errors import WebfootError


def gaps(site):
    return [second.time - first.time for first, second in pairwise(site.hits)]


def test_robots_rules_hold_for_links_and_redirects_and_may_have_moved(serve, project):
    site = serve({"/": links("/no/a", "/go"), "/go": redirect("/no/b")})
    site.pages |= {"/robots.txt": redirect("/rules"), "/rules": "User-agent: *\nDisallow: /no/"}
    project.crawl(site.url)
    assert site.asked == ["/rules", "/", "/go"]
    assert project.outcomes()["/no/b"] == "robots"


def test_a_crawl_that_robots_txt_forbids_says_so_and_asks_again_next_time(serve, project):
    site = serve({"/": "Text", "/robots.txt": ["User-agent: *\nDisallow: /", reply("", 403)]})
    with pytest.raises(WebfootError, match=r"robots\.txt disallows"):
        project.crawl(site.url)
    assert project.crawl(site.url).pages == 1


def test_robots_5xx_blocks_the_host_until_it_answers(serve, project):
    site = serve({"/": "Text", "/robots.txt": [*[reply("", 503)] * 4, iter([b""]), reply("", 500), None]})
    with pytest.raises(WebfootError, match=r"robots\.txt answers HTTP 503"):
        project.crawl(site.url)
    assert site.asked == []
    assert project.crawl(site.url).pages == 1


def test_links_to_a_scheme_that_does_not_work_hold_up_nothing(serve, project):
    site = serve({"/a": "A"})
    site.pages["/"] = links(f"https://{site.name}/x", "/a")
    project.crawl(site.url, timeout=0.2)
    assert project.outcomes() == {"/": "page", "/a": "page", "/x": "failed"}


def test_the_default_delay_is_a_second_also_across_runs(serve, project):
    site = serve({"/": links("/a"), "/a": "A"})
    project.crawl(site.url, delay=1.0, max_pages=1)
    project.crawl(site.url, delay=1.0)
    assert len(site.hits) == 3 and min(gaps(site)) >= 1


def test_crawl_delay_prevails_and_holds_up_no_other_host(serve, project):
    slow = serve({"/": links("/a", "/b"), "/robots.txt": "User-agent: *\nCrawl-delay: 0.4"})
    fast = serve({"/": links(*range(20))})
    project.crawl(slow.url, fast.url)
    assert min(gaps(slow)) >= 0.4
    assert len(fast.asked) == 21 and fast.hits[-1].time < slow.hits[-1].time


@pytest.mark.parametrize(("status", "dated"), [(429, False), (503, True)])
def test_retry_after_holds_for_the_whole_host_and_no_page_is_lost(serve, project, status, dated):
    then = {"Date": formatdate(0, usegmt=True), "Retry_After": formatdate(1, usegmt=True) if dated else 1}
    site = serve({"/": links("/a", "/b"), "/a": [reply("Busy", status, **then), "A"], "/b": "B"})
    project.crawl(site.url, delay=0.01)
    assert project.paths() == ["/", "/a", "/b"]
    assert gaps(site)[2] >= 1


def test_a_host_that_asks_for_a_long_wait_keeps_its_urls_and_its_peace(serve, project):
    site = serve({"/": links("/a"), "/a": reply("", 429, Retry_After=86400)})
    project.crawl(site.url)
    summary = project.crawl(site.url)
    assert site.asked == ["/", "/a"]
    assert summary.outcomes["queued"] == 1 and "HTTP 429" in str(summary)


def test_pauses_grow_while_a_host_is_busy(serve, project):
    site = serve({"/": [*[reply("", 503)] * 4, "Text"]})
    project.crawl(site.url)
    assert all(gap >= 0.02 * 2**n for n, gap in enumerate(gaps(site)[1:]))


def test_a_host_that_stays_unavailable_is_left_and_the_next_run_tries_other_pages(serve, project, monkeypatch):
    monkeypatch.setattr("webfoot.crawl.hosts._LONGEST_PAUSE", 0.01)
    site = serve({"/": links(*range(12), "/a"), "/a": "A"} | {f"/{n}": reply("", 503) for n in range(12)})
    assert "13 URLs still queued" in str(project.crawl(site.url, delay=0.001))
    project.crawl(site.url, delay=0.001)
    assert project.paths() == ["/", "/a"]


def test_robots_tags_and_headers_are_obeyed(serve, project):
    site = serve(
        {
            "/": links("/hidden", "/end", "/header", "/other"),
            "/hidden": "<meta name=ROBOTS content='noindex, follow'>" + links("/a"),
            "/end": "<meta name=webfoot content=nofollow>" + links("/never"),
            "/header": reply(links("/never"), X_Robots_Tag="none"),
            "/other": reply("<meta name=otherbot content=none>", X_Robots_Tag="otherbot: noindex"),
            "/a": "A",
        }
    )
    project.crawl(site.url, contact="ann@example.org")
    assert project.paths() == ["/", "/a", "/end", "/other"] and "/never" not in site.asked
    assert {hit.headers["user-agent"].partition("/")[0] for hit in site.hits} == {"webfoot"}
    assert "ann@example.org" in site.hits[0].headers["user-agent"]


def test_slow_hosts_are_asked_side_by_side_over_kept_connections(serve, project):
    def slow(hit):
        time.sleep(0.5)
        return "Text"

    sites = [serve({"/": slow}) for _ in range(20)]
    project.crawl(*(site.url for site in sites))
    assert sum(site.hits[1].time < sites[0].hits[1].time + 0.5 for site in sites) > 10
    assert all(len({hit.port for hit in site.hits}) == 1 for site in sites)
