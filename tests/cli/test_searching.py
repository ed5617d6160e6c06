import json

import pytest
from sample_index import make


@pytest.fixture(autouse=True)
def project(tmp_path):
    rows = [
        {"id": "a", "title": "Smog \x1b[2J", "text": "Indoor air pollution is rising."},
        {"id": "b", "text": "The air is cold."},
    ]
    return make(tmp_path, rows)


def test_search_prints_rows_in_a_pipe_and_a_list_for_people(cli):
    assert "2 indexed now" in cli("index", "-p", "project").stderr
    first, second = map(json.loads, cli("search", "-p", "project", "air", "pollution").stdout.splitlines())
    assert (first["id"], first["highlights"], second["rank"]) == ("a", [[7, 10], [11, 20]], 2)
    listed = cli("search", "-p", "project", "air pollution", "--format", "table").stdout
    assert listed.startswith("1. Smog")
    assert 'Narrower: "Indoor air pollution"' in listed
    assert "\x1b" not in listed


def test_a_file_of_queries_gives_a_run_or_rows(cli, tmp_path):
    (tmp_path / "queries.txt").write_text("cold\nnothing\nsmog\n")
    run = cli("search", "-p", "project", "--queries", "queries.txt", "--format", "trec").stdout
    assert [line.split()[:4] for line in run.splitlines()] == [["1", "Q0", "b", "1"], ["3", "Q0", "a", "1"]]
    rows = cli("search", "-p", "project", "--queries", "queries.txt", "--refine", "--format", "csv").stdout
    assert rows.startswith("query,kind,phrase,documents")


def test_wrong_usage_is_explained(cli):
    assert "either a query or --queries" in cli("search", "-p", "project", status=2).stderr
    assert "is not a project" in cli("search", "-p", "elsewhere", "air", status=1).stderr


@pytest.mark.parametrize("query", [["air", "-pollution"], ["-indoor", "air", "-oil"], ["-rising +air"]])
def test_a_word_to_leave_out_is_no_option(cli, query):
    rows = cli("search", *query, "-p", "project", "-f", "jsonl", "--top", "5").stdout.splitlines()
    assert [json.loads(row)["id"] for row in rows] == ["b"]
