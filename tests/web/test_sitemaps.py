import gzip

import pytest
from hypothesis import given, strategies as st

from webfoot.web.sitemaps import read_sitemap

URL = "http://example.org/?a=1&copy=2"


@pytest.mark.parametrize(
    "text",
    [
        f"<?xml version='1.0'?>\n<!-- made by <b>a tool</b> -->\n<urlset><url><loc>{URL}</loc></url>",
        f"<s:urlset xmlns:s='x'><s:loc>\n<![CDATA[{URL}]]></s:loc><image:loc>http://example.org/i</image:loc>",
        f"<rss version='2.0'><item><link>{URL.replace('&', '&amp;')}</link></item></rss>",
        f"<feed><link rel='self' href='/feed'/><entry><link href='{URL}'/></entry></feed>",
        f"\r\n{URL}\r\n\r\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_kind_of_sitemap_is_read_gzipped_or_not(text, encoding):
    content = text.encode(encoding)
    assert read_sitemap(content).urls == read_sitemap(gzip.compress(content)).urls == [URL]


def test_a_page_is_no_sitemap():
    assert read_sitemap(b"<!doctype html><html><pre><urlset><loc>http://example.org/</loc>") is None


def test_real_sitemaps(data):
    found = {path.name: read_sitemap(path.read_bytes()) for path in (data / "web/sitemaps").iterdir()}
    assert all(sitemap.urls and all(url.startswith("http") for url in sitemap.urls) for sitemap in found.values())
    assert [name for name, sitemap in found.items() if sitemap.index] == ["sitemap.index.xml"]


@given(st.sampled_from([b"<urlset>", b"<feed>", b"<rss>", b"http://", b"\x1f\x8b"]), st.binary())
def test_a_damaged_sitemap_raises_nothing(start, rest):
    sitemap = read_sitemap(start + b"<loc>&#9999999;" + rest)
    assert sitemap is None or all(isinstance(url, str) for url in sitemap.urls)


@pytest.mark.parametrize(
    "text",
    [
        "<feed xml:base='http://example.org/x/'><entry xml:base='../'><link href='a'/></entry><link href='/b'/></feed>",
        "<a:feed xmlns:a='x'><a:entry><a:link href='/a'/><a:source><a:link href='/no'/></a:source></a:entry>"
        "<a:entry><a:link rel='enclosure' href='/no'/><a:link rel='alternate' href='/b'/></a:entry></a:feed>",
        "<rss><channel><item><guid>/a</guid></item><item><guid>/no</guid><link>/b</link></item>"
        "<item><guid isPermaLink='false'>/no</guid></item></channel></rss>",
        "<urlset><url><loc xmlns='x'>/a</loc></url><!-- <url><loc>/no</loc></url> --><url><loc>/b</loc></url></urlset>",
        "<urlset><url><loc>/a</loc><title>1 < 2</b></url><url><loc>/b</loc></url></urlset>",
        "<!DOCTYPE urlset [<!ENTITY e SYSTEM 'file:///x'>]><urlset><loc>/a</loc><title>&e;</title><loc>/b</loc>",
    ],
)
def test_feeds_and_sitemaps_are_read_as_xml_and_past_their_errors(text):
    members = gzip.compress(text[:40].encode()) + gzip.compress(text[40:].encode())
    assert read_sitemap(members, "http://example.org/feed").urls == ["http://example.org/a", "http://example.org/b"]
