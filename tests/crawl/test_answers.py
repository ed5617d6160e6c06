import gzip
import itertools
import time

import pytest
from misbehaving import links, reply

from webfoot.project.project import folder_of
from webfoot.project.stages import pages

TEXT = b"<p>Some text</p>"
HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
ZIPPED = gzip.compress(TEXT)
SLOPPY = {
    "bare line feeds": b"HTTP/1.0 200 OK\nContent-Type: text/html\n\n" + TEXT,
    "no reason, no type": b"HTTP/1.1 200\r\n\r\n" + TEXT,
    "early hints": b"HTTP/1.1 103 Early Hints\r\nContent-Type: image/png\r\n\r\n" + HEAD + b"\r\n" + TEXT,
    "odd fields": HEAD + b"X-A : b\r\nX-\xe9: \xff\x01\r\nX-Folded: a\r\n b\r\nX-Empty:\r\n\r\n" + TEXT,
    "huge fields": HEAD
    + b"X-Big: "
    + b"x" * 90_000
    + b"\r\n"
    + (b"X-Many: " + b"y" * 99 + b"\r\n") * 900
    + b"\r\n"
    + TEXT,
    "repeated type": HEAD + b"Content-Type: text/html\r\n" * 3000 + b"\r\n" + TEXT,
    "unknown charset": reply(TEXT, Content_Type="TEXT/HTML;charset=klingon"),
    "unknown encoding": reply(TEXT, Content_Encoding="UTF-8"),
    "bytes after gzip": reply(ZIPPED + b"\n<!-- cached -->", Content_Encoding="gzip"),
    "two gzip members": reply(gzip.compress(TEXT[:5]) + gzip.compress(TEXT[5:]), Content_Encoding="gzip"),
    "deflate without its wrapper": reply(ZIPPED[10:-8], Content_Encoding="deflate"),
    "brotli": reply(b"\x8b\x07\x80" + TEXT + b"\x03", Content_Encoding="br"),
    "gzip in chunks": HEAD
    + b"Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%b\r\n0\r\nX-Late: 1\r\n\r\n"
    % (len(ZIPPED), ZIPPED),
}


@pytest.mark.parametrize("name", SLOPPY)
def test_a_sloppy_answer_gives_a_record_that_both_readers_accept(serve, project, name):
    project.crawl(serve({"/": lambda hit: iter([SLOPPY[name]])}).url)
    [(_, headers, body)] = project.records()
    assert (body, headers["Content-Length"], headers["Content-Encoding"]) == (TEXT, str(len(TEXT)), None)
    assert [(page.content, page.media_type) for page in pages.resources(folder_of(project))] == [(TEXT, "text/html")]


def test_failed_pages_are_retried_and_recorded_and_do_not_fail_the_crawl(serve, project):
    def drip(hit):
        yield HEAD + b"\r\n"
        while True:
            time.sleep(0.05)
            yield b"x"

    site = serve(
        {
            "/flaky": [reply("", 500), iter([b""]), "Text"],
            "/cut": lambda hit: iter([reply(TEXT, Content_Length=999)]),
            "/cut-gzip": reply(gzip.compress(TEXT * 99)[:-20], Content_Encoding="gzip"),
            "/garbage": lambda hit: iter([b"\0\1 nonsense"]),
            "/drip": drip,
            "/gone": reply("Gone", 410),
        }
    )
    site.pages["/"] = links(*site.pages)
    summary = project.crawl(site.url, timeout=0.5)
    assert (project.paths(), summary.outcomes) == (["/", "/flaky"], {"page": 2, "failed": 5})
    assert (site.asked.count("/cut"), site.asked.count("/gone")) == (3, 1)
    assert project.outcomes("detail")["/drip"].startswith("timeout")
    site.pages |= dict.fromkeys(site.pages, "Mended")
    assert project.crawl(site.url).pages == 2
    assert project.crawl(site.url, retry=True).outcomes == {"page": 7}


def test_bodies_that_are_too_large_or_not_text_are_not_read(serve, project):
    def endless(head):
        return lambda hit: itertools.chain([head], itertools.repeat(b"x" * 65536))

    site = serve(
        {
            "/bomb": reply(gzip.compress(b" " * (20 << 20), 1), Content_Encoding="gzip"),
            "/endless": endless(HEAD + b"\r\n"),
            "/film": endless(b"HTTP/1.1 200 OK\r\nContent-Type: video/mp4\r\n\r\n"),
            "/error": endless(b"HTTP/1.1 404 No\r\n\r\n"),
            "/disguised": reply(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), Content_Type=None),
            "/robots.txt": endless(HEAD + b"\r\n"),
        }
    )
    site.pages["/"] = links("/bomb", "/endless", "/film", "/error", "/disguised", "/photo.jpg")
    summary = project.crawl(site.url, max_size=1 << 20)
    assert summary.outcomes == {"page": 1, "too large": 2, "not text": 3, "failed": 1}
    assert "/photo.jpg" not in site.asked


def test_a_large_page_arrives_whole(serve, project):
    body = b"<p>" + b"word " * 600_000
    project.crawl(serve({"/": reply(body)}).url)
    assert [stored for _, _, stored in project.records()] == [body]


def test_a_site_that_needs_javascript_is_named(serve, project):
    shell = serve(
        {
            "/": "<title>Shop</title><div id=app>Loading</div><noscript>Turn on JavaScript to see the shop now"
            "</noscript><script src=app.js></script>"
        }
    )
    plain = serve({"/": "<script></script>" + links("/a"), "/a": "<script></script>" + "Enough words. " * 5})
    summary = project.crawl(shell.url, plain.url)
    assert summary.need_javascript == (shell.name,)
    assert "JavaScript" in str(summary)
