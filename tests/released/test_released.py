"""What a release saved opens whole in every later one. `make.py` wrote the fixtures, which must never be edited."""

import json
import shutil
from pathlib import Path

import pytest

import webfoot

SAVED = Path(__file__).parent / "0.1.0"
EXPECTED = json.loads((SAVED / "expected.json").read_text())
ROOT = EXPECTED["root"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return webfoot.Project(shutil.copytree(SAVED / "project", tmp_path_factory.mktemp("released") / "project"))


def true_records(path):
    return [
        record | {"link": ROOT + record["link"]} if "link" in record else record for record in EXPECTED["records"][path]
    ]


def test_the_project_has_all_its_pages(project):
    assert sorted(project.sql("SELECT url FROM pages")["url"].to_pylist()) == sorted(
        ROOT + p for p in EXPECTED["records"]
    )


@pytest.mark.parametrize(("name", "is_item"), [("stock", False), ("items", True)])
def test_the_project_gives_its_records(project, name, is_item):
    slots, found = project.rule_sets()[name].slots, {}
    for row in project.records(rules=name):
        found.setdefault(row["page"].removeprefix(ROOT), []).append({slot: row[slot] for slot in slots})
    assert found == {path: true_records(path) for path in EXPECTED["records"] if path.startswith("/item") == is_item}


def test_the_project_gives_its_terms_and_hits(project):
    assert set(EXPECTED["terms"]) <= {term.term for term in project.terms(top=100)}
    assert sorted(hit.id for hit in project.search("lantern", top=20)) == EXPECTED["hits"]


@pytest.mark.parametrize("name", ["cues", "fields"])
def test_rules_for_running_text_give_their_records_also_when_saved_again(name, tmp_path):
    webfoot.load_rules(SAVED / f"{name}.yaml").save(tmp_path / "again.yaml")
    for rules in map(webfoot.load_rules, (SAVED / f"{name}.yaml", tmp_path / "again.yaml")):
        assert [rules.extract(one["text"]) for one in EXPECTED["bulletins"]] == [
            one[name] for one in EXPECTED["bulletins"]
        ]


def test_each_label_lands_on_its_value(project):
    pages = list(webfoot.Labelling(project, "stock").pages().values())
    assert [(page.done, len(page.records)) for page in pages] == [(True, 4), (False, 2)]
    for page in pages:
        text = project.page(page.doc).page().text
        marks = [mark for record in page.records for slot in ("title", "price") for mark in record[slot]]
        assert [text[mark.start : mark.end] for mark in marks] == [mark.text for mark in marks]


def test_the_labels_can_be_learned_from_again(project):
    [doc] = project.sql("SELECT doc FROM pages WHERE url LIKE '%/list/3'")["doc"].to_pylist()
    for rules in (webfoot.Labelling(project, "stock").rules(), webfoot.learn(SAVED / "project/labels/stock.jsonl")):
        assert rules.extract(project.page(doc)) == true_records("/list/3")
