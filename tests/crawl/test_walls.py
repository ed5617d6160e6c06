import random

import pytest
from misbehaving import links, redirect, reply

from webfoot.crawl.credentials import Credentials
from webfoot.crawl.seeds import Seed
from webfoot.crawl.settings import CrawlSettings
from webfoot.errors import WebfootError

PATHS = [f"/doc/{n}" for n in range(40)]
COOKIE = {"Cookie": "sid=1"}
MENU = "<nav>" + "Section of the paper. " * 80 + links("/") + "</nav>"
WALLS = {
    "challenge": ("<title>Just a moment...</title><script>go()</script>", "a bot wall"),
    "challenge with 403": (reply("", 403, Cf_Mitigated="challenge"), "a bot wall"),
    "redirect to login": (lambda hit: redirect(f"/users/sign_in?next={hit.path}"), "a login page"),
    "login form": ("<h1>Connexion</h1><input name=u><input type=password>", "a login page"),
    "form at an odd address": (redirect("/gate"), "a login page"),
    "error": ("<h1>Oops</h1>Something went wrong.", "an error page"),
    "unknown words": (lambda hit: f"{MENU}Ruuhkaa: {hit.path} 12:03:{hit.port % 60:02}", "an error page"),
    "refusal": (reply("No", 403), "an error page"),
}


def prose(seed):
    generator = random.Random(seed)
    return "<p>" + " ".join("".join(generator.choices("abcdefghij", k=5)) for _ in range(30)) + "</p>"


def library(serve):
    pages = {path: prose(path) for path in PATHS}
    return serve(pages | {"/": prose(0) + links(*PATHS), "/gate": "Salasana <input type=password>"})


@pytest.mark.parametrize("headers", [None, COOKIE])
@pytest.mark.parametrize("name", WALLS)
def test_a_wall_stops_the_site_and_costs_no_page(serve, project, name, headers):
    site, (wall, kind) = library(serve), WALLS[name]
    real = site.pages
    site.pages = lambda hit: wall if len(site.asked) > 10 and hit.path != "/gate" else real.get(hit.path)
    summary = project.crawl(site.url, headers=headers, connections=1)
    assert (summary.pages, summary.outcomes["queued"]) == (10, 31) and len(site.asked) < 20
    assert kind in summary.problems[site.name]
    assert project.crawl(headers=headers).outcomes["queued"] == 31 and len(site.asked) < 36
    site.pages = real
    assert not project.crawl(headers=headers).problems
    assert project.paths() == sorted(["/", *PATHS])


def test_one_short_page_at_every_path_is_not_stored_though_the_home_page_works(serve, project):
    site = library(serve)
    site.pages |= dict.fromkeys(PATHS, "<p>Ruuhkaa.")
    assert project.crawl(site.url).outcomes == {"page": 1, "queued": 40} and len(site.asked) < 36
    assert project.crawl(detect_walls=False).outcomes == {"page": 41}


def test_one_page_with_a_menu_at_many_paths_stays_queued_while_the_rest_goes_on(serve, project):
    site = library(serve)
    real, site.pages = site.pages, site.pages | dict.fromkeys(PATHS[3:33], f"{MENU}Ruuhkaa.")
    assert project.crawl(site.url, connections=1).outcomes == {"page": 11, "queued": 30}
    site.pages = real
    assert project.crawl().outcomes == {"page": 41}


@pytest.mark.parametrize(("outage", "queued"), [(range(10, 14), 0), (range(39, 99), 3)])
def test_a_few_pages_of_error_in_unknown_words_are_not_stored(serve, project, outage, queued):
    site = library(serve)
    real = site.pages
    site.pages = lambda hit: f"{MENU}Ruuhkaa." if len(site.asked) in outage else real.get(hit.path)
    summary = project.crawl(site.url, connections=1)
    assert (summary.pages, summary.outcomes.get("queued", 0)) == (41 - queued, queued)
    assert not any(b"Ruuhkaa" in body for _, _, body in project.records())


