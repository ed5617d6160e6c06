// The Label view: selections and keys become changes of the sheet, which is saved and drawn again after each.

import { highlight, page, reveal, selected } from "./ranges.js";
import { call, report } from "./requests.js";
import { fromPlain, Sheet } from "./sheet.js";

const COLOURS = 8;
const byId = (id) => document.getElementById(id);
const state = JSON.parse(byId("state").textContent);
const characters = [...state.text];
const slots = state.slots;
const sheet = new Sheet(state.records, state.done);
let saving = Promise.resolve(true);
let changes = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Saving

function edit(change) {
  sheet.change(change);
  save();
}

// Saves go one after the other. Only the last one's proposals are asked for.
function save() {
  const labels = sheet.plain();
  const mine = ++changes;
  byId("status").textContent = "Saving…";
  saving = saving.then(() => call("PUT", `/api/labels/${state.doc}`, labels)).then(() => true, fail);
  saving.then((saved) => saved && mine === changes && propose("Saved"));
  draw();
}

function fail(error) {
  byId("status").textContent = "Not saved";
  report(error);
  return false;
}

async function propose(status) {
  const mine = changes;
  byId("status").textContent = "Learning…";
  const answer = await call("GET", `/api/proposals/${state.doc}`).catch((error) => ({ records: [], doubts: [], error }));
  if (mine !== changes) return;
  sheet.proposals = fromPlain(answer.records);
  report(answer.error);
  byId("doubts").replaceChildren(...answer.doubts.slice(0, 3).map((text) => element("li", { className: "notice" }, text)));
  byId("status").textContent = status;
  draw();
}

// Actions

function fill(slot, oneMore) {
  const mark = selected(characters);
  if (slot === undefined) return;
  if (!mark) return report(new Error(`Select some text in the page first, then choose “${slot}”.`));
  getSelection().removeAllRanges();
  edit(() => sheet.fill(slot, mark, oneMore));
}

function choose(row, slot) {
  if (!row.record || row.proposed.has(slot)) edit(() => (row.record = sheet.accept(row)));
  Object.assign(sheet, { current: row.record, clicked: slot });
  if (row.record.has(slot)) reveal(row.record.get(slot)[0]);
  draw();
}

async function rename(old) {
  const name = prompt(`Rename “${old}” on every page to:`, old)?.trim();
  if (name && (await saving)) call("POST", "/api/rename", { old, new: name }).then(() => location.reload(), report);
}

const pending = () => sheet.rows().filter((row) => row.proposed.size);
const hasValue = () => sheet.current?.has(sheet.clicked);
const actions = {
  undo(redo) {
    sheet.undo(redo === true);
    save();
  },
  "new-record"() {
    sheet.current = sheet.clicked = null;
    draw();
  },
  heading: () => hasValue() && edit(() => sheet.shareBelow()),
  accept: () => pending().length && edit(() => (sheet.current = pending().map((row) => sheet.accept(row)).at(-1))),
  async done() {
    const open = pending().length;
    if (open && !confirm(`${open} proposals are not accepted, and will count as wrong. Is the page done?`)) return;
    if (!open && !sheet.records.length && !confirm("This page has no labels. Does it hold no record at all?")) return;
    edit(() => (sheet.done = true));
    if (await saving) location.assign("/label/next");
  },
};

// Drawing

const colour = (slot) => slots.indexOf(slot) % COLOURS;

function slotButtons() {
  return slots.map((slot, index) => {
    const key = index < 9 ? [element("kbd", {}, index + 1), " "] : [];
    const onclick = (event) => fill(slot, event.shiftKey);
    const onmousedown = (event) => event.preventDefault(); // Keeps the selection.
    return element("button", { className: `slot colour-${colour(slot)}`, onclick, onmousedown }, ...key, slot);
  });
}

function tableRow(row) {
  const cells = slots.map((slot) => {
    const marks = row.record?.get(slot) ?? row.proposed.get(slot) ?? [];
    const cell = element("td", { onclick: () => choose(row, slot) }, ...marks.map((mark) => element("div", {}, mark.text)));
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
  if (!slots.length) return "Name the slots that a record has, such as “name” and “price”, in the box above.";
  if (sheet.clicked) return "Select text and choose a slot to correct this record. Delete empties the cell.";
  if (open) return "The rules propose the values in italics. Accept them, or click one to correct it.";
  if (sheet.done) return "This page is done. You can still correct it.";
  if (!sheet.records.length) return "Select a value in the page, then choose its slot.";
  return "Go on until every record of the page is here. After two records, the rules propose the rest.";
}

function draw() {
  const rows = sheet.rows();
  const open = rows.filter((row) => row.proposed.size).length;
  const names = slots.map((slot) =>
    element("th", { className: `colour-${colour(slot)}`, title: "Rename", onclick: () => rename(slot) }, slot),
  );
  byId("slots").replaceChildren(...slotButtons());
  byId("records").replaceChildren(...(rows.length ? [element("tr", {}, ...names, element("th")), ...rows.map(tableRow)] : []));
  byId("hint").textContent = hint(open);
  byId("undo").disabled = !sheet.canUndo;
  byId("heading").disabled = !hasValue();
  byId("accept").disabled = !open;
  for (let index = 0; index < COLOURS; index++) {
    const marks = (part) => rows.flatMap((row) => [...(row[part] ?? [])]).flatMap(([slot, all]) => (colour(slot) === index ? all : []));
    highlight(`label-${index}`, marks("record"), 2);
    highlight(`proposal-${index}`, marks("proposed"), 1);
  }
  drawPalette();
}

function drawPalette() {
  const palette = byId("palette");
  palette.hidden = !slots.length || !selected(characters);
  if (palette.hidden) return;
  palette.replaceChildren(...slotButtons());
  const box = getSelection().getRangeAt(0).getBoundingClientRect();
  palette.style.left = `${Math.max(8, Math.min(box.left, innerWidth - palette.offsetWidth - 8))}px`;
  palette.style.top = `${Math.min(box.bottom + 8, innerHeight - palette.offsetHeight - 8)}px`;
}

function drawSegments() {
  for (const parity of [0, 1]) {
    const fields = byId("segments").checked ? state.segments.filter((_, index) => index % 2 === parity).flat() : [];
    highlight(`segment-${parity}`, fields.map(([start, end]) => ({ start, end })));
  }
}

// Events

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("segments").addEventListener("change", drawSegments);
page.parentElement.addEventListener("scroll", drawPalette);
addEventListener("mouseup", (event) => event.target.closest(".palette") || setTimeout(drawPalette));

byId("new-slot").addEventListener("submit", (event) => {
  event.preventDefault();
  const names = event.target.elements.slot.value.split(",").map((name) => name.trim());
  for (const name of names) if (name && !slots.includes(name)) slots.push(name);
  event.target.reset();
  draw();
});

addEventListener("keydown", (event) => {
  if (event.target.matches("input[name]") || event.altKey) return;
  const key = event.key.toLowerCase();
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code); // By position: French keyboards shift their digits.
  const empty = () => hasValue() && edit(() => sheet.remove({ record: sheet.current }, [sheet.clicked]));
  const keys = { n: actions["new-record"], h: actions.heading, a: actions.accept, d: actions.done, delete: empty, backspace: empty };
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z") return;
    actions.undo(event.shiftKey);
  } else if (digit) fill(slots[digit[1] - 1], event.shiftKey);
  else if (key === "s") byId("segments").click();
  else if (Object.hasOwn(keys, key)) keys[key]();
  else return;
  event.preventDefault();
});

draw();
propose(byId("status").textContent);
