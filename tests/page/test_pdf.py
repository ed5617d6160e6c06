import pytest
from sample_documents import LOCKED, REPORT, SCAN, line, lines, mapped_pdf, paragraph, pdf
from sample_texts import prose

from webfoot.errors import UnreadableError
from webfoot.page import read_page
from webfoot.page.pagination import page_at, page_starts
from webfoot.page.readers import converted

FIRST = (
    "The water of the estuary rises twice a day, and the boats of the harbour rise with it until they stand "
    "level with the quay, where the fishermen wait with their crates and their nets for the evening market."
)
SECOND = "When the tide goes out again it leaves a wide field of mud, on which the waders feed until the water returns."


def blocks(*pages, **options):
    found = read_page(pdf(*pages, **options)).blocks
    return [(block.kind, block.text) for block in found if block.kind != "title"]


def texts(*pages):
    return [text for _, text in blocks(*pages)]


def test_lines_become_headings_paragraphs_items_code_and_cells():
    page = (
        line(60, "Tides", size=16)
        + paragraph(90, FIRST)
        + paragraph(150, SECOND)
        + lines(200, ["• ebb", "• flow"])
        + line(240, "if high:", font="code")
        + line(252, "sail()", x=96, font="code")
        + b"".join(line(y, a) + line(y, b, x=300) for y, a, b in [(290, "Monday", "4.1 m"), (302, "Tuesday", "3.9 m")])
    )
    assert blocks(page) == [
        ("heading", "Tides"),
        ("paragraph", FIRST),
        ("paragraph", SECOND),
        ("item", "ebb"),
        ("item", "flow"),
        ("code", "if high:\n    sail()"),
        *[("cell", text) for text in ("Monday", "4.1 m", "Tuesday", "3.9 m")],
    ]


def test_a_paragraph_goes_on_in_the_next_column():
    left, right = FIRST.split(" stand ")
    assert texts(paragraph(100, f"{left} stand", 36) + paragraph(100, right, 36, x=320)) == [FIRST]


def test_the_documents_own_words_decide_on_a_hyphen():
    broken = [
        "The sea-wall of the old town was built against the spring tides, and the sea-",
        "wall still protects the harbour and all the houses that stand around the har-",
        "bour today.",
    ]
    (text,) = texts(lines(100, broken))
    assert "and the sea-wall still" in text and text.endswith("around the harbour today.")


def test_a_document_that_does_not_hyphenate_keeps_its_compounds():
    broken = ["To dredge the whole of the inner basin by hand would be much too time-", "consuming for the crew."]
    assert "time-consuming" in texts(lines(100, broken) + paragraph(150, FIRST))[0]


def test_a_new_compound_keeps_its_hyphen_in_a_document_that_hyphenates():
    broken = [
        "The harbour master and the pilot agree that the best mode for the har-",
        "bour is the one in which the ferry runs on sails and engines, a mixed-",
        "mode drive that the crew has used since the spring of last year with-",
        "out the least trouble.",
    ]
    (text,) = texts(lines(100, broken))
    assert "the harbour is" in text and "a mixed-mode drive" in text and "year without the" in text


ROWS = [
    [["Service"], ["Description"], ["Price"]],
    [["Mooring at the", "inner quay"], ["A berth for one night,", "with fresh water and", "Electric power"], ["24"]],
    [["Waste"], [], ["Free for boats", "of this harbour"]],
    [["Storage in the hall"], ["From November", "to March"], ["400"]],
]


@pytest.mark.parametrize("share", [0, 0.5, 1], ids=["top", "middle", "bottom"])
def test_a_cell_of_several_lines_is_one_cell_in_its_column(share):
    page, y = paragraph(60, FIRST), 120
    for row in ROWS:
        height = max(map(len, row))
        page += b"".join(
            lines(y + 12 * share * (height - len(cell)), cell, x=x) for x, cell in zip((72, 160, 330), row, strict=True)
        )
        y += 12 * height + 4
    found = read_page(pdf(page + paragraph(y + 20, SECOND))).blocks
    cells = {(one.node.cell.row, one.node.cell.column): one.text for one in found if one.kind == "cell"}
    assert cells == {(r, c): " ".join(cell) for r, row in enumerate(ROWS) for c, cell in enumerate(row) if cell}
    assert [one.text for one in found if one.kind == "paragraph"] == [FIRST, SECOND]


def test_a_short_line_in_a_font_of_its_own_is_a_heading_unless_it_is_a_sentence():
    def kind(text):
        return blocks(paragraph(48, FIRST) + line(110, text, font="italic") + paragraph(126, SECOND))[1][0]

    assert (kind("2.1 Low water"), kind("Low water"), kind("Mind the mud.")) == ("heading", "heading", "paragraph")


