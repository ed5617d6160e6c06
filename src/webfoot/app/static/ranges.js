// Between the shown page and offsets in its text. The server counts code points, and the DOM counts UTF-16 units.

export const page = document.getElementById("page");
const spans = [...page.querySelectorAll("[data-at]")].filter((span) => span.firstChild);
const starts = spans.map((span) => Number(span.dataset.at));

// The last index below `count` that passes `test`, which holds for a prefix of them.
function last(count, test) {
  let low = 0;
  while (count - low > 1) {
    const middle = (low + count) >> 1;
    if (test(middle)) low = middle;
    else count = middle;
  }
  return low;
}

function pointAt(offset) {
  const index = last(spans.length, (i) => starts[i] <= offset);
  const text = spans[index].firstChild;
  const wide = /[\ud800-\udbff]/.test(text.data);
  const count = Math.max(0, offset - starts[index]);
  return [text, wide ? [...text.data].slice(0, count).join("").length : Math.min(count, text.length)];
}

function offsetAt(node, offset) {
  const before = document.createRange();
  before.setStart(node, offset);
  const index = last(spans.length, (i) => before.comparePoint(spans[i].firstChild, 0) <= 0);
  const text = spans[index].firstChild;
  const inside = node === text ? offset : before.comparePoint(text, 0) < 0 ? text.length : 0;
  return starts[index] + [...text.data.slice(0, inside)].length;
}

function rangeOf({ start, end }) {
  const range = new Range();
  range.setStart(...pointAt(start));
  range.setEnd(...pointAt(end));
  return range;
}

const placed = (marks) => (spans.length ? marks.filter((mark) => mark.end > mark.start) : []);

export function highlight(name, marks, priority = 0) {
  const painted = new Highlight();
  for (const mark of placed(marks)) painted.add(rangeOf(mark));
  CSS.highlights.set(name, Object.assign(painted, { priority }));
}

export function reveal(mark) {
  for (const one of placed([mark])) {
    const view = page.parentElement;
    const top = rangeOf(one).getBoundingClientRect().top - view.getBoundingClientRect().top;
    if (top < 0 || top > view.clientHeight - 30) view.scrollBy(0, top - view.clientHeight / 3);
  }
}

// What is selected in the page, without white space around it and widened to whole words and numbers; or null.
export function selected(characters) {
  const selection = getSelection();
  if (selection.isCollapsed || !spans.length || !page.contains(selection.anchorNode)) return null;
  const range = selection.getRangeAt(0);
  let start = offsetAt(range.startContainer, range.startOffset);
  let end = offsetAt(range.endContainer, range.endOffset);
  while (start < end && /\s/.test(characters[start])) start++;
  while (start < end && /\s/.test(characters[end - 1])) end--;
  if (start === end) return null;
  const inWord = (at) => !starts.includes(at) && /^(\p{LC}{2}|\d\d)$/u.test(`${characters[at - 1] ?? ""}${characters[at] ?? ""}`);
  while (inWord(start)) start--;
  while (inWord(end)) end++;
  return { text: characters.slice(start, end).join("").replace(/\s+/g, " "), start, end };
}
