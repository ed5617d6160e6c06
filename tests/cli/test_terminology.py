import json

import pytest
from sample_terms import WIND, rows, save


@pytest.fixture
def source(tmp_path):
    return save(tmp_path / "wind.jsonl", rows(WIND, date=[f"2024-0{month}-01" for month in range(1, 6)]))


def parsed(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_an_exported_glossary_is_left_out_of_the_next_list(cli, source):
    first, second = parsed(cli("terms", source, "--lang", "fr", "--top", 2, "--min-words", 2))
    assert (first["term"], first["frequency"], first["documents"]) == ("énergie éolienne", 5, 4)
    cli("terms", source, "--lang", "fr", "--top", 1, "--min-words", 2, "-o", "known.tbx")
    assert parsed(cli("terms", source, "--lang", "fr", "--top", 1, "--min-words", 2, "--exclude", "known.tbx")) == [
        second
    ]


def test_a_project_is_given_as_a_source_or_with_p_but_not_both(cli, source):
    cli("corpus", source, "-p", "wind", "--lang", "fr")
    assert parsed(cli("words", "wind", "--top", 1))[0]["lemma"] == "le"
    assert "Les [pommes de terre] poussent" in cli("concordance", "pomme de terre", "-p", "wind", "-f", "table").stdout
    assert parsed(cli("collocates", "effet de serre", "wind"))[0]["lemma"] == "gaz"
    assert "either" in cli("terms", source, "-p", "wind", status=2).stderr
    assert "not a project" in cli("terms", "-p", "absent", status=1).stderr


def test_trends_draws_a_chart(cli, source, tmp_path):
    found = parsed(cli("trends", "pale", source, "--also", "rotor", "--lang", "fr", "--chart", "pale.svg"))
    assert [row["frequency"] for row in found if row["phrase"] == "pale"] == [1, 1, 1, 0, 0]
    assert "rotor" in (tmp_path / "pale.svg").read_text(encoding="utf-8")


def test_compare_takes_any_two_sources(cli, source, tmp_path):
    save(tmp_path / "new.jsonl", rows([*WIND, *["Le drone vole."] * 20]))
    (change,) = parsed(cli("compare", source, "new.jsonl", "--lang", "fr"))
    assert (change["change"], change["term"], change["new"]) == ("appeared", "drone", 20)
