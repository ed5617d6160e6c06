import bz2
import gzip
import json
import lzma

import pyarrow as pa
import pytest
from sample_texts import text_rows, write_rows

from webfoot.api.inputs import read, resources
from webfoot.errors import UsageError, WebfootError
from webfoot.page import HTML, MAX_PAGE_BYTES, PLAIN

ROW = {"id": "a", "text": "L'été est là, et les éoliennes tournent déjà près de la côte."}
PACKERS = {
    "gz": gzip.compress,
    "xz": lzma.compress,
    "bz2": bz2.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


@pytest.mark.parametrize("suffix", PACKERS)
def test_compressed_rows_are_read(tmp_path, suffix):
    path = tmp_path / f"rows.jsonl.{suffix}"
    path.write_bytes(PACKERS[suffix](json.dumps(ROW).encode()))
    assert [(one.id, one.content) for one in read(path)] == [("a", ROW["text"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_rows_read_the_same_however_they_were_saved(tmp_path, encoding, end):
    path = tmp_path / "rows.jsonl"
    path.write_bytes(((json.dumps(ROW, ensure_ascii=False) + end * 2) * 2).encode(encoding))
    assert [one.content for one in read(path)] == [ROW["text"]] * 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Zażółć gęślą jaźń: wiatr wieje znad morza, a łódź płynie do portu.", "cp1250"),
        ("Rüzgâr değişti ve balıkçı tekneleri akşam limana döndü, ışıklar yandı.", "cp1254"),
    ],
)
def test_polish_and_turkish_rows_are_not_read_as_western(tmp_path, text, encoding):
    (tmp_path / "rows.jsonl").write_bytes(f'{{"text": "{text}"}}'.encode(encoding))
    assert [one.content for one in read(tmp_path / "rows.jsonl")] == [text]


def test_a_given_encoding_replaces_the_guess_and_leaves_utf_8_alone(tmp_path):
    (tmp_path / "a.jsonl").write_bytes('{"text": "Now £319"}'.encode("cp1252"))
    (tmp_path / "b.txt").write_bytes("Now £319".encode("cp1252"))
    (tmp_path / "c.html").write_bytes("<meta charset=koi8-r><p>Now £319".encode("cp1252"))
    (tmp_path / "d.txt").write_bytes("Now £319".encode())
    assert [one.page().text for one in read(tmp_path, encoding="cp1252")] == ["Now £319"] * 4
    with pytest.raises(UsageError, match="not an encoding"):
        read(tmp_path, encoding="western")


def test_a_charset_declared_inside_a_row_is_ignored(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_bytes('{"id": "a", "html": "<meta charset=koi8-r><p>été"}'.encode())
    assert [one.page().text for one in read(path)] == ["été"]


def test_html_outranks_content_and_text_and_other_keys_are_metadata(tmp_path):
    path = write_rows(tmp_path / "rows.jsonl", [{"id": 7, "html": "<p>a", "text": "b", "url": "http://x.test/"}])
    (one,) = read(path)
    assert (one.id, one.content, one.media_type, one.site, one.metadata) == ("7", "<p>a", HTML, "x.test", {"text": "b"})


def test_a_bad_row_is_named_and_skipped(tmp_path, caplog):
    path = tmp_path / "rows.jsonl"
    path.write_text(
        '{"id": 1, "text": "a"}\n{broken\n[1]\n{"id": 4}\n' + "[" * 100_000 + '\n{"id": 6, "text": "\\ud800"}'
    )
    assert [(one.id, one.content) for one in read(path)] == [("1", "a"), ("6", "\ufffd")]
    assert [message.split(" is skipped")[0][-6:] for message in caplog.messages] == [f"line {n}" for n in (2, 3, 4, 5)]


def test_a_cut_file_gives_the_rows_before_the_cut(tmp_path, caplog):
    packed = gzip.compress(write_rows(tmp_path / "whole.jsonl", text_rows(range(400))).read_bytes())
    (tmp_path / "cut.jsonl.gz").write_bytes(packed[: len(packed) // 2])
    assert 150 < len(list(read(tmp_path / "cut.jsonl.gz"))) < 210
    assert "cut.jsonl.gz" in caplog.text


def test_a_folder_gives_its_pages_in_order_and_nothing_else(tmp_path):
    files = {
        "b.HTML": b"<p>b",
        "a/notes.txt": b"notes",
        "a/index.php?id=3": b"<!DOCTYPE html><p>php",
        "a/logo.png": b"\x89PNG\r\n\x1a\n\0\0\0",
        "a/app.js": b'x = "<div></div>"',
        ".git/x.html": b"<p>hidden",
        "project/webfoot.toml": b"format = 1",
        "project/report.html": b"<p>report",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    found = [(one.page().text, one.media_type) for one in read(tmp_path)]
    assert found == [("b", HTML), ("php", HTML), ("notes", PLAIN)]


def test_a_linked_folder_is_not_left_out_silently(tmp_path, caplog):
    (tmp_path / "a.txt").write_text("Text")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert len(list(read(tmp_path))) == 1
    assert ["loop is skipped: it is a link" in message for message in caplog.messages] == [True]


def test_a_missing_path_is_an_error_before_anything_is_read(tmp_path):
    with pytest.raises(WebfootError, match=r"absent\.html does not exist"):
        read(write_rows(tmp_path / "rows.jsonl", [ROW]), tmp_path / "absent.html")


@pytest.mark.parametrize("content", [b"%!PS-Adobe-3.0\n", bytes(range(256)) * 4, b"a" * (MAX_PAGE_BYTES + 1)], ids=len)
def test_nothing_readable_is_an_error(tmp_path, caplog, content):
    (tmp_path / "input").write_bytes(content)
    with pytest.raises(WebfootError, match="no readable page"):
        list(read(tmp_path / "input"))
    assert "input is skipped" in caplog.text


def test_a_str_is_content_and_never_a_path(tmp_path):
    path = write_rows(tmp_path / "rows.jsonl", [ROW])
    assert [one.content for one in resources(["no/such.html", path])] == ["no/such.html", ROW["text"]]
    with pytest.raises(UsageError, match="Input 1 is int"):
        list(resources([3]))


@pytest.mark.parametrize("given", [json.dumps(ROW), f"<p>{ROW['text']}</p>", ROW["text"]])
def test_standard_input_may_be_rows_a_page_or_text(cli, given):
    assert json.loads(cli("text", "-", "--keep-all", "--lang", "fr", input=given).stdout)["text"] == ROW["text"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("feed.xml", "<rss><item>Hello</item></rss>", "not HTML, text"),
        ("app.js", "let hello = 1", "not HTML, text"),
        ("mail", "From: a@b.test\nMIME-Version: 1.0\n\nHello", "not HTML, text"),
        ("rows.jsonl", '{"content": "iVBOR", "media_type": "image/png"}', "image/png"),
        ("pages.jsonl", json.dumps(ROW, indent=2), "not JSON Lines"),
        ("pages.csv", "id,remark\n1,Hello", 'no column named "text"'),
        ("cut.zip", "PK\x03\x04 and no more", "damaged or incomplete zip"),
        ("letter.rtf", r"{\rtf1\ansi Hello}", "Save it as PDF"),
        ("deep.jsonl", f'{{"text": "a", "x": {"[" * 600}{"]" * 600}}}', "limit of 50 levels"),
    ],
    ids=lambda value: value[:12],
)
def test_another_format_is_not_taken_for_a_text(tmp_path, caplog, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(WebfootError, match="no readable page"):
        list(read(tmp_path / name))
    assert [cause in message for message in caplog.messages] == [True]


def test_a_list_of_urls_points_to_the_spider(tmp_path, caplog):
    (tmp_path / "urls.txt").write_text("https://a.test/\nhttps://b.test/\n")
    (tmp_path / "note.txt").write_text("https://a.test/ is a site.")
    assert len(list(read(tmp_path / "urls.txt", tmp_path / "note.txt"))) == 2
    assert ["urls.txt" in message and "--seeds" in message for message in caplog.messages] == [True]


@pytest.mark.parametrize("source", ["", None, ["a.html"]], ids=repr)
def test_a_source_is_a_path_or_a_url(source):
    with pytest.raises(UsageError, match="path or a URL"):
        read(source)


def test_an_empty_pipe_is_no_page(cli):
    assert "no readable page" in cli("text", "-", status=1).stderr
