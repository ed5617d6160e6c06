import gzip
import os
from pathlib import Path

import pytest

from webfoot.errors import WebfootError
from webfoot.files import publishing, read_text
from webfoot.formats.sheets import read_sheet


def publish(path, text):
    with publishing(path) as partial:
        partial.write_text(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_our_own_output_is_replaced_quietly(tmp_path, caplog):
    publish(tmp_path / "out", "first")
    publish(tmp_path / "out", "second")
    assert contents(tmp_path) == {"out": "second"}
    assert not caplog.messages


def test_a_foreign_or_edited_file_is_kept(tmp_path, caplog):
    (tmp_path / "out").write_text("theirs")
    publish(tmp_path / "out", "first")
    (tmp_path / "out").write_text("edited")
    publish(tmp_path / "out", "second")
    assert contents(tmp_path) == {"out": "second", "out.bak": "theirs", "out.1.bak": "edited"}
    assert "out.1.bak" in caplog.text


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(RuntimeError), publishing(tmp_path / "out") as partial:
        partial.write_text("half")
        raise RuntimeError
    assert contents(tmp_path) == {"out": "old"}


def test_an_error_names_the_users_file(tmp_path):
    with pytest.raises(FileNotFoundError) as raised, publishing(tmp_path / "out") as partial:
        partial.read_text()
    assert raised.value.filename == str(tmp_path / "out")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_file_stays_private(tmp_path):
    publish(tmp_path / "out", "first")
    (tmp_path / "out").chmod(0o600)
    publish(tmp_path / "out", "second")
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("page,price\n1.html,£319.99\n2.html,£999.00\n", "cp1252"),
        ("œuvre\nsœur\n", "cp1252"),
        ("page,volume\n1.html,3 m³\n", "cp1252"),
        ("Привет, мир\nэнергия ветра\n", "cp1251"),
    ],
)
def test_a_sheet_of_few_words_is_read_in_its_code_page(tmp_path, text, encoding):
    (tmp_path / "a.csv").write_bytes(text.encode(encoding))
    (tmp_path / "b.csv").write_bytes(text.encode())
    legacy, modern = (read_sheet(tmp_path / name) for name in ("a.csv", "b.csv"))
    assert (legacy.columns, [row.cells for row in legacy.rows]) == (modern.columns, [row.cells for row in modern.rows])


@pytest.mark.parametrize("content", [gzip.compress(b"wind farm\n"), rb"{\rtf1 wind}", "wind".encode("utf-16-le")])
def test_a_binary_file_is_not_read_as_lines_of_text(tmp_path, content):
    (tmp_path / "terms.ods").write_bytes(content)
    with pytest.raises(WebfootError, match=r"terms\.ods is not a text file"):
        read_text(tmp_path / "terms.ods")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it takes a device that is always full")
def test_a_full_disk_is_named_by_the_file_being_written(tmp_path):
    with pytest.raises(OSError, match="No space") as error, publishing(tmp_path / "out"):
        Path("/dev/full").write_text("text")
    assert error.value.filename == str(tmp_path / "out")