def test_right_to_left_text_comes_in_the_order_in_which_it_was_typed():
    hebrew = "בשנת 2021 נמדדו ימים רבים של גאות ושפל בנמל (לפי Harbour Office)", "ולא נרשמה שום תקלה."
    drawn = [text[::-1].replace("1202", "2021").replace("eciffO ruobraH", "Harbour Office") for text in hebrew]
    assert read_page(mapped_pdf(*drawn)).text == " ".join(hebrew)
    assert read_page(mapped_pdf(["ع", "ب", "ا", "ط", " ", "م", "لا", "س"])).text == "سلام طابع"


def test_headers_and_page_numbers_go_and_a_paragraph_runs_on_past_its_footnote():
    opening = ["The water of the estuary rises twice a day, and the boats of the harbour"] * 2
    bodies = [
        lines(100, opening) + line(700, b"3 Ts /body 5 Tf (1) Tj 0 Ts /body 7 Tf (Measured at noon.) Tj", size=7),
        line(100, "rise with it.") + paragraph(130, FIRST),
        paragraph(100, SECOND),
    ]
    pages = [line(30, "Annual report") + body + line(770, f"Page {n} of 3") for n, body in enumerate(bodies, 1)]
    page = read_page(pdf(*pages))
    assert page.text.split("\n\n") == [" ".join([*opening, "rise with it."]), "Measured at noon.", FIRST, SECOND]
    cleaned = page.text.replace("estuary", "bay")
    starts = page_starts(page, cleaned)
    found = [page_at(starts, cleaned.index(words)) for words in ("The water", "rise with", "Measured", "When the")]
    assert found == [1, 2, 1, 3]


def test_footnote_calls_go_and_exponents_stay():
    raised = b"4 Ts /body 6 Tf (2) Tj 0 Ts /body 10 Tf"
    drawn = b"(The basin) Tj %b ( of the harbour covers some 300 km) Tj %b ( at high tide.) Tj" % (raised, raised)
    assert texts(line(100, drawn)) == ["The basin of the harbour covers some 300 km² at high tide."]


def test_the_minus_of_an_exponent_is_raised_with_it():
    drawn = b"(The absorptivity is 39 per mol) Tj /body 7 Tf 4 Ts (-1) Tj /body 10 Tf 0 Ts ( in water.) Tj"
    assert texts(line(100, drawn)) == ["The absorptivity is 39 per mol⁻¹ in water."]


def test_an_address_that_is_broken_after_a_dot_is_joined():
    broken = ["Please send a copy of the report to harbour@lists.example.", "org before the end of the week."]
    assert texts(lines(100, broken)) == ["".join(broken)]


def test_spaces_that_are_drawn_as_letter_spacing_are_found():
    drawn = b"(It matches an) Tj 3 Tc (yp) Tj 0 Tc [300 (art of the string.)] TJ"
    assert texts(line(100, drawn)) == ["It matches any part of the string."]


def test_identical_pages_are_not_taken_for_headers():
    assert texts(*[line(100, "Keep this ticket.")] * 4) == ["Keep this ticket."] * 4


def test_rows_of_figures_are_not_taken_for_headers():
    pages = [lines(60, [f"Level {7 * n * n + row} cm." for row in range(8)]) for n in range(5)]
    assert " ".join(texts(*pages)).count("Level") == 40


def test_a_table_of_contents_goes_and_a_list_of_prices_stays():
    def dotted(entries):
        return paragraph(60, prose(1)) + lines(500, [f"{name} {'.' * 30} {number}" for name, number in entries])

    assert "Ferries" not in texts(dotted([("Tides", 1), ("Boats", 4), ("Ferries", 9)]))[-1]
    assert texts(dotted([("Soup", 7), ("Fish", 19), ("Cake", 5)]))[-2:] == ["Cake", "5"]


@pytest.mark.parametrize(
    ("declared", "title"), [("Tides of the estuary", "Tides of the estuary"), ("Microsoft Word - a.doc", "Tides")]
)
def test_title_author_and_date(declared, title):
    information = b"/Title(%b) /Author(Ann Reed) /CreationDate(D:20210304101500Z)" % declared.encode()
    page = read_page(pdf(line(60, "Tides", size=20) + paragraph(100, FIRST), information=information))
    assert (page.title, page.meta["author"], page.meta["article:published_time"]) == (title, "Ann Reed", "2021-03-04")


@pytest.mark.parametrize(
    ("data", "cause"), [(SCAN, "scan"), (LOCKED, "password"), (REPORT[:60], "damaged")], ids=["scan", "locked", "cut"]
)
def test_a_file_without_readable_text_says_why(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_page(data)


def test_a_reader_that_dies_costs_one_file(monkeypatch):
    read_page(REPORT)
    process = converted._child()._process
    with monkeypatch.context() as patch, pytest.raises(UnreadableError, match="crashed"):
        patch.setattr(converted.pickle, "dump", lambda *_: process.kill())
        read_page(REPORT)
    assert "lighthouse" in read_page(REPORT).text


def test_a_file_past_the_time_limit_fails_alone(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(UnreadableError, match="took more than"):
        patch.setattr(converted, "MAX_SECONDS", 0.01)
        read_page(pdf(*[paragraph(100, FIRST * 10)] * 200))
    assert "lighthouse" in read_page(REPORT).text
