import gzip
import lzma
import os
import random
import zlib

import pyarrow as pa
import pytest
from sample_texts import prose

from webfoot import Project, read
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
    assert pages_of(tmp_path / "a.warc.gz") == {
        "http://site.test/false": b"<p>not gzip at all",
        "http://site.test/good": b"<p>good",
    }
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


BODY = b"<p>" + b"The inner basin is dredged every spring. " * 20


def chunked(body):
    return b"a;x=1\r\n%b\r\n%x\r\n%b\r\n0\r\n\r\n" % (body[:10], len(body) - 10, body[10:])


@pytest.mark.parametrize(
    ("header", "body"),
    [
        *[(f"Content-Encoding: {name}", BODY) for name in ("gzip", "br", "zstd", "deflate", "none", "UTF-8", "")],
        ("Transfer-Encoding: chunked", BODY),
        ("Transfer-Encoding: Chunked", chunked(BODY)),
        ("Transfer-Encoding: chunked", chunked(BODY)[:-7]),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", chunked(gzip.compress(BODY))),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", gzip.compress(BODY)),
        ("Transfer-Encoding: gzip, chunked", chunked(gzip.compress(BODY))),
        ("Content-Encoding: X-GZIP", gzip.compress(BODY) + b"\n"),
        ("Content-Encoding: gzip, gzip", gzip.compress(gzip.compress(BODY))),
        ("Content-Encoding: deflate", zlib.compress(BODY)),
        ("Content-Encoding: deflate", zlib.compress(BODY, wbits=-15)),
        ("Content-Encoding: br", pa.compress(BODY, "brotli", asbytes=True)),
        ("Content-Encoding: zstd", pa.compress(BODY, "zstd", asbytes=True)),
        ("Content-Encoding: gzip", gzip.compress(BODY)[:-5]),
        ("Server: none", gzip.compress(BODY)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_body_is_decoded_as_it_is_stored_whatever_its_headers_say(tmp_path, header, body):
    (tmp_path / "a.warc.gz").write_bytes(response("http://site.test/", body, f"{header}\r\n".encode()))
    assert pages_of(tmp_path / "a.warc.gz") == {"http://site.test/": BODY}


def test_a_damaged_or_unwanted_body_costs_no_other_record_of_a_stream(tmp_path, caplog):
    noise = random.Random(0).randbytes(50_000)
    records = [
        response("http://site.test/image", noise, b"Content-Type: image/png\r\nContent-Encoding: br\r\n"),
        response("http://site.test/cut", gzip.compress(BODY)[:10] + noise, b"Content-Encoding: gzip\r\n"),
    ]
    (tmp_path / "a.warc.xz").write_bytes(lzma.compress(gzip.decompress(b"".join(records + RECORDS))))
    assert pages_of(tmp_path / "a.warc.xz") == PAGES
    assert ["site.test/cut" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("unpack", [bytes, gzip.decompress])
def test_a_warc_file_may_come_through_a_pipe(monkeypatch, unpack):
    reader, writer = os.pipe()
    os.write(writer, unpack(b"".join(RECORDS[:3])))
    os.close(writer)
    with open(reader) as pipe:  # noqa: PTH123
        monkeypatch.setattr("sys.stdin", pipe)
        assert [one.url for one in read("-")] == list(PAGES)[:3]


def test_two_captures_of_one_url_have_their_own_ids_and_times(tmp_path):
    def capture(number, day):
        fields = {"WARC-Target-URI": "http://site.test/", "WARC-Date": f"2024-03-0{day}T09:30:00Z"}
        return record("resource", "text/plain", prose(number).encode(), fields)

    (tmp_path / "a.warc.gz").write_bytes(capture(1, 1) + capture(2, 2))
    (tmp_path / "b.warc.gz").write_bytes(capture(3, 2))
    files = [tmp_path / "a.warc.gz", tmp_path / "b.warc.gz"]
    expected = [("", 1), ("#20240302093000", 2), ("#20240302093000-2", 2)]
    project = Project(tmp_path / "p")
    project.corpus(files[0])
    (tmp_path / "a.warc.gz").touch()
    project.corpus(files)
    for found in (read(*files), project.documents()):
        assert [(one.id.removeprefix("http://site.test/"), one.fetched.day) for one in found] == expected
