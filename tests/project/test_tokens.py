import json

import pytest

from webfoot import Project
from webfoot.database import connect
from webfoot.errors import UsageError
from webfoot.lang.arrow import to_arrow
from webfoot.lang.languages import Languages
from webfoot.project.project import folder_of
from webfoot.project.stages import tokens
from webfoot.selection import Selection

TEXTS = [
    "La production d'énergie éolienne augmente dans toutes les régions du pays.",
    "The large wind turbines of the north produce more power every year.",
    "Hän asuu Helsingissä ja opiskelee yliopistossa tietojenkäsittelyä.",
    "Les pommes de terre sont cultivées depuis longtemps dans les montagnes.",
]


@pytest.fixture
def project(tmp_path):
    source = tmp_path / "texts.jsonl"
    rows = ({"id": str(n), "url": f"https://site{n}.example/", "text": text} for n, text in enumerate(TEXTS))
    source.write_text("\n".join(map(json.dumps, rows)))
    folder = Project(tmp_path / "project")
    folder.corpus([source])
    return folder


def read(project, selection=None):
    return {
        analysis.lang: (docs, analysis)
        for shard in tokens.shards(folder_of(project))
        for docs, analysis in shard.read(selection)
    }


def test_the_stage_stores_what_the_analyser_gives(project):
    docs, stored = read(project)["fr"]
    assert docs.tolist() == [0, 3]
    assert to_arrow(stored).to_pylist() == to_arrow(Languages().analyser("fr").analyse(TEXTS[::3])).to_pylist()


def test_a_selection_keeps_only_its_documents(project):
    ((docs, analysis),) = read(project, Selection.of(site="site3.example")).values()
    assert (docs.tolist(), analysis.forms[analysis.form[1]]) == ([3], "pommes")


def test_documents_in_another_language_are_reported_once_and_get_words_without_tags(project, caplog):
    assert set(read(project)) == set(read(project)) == {"en", "fi", "fr"}
    assert tokens.untagged(folder_of(project)) == {"fi": 1}
    assert caplog.text.count("fi 1") == 1


def test_sql_sees_a_row_for_each_token(project):
    with connect() as db:
        rows = db.sql(f"FROM ({tokens.view(folder_of(project))}) WHERE lemma = 'turbine'").fetchall()
    assert rows == [(1, "en", 3, "turbines", "turbine", "NOUN", 15, 8)]


def test_editing_the_grammar_of_the_settings_redoes_the_stage(project):
    folder_of(project).configure("languages", fr={"grammar": "mine.toml"})
    with pytest.raises(UsageError, match=r"\[languages.fr\]: there is no file"):
        tokens.shards(folder_of(project))
    for word in ("pomme", "montagne"):
        (project.path / "mine.toml").write_text(f'patterns = ["NOUN[{word}]"]')
        _, analysis = read(project)["fr"]
        assert [analysis.lemmas[lemma] for lemma in analysis.lemma[analysis.phrases.head]] == [word]
