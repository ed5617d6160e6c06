import pytest

from webfoot.errors import WebfootError
from webfoot.project.folder import Folder


def test_a_newer_format_is_refused(tmp_path):
    (tmp_path / "webfoot.toml").write_text("format = 99")
    with pytest.raises(WebfootError, match=r"format 99.*Upgrade"):
        Folder(tmp_path)


def test_a_folder_whose_files_a_project_would_overwrite_is_refused(tmp_path):
    (tmp_path / "report.html").write_text("mine")
    with pytest.raises(WebfootError, match=r"holds report\.html"):
        Folder(tmp_path).create()


def test_a_second_process_is_refused_while_the_project_is_held(tmp_path, cli):
    (tmp_path / "a.txt").write_text("Some text.")
    with Folder(tmp_path / "p").lock():
        assert "in use" in cli("corpus", "a.txt", "-p", "p", status=1).stderr


def test_an_unknown_setting_is_named(tmp_path, cli):
    (tmp_path / "webfoot.toml").write_text("format = 1\n[corpus]\nkeep_dupes = true")
    assert "keep_dupes" in cli("corpus", "-p", ".", status=2).stderr


def test_a_changed_setting_leaves_the_users_comments(tmp_path):
    (tmp_path / "webfoot.toml").write_text("format = 1\n\n[corpus]\n# The banner.\ndrop = ['.ad']  # Since May.\n")
    (folder := Folder(tmp_path)).configure("corpus", keep_all=True)
    folder.upgrade()
    assert folder.settings("corpus") == {"drop": [".ad"], "keep_all": True}
    assert folder.settings_file.read_text().startswith("format = 2\n\n[corpus]\n# The banner.\ndrop = ['.ad']  # Since")


@pytest.mark.parametrize("line", ["keep_all = true", "[Corpus]"])
def test_a_setting_in_the_wrong_place_is_named(tmp_path, caplog, line):
    (tmp_path / "webfoot.toml").write_text(f"format = 2\n{line}")
    Folder(tmp_path)
    assert f'"{line.split()[0].strip("[]")}" is ignored' in caplog.text
