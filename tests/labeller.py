"""What a person does in the app, with a real mouse and keyboard."""

import csv
import io
import re
from pathlib import Path

_PLACE = """async (mark) => {
  const ranges = await import("/static/ranges.js");
  ranges.reveal(mark);
  const { x, y } = document.getElementById("page").getBoundingClientRect();
  const boxes = [...ranges.rangeOf(mark).getClientRects()].filter((box) => box.width);
  const [first, last] = [boxes[0], boxes.at(-1)];
  return [x + first.left + 1, y + first.top + first.height / 2, x + last.right - 1, y + last.top + last.height / 2];
}"""


def start(tab, address, source):
    tab.goto(address)
    tab.fill("[name=source]", str(source))
    tab.click("#source button")
    tab.wait_for_selector("#result")


def open_page(tab, address, name, slots=()):
    tab.goto(f"{address}/label?q={name}")
    tab.click("#all a")
    settle(tab)
    if slots:
        tab.fill("[name=slot]", ", ".join(slots))
        tab.keyboard.press("Enter")
        tab.wait_for_selector(f"#slots button:text-matches('{slots[-1]}$')")


def settle(tab):
    """Wait until the labels are saved and the rules have answered."""
    tab.wait_for_selector("#hint:not(:empty)")  # The script has started.
    tab.wait_for_selector("#page[data-view]")
    tab.wait_for_selector("#status:text-matches('^(Saved|[0-9]+ done)$')")


def find(tab, value, after=0):
    """The range of the first occurrence of `value` as whole words."""
    text = tab.evaluate("JSON.parse(document.getElementById('state').textContent).text")
    words = r"\s*".join(map(re.escape, value.split()))
    return re.compile(rf"(?<![^\W\d]){words}" + r"(?!\d)" * value[-1].isdigit()).search(text, after).span()


def label(tab, slot, span):
    """Drag over a range of the page, and click the slot in the palette that appears."""
    x1, y1, x2, y2 = tab.evaluate(_PLACE, dict(zip(("start", "end"), span, strict=True)))
    # Playwright's own drag waits for a timer in every frame, which never fires where scripts are off.
    mouse = tab.context.new_cdp_session(tab)
    for kind, x, y in (
        ("mousePressed", x1, y1),
        ("mouseMoved", x1 + 1, y1),
        ("mouseMoved", x2, y2),
        ("mouseReleased", x2, y2),
    ):
        mouse.send("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
    mouse.detach()
    tab.click(f"#palette .slot:text-matches('{slot}$')")


def click(tab, slot, selector, number=0, what=None):
    """Click an element of the page, then perhaps `what` of it ("Link"), then the slot."""
    tab.frame_locator("#page").locator(selector).nth(number).click()
    if what:
        tab.click(f"#palette .choice:has(b:text-is('{what}'))")
    tab.click(f"#palette .slot:text-matches('{slot}$')")
    settle(tab)


def shown(tab):
    """The records of the table, labelled and proposed."""
    header, *rows = tab.eval_on_selector_all(
        "#records tr", "rows => rows.map(row => [...row.cells].slice(0, -1).map(cell => cell.textContent))"
    )
    return [{slot: text for slot, text in zip(header, row, strict=True) if text} for row in rows]


def finish(tab):
    with tab.expect_navigation():
        tab.click("#done")


def download(tab, address=None):
    """The rows of the Records view or, without `address`, of the view that is open."""
    if address:
        tab.goto(f"{address}/records")
    with tab.expect_download() as saved:
        tab.click("text=Download CSV")
    return list(csv.DictReader(io.StringIO(Path(saved.value.path()).read_text(encoding="utf-8-sig"))))
