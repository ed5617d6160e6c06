import csv
import json

import pytest
from hypothesis import example, given, strategies as st

from webfoot.web import urls
from webfoot.web.addresses import is_public

BASE = "http://example.org/"


def test_every_case_of_the_url_standard(data):
    cases = [c for c in json.loads((data / "web/url/urltestdata.json").read_bytes()) if isinstance(c, dict)]
    # A lone surrogate cannot come from a decoded page; the standard's API replaces it before parsing.
    whole = lambda text: text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # noqa: E731
    wrong = [c for c in cases if urls.resolve(whole(c["input"]), c["base"]) != c.get("href")]
    assert (len(cases), wrong) == (888, [])


def test_web_addresses_have_the_canonical_form_that_another_crawler_gives_them(data):
    lines = (data / "web/url/weirdToNormalizedUrls.csv").read_text(encoding="utf-8").split("\n")
    cases = [(a.strip(), b.strip()) for a, b in csv.reader(line for line in lines if line and line[0] != "#")]
    found = [(urls.address(urls.with_scheme(typed), BASE), expected) for typed, expected in cases]
    assert [(url, expected) for url, expected in found if url and urls.canonical(url) != expected] == []
    assert {expected.partition("/")[0] for url, expected in found if url is None} == {"file:", "ftp:", "http:"}
    assert sum(url is not None for url, _ in found) == 104


@pytest.mark.parametrize(
    ("dirty", "clean"),
    [
        ("a?id=1&PHPSESSID=x1&b=2", "a?id=1&b=2"),
        ("a;jsessionid=AB12.node1?x=1", "a?x=1"),
        ("(S(lit3py55t21z5v55vlm25s55))/a.aspx", "a.aspx"),
        ("a?sid=0f3a9c1b22d04e77", "a?sid=0f3a9c1b22d04e77"),
        ("a?utm_source=x&fbclid=y", "a"),
        ("a?sid=12&s=shoes&session=2024", "a?sid=12&s=shoes&session=2024"),
        ("a?sid=20240511123456789", "a?sid=20240511123456789"),
        ("a?session=parliament", "a?session=parliament"),
        ("a?sessionid=17", "a?sessionid=17"),
    ],
)
def test_session_ids_and_tracking_go_and_other_parameters_stay(dirty, clean):
    assert urls.clean(BASE + dirty) == BASE + clean


@example("//.")
@example("//a..")
@given(st.lists(st.sampled_from([*"/\\?#&=%;:@. \t\n\0é[]aF2", "..", "//", "http:", "%2e", "utm_a="])).map("".join))
def test_any_link_gives_a_stable_address_or_none(link):
    if url := urls.address(link, BASE):
        assert url.isascii() and url.isprintable() and " " not in url and "#" not in url
        assert urls.address(url, BASE) == url
        assert urls.split(url)[1] == urls.site(url)
        assert urls.canonical(urls.canonical(url)) == urls.canonical(url)
        assert urls.clean(urls.clean(url)) == urls.clean(url)


def test_only_global_unicast_addresses_are_public():
    private = "0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.9 169.254.1.1 172.16.0.1 192.168.1.1 224.0.0.1 255.255.255.255"
    private += " :: ::1 fc00::1 fe80::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert [ip for ip in private.split() if is_public(ip)] == []
    assert all(map(is_public, ["1.2.3.4", "2a00::1", "::ffff:1.2.3.4", "64:ff9b::102:304"]))
