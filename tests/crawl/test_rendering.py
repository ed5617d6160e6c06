import json
import mimetypes
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from misbehaving import links, redirect, reply
from warcio.archiveiterator import ArchiveIterator

import webfoot
from webfoot.crawl.browser import fetcher
from webfoot.errors import WebfootError

psutil = pytest.importorskip("psutil")
processes = pytest.importorskip("processes")
pytest.importorskip("playwright")
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")

TEXT = "The tide mill grinds the corn of the whole valley. " * 8
ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
OPTIONS = {"browser_sandbox": False}  # The pages are the tests' own, and containers seldom allow a sandbox.


def shell(script):
    show = "const show = html => app.insertAdjacentHTML('beforeend', html);"
    return f"<!doctype html><div id=app></div><noscript>Turn on scripts</noscript><script>{show}{script}</script>"


def script(text):
    return reply(text, Content_Type="text/javascript")


def pages(project):
    return {page.url.split("/", 3)[3]: page.content.decode() for page in webfoot.read(project.path)}


def browsers(parent=None):
    return [one for one in psutil.Process(parent).children(recursive=True) if one.status() != psutil.STATUS_ZOMBIE]


def test_an_application_is_crawled_whole(serve, project):
    routes = "/* routes */ show(`<h2 id=end>Route ${location.hash}</h2><a href='#/b'>b</a><a href='#/b?id=end'>b</a>`)"
    feed = """let n = 0; const more = () => n < 5 && fetch(`/api?${n++}`).then(r => r.text()).then(show); more();
        addEventListener('scroll', () => innerHeight + scrollY > document.body.scrollHeight - 50 && more())"""
    shadow = """customElements.define('x-a', class extends HTMLElement { connectedCallback() {
        this.attachShadow({mode: "closed"}).innerHTML = `<p>${"In the shadow"} of <slot></slot> and other trees</p>`}});
        setTimeout(() => show('<x-a>an elm</x-a>'), 400)"""
    window = """app.style = 'height: 4000px; position: relative'; (onscroll = () => { app.innerHTML = '';
        for (let n = scrollY / 40 | 0; n < Math.min(100, scrollY / 40 + 20); n++)
            show(`<p style="position: absolute; top: ${40 * n}px">Row ${n} of a window on a long list`) })()"""
    home = f"Café {TEXT}" + links("feed", "routes", "shadow", "moved", "post", "window")
    site = serve(
        {
            "/": shell("") + "<script src=old.js></script><img src=a.png>",
            "/old.js": redirect("/app.js"),
            "/app.js": script(f"show({json.dumps(home, ensure_ascii=False)})"),
            "/feed": shell(feed),
            "/window": shell(window),
            "/routes": shell(routes),
            "/shadow": shell(shadow),
            "/moved": shell("location.replace('/plain')"),
            "/plain": f"{TEXT}<script src=unused.js></script>",
            "/post": shell("fetch('/graphql', {method: 'POST', body: 'a question'}).then(r => r.text()).then(show)"),
            "/graphql": lambda hit: f"An answer to {hit.method} and {hit.body.decode()}",
        }
        | {f"/api?{n}": f"<p style='height: 2000px'>Item {n} of a list that goes on and on" for n in range(5)}
    )
    before = browsers()
    summary = project.crawl(site.url, **OPTIONS)
    found = pages(project)
    assert sorted(found) == ["", "feed", "plain", "post", "routes", "routes#/b", "shadow", "window"]
    assert re.findall(r">Row (\d+)", found["window"]) == [str(n) for n in range(100)] and not summary.notes
    assert "Café The tide" in found[""] and "Turn on" not in found[""] and "Route #/b<" in found["routes#/b"]
    assert found["feed"].count(">Item") == 5 and "POST and a question" in found["post"]
    assert "<p>In the shadow of <slot>an elm</slot>" in found["shadow"]
    assert not {"/a.png", "/unused.js", "/favicon.ico"} & set(site.asked) and site.asked.count("/") == 1
    assert {hit.headers["user-agent"].partition("/")[0] for hit in site.hits} == {"webfoot"}
    with next(project.path.glob("warc/*")).open("rb") as file:
        kinds = [record.rec_type for record in ArchiveIterator(file, check_digests="raise")]
    assert (kinds.count("response"), kinds.count("conversion")) == (8, 7)
    assert browsers() == before


