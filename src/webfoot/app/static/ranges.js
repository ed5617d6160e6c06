// Between the shown page and offsets in its text. The server counts code points, and the DOM counts UTF-16 units.

let page = null;
let texts = [];
let starts = [];
let elements = new Map();

// Each piece of the page's text follows a comment that holds its offset.
export function attach(shown) {
  const comments = (page = shown).createTreeWalker(page, NodeFilter.SHOW_COMMENT);
  const found = [];
  while (comments.nextNode()) {
    const { data, nextSibling } = comments.currentNode;
    if (data && nextSibling?.nodeType === Node.TEXT_NODE) found.push([Number(data), nextSibling]);
  }
  starts = found.map(([start]) => start);
  texts = found.map(([, text]) => text);
  elements = Map.groupBy(page.querySelectorAll("[data-range]"), (element) => element.dataset.range);
}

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

function pointAt(offset, isEnd) {
  let index = last(texts.length, (i) => starts[i] <= offset - isEnd);
  if (!isEnd && index + 1 < texts.length && offset - starts[index] >= [...texts[index].data].length) index++;
  const text = texts[index];
  const count = Math.max(0, offset - starts[index]);
  return [text, /[\ud800-\udbff]/.test(text.data) ? [...text.data].slice(0, count).join("").length : Math.min(count, text.length)];
}

function offsetAt(node, offset) {
  const before = page.createRange();
  before.setStart(node, offset);
  const index = last(texts.length, (i) => before.comparePoint(texts[i], 0) <= 0);
  const text = texts[index];
  const inside = node === text ? offset : before.comparePoint(text, 0) < 0 ? text.length : 0;
  return starts[index] + [...text.data.slice(0, inside)].length;
}

export function rangeOf({ start, end }) {
  const range = page.createRange();
  range.setStart(...pointAt(start, false));
  range.setEnd(...pointAt(end, true));
  return range;
}

const isText = (mark) => (mark.origin ?? "text") === "text" && mark.end > mark.start && texts.length;

// The element that has a mark's attribute. Only those of links and pictures are told apart from their wrappers.
function elementOf({ start, end, origin }) {
  const found = elements.get(`${start} ${end}`) ?? [];
  const tag = origin === "href" ? "a" : /src|original|lazy/.test(origin) ? "img" : null;
  return found.find((element) => (tag ? element.localName === tag : element.hasAttribute(origin ?? "class")));
}

export function highlight(name, marks, priority = 0) {
  const view = page?.defaultView;
  if (!view) return;
  view.CSS.highlights.set(name, Object.assign(new view.Highlight(...marks.filter(isText).map(rangeOf)), { priority }));
  const names = (element) => (element.dataset.marked ?? "").split(" ").filter((one) => one !== name);
  for (const element of page.querySelectorAll(`[data-marked~="${name}"]`)) element.dataset.marked = names(element).join(" ");
  for (const element of marks.filter((mark) => !isText(mark)).map(elementOf)) {
    if (element) element.dataset.marked = [...names(element), name].join(" ");
  }
}

// Scroll to a mark, and say whether it can be seen.
export function reveal(mark) {
  const view = page?.defaultView;
  const target = view && (isText(mark) ? rangeOf(mark) : elementOf(mark));
  if (!target?.getClientRects().length) return false;
  const isOutside = ({ top, left }) => top < 0 || top > view.innerHeight - 30 || left < 0 || left > view.innerWidth - 30;
  if (isOutside(target.getBoundingClientRect())) {
    (target.startContainer?.parentElement ?? target).scrollIntoView({ block: "center", inline: "nearest" });
    const box = target.getBoundingClientRect();
    if (isOutside(box)) view.scrollBy(0, box.top - view.innerHeight / 3);
  }
  return true;
}

// What is selected in the page, without white space around it and widened to whole words and numbers; or null.
export function selected(characters) {
  const selection = page?.getSelection();
  if (!selection || selection.isCollapsed || !texts.length) return null;
  const range = selection.getRangeAt(0);
  let start = offsetAt(range.startContainer, range.startOffset);
  let end = offsetAt(range.endContainer, range.endOffset);
  while (start < end && /\s/.test(characters[start])) start++;
  while (start < end && /\s/.test(characters[end - 1])) end--;
  if (start >= end) return null;
  const inWord = (at) => !starts.includes(at) && /^(\p{LC}{2}|\d\d)$/u.test(`${characters[at - 1] ?? ""}${characters[at] ?? ""}`);
  while (inWord(start)) start--;
  while (inWord(end)) end++;
  return { text: characters.slice(start, end).join("").replace(/\s+/g, " "), start, end, origin: "text" };
}

// How deep the smallest element lies that holds two marks; 0 if that is not known.
export function sharedDepth(one, other) {
  const [first, second] = [one, other].map((mark) => page && (isText(mark) ? rangeOf(mark).startContainer : elementOf(mark)));
  let depth = 0;
  for (let node = second && first; node; node = node.parentNode) depth += node.contains(second);
  return depth;
}
