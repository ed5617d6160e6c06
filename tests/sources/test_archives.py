import gzip
import lzma
import random

import pytest
from sample_texts import prose

from webfoot.api.inputs import read
from webfoot.sources import Skips, SourceFile, read_file
from webfoot.web.warc.writing import record

PAGES = {f"http://site.test/{n}": f"<p>{prose(n)}".encode() for n in range(12)}


def response(url, body, headers=b"", status=b"200 OK"):
    block = b"HTTP/1.1 %b\r\nContent-Type: text/html\r\n%b\r\n%b" % (status, headers, body)
    return record("response", "application/http; msgtype=response", block, {"WARC-Target-URI": url})


RECORDS = [response(url, body) for url, body in PAGES.items()]


def pages_of(path):
    return {one.url: one.content for one in read_file(SourceFile(path, named=True), Skips())}


@pytest.mark.parametrize("seed", range(40))
def test_damage_costs_only_the_records_that_it_touches(tmp_path, caplog, seed):
    chance, records = random.Random(seed), list(RECORDS)
    hit = chance.randrange(len(records))
    at = chance.randrange(12, len(records[hit]) - 12)
    records[hit] = records[hit][:at] + (b"" if seed % 2 else chance.randbytes(8) + records[hit][at + 8 :])
    (tmp_path / "a.warc.gz").write_bytes(b"".join(records))
    assert pages_of(tmp_path / "a.warc.gz") == {url: body for n, (url, body) in enumerate(PAGES.items()) if n != hit}
    assert "a.warc.gz" in caplog.text


@pytest.mark.parametrize("hit", [0, 5, 11])
def test_a_cut_record_of_an_uncompressed_file_is_not_a_page(tmp_path, caplog, hit):
    records = [gzip.decompress(one)[: -200 if n == hit else None] for n, one in enumerate(RECORDS)]
    (tmp_path / "a.warc").write_bytes(b"".join(records))
    assert pages_of(tmp_path / "a.warc") == {url: body for n, (url, body) in enumerate(PAGES.items()) if n != hit}
    assert "a.warc" in caplog.text


def test_a_whole_file_may_be_compressed(tmp_path):
    (tmp_path / "a.warc.xz").write_bytes(lzma.compress(gzip.decompress(b"".join(RECORDS))))
    assert pages_of(tmp_path / "a.warc.xz") == PAGES


def test_records_without_a_whole_page_are_counted(tmp_path):
    fields = {"WARC-Target-URI": "http://site.test/0"}
    records = [
        record("revisit", "application/http; msgtype=response", b"HTTP/1.1 200 OK\r\n\r\n", fields),
        record("revisit", "application/http; msgtype=response", b"", fields),
        record("continuation", "text/html", b"<p>the rest", fields),
        record("request", "application/http; msgtype=request", b"GET /0 HTTP/1.1\r\n\r\n", fields),
    ]
    (tmp_path / "a.warc.gz").write_bytes(b"".join([RECORDS[0], *records, RECORDS[1]]))
    skips = Skips()
    assert [one.url for one in read_file(SourceFile(tmp_path / "a.warc.gz", named=True), skips)] == list(PAGES)[:2]
    assert skips.counts == {"revisit record": 2, "continuation record": 1}


def test_the_first_segment_of_a_record_is_not_a_page(tmp_path, caplog):
    fields = {"WARC-Target-URI": "http://site.test/long", "WARC-Segment-Number": "1"}
    block = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>The first ha"
    first = record("response", "application/http; msgtype=response", block, fields)
    (tmp_path / "a.warc.gz").write_bytes(first + RECORDS[0])
    assert list(pages_of(tmp_path / "a.warc.gz")) == ["http://site.test/0"]
    assert "http://site.test/long" in caplog.text and "segments" in caplog.text


def test_bombs_errors_and_false_encodings_cost_no_other_page(tmp_path, caplog):
    gzipped = b"Content-Encoding: gzip\r\n"
    records = [
        response("http://site.test/bomb", gzip.compress(bytes(40 << 20), 1), gzipped),
        response("http://site.test/gone", b"<p>gone", status=b"404 Not Found"),
        response("http://site.test/false", b"<p>not gzip at all", gzipped),
        response("http://site.test/good", gzip.compress(b"<p>good"), gzipped),
    ]
    (tmp_path / "a.warc.gz").write_bytes(b"".join(records))
    assert pages_of(tmp_path / "a.warc.gz") == {"http://site.test/good": b"<p>good"}
    assert "http://site.test/bomb" in caplog.text


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("commoncrawl/whirlwind.warc.gz", "Escopete"),
        ("commoncrawl/whirlwind.warc.wet.gz", "Escopete"),
        ("heritrix/blackbook-first-62.warc.gz", "Internet Archive"),
        ("wget/IAH-urls-wget.warc.gz", "Internet Archive"),
        ("warcio/example.warc", "Example Domain"),
        ("warcio/example.warc.gz", "Example Domain"),
        ("warcio/example-iana.org-chunked.warc", "Domain Names"),
        ("warcio/example-wget-bad-target-uri.warc.gz", "Example Domain"),
        ("warcio/example-resource.warc.gz", "Example Domain"),
        ("warcio/example-bad-non-chunked.warc.gz", "Example Domain"),
        ("warcio/example-trunc.warc", "Example Domain"),
    ],
)
def test_archives_of_other_crawlers_are_read(data, caplog, name, words):
    found = list(read(data / "web/warc" / name))
    assert any(words in one.page().text for one in found)
    assert all(one.url.startswith("http") and not one.url.endswith("robots.txt") for one in found)
    assert ("damaged" in caplog.text) == ("trunc" in name)
