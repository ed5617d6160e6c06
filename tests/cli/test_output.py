"""What commands write, and what they say when they cannot."""

import json
import os
import subprocess
import sys
import time

import pyarrow.parquet as pq
import pytest

import webfoot
from webfoot.cli import output
from webfoot.errors import UsageError, WebfootError
from webfoot.formats.compression import COMPRESSORS

ROW = {"id": "a", "text": "Un été sec."}
PAGE = "<h1>Kettle</h1><p><b>$20.50</b>"


@pytest.mark.parametrize("name", ["out.xls", "out.json", "out.docx", "out.xlsx.gz"])
def test_a_file_is_never_in_another_format_than_its_name_says(tmp_path, name):
    with pytest.raises(UsageError, match=name.rpartition(".")[2]):
        output.emit([ROW], None, tmp_path / name)
    assert not any(tmp_path.iterdir())


def test_a_format_that_is_asked_for_outranks_the_name(tmp_path):
    output.emit([ROW], "JSONL", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == ROW


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_a_compressed_name_gets_compressed_rows(tmp_path, suffix):
    output.emit([ROW], None, tmp_path / f"out.jsonl{suffix}")
    assert [one.content for one in webfoot.read(tmp_path / f"out.jsonl{suffix}")] == [ROW["text"]]
    output.emit([ROW], None, tmp_path / f"out.tsv{suffix}")
    assert [(one.id, one.content) for one in webfoot.read(tmp_path / f"out.tsv{suffix}")] == [("a", ROW["text"])]


def test_rows_that_cannot_be_seen_are_counted(tmp_path, capsys):
    output.emit([ROW, ROW], None, tmp_path / "out.csv")
    output.emit([], None, None)
    assert capsys.readouterr().err == f"Wrote 2 rows to {tmp_path / 'out.csv'}.\nThe result has no rows.\n"


def test_a_file_in_the_way_of_a_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(WebfootError, match="file is a file, not a folder"):
        output.emit([ROW], None, tmp_path / "file" / "out.csv")


def test_help_shows_arguments_as_users_type_them(cli):
    shown = cli("concordance", "--help").stdout
    assert "concordance [OPTIONS] QUERY [SOURCE...]\n" in shown
    assert "<list" not in shown
    assert "Selecting documents:" in shown


def test_no_records_still_have_their_columns(cli, tmp_path):
    project = webfoot.Project(tmp_path / "shop")
    project.corpus(webfoot.Resource("kettle", PAGE, "text/html"), lang="en")
    project.add_rules(webfoot.learn([(PAGE, {"name": "Kettle"})]))
    cli("records", "-p", "shop", "--site", "absent.test", "-o", "none.parquet", "--workers", 1)
    assert pq.read_schema(tmp_path / "none.parquet").names == ["doc", "page", "rules", "record", "name"]


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("records -f SQLite", "-o FILE.sqlite"),
        ("report -o a.pdf", ".html"),
        (f"terms --top {10**20}", "--top is too"),
        ("crawl --max-size 100", "32 MB"),
    ],
)
def test_an_impossible_option_is_refused_before_any_work(cli, line, mend):
    assert mend in cli(*line.split(), "-p", "absent", status=2).stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signal")
def test_a_query_that_is_terminated_ends_quietly_and_leaves_no_file(tmp_path):
    webfoot.Project(tmp_path / "p").corpus(webfoot.Resource("kettle", PAGE, "text/html"), lang="en")
    query = "COPY (SELECT 1) TO 'begun'; SELECT sum(i % 7) FROM range(10_000_000_000_000) t(i)"
    command = [sys.executable, "-m", "webfoot", "sql", "-p", "p", query, "-o", "out.csv", "--workers", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        while process.poll() is None and not (tmp_path / "begun").exists():
            time.sleep(0.1)
        time.sleep(0.3)
        process.terminate()
        assert (process.communicate()[1], process.returncode) == (b"", 143)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["begun", "p"]
