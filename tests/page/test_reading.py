import codecs

import pytest
from hypothesis import assume, given, strategies as st
from turbohtml import parse as parse_declared

from webfoot.errors import WebfootError
from webfoot.page import HTML, MAX_PAGE_BYTES, PLAIN, read_page

FRENCH = "L’été dernier, nous sommes allés à la mer près de Sète, où l’eau était très fraîche."


@pytest.mark.parametrize("media_type", [HTML, PLAIN, None])
@pytest.mark.parametrize(
    ("content", "charset"),
    [
        (FRENCH.encode(), None),
        (FRENCH.encode("utf-8-sig"), None),
        (FRENCH.encode("utf-16"), None),
        (FRENCH.encode("cp1252"), None),
        (FRENCH.encode("cp1252"), "ISO-8859-1"),
        (FRENCH.encode("cp1252"), "latin1"),
        (FRENCH.encode("mac-roman"), "macintosh"),
        (FRENCH.encode(), "no-such-charset"),
        (FRENCH.encode(), "utf\x00-8"),
        (FRENCH.encode("utf-8-sig"), "iso-8859-1"),
        (codecs.BOM_UTF16_BE + FRENCH.encode("utf-16-be"), "utf-8"),
        ("\ufeff" + FRENCH, None),
    ],
    ids=range(12),
)
def test_text_is_decoded_as_a_browser_would(content, charset, media_type):
    assert read_page(content, media_type, charset=charset).text == FRENCH


def test_the_servers_charset_outranks_the_pages_and_a_string_ignores_both():
    html = "<meta charset=koi8-r><p>Привет"
    assert read_page(html.encode("koi8-r")).text == "Привет"
    assert read_page(html.encode(), charset="utf-8").text == "Привет"
    assert read_page(html, charset="cp1251").text == "Привет"


def test_html5lib_encoding_cases(data):
    cases = [
        case.split(b"\n#encoding\n")
        for path in sorted((data / "web" / "encoding").glob("*.dat"))
        for case in path.read_bytes().split(b"#data\n")[1:]
    ]
    assert len(cases) == 82
    for content, label in cases:
        expected = parse_declared(b"", encoding=label.decode().strip()).encoding
        page = read_page(content, HTML)
        # Pure ASCII that declares nothing reads the same in any encoding that the detector may name.
        assert page.document.encoding == expected or (content.isascii() and expected == "windows-1252"), content


def test_undeclared_big5_is_detected(data):
    content = (data / "web" / "encoding" / "test_big5.txt").read_bytes()
    assert read_page(content, PLAIN).text.split() == content.decode("big5").split()


def test_plain_text_stays_as_typed_in_blocks_between_blank_lines():
    page = read_page("  one\r\ntwo  \r\n \r\n\r\nx < y & z\r", PLAIN)
    assert page.text == "  one\ntwo  \n \n\nx < y & z\n"
    assert [(block.start, block.text) for block in page.blocks] == [(0, "  one\ntwo"), (15, "x < y & z")]


def test_a_page_past_the_limit_is_refused_by_name():
    with pytest.raises(WebfootError, match=r"example\.org/big .* larger than the limit of 32 MB"):
        read_page(b" " * (MAX_PAGE_BYTES + 1), url="http://example.org/big")


@given(st.binary(max_size=60), st.sampled_from([HTML, PLAIN, None]), st.sampled_from([None, "utf-16", "gbk", "é", ""]))
def test_any_bytes_give_a_page_whose_text_can_be_written(content, media_type, charset):
    assume(b"%PDF-" not in content)
    page = read_page(content, media_type, charset=charset)
    assert page.text.encode().decode() == page.text
    assert "".join(page.text.split()) == "".join("".join(block.text for block in page.blocks).split())
