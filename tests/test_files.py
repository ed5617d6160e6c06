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