@pytest.mark.parametrize("connections", [1, 6])
@pytest.mark.parametrize("outage", [{2}, {10}, {10, 11}, {7, 20, 33}, {41}], ids=str)
def test_a_passing_error_in_unknown_words_at_one_or_two_urls_is_asked_for_again(serve, project, outage, connections):
    site = library(serve)
    real, struck = site.pages, {PATHS[number - 2] for number in outage}
    site.pages = {path: f"{MENU}{page}" for path, page in real.items()}
    site.pages |= {path: [f"{MENU}<p>Ruuhkaa.", site.pages[path]] for path in struck}
    assert project.crawl(site.url, connections=connections).outcomes == {"page": 41}
    assert not any(b"Ruuhkaa" in body for _, _, body in project.records()) and len(site.asked) <= 42 + len(outage)


def test_an_outage_that_begins_at_the_last_url_keeps_it_queued(serve, project):
    site = library(serve)
    real = site.pages
    site.pages = lambda hit: "<p>Ruuhkaa." if len(site.asked) > 40 else real.get(hit.path)
    assert project.crawl(site.url, connections=1).outcomes == {"page": 40, "queued": 1}


@pytest.mark.parametrize("dead", [[0], [39], [5, 6], range(2, 40, 3), [3, 9, 37, 38, 39]], ids=str)
@pytest.mark.parametrize("form", ["/doc/{}", "/show.php?id={}"])
def test_the_page_for_missing_urls_is_not_stored_but_a_short_page_is(serve, project, form, dead):
    def missing(hit):
        is_ours = hit.path.startswith(form.format(""))
        return f"{MENU}<h1>Hupsista</h1><p>Sivua {hit.path} ei ole." if is_ours else None

    pages = {form.format(n): MENU + prose(n) for n in range(40) if n not in dead}
    pages |= {"/": MENU + links(*map(form.format, range(40))), form.format(21): f"{MENU}<p>Open from nine to five."}
    site = serve(lambda hit: pages.get(hit.path, missing))
    assert project.crawl(site.url, connections=1).outcomes == {"page": 41 - len(dead), "failed": len(dead)}
    assert project.paths() == sorted(pages)


def test_without_a_browser_a_missing_page_with_a_script_fails_and_a_shell_waits(serve, project):
    site, script = library(serve), "<script src=/a.js></script>"
    real = site.pages | {"/doc/9": f"{script}<div id=app></div>"}
    del real["/doc/20"]
    site.pages = lambda hit: real.get(hit.path, f"{script}<h1>Hupsista</h1>")
    summary = project.crawl(site.url, render="never")
    assert project.outcomes()["/doc/20"] == "failed" and summary.pages == 40 and summary.need_javascript


def test_a_thin_page_is_kept_on_a_site_that_ignores_part_of_its_urls(serve, project):
    pages = {f"/{n}": prose(n) for n in range(9)} | {"/4": "<title>Room 404</title>Ask at the desk."}
    home = links(*(f"/{n}/title?from=home" for n in range(9)))
    site = serve(lambda hit: home if hit.path == "/" else pages.get(hit.path[:2], pages["/0"]))
    assert project.crawl(site.url).outcomes == {"page": 10}


def test_a_seed_that_says_not_found_has_failed(serve, project):
    site = serve({"/gone": "<title>Page not found</title><h1>Sorry</h1>"})
    with pytest.raises(WebfootError, match="a page that says not found"):
        project.crawl(f"{site.url}/gone")


def test_a_short_list_of_links_is_not_the_empty_list(serve, project):
    def listing(hit):
        items = {"0": 30, "1": 30, "2": 0, "3": 1}.get(hit.path.partition("=")[2], 0)
        return "<h1>Shop</h1>" + "".join(f"<a href=#{n}>Item {hit.path[-1]}-{n} of ours</a>" for n in range(items))

    project.crawl(serve(listing).url + "/list?page=[0-3]", connections=1)
    assert {"/list?page=0", "/list?page=1", "/list?page=3"} <= set(project.paths())


