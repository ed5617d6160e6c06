// Runs in every page before its own scripts. The tab calls these functions to wait, scroll and take the HTML.
(() => {
  const ENOUGH_TEXT = 300;
  // A page that keeps changing, or has a timer set, is waited for this long: more if it has little text yet.
  const patience = (size) => (size < ENOUGH_TEXT ? 6000 : 2000);
  const TIMER_DEPTH = 3; // A timer that timers have set in turn, as a clock's is, does not count.
  const STEPS = 20;
  const { setTimeout: later, clearTimeout: cancel } = window;
  const now = performance.now.bind(performance);
  const pause = (time) => new Promise((resolve) => later(resolve, time));
  const frame = () => new Promise((resolve) => { requestAnimationFrame(() => later(resolve)); later(resolve, 1000); });
  const timers = new Map(); // When each is due.
  const shadows = new Map();
  let depth = 0, drawn = 0, changed = now(), observesView = false, restless = false;
  const lists = new Map(); // For each element with many like children, every row that it has held, by its text.
  const virtual = new Set(); // The lists that discard the rows that are out of view.
  let stepping = false;

  const observer = new MutationObserver(() => { changed = now(); });
  const observe = (root) => observer.observe(root, { childList: true, characterData: true, subtree: true });
  observe(document);
  history.scrollRestoration = "manual";

  window.setTimeout = function (action, time, ...rest) {
    if (typeof action !== "function") return later(action, time, ...rest);
    const level = depth + 1;
    const id = later(() => {
      timers.delete(id);
      depth = level;
      try { action.apply(window, rest); } finally { depth = 0; }
    }, time);
    if (level <= TIMER_DEPTH) timers.set(id, now() + (Number(time) || 0));
    return id;
  };
  window.clearTimeout = (id) => { timers.delete(id); cancel(id); };

  const attachShadow = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    shadows.set(this, root);
    observe(root);
    return root;
  };
  const watch = IntersectionObserver.prototype.observe;
  IntersectionObserver.prototype.observe = function (target) { observesView = true; return watch.call(this, target); };

  const roots = () => [document.body ?? document, ...[...shadows].filter(([host]) => host.isConnected).map(([, r]) => r)];
  const everything = (selector) => roots().flatMap((root) => [...root.querySelectorAll(selector)]);
  const letters = (nodes) => nodes.reduce((sum, node) => sum + (node.textContent ?? "").replace(/\s+/g, "").length, 0);
  // A gallery grows by links and images, which have no text.
  const size = () => letters(roots()) - letters(everything("script, style, noscript")) + everything("a, img").length;
  const gathered = () => [...virtual].reduce((sum, list) => sum + [...lists.get(list).keys()].join("").length, 0);
  const progress = () => size() - letters([...virtual]) + gathered();

  async function still(quiet, most) {
    const start = now();
    for (;;) {
      // Much of a page's work waits for a frame, which a busy machine may not have drawn yet.
      await pause(Math.max(changed + quiet - now(), 0));
      if (drawn < changed) { await frame(); drawn = now(); }
      noteRows();
      const found = progress(), until = start + Math.min(most, restless ? 4 * quiet : patience(found));
      const changing = now() - changed < quiet || document.readyState === "loading";
      // An empty page may yet be filled by an interval, which cannot be told from a clock.
      const expecting = [...timers.values()].some((due) => due < until) || (found < 25 && now() < start + 2000);
      if (!changing && !expecting) return found;
      if (now() >= until) { restless = true; return found; }
      await pause(100);
    }
  }

  // Remember the rows of each list. Right after a scroll, one that has lost several is virtual.
  function noteRows(scrolled = false) {
    for (const [list, rows] of lists) {
      const shown = new Map([...list.children].map((row) => [row.textContent, row]));
      if (scrolled && list.isConnected && [...rows.keys()].filter((text) => !shown.has(text)).length >= 3) virtual.add(list);
      for (const [text, row] of shown) if (text.trim() && !rows.has(text)) rows.set(text, row.outerHTML);
    }
  }

  async function move(boxes, top) {
    for (const box of boxes) box.scrollTo({ top: top(box), behavior: "instant" });
    await frame();
    if (stepping) await frame();
    noteRows(true);
  }

  // Returns whether anything could be scrolled.
  async function scroll() {
    const all = everything("*"), page = document.scrollingElement;
    const boxes = all.filter((element) => element.clientHeight > 150 && element.scrollHeight > element.clientHeight + 20
      && /auto|scroll/.test(getComputedStyle(element).overflowY));
    if (page && page.scrollHeight > page.clientHeight) boxes.push(page);
    if (!boxes.length) window.dispatchEvent(new Event("scroll"));
    for (const list of boxes.length ? all : []) {
      const alike = list.childElementCount >= 5 && list.children[1].tagName === list.children[3].tagName;
      if (alike && !lists.has(list) && list.clientHeight > 150) lists.set(list, new Map());
    }
    noteRows();
    const left = (box) => box.scrollHeight - box.scrollTop - box.clientHeight;
    // What loads on coming into view must be passed on the way down.
    for (let step = STEPS; (observesView || stepping) && step > 0; step--) {
      const far = boxes.filter((box) => left(box) > (stepping ? 1 : box.clientHeight));
      if (!far.length || (virtual.size && !stepping)) break;
      await move(far, (box) => box.scrollTop + Math.max(0.8 * box.clientHeight, stepping ? 0 : left(box) / step));
    }
    if (boxes.length && !stepping) await move(boxes, (box) => box.scrollHeight);
    if (virtual.size && !stepping) { // The jump has skipped rows, so start again from the top, a view at a time.
      stepping = true;
      const firsts = [...virtual].map((list) => [list, lists.get(list).keys().next().value]);
      await move(boxes, () => 0);
      for (const [list, first] of firsts) if (list.textContent.includes(first)) lists.get(list).clear();
      return scroll();
    }
    changed = now();
    return boxes.length > 0 || observesView || timers.size > 0;
  }

  // A copy of the tree as it is shown, with shadow trees in place of their hosts' children.
  function flatten(node, inert) {
    const copy = inert.importNode(node, node instanceof HTMLTemplateElement);
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length ? slotted : (shadows.get(node) ?? node.shadowRoot ?? node).childNodes;
    for (const child of children) copy.appendChild(flatten(child, inert));
    return copy;
  }

  function snapshot(url, limit) {
    for (const list of virtual) {
      const inner = [...virtual].some((other) => other !== list && list.contains(other));
      if (!inner) list.innerHTML = [...lists.get(list).values()].join("");
    }
    const inert = document.implementation.createHTMLDocument();
    const hosts = shadows.size || everything("*").some((element) => element.shadowRoot);
    const root = hosts ? flatten(document.documentElement, inert) : inert.importNode(document.documentElement, true);
    for (const element of root.querySelectorAll("noscript, meta[charset]")) element.remove();
    // The page may have changed its own URL, and its links are relative to the new one.
    if (document.baseURI.split("#")[0] !== url.split("#")[0] && !root.querySelector("base[href]")) {
      root.querySelector("head")?.prepend(Object.assign(inert.createElement("base"), { href: document.baseURI }));
    }
    const html = `<!DOCTYPE html>${root.outerHTML}`;
    return [html.length > limit ? null : html.toWellFormed(), size()];
  }

  function reload(url) {
    if (location.href.split("#")[0] !== url.split("#")[0]) return false;
    History.prototype.replaceState.call(history, null, "", url);
    location.reload();
    return true;
  }

  Object.defineProperty(window, "__webfoot", { value: Object.freeze({ still, scroll, snapshot, reload }) });
})();
