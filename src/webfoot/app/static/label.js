// The Label view: clicks, selections and keys become changes of the sheet, which is saved and drawn again after each.

import { byId, element } from "./elements.js";
import { address, open, state } from "./frame.js";
import { Palette } from "./palette.js";
import { marksOf } from "./placing.js";
import { attach, highlight, reveal } from "./ranges.js";
import { call, report } from "./requests.js";
import { overwrite, save, savedRevision } from "./saving.js";
import { Sheet } from "./sheet.js";
import { addSlots, colour, COLOURS, editSlot, slots } from "./slots.js";

const sheet = new Sheet(state.labels);
const palette = new Palette(() => [...slotButtons(), newSlotButton()]);
const HISTORY = `undo ${state.kind} ${state.doc}`;
let settled = null;
let changes = 0;
let lastShown = null;

// Saving

function edit(change) {
  sheet.change(change);
  store();
}

// Only the last change's proposals are asked for.
function store() {
  const mine = ++changes;
  byId("status").textContent = "Saving…";
  settled = save(sheet.plain()).then((saved) => saved && mine === changes && propose("Saved"));
  draw();
}

async function propose(status) {
  const mine = changes;
  byId("status").textContent = "Learning…";
  const answer = await call("GET", address(`/api/proposals/${state.doc}`)).catch((error) => ({ records: [], doubts: [], error }));
  if (mine !== changes) return;
  sheet.propose(answer.records);
  report(answer.error);
  byId("doubts").replaceChildren(...answer.doubts.slice(0, 3).map((text) => element("li", { className: "notice" }, text)));
  byId("status").textContent = status;
  draw();
  if (!lastShown) showFirst();
}

// Make a last change and go on. The next view offers to come back and undo it.
async function leave(change) {
  sheet.change(change);
  changes++;
  if (!(await save(sheet.plain()))) return draw();
  sessionStorage.setItem(HISTORY, JSON.stringify([savedRevision(), sheet.past.at(-1)]));
  location.assign(address(byId("done").dataset.then, [["after", state.doc]]));
}

// Actions

function fill(slot, oneMore) {
  const mark = palette.mark;
  if (slot === undefined) return;
  if (!mark) return report(new Error(`Click or select a value in the page first, then choose “${slot}”.`));
  palette.close();
  edit(() => sheet.fill(slot, (lastShown = mark), oneMore));
}

function choose(row, slot) {
  if (!row.record || row.proposed.has(slot)) edit(() => (row.record = sheet.accept(row)));
  Object.assign(sheet, { current: row.record, clicked: slot, fresh: false });
  reveal((lastShown = row.record.get(slot)?.[0] ?? marksOf(row.record)[0]));
  draw();
}

function showFirst() {
  const marks = lastShown ? [lastShown] : sheet.rows().slice(0, 3).flatMap((row) => marksOf(row.record, row.proposed));
  lastShown = marks.toSorted((a, b) => (b.origin === "text") - (a.origin === "text")).find(reveal) ?? lastShown;
}

const pending = () => sheet.rows().filter((row) => row.proposed.size);
const hasValue = () => sheet.current?.has(sheet.clicked);
const actions = {
  undo(redo) {
    sheet.undo(redo === true);
    store();
  },
  "new-record"() {
    Object.assign(sheet, { current: null, clicked: null, fresh: true });
    draw();
  },
  type() {
    const [record, slot] = [sheet.current, sheet.clicked];
    const old = record?.get(slot)?.map((mark) => mark.text).join(" ") ?? "";
    const text = slot && prompt(`The ${slot} of this record. What you type holds for it alone.`, old)?.trim();
    if (text && text !== old) edit(() => record.set(slot, [{ text, start: 0, end: 0, origin: "typed" }]));
  },
  empty: () => hasValue() && edit(() => sheet.remove({ record: sheet.current }, [sheet.clicked])),
  heading: () => hasValue() && edit(() => sheet.shareBelow()),
  accept: () => pending().length && edit(() => sheet.acceptAll()),
  reset: () => edit(() => sheet.clear(false)),
  other: () => leave(() => sheet.clear(true)),
  ours: () => (overwrite(), store()),
  async skip() {
    if (await save()) call("POST", address(`/api/labels/${state.doc}/skip`)).then(() => location.assign(address("/label/next")), report);
  },
  async done() {
    await settled; // What the rules are about to propose must not count as refused.
    if (sheet.rows().length || sheet.done) leave(() => sheet.finish());
    else report(new Error("Nothing is labelled here. Label a value, or choose “This page…” to skip it or say that it is not of this kind."));
  },
};

// Drawing

function slotButtons() {
  return slots.map((slot, index) => {
    const key = index < 9 ? [element("kbd", {}, index + 1), " "] : [];
    const onclick = (event) => (palette.mark ? fill(slot, event.shiftKey) : editSlot(slot));
    return element("button", { className: `slot colour-${colour(slot)}`, onclick }, ...key, slot);
  });
}

