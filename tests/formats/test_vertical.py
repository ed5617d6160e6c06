from sample_texts import write_rows

import webfoot


def test_no_line_is_too_long_for_the_corpus_workbench(tmp_path):
    row = {"id": "&" * 70_000, "title": '"' * 70_000, "text": f"The key is {'k' * 70_000} today."}
    project = webfoot.Project(tmp_path / "project")
    project.corpus([write_rows(tmp_path / "rows.jsonl", [row])], lang="en")
    project.export(tmp_path / "a.vert")
    lines = (tmp_path / "a.vert").read_bytes().splitlines()
    assert max(map(len, lines)) < 65_534
    assert lines[0].endswith(b'lang="en">') and any(line.startswith(b"today\t") for line in lines)