def test_a_scrape_follows_the_routes_of_an_application(serve):
    shop = """(onhashchange = () => { const [, kind, n = 1] = location.hash.split("/"); app.innerHTML = "";
        if (kind == "tea") return show(`<h1>Tea ${n}</h1><dl><dt>Weight<dd>${n}0 g<dt>Estate<dd>Hill ${n}</dl>`);
        for (let i = 3 * n - 2; i <= 3 * n; i++)
            show(`<div class=card><h3><a href="#/tea/${i}">Tea ${i}</a></h3><p class=price>$${i}.50</div>`);
        if (n == 1) show(`<a href="#/page/2">Next</a>`) })()"""
    site = serve({"/": shell(shop)})
    items = webfoot.scrape(site.url, delay=0, **OPTIONS)
    assert [(row["link"], row["price"], row["weight"]) for row in items] == [
        (f"{site.url}/#/tea/{n}", f"${n}.50", f"{n}0 g") for n in range(1, 7)
    ]


def test_no_request_escapes_the_guards(serve, project):
    """The listeners share the seed's host, which is trusted: only the browser's isolation keeps them silent."""
    private, other = serve({"/": "Secret"}, host="127.0.0.2"), serve({"/lib.js": script("show('From elsewhere')")})
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stream, datagram = (f"127.0.0.1:{one.getsockname()[1]}" for one in (tcp, udp))
        attempts = [
            f"fetch('{private.url}/')",
            "fetch('/away')",
            "fetch('/no')",
            "fetch('/logout')",
            "fetch('/orders', {method: 'DELETE'})",
            "navigator.sendBeacon('/beacon', 'a')",
            "new Worker('/worker.js')",
            "new SharedWorker('/worker.js')",
            "navigator.serviceWorker.register('/worker.js')",
            f"open('http://{stream}/')",
            f"new WebSocket('ws://{stream}/')",
            f"new EventSource('http://{stream}/')",
            f"new WebTransport('https://{datagram}/')",
            f"const p = new RTCPeerConnection({{iceServers: [{{urls: 'stun:{datagram}'}}, {{urls: 'turn:{stream}"
            "?transport=tcp', username: 'a', credential: 'b'}]}); p.createDataChannel('a'); p.setLocalDescription()",
            "setTimeout(() => document.forms[0].submit(), 900)",
        ]
        rules = json.dumps({kind: [{"urls": [f"http://{stream}/"]}] for kind in ("prefetch", "prerender")})
        page = shell("".join(f"try {{ {one} }} catch {{}}" for one in attempts) + f"show('{TEXT}')")
        page += f"<link rel=preconnect href=http://{stream}><iframe src=http://{stream}></iframe>"
        page += f"<script type=speculationrules>{rules}</script><script src={other.url}/lib.js></script>"
        site = serve({"/": page + "<form method=post action=/buy></form>", "/away": redirect(private.url)})
        site.pages["/robots.txt"] = "User-agent: *\nDisallow: /no"
        site.pages["/worker.js"] = script(f"fetch('{private.url}/'); new WebSocket('ws://{stream}/')")
        summary = project.crawl(site.url, headers={"Cookie": "sid=secret"}, max_depth=0, **OPTIONS)
        for listener, receive in ((tcp, tcp.accept), (udp, lambda: udp.recv(1))):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    assert set(site.asked) == {"/", "/away", "/worker.js"} and private.hits == []
    assert all(hit.headers["cookie"] == "sid=secret" for hit in site.hits)
    assert "From elsewhere" in pages(project)[""] and "secret" not in str(other.hits)
    assert "rendered only in part" in str(summary)


@pytest.mark.parametrize("menu", ["", TEXT], ids=["empty", "with a long menu"])
def test_an_application_whose_session_has_ended_stays_queued(serve, project, menu):
    app = shell(f"show('{menu}'); fetch('/data').then(answer => answer.text()).then(show)")
    site = serve({"/": TEXT + links("/a"), "/a": app, "/data": reply("Ei.", 401)})
    summary = project.crawl(site.url, headers={"Cookie": "sid=old"}, **OPTIONS)
    assert summary.outcomes == {"page": 1, "queued": 1} and "login page" in str(summary)
    site.pages["/data"] = TEXT
    assert project.crawl(headers={"Cookie": "sid=new"}, **OPTIONS).outcomes == {"page": 2}