function newSlotButton() {
  const onclick = () => addSlots(prompt("What is this value? Name its slot, such as “price”.") ?? "").then(([slot]) => fill(slot), report);
  return element("button", { className: "slot new", onclick }, "+ New slot");
}

function tableRow(row) {
  const cells = slots.map((slot) => {
    const marks = row.record?.get(slot) ?? row.proposed.get(slot) ?? [];
    const onclick = ({ detail }) => (detail > 1 && sheet.clicked === slot ? actions.type() : choose(row, slot));
    const values = marks.map(({ text }) => element("div", { title: text, className: /^https?:/.test(text) ? "address" : "value" }, text));
    const cell = element("td", { onclick }, ...values);
    cell.classList.toggle("proposed", !row.record || row.proposed.has(slot));
    cell.classList.toggle("chosen", row.record === sheet.current && slot === sheet.clicked);
    return cell;
  });
  const tool = (sign, title, change) => element("button", { title, ariaLabel: title, onclick: () => edit(change) }, sign);
  const tools = element("td", { className: "tools" }, tool("✕", "Remove this record", () => sheet.remove(row, slots)));
  if (row.proposed.size) tools.prepend(tool("✓", "Accept", () => (sheet.current = sheet.accept(row))));
  return element("tr", { className: row.record && row.record === sheet.current ? "current" : "" }, ...cells, tools);
}

function hint(open) {
  if (sheet.fresh) return "The next value begins a new record.";
  if (sheet.clicked) return "Click the right value in the page, then its slot. Or type it, or empty the cell.";
  if (open) return "Values in italics are proposed. Correct or remove the wrong ones; Done accepts the rest.";
  if (sheet.done) return sheet.records.length ? "This page is done. You can still correct it." : "This page is marked as not of this kind.";
  if (!sheet.records.length) return "Click a value in the page, or select its words, and say which slot (column) it is for.";
  return "If the page lists more records, label the second too. The others are then proposed.";
}

function draw() {
  const rows = sheet.rows();
  const open = rows.filter((row) => row.proposed.size).length;
  const names = slots.map((slot) =>
    element("th", { className: `colour-${colour(slot)}`, title: "Rename, move or remove", onclick: () => editSlot(slot) }, slot),
  );
  byId("slots").replaceChildren(...slotButtons());
  byId("records").replaceChildren(...(rows.length ? [element("tr", {}, ...names, element("th")), ...rows.map(tableRow)] : []));
  byId("hint").textContent = hint(open);
  byId("undo").disabled = !sheet.past.length;
  byId("cell-tools").hidden = !sheet.clicked;
  byId("heading").disabled = byId("empty").disabled = !hasValue();
  byId("accept").hidden = !open;
  byId("done").textContent = rows.length ? `Done: ${rows.length} record${rows.length > 1 ? "s" : ""}` : "Done";
  for (let index = 0; index < COLOURS; index++) {
    const marks = (part) => rows.flatMap((row) => [...(row[part] ?? [])]).flatMap(([slot, all]) => (colour(slot) === index ? all : []));
    highlight(`label-${index}`, marks("record"), 2);
    highlight(`proposal-${index}`, marks("proposed"), 1);
  }
  for (const parity of [0, 1]) {
    const fields = byId("segments").checked ? state.segments.filter((_, index) => index % 2 === parity).flat() : [];
    highlight(`segment-${parity}`, fields.map(([start, end]) => ({ start, end })));
  }
  palette.draw();
}

// Events

function press(event) {
  if (event.target.matches?.("#new-slot input, dialog *") || event.altKey) return;
  const key = event.key.toLowerCase();
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code); // By position: French keyboards shift their digits.
  const keys = { n: "new-record", h: "heading", a: "accept", d: "done", delete: "empty", backspace: "empty" };
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z") return;
    actions.undo(event.shiftKey);
  } else if (digit) fill(slots[digit[1] - 1], event.shiftKey);
  else if (key === "s") byId("segments").click();
  else if (key === "escape") palette.close();
  else if (Object.hasOwn(keys, key)) actions[keys[key]]();
  else return;
  event.preventDefault();
}

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("segments").addEventListener("change", draw);
byId("new-slot").addEventListener("submit", (event) => {
  event.preventDefault();
  addSlots(event.target.elements.slot.value).then(() => (event.target.reset(), draw()), report);
});
addEventListener("keydown", press);

open((page) => {
  attach(page);
  palette.attach(page);
  page.addEventListener("keydown", press);
  draw();
  showFirst();
});

const [revision, before] = JSON.parse(sessionStorage.getItem(HISTORY)) ?? [];
if (revision === state.revision) sheet.past.push(before);
draw();
if (location.hash === "#undo" && sheet.past.length) actions.undo();
else settled = propose(byId("status").textContent);
history.replaceState(null, "", location.pathname + location.search);
