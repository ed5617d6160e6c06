// Runs in every page before its own scripts. The tab calls these functions to wait, scroll and take the HTML.
(() => {
  const LONGEST_TIMER = 3000; // A page is waited for while it has a timer as short as this,
  const TIMER_DEPTH = 3; // unless timers have set it in turn, as a clock's do.
  const RESTLESS = 3000; // A page that never stops changing is taken after this long.
  const STEPS = 20;
  const { setTimeout: later, clearTimeout: cancel } = window;
  const now = performance.now.bind(performance);
  const pause = (time) => new Promise((resolve) => later(resolve, time));
  const frame = () => new Promise((resolve) => { requestAnimationFrame(() => later(resolve)); later(resolve, 1000); });
  const timers = new Set();
  const shadows = new Map();
  let depth = 0, drawn = 0, changed = now(), observesView = false, restless = false;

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
    if (level <= TIMER_DEPTH && !(time > LONGEST_TIMER)) timers.add(id);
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

  async function still(quiet, most) {
    const start = now();
    for (;;) {
      const waited = now() - start, rest = changed + quiet - now();
      const loading = document.readyState === "loading" && waited < RESTLESS;
      if (!loading && (waited > (restless ? 4 * quiet : RESTLESS + quiet) || waited > most)) restless = true;
      else if (loading || rest > 0 || timers.size) { await pause(Math.max(rest, 30)); continue; }
      // Much of a page's work waits for a frame, which a busy machine may not have drawn yet.
      if (drawn < changed && !restless) { await frame(); drawn = now(); if (drawn - changed < quiet) continue; }
      const found = size();
      // An empty page may yet be filled by an interval, which cannot be told from a clock.
      if (found >= 25 || restless) return found;
      await pause(100);
    }
  }

  // Returns whether anything could be scrolled.
  async function scroll() {
    const inner = everything("*").filter((element) =>
      element.clientHeight > 150 && element.scrollHeight > element.clientHeight + 20
      && /auto|scroll/.test(getComputedStyle(element).overflowY));
    const page = document.scrollingElement;
    const boxes = page && page.scrollHeight > page.clientHeight ? [page, ...inner] : inner;
    // What loads on coming into view must be passed on the way down.
    for (let step = 0; observesView && step < STEPS; step++) {
      const far = boxes.filter((box) => box.scrollHeight - box.scrollTop > 2 * box.clientHeight);
      if (!far.length) break;
      for (const box of far) {
        const stride = Math.max(box.clientHeight, (box.scrollHeight - box.scrollTop) / (STEPS - step + 1));
        box.scrollBy({ top: stride, behavior: "instant" });
      }
      await frame();
    }
    for (const box of boxes) box.scrollTo({ top: box.scrollHeight, behavior: "instant" });
    if (!boxes.length) window.dispatchEvent(new Event("scroll"));
    else await frame();
    changed = now();
    return boxes.length > 0 || timers.size > 0;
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
