import pytest
from lxml import etree

from webfoot.errors import UsageError
from webfoot.formats.charts import Chart, draw, save_chart

AWKWARD = ["$5 or $6", "<b>R&D</b>", "_private", "風力", r"$\frac{$"]


def texts(svg):
    return {node.text for node in etree.fromstring(svg).iter("{*}text")}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["bars", "lines"])
def test_labels_and_names_stay_text(kind):
    chart = Chart(kind, AWKWARD, {f"{name}.": [1, 2, None, 4, 5] for name in AWKWARD}, "a\x00b", "$ per $")
    assert texts(draw(chart)) >= {*AWKWARD, *chart.series, "a\ufffdb", "$ per $"}


def test_bars_show_their_values():
    assert texts(draw(Chart("bars", ["fr", "en"], {"web": [12345, 0.25]}))) == {"fr", "en", "12,345", "0.25"}


@pytest.mark.parametrize(("name", "start"), [("c.svg", b"<?xml"), ("c.PNG", b"\x89PNG")])
def test_the_same_chart_gives_the_same_file(tmp_path, name, start):
    chart = Chart("lines", ["2024-01", "2024-02"], {"wind": [3, 4]})
    save_chart(chart, tmp_path / name)
    first = (tmp_path / name).read_bytes()
    save_chart(chart, tmp_path / name)
    assert first.startswith(start)
    assert (tmp_path / name).read_bytes() == first


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["bars", "lines"])
def test_a_chart_of_nothing_keeps_its_title(kind):
    assert "Empty" in texts(draw(Chart(kind, [], {}, "Empty")))


def test_another_suffix_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"\.svg or \.png"):
        save_chart(Chart("bars", [], {}), tmp_path / "c.gif")
