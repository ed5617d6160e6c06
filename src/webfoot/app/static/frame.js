// The stored page in its sandboxed frame: plain or as on its site, shown again as its styles and pictures arrive.

import { call } from "./requests.js";

export const state = JSON.parse(document.getElementById("state").textContent);
export const frame = document.getElementById("page");
export const address = (path, more = []) => `${path}?${new URLSearchParams([["kind", state.kind], ...more])}`;
const plain = document.getElementById("plain");
const MOST_ROUNDS = 12;

const FILLS = ["ffe08a", "b5e3ff", "c2efc2", "ffc9c2", "ddd0ff", "b8f0e6", "ffd0ec", "e5e0c8"];
const LINES = ["d99e00", "2b93d6", "3ba33b", "e0614f", "8663e6", "1fab92", "d957a4", "968a4a"];
const STYLE = `* { user-select: text !important; scroll-behavior: auto !important; animation-duration: 0s !important }
  img { pointer-events: auto !important; opacity: 1 !important }
  ::highlight(segment-0) { background: #e6edf7; color: #000 } ::highlight(segment-1) { background: #f8efdd; color: #000 }
  ::highlight(shown) { background: #ffd54a; color: #000 }
  [data-marked] { outline-offset: -3px !important } [data-marked~=shown] { outline: 3px solid #ffb400 !important }
  ${FILLS.map((fill, n) => `::highlight(label-${n}) { background: #${fill}; color: #000 }
    ::highlight(proposal-${n}) { text-decoration: underline 3px dotted #${LINES[n]} }
    [data-marked~=proposal-${n}] { outline: 2px dotted #${LINES[n]} !important }
    [data-marked~=label-${n}] { outline: 3px solid #${LINES[n]} !important }`).join("\n")}`;

// Without scripts nothing would close a banner, or show a page that waits for them.
function uncover(page) {
  const look = (element) => page.defaultView.getComputedStyle(element);
  const size = page.body.textContent.length;
  for (const element of page.body.querySelectorAll("*")) {
    if (look(element).position === "fixed" && element.textContent.length < size / 3) element.style.setProperty("display", "none", "important");
  }
  for (const element of [page.documentElement, page.body]) {
    if (look(element).display === "none") element.style.setProperty("display", "block", "important");
    for (const [name, value] of [["opacity", "1"], ["visibility", "visible"]]) element.style.setProperty(name, value, "important");
    if (look(element).overflowY === "hidden") element.style.setProperty("overflow", "visible", "important");
  }
}

// `shown` is called with the frame's document each time that it is loaded anew.
export async function open(shown) {
  const load = () => frame.contentWindow.location.replace(address(`/frame/${state.doc}`, [["plain", plain.checked]]));
  let [isHandled, place] = [false, null];
  frame.addEventListener("load", () => {
    const page = frame.contentDocument;
    if (!page?.location.pathname.startsWith("/frame/")) return;
    page.body ?? page.documentElement.append(page.createElement("body"));
    page.head.append(Object.assign(page.createElement("style"), { textContent: STYLE }));
    uncover(page);
    for (const type of ["click", "auxclick", "submit", "dragstart"]) {
      page.addEventListener(type, (event) => event.target.closest?.("summary") || event.preventDefault());
    }
    for (const type of ["wheel", "pointerdown"]) page.addEventListener(type, () => (isHandled = true));
    shown(page);
    if (place !== null) frame.contentWindow.scrollTo(0, place);
    place = null;
    frame.dataset.view = page.location.search.endsWith("true") ? "plain" : "styled";
  });
  plain.checked = localStorage.getItem("plain") === "true";
  plain.addEventListener("change", () => (localStorage.setItem("plain", plain.checked), load()));
  load();
  const dressing = document.getElementById("dressing");
  const timer = setTimeout(() => (dressing.hidden = false), 500);
  for (let round = 0; round < MOST_ROUNDS && (await call("POST", address(`/api/assets/${state.doc}`)).catch(() => 0)); round++) {
    // What the user is choosing, and where they have scrolled to, outlast the new pictures.
    while (document.getElementById("palette")?.hidden === false) await new Promise((resolve) => setTimeout(resolve, 300));
    place = isHandled ? frame.contentWindow.scrollY : null;
    load();
  }
  clearTimeout(timer);
  dressing.hidden = true;
}

// For a value that the site's styles hide. It does not change the user's own choice.
export function showPlain() {
  if (plain.checked) return;
  plain.checked = true;
  frame.contentWindow.location.replace(address(`/frame/${state.doc}`, [["plain", true]]));
}
