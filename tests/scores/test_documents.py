"""The PDF pass keeps its F1. It was tuned on these files, so the floors only guard against regressions."""

import pytest

import webfoot
from benchmarks.documents import f1, truth_of


@pytest.mark.parametrize(("name", "floor"), [("columns_typst_de", 99.4), ("ecology_en", 98.1), ("rintro_en", 98.0)])
def test_a_pdf_keeps_its_f1(data, name, floor):
    path = data / "documents" / f"{name}.pdf"
    assert f1(webfoot.text(path.read_bytes(), lang="en").text, truth_of(path)) >= floor