def test_a_page_that_hangs_or_eats_memory_fails_alone(serve, project, monkeypatch):
    from webfoot.crawl.browser import renderer

    monkeypatch.setattr(renderer, "_GRACE", 1.0)
    monkeypatch.setattr(renderer, "MAX_MEMORY", 500 << 20)
    site = serve(
        {
            "/1": shell("const r = new XMLHttpRequest(); r.open('GET', '/never', false); r.send()"),
            "/never": lambda hit: time.sleep(20),
            "/2": shell("const kept = new Uint8Array(6e8).fill(1); setInterval(() => kept[0]++, 100)"),
            "/3": shell(f"const more = () => show('<p style=height:900px>{TEXT}'); more(); onscroll = more"),
        }
    )
    summary = project.crawl(f"{site.url}/[1-3]", timeout=3, max_scrolls=2, connections=1, **OPTIONS)
    details = project.outcomes("detail")
    assert "memory" in details["/2"] and "--max-scrolls" in details["/3"] and details["/1"]
    assert "3" in pages(project) and "2" not in pages(project) and f"{site.url}/2" in summary.failed_seeds


def test_without_a_browser_the_pages_are_named_and_a_later_run_renders_them(serve, project, monkeypatch):
    site = serve({"/": shell(f"show('{TEXT}' + `{links('/a')}`)"), "/a": "A"})
    with monkeypatch.context() as patch:
        patch.setattr(fetcher, "find_spec", lambda name: None)
        summary = project.crawl(site.url)
        assert (
            summary.need_javascript == (site.name,) and f"{site.url}/" in str(summary) and "[browser]" in str(summary)
        )
        with pytest.raises(WebfootError, match="pip install"):
            project.crawl(site.url, render="always")
    if ROOT:
        assert "--no-browser-sandbox" in str(
            next(webfoot.read(site.url)) and type(project)(project.path / "b").crawl(site.url)
        )
    assert project.crawl(**OPTIONS).need_javascript == ()
    assert [(page.url, b"<a" in page.content) for page in webfoot.read(project.path)] == [
        (f"{site.url}/", True),
        (f"{site.url}/a", False),
    ]


def test_a_page_of_menus_is_rendered_if_its_content_has_an_empty_place_or_once_that_is_asked(serve, project):
    framed = f"<header><nav>{TEXT}</nav></header>" + shell("show('Built' + ' here')")
    site = serve({"/": framed + links("/other"), "/other": f"<p>{TEXT}" + shell("show('Built' + ' here')")})

    def built():
        return sorted(
            (page.url.removeprefix(site.url), b"Built here" in page.content) for page in webfoot.read(project.path)
        )

    project.crawl(site.url, **OPTIONS)
    assert built() == [("/", True), ("/other", False)]
    project.crawl(site.url, render="always", **OPTIONS)
    assert built() == [("/", True), ("/other", True)]
    site.hits.clear()
    project.crawl(site.url, render="always", **OPTIONS)
    assert not site.hits


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("kill", ["kill", "killpg"])
def test_no_browser_and_no_folder_outlives_a_killed_command(serve, tmp_path_factory, kill):
    site = serve({"/": shell("fetch('/slow')"), "/slow": lambda hit: time.sleep(20)})
    command = [sys.executable, "-m", "webfoot", "text", site.url, "--no-browser-sandbox", "--delay", "0"]
    temporary = tmp_path_factory.mktemp("t")  # The path of the browser's socket must be short.
    env = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([*command, "--workers", "1"], env=env, start_new_session=True) as process:
        while "/slow" not in site.asked and process.poll() is None:
            time.sleep(0.05)
        started = browsers(process.pid)
        getattr(os, kill)(process.pid, 9)
    assert len(started) > 2 and processes.still_running(one.pid for one in started) == []
    assert list(temporary.iterdir()) == []


@pytest.mark.skipif(not os.environ.get("WEBFOOT_NPM"), reason="WEBFOOT_NPM does not name the npm packages")
def test_docsify_swagger_ui_and_a_react_list_come_whole(serve, project, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from rendering import build_site

    def file(hit):
        path = tmp_path / (hit.path[1:] or "index.html")
        return reply(path.read_bytes(), Content_Type=mimetypes.guess_type(path)[0]) if path.is_file() else None

    wanted = build_site(tmp_path, Path(os.environ["WEBFOOT_NPM"]), 1)
    project.crawl(serve(file).url + "/{,api0.html,feed0.html}", max_depth=1, **OPTIONS)
    found = pages(project)
    assert [text for path, texts in wanted.items() for text in texts if text not in found[path]] == []
    assert [path for path in found if path.startswith("#")] == ["#/chapter0"]
