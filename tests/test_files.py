import os

import pytest

from webfoot.files import publishing


def publish(path, text):
    with publishing(path) as partial:
        partial.write_text(text)


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_our_own_output_is_replaced_quietly(tmp_path, caplog):
    publish(tmp_path / "out", "first")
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