def test_a_few_copies_of_a_page_are_pages(serve, project):
    site = library(serve)
    site.pages |= dict.fromkeys(PATHS[3:7], prose("copy")) | dict.fromkeys(PATHS[-3:], prose("last"))
    assert project.crawl(site.url, connections=1).outcomes == {"page": 41}


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [(redirect("/login"), "failed"), ("<h1>Page not found</h1>", "failed"), (redirect("/"), "redirect")],
)
def test_a_closed_or_dead_part_does_not_stop_the_rest_of_a_site(serve, project, answer, outcome):
    site = library(serve)
    site.pages |= dict.fromkeys(PATHS[3:33], answer)
    assert project.crawl(site.url, connections=1).outcomes == {"page": 11, outcome: 30}


def test_the_empty_answers_of_an_api_are_no_wall(serve, project):
    site = serve(dict.fromkeys(PATHS, reply("[]", Content_Type="application/json")))
    assert project.crawl(f"{site.url}/doc/[0-39]").outcomes == {"page": 40}


def test_pages_about_walls_are_pages(serve, project):
    pages = {
        "/captchas": "<title>Are you a robot?</title>" + "Sites ask you to verify that you are human. " * 40,
        "/login": "<h1>Log in</h1><input type=password>",
        "/hours": "<h1>Opening hours</h1>Nine to five.<form>Log in <input type=password></form>",
    }
    assert project.crawl(serve(pages | {"/": links(*pages)}).url).outcomes == {"page": 4}


def test_a_signed_in_crawl_does_not_sign_out(serve, project):
    exits = links("/logout", "/a?do=SignOut", "/hop") + '<a href="/bye">Se déconnecter</a>' + links("/blog-outline")
    site = serve({"/": exits, "/hop": redirect("/user/log_off"), "/blog-outline": links("/bye")})
    summary = project.crawl(site.url, headers=COOKIE)
    assert sorted(site.asked) == ["/", "/blog-outline", "/hop"]
    assert summary.outcomes["sign out"] == 4 and "end the session" in str(summary)


def test_a_crawl_that_had_credentials_does_not_go_on_without(serve, project, tmp_path):
    site = library(serve)
    project.crawl(site.url, headers=COOKIE, max_pages=3)
    for again in (project.crawl, lambda: type(project)(tmp_path / "new").crawl(since=project.path)):
        with pytest.raises(WebfootError, match="crawled with credentials"):
            again()
    assert len(site.asked) == 3
    assert project.crawl(headers=COOKIE, max_pages=5).pages == 5
    assert project.crawl(anonymous=True, max_pages=7).pages == project.crawl(max_pages=8).pages - 1


def test_only_the_seeds_cookies_are_taken_from_a_file_and_the_site_may_renew_them(serve, project, tmp_path):
    other = serve({"/b": "B"})
    site = serve({"/": reply(links("/a"), Set_Cookie="sid=new"), "/a": links(f"{other.url}/b")})
    lines = [
        "# Netscape HTTP Cookie File",
        "#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\told",
        "127.0.0.1\tFALSE\t/\tFALSE\t1000\texpired\t1",
        "127.0.0.1\tFALSE\t/elsewhere\tFALSE\t0\tpath\t1",
        "127.0.0.2\tFALSE\t/\tFALSE\t0\tbank\t1",
    ]
    (tmp_path / "cookies.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    project.crawl(site.url, cookies=tmp_path / "cookies.txt", hosts=[site.name, other.name])
    assert other.asked == ["/b"] and "cookie" not in other.hits[-1].headers
    assert [hit.headers["cookie"] for hit in site.hits[1:]] == ["sid=old", "sid=new"]
    assert [
        one.name for one in Credentials([Seed(f"{site.url}/")], CrawlSettings(cookies=tmp_path / "cookies.txt")).cookies
    ] == ["sid", "path"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"name": "sid", "value": "secret"}]', "line 1 is not a cookie"),
        ("example.org\tFALSE\t/\tFALSE\t0\tsid\tsecret", "no cookie for 127.0.0.1"),
        ("127.0.0.1\tFALSE\t/\tFALSE\t5\tsid\tsecret", "have expired"),
    ],
)
def test_a_useless_cookie_file_is_refused_without_showing_it(serve, project, tmp_path, text, cause):
    (tmp_path / "cookies.txt").write_text(text)
    with pytest.raises(WebfootError, match=cause) as error:
        project.crawl(serve({}).url, cookies=tmp_path / "cookies.txt")
    assert "secret" not in str(error.value)
