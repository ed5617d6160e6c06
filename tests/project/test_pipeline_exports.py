import io
import json

import pytest
from sample_texts import prose

import webfoot

NOTICE = "This notice about the terms of use stands in the text of every page of the site, word for word."


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pipelines")
    rows = [
        {
            "url": f"https://port.example/{number}",
            "html": f"<title>Report {number} --></title><meta name=author content='Ann Lee'><h1>Report {number}</h1>"
            f"<p>{prose(number)} See <a href=/chart{number}>chart {number}</a>.<p>{NOTICE}"
            f"<h2>Tides of day {number}</h2><p>{prose(number + 50)}",
        }
        for number in range(6)
    ]
    (folder / "pages.jsonl").write_text("\n".join(map(json.dumps, rows)))
    project = webfoot.Project(folder / "project")
    project.corpus([folder / "pages.jsonl"], lang="en")
    return project


def exported(project, format, **options):
    project.export(stream := io.BytesIO(), format, **options)
    return stream.getvalue().decode()


def test_markdown_has_the_projects_choice_of_text_with_its_links(project):
    text = exported(project, "markdown")
    assert text.count("<!--") == text.count("-->") == 6
    assert json.loads(text.partition("\n")[0][4:-3])["author"] == "Ann Lee"
    assert "\n## Tides of day 3\n" in text
    assert "[chart 3](https://port.example/chart3)" in text
    assert NOTICE not in text
    assert all(one.text in text for one in webfoot.documents(project, markdown=True))


def test_chunks_point_into_the_documents(project):
    texts = {one.id: one.text for one in project.documents()}
    rows = [json.loads(line) for line in exported(project, "chunks", chunk_size=200).splitlines()]
    assert all(len(row["text"]) <= 200 and texts[row["id"]][row["start"] : row["end"]] == row["text"] for row in rows)
    assert rows[-1]["headings"] == ["Report 5", "Tides of day 5"]


def test_a_chunk_size_is_refused_for_another_format(project):
    with pytest.raises(webfoot.UsageError, match="no chunks"):
        exported(project, "tei", chunk_size=200)
