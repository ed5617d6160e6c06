// What was clicked or selected in the page, and the box beside it that offers the slots.

import { byId, element } from "./elements.js";
import { address, frame, state } from "./frame.js";
import { highlight, selected } from "./ranges.js";
import { call, report } from "./requests.js";

const characters = [...state.text];
const box = byId("palette");
const NAMES = { text: "Text", href: "Link", title: "Tip", alt: "Description", class: "Style", datetime: "Date" };
const nameOf = ({ origin }) => NAMES[origin] ?? (/src|original|lazy/.test(origin) ? "Picture" : origin.replace(/^data-/, ""));

export class Palette {
  // The value that a slot would get.
  mark = null;
  #choices = [];
  #point = null;
  #turn = 0;

  // `buttons` makes the slots' buttons.
  constructor(buttons) {
    this.buttons = buttons;
  }

  attach(page) {
    this.close();
    let timer;
    page.addEventListener("click", (event) => this.#readSelection() || this.#readClick(event).catch(report));
    page.addEventListener("mouseup", () => this.#readSelection());
    // A selection by touch or by keyboard ends with no click.
    page.addEventListener("selectionchange", () => (clearTimeout(timer), (timer = setTimeout(() => page.querySelector(":active") || this.#readSelection(), 400))));
    page.addEventListener("mousedown", () => this.#show([]));
  }

  close() {
    frame.contentDocument?.getSelection()?.removeAllRanges();
    this.#show([]);
  }

  draw() {
    box.hidden = !this.mark;
    highlight("shown", this.mark ? [this.mark] : [], 3);
    if (!this.mark) return;
    const choices = this.#choices.map((mark) => {
      const onclick = () => ((this.mark = mark), this.draw());
      return element("button", { className: "choice", ariaPressed: mark === this.mark, onclick }, element("b", {}, nameOf(mark)), " ", mark.text.slice(0, 200));
    });
    box.replaceChildren(...choices, element("div", {}, ...this.buttons()));
    const outer = frame.getBoundingClientRect();
    const [x, y] = [outer.left + this.#point.x, outer.top + this.#point.y];
    box.style.left = `${Math.max(8, Math.min(x, innerWidth - box.offsetWidth - 8))}px`;
    box.style.top = `${Math.max(8, y + box.offsetHeight + 20 < innerHeight ? y + 12 : y - box.offsetHeight - 32)}px`;
  }

  #show(choices, point) {
    this.#turn++;
    [this.#choices, this.mark, this.#point] = [choices, choices[0] ?? null, point];
    this.draw();
  }

  #readSelection() {
    const mark = selected(characters);
    const { left: x, bottom: y } = mark ? frame.contentDocument.getSelection().getRangeAt(0).getBoundingClientRect() : {};
    if (mark && (mark.start !== this.mark?.start || mark.end !== this.mark?.end)) this.#show([mark], { x, y });
    return mark;
  }

  // A link may be stretched over a whole card, so the element whose own text or picture is under the mouse comes first.
  async #readClick({ clientX: x, clientY: y, view }) {
    const turn = ++this.#turn;
    const holds = ({ left, right, top, bottom }) => left <= x && x <= right && top <= y && y <= bottom;
    const isUnder = (node) => {
      const range = view.document.createRange();
      range.selectNode(node);
      return node.nodeType === Node.TEXT_NODE && node.data.trim() && [...range.getClientRects()].some(holds);
    };
    const under = view.document.elementsFromPoint(x, y).filter((one) => one.dataset.webfoot).slice(0, 8);
    const first = under.find((one) => one.localName === "img" || [...one.childNodes].some(isUnder));
    const numbers = [...new Set([first ?? under[0], ...under])].filter(Boolean).map((one) => ["element", one.dataset.webfoot]);
    const choices = numbers.length ? await call("GET", address(`/api/values/${state.doc}`, numbers)) : [];
    if (turn === this.#turn) this.#show(choices.slice(0, 6), { x, y: y + 6 });
  }
}
