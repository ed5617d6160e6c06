"""Doubtful values, the minimum confidence and strictness: without a project, in one, and on the command line."""

import json
import logging

import pytest

import webfoot
from webfoot import Labelling, Mark, Project, UsageError, WebfootError


def item(name, price):
    return f"<h1>{name}</h1><p>Made by us.<p class=price>{price}<p>Free delivery."


GOOD = [{"id": f"good{n}", "html": item(f"Pot {n}x", f"${n}")} for n in range(3)]
ODD = {"id": "odd", "html": item("Lid", "Ask us")}
MOVED = [{"id": f"moved{n}", "html": "<table><td>We have moved.</table>"} for n in range(3)]


@pytest.fixture(scope="module")
def rules():
    return webfoot.learn(
        [(item(name, price), [{"name": name, "price": price}]) for name, price in (("Cup 1", "$3"), ("Pan", "$14"))]
    )


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def project_of(folder, rows, rules=None):
    project = Project(folder / "project")
    project.corpus([write(folder / "pages.jsonl", rows)], lang="en")
    if rules:
        project.add_rules(rules, name="shop")
    return project


def test_sure_values_leave_nothing_to_say(rules, caplog):
    assert len(list(webfoot.extract_all(rules, GOOD, strict=True, min_confidence=0.9))) == 3
    assert not caplog.messages


def test_doubtful_values_are_counted_and_their_pages_named(rules, caplog):
    assert list(webfoot.extract_all(rules, [*GOOD, ODD]))[-1]["records"] == [{"name": "Lid", "price": "Ask us"}]
    (message,) = caplog.messages
    assert message.startswith("1 of 8 values is doubtful (confidence under 0.9), on odd.")


def test_values_under_the_minimum_are_left_out_and_counted(rules, caplog):
    caplog.set_level(logging.INFO, "webfoot")
    assert list(webfoot.extract_all(rules, [*GOOD, ODD], min_confidence=0.9))[-1]["records"] == [{"name": "Lid"}]
    assert caplog.messages == ["Left out 1 of 8 values for too low a confidence."]
    assert rules.extract(ODD["html"], min_confidence=0.9) == [{"name": "Lid"}]


@pytest.mark.parametrize("minimum", [90, -0.1, float("nan")])
def test_the_minimum_is_a_share(rules, minimum):
    with pytest.raises(UsageError, match="from 0 to 1"):
        webfoot.extract_all(rules, GOOD, min_confidence=minimum)


def test_strict_fails_and_keeps_the_last_good_file(rules, cli, tmp_path):
    rules.save(tmp_path / "rules.yaml")
    cli(
        "extract",
        "rules.yaml",
        write(tmp_path / "a.jsonl", [*GOOD, ODD]),
        "--strict",
        "--min-confidence",
        0.9,
        "-o",
        "out.csv",
    )
    good = (tmp_path / "out.csv").read_text("utf-8-sig")
    assert good.splitlines()[-1] == "odd,Lid,"
    failed = cli("extract", "rules.yaml", write(tmp_path / "b.jsonl", MOVED), "--strict", "-o", "out.csv", status=1)
    assert "0 of 3 pages gave records" in failed.stderr
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == good


def test_a_project_counts_and_leaves_out_doubtful_values(rules, tmp_path, caplog):
    project = project_of(tmp_path, [*GOOD, ODD], rules)
    assert project.extract(strict=True) == 4
    assert 'Rules "shop": 1 of 8 values is doubtful (confidence under 0.9), on odd.' in caplog.text
    assert [row["price"] for row in project.records(min_confidence=0.9)] == ["$0", "$1", "$2", None]
    assert len(list(project.records(details=True, min_confidence=0.9))) == 7


def test_a_strict_project_fails_on_pages_that_do_not_fit(rules, tmp_path):
    project = project_of(tmp_path, MOVED, rules)
    assert list(project.records()) == []
    with pytest.raises(WebfootError, match="no longer fit"):
        project.records(strict=True)


def test_the_rows_of_a_labelled_page_are_its_labels(rules, tmp_path):
    project = project_of(tmp_path, GOOD, rules)
    docs = [row["doc"] for row in project.records()]
    labelling = Labelling(project)
    labelling.save(docs[0], [{"name": [Mark("Pot")], "price": [Mark("Free")]}], done=True)
    labelling.save(docs[1], [], done=True)
    labelling.save(docs[2], [{"name": [Mark("Made")]}], done=False)
    assert [(row["name"], row["price"]) for row in project.records()] == [("Pot", "Free"), ("Pot 2x", "$2")]
    assert {(row["rule"], row["confidence"]) for row in project.records(details=True) if row["doc"] == docs[0]} == {
        ("label", 1)
    }


def test_a_strict_run_fails_on_pages_that_do_not_fit(rules, cli, tmp_path):
    rules.save(tmp_path / "shop.yaml")
    pages = write(tmp_path / "moved.jsonl", MOVED)
    failed = cli("run", pages, "-p", "site", "--rules", "shop.yaml", "--strict", "--workers", "1", status=1)
    assert "no longer fit" in failed.stderr
