import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

import webfoot
from webfoot.errors import WebfootError
from webfoot.files import read_text
from webfoot.formats.sheets import read_sheet
from webfoot.outputs import publishing


def publish(path, text):
    with publishing(path) as partial:
        partial.write_text(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_our_own_output_is_replaced_quietly(tmp_path, caplog):
    publish(tmp_path / "out", f"first {tmp_path}")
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


def test_our_output_is_known_whatever_its_time(tmp_path):
    publish(tmp_path / "out", f"first {tmp_path}")
    os.utime(tmp_path / "out", (10**9, 10**9))
    publish(tmp_path / "out", "second")
    assert contents(tmp_path) == {"out": "second"}


def test_an_output_onto_an_input_keeps_it(tmp_path):
    publish(tmp_path / "out", f"the corpus {tmp_path}")
    webfoot.announce_output(tmp_path / "out", [tmp_path / "." / "out", "any query\0"])
    publish(tmp_path / "out", "its terms")
    assert contents(tmp_path) == {"out": "its terms", "out.bak": f"the corpus {tmp_path}"}


def test_an_output_in_a_source_folder_is_never_a_source(tmp_path, cli):
    (tmp_path / "page.txt").write_text("The only page.")
    cli("text", ".", "-o", "made/out.jsonl")
    assert [page.id.rpartition("/")[2] for page in webfoot.read(tmp_path)] == ["page.txt"]


def test_two_outputs_with_the_same_bytes_are_both_replaced_quietly(tmp_path):
    for day in ("Monday", "Tuesday"):
        for name in ("latest", "copy"):
            publish(tmp_path / name, f"{day} {tmp_path}")
    assert sorted(contents(tmp_path)) == ["copy", "latest"]


def test_an_output_onto_a_file_of_a_source_folder_keeps_it(tmp_path, caplog):
    publish(tmp_path / "a.txt", f"a corpus {tmp_path}")
    for text in ("its terms", "its terms again"):
        webfoot.announce_output(tmp_path / "a.txt", [tmp_path])
        publish(tmp_path / "a.txt", text)
    assert [path.read_text() for path in tmp_path.glob("*.bak")] == [f"a corpus {tmp_path}"]
    assert caplog.text.count("take its name out of .webfootignore") == 1


def test_a_command_that_fails_hides_no_source(tmp_path, cli):
    (tmp_path / "page.txt").write_text("The only page.")
    cli("text", ".", "-o", "page.txt", "-f", "misspelt", status=2)
    assert [page.content for page in webfoot.read(tmp_path)] == [b"The only page."]


def test_an_export_into_a_source_folder_of_its_project_is_never_a_source(tmp_path, cli):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/page.txt").write_text("The only page.")
    (project := webfoot.Project(tmp_path / "p")).corpus(tmp_path / "pages", lang="en")
    cli("export", "-p", "p", "-o", "pages/all.jsonl", "--workers", 1)
    assert project.corpus(tmp_path / "pages").pages == 1 and len(list(webfoot.read(tmp_path / "pages"))) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux names the file behind a descriptor")
def test_a_redirection_into_a_source_folder_is_never_a_source(tmp_path):
    (tmp_path / "page.txt").write_text("The only page.")
    with (tmp_path / "z.jsonl").open("w") as file:
        subprocess.run([sys.executable, "-m", "webfoot", "text", "."], cwd=tmp_path, stdout=file, check=True)
    assert len(list(webfoot.read(tmp_path))) == len(list(webfoot.read(tmp_path / "z.jsonl"))) == 1


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="it takes named descriptors")
def test_a_file_that_the_shell_opened_is_added_to(tmp_path):
    with (tmp_path / "out").open("a") as file:
        for text in ("one ", "two"):
            publish(Path(f"/dev/fd/{file.fileno()}"), text)
    assert contents(tmp_path) == {"out": "one two"}


def test_an_address_is_refused_without_its_password(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(WebfootError, match="postgresql://") as raised:
        webfoot.write_rows([{"a": 1}], "postgresql://ada:secret@127.0.0.1/base")
    assert "secret" not in str(raised.value) and not contents(tmp_path)


@pytest.mark.parametrize("name", ["webfoot.toml", "terms.json", "warc/added-00000.warc.gz"])
def test_an_output_onto_a_file_that_a_project_needs_is_refused(tmp_path, name):
    webfoot.Project(tmp_path).corpus([webfoot.Resource("a", "The only page.", "text/plain")], lang="en")
    with pytest.raises(webfoot.UsageError, match="one of the files in which the project"):
        webfoot.announce_output(tmp_path / name, [])
    webfoot.announce_output(tmp_path / "rules/shop.yaml", [])


def test_a_broken_link_is_a_fault_only_if_it_is_named_like_a_source(tmp_path, caplog):
    (tmp_path / "page.txt").write_text("The only page.")
    for name in ("logo.png", "other.html"):
        (tmp_path / name).symlink_to("nowhere")
    assert len(list(webfoot.read(tmp_path))) == 1
    assert "other.html is skipped" in caplog.text and "logo.png is skipped" not in caplog.text


def test_a_warning_that_several_stages_give_is_printed_once(tmp_path, cli):
    (tmp_path / "page.txt").write_text("The only page.")
    (project := webfoot.Project(tmp_path / "p")).corpus(tmp_path / "page.txt", lang="en")
    project.remove(str(tmp_path / "page.txt"))
    assert cli("run", "-p", "p", "--workers", 1).stderr.count("No text is selected") == 1
