// A page's labels while they are edited, with undo. A record is a Map from each slot to its list of marks.

import { marksOf, overlap, rowAt, same } from "./placing.js";

const position = (record) => Math.max(0, ...marksOf(record).map((mark) => mark.start));
const fromPlain = (records) => records.map((record) => new Map(Object.entries(record)));

export class Sheet {
  past = [];
  #future = [];
  #dismissed = [];
  proposals = [];
  // The record that the next value goes to; its cell that was clicked; and whether a new record was asked for.
  current = null;
  clicked = null;
  fresh = false;
  // The slots whose value goes on to each new record.
  #shared = new Set();
  // Whether the other pages say that this one has one record.
  #proposedAlone = false;

  constructor(labels) {
    this.#restore(labels);
  }

  propose(records) {
    this.proposals = fromPlain(records);
    if (!this.records.length) this.#proposedAlone = records.length === 1;
  }

  plain() {
    return { records: this.records.map((record) => Object.fromEntries(record)), done: this.done, checked: [...this.checked] };
  }

  // Make one change that can be undone, and keep the records in page order.
  change(edit) {
    const hadRecords = this.records.length;
    this.past.push({ ...structuredClone(this.plain()), dismissed: [...this.#dismissed] });
    this.#future = [];
    const isMeant = edit() === "no records";
    this.records = this.records.filter((record) => record.size);
    if (this.records.every(position)) this.records.sort((a, b) => position(a) - position(b));
    if (hadRecords && !this.records.length && !isMeant) [this.done, this.checked] = [false, new Set()];
    if (!this.records.includes(this.current)) this.current = this.clicked = null;
  }

  undo(redo = false) {
    const [from, to] = redo ? [this.#future, this.past] : [this.past, this.#future];
    if (!from.length) return;
    to.push({ ...structuredClone(this.plain()), dismissed: this.#dismissed });
    this.#restore(from.pop());
  }

  fill(slot, mark, oneMore) {
    const row = this.#rowFor(slot, mark, oneMore);
    if (!this.records.length) [this.done, this.checked] = [false, new Set()];
    const record = row ? (row.record ?? this.accept(row)) : new Map(this.#headings(mark));
    if (!row) this.records.push(record);
    const others = oneMore ? (record.get(slot) ?? []).filter((one) => !overlap(one, mark)) : [];
    record.set(slot, [...others, mark].sort((a, b) => a.start - b.start));
    Object.assign(this, { current: record, clicked: null, fresh: false });
  }

  // Give the clicked value to the records below, and to those that are added. It ends at the next heading.
  shareBelow() {
    const slot = this.clicked;
    const marks = this.current.get(slot);
    const rows = this.rows();
    const below = rows.slice(rows.findIndex((row) => row.record === this.current) + 1);
    const valueOf = (row) => (row.record?.get(slot) ?? row.proposed.get(slot))?.[0];
    // A heading of their own stands between the records and this one.
    const end = position(new Map([...this.current].filter(([name]) => name !== slot)));
    for (const row of below) {
      if (valueOf(row)?.start > Math.max(end, marks[0].start)) break;
      row.record?.set(slot, marks);
    }
    this.#shared.add(slot);
    this.current = this.records.at(-1);
    this.clicked = null;
  }

  // The rows to show: each a labelled record, the proposals for its empty slots, or both.
  rows() {
    const rows = this.records.map((record) => ({ record, proposed: new Map() }));
    const uses = Map.groupBy(marksOf(...this.proposals), (mark) => `${mark.start} ${mark.end} ${mark.text}`);
    const isOwn = (mark) => uses.get(`${mark.start} ${mark.end} ${mark.text}`).length === 1;
    const labelled = rows.map((row) => [row, marksOf(row.record)]);
    for (const proposal of this.proposals) {
      const own = marksOf(proposal).filter(isOwn);
      const alone = this.proposals.length === 1 && this.records.length === 1;
      let row = labelled.find(([, marks]) => alone || marks.some((mark) => own.some((other) => overlap(mark, other))))?.[0];
      if (!row && this.done) continue;
      if (!row) rows.push((row = { record: null, proposed: new Map() }));
      for (const [slot, marks] of proposal) {
        const isHere = (mark) => own.includes(marks[0]) || (row.record && mark.row === position(row.record));
        const refused = this.#dismissed.some((mark) => same(mark, marks[0]) && isHere(mark));
        if (!row.record?.has(slot) && !refused && !this.checked.has(slot)) row.proposed.set(slot, marks);
      }
      if (!row.record && !marksOf(row.proposed).some((mark) => own.includes(mark))) rows.pop();
    }
    const place = (row) => position(row.record ?? row.proposed);
    return rows.every(place) ? rows.sort((a, b) => place(a) - place(b)) : rows;
  }

  accept({ record, proposed }) {
    if (!record) this.records.push((record = new Map()));
    for (const [slot, marks] of proposed) record.set(slot, marks);
    return record;
  }

  // Accept all that is proposed. On a finished page, the slots that have values are then complete.
  acceptAll() {
    for (const row of this.rows()) this.current = this.accept(row);
    if (this.done) for (const slot of [...this.records.flatMap((record) => [...record.keys()]), ...this.#dismissed.map((mark) => mark.slot)]) this.checked.add(slot);
  }

  // The page is as the table shows it. A slot with no value at all is left to the rules, unless one was removed.
  finish() {
    this.acceptAll();
    this.done = true;
    this.acceptAll();
  }

  clear(isOtherKind) {
    Object.assign(this, { records: [], done: isOtherKind, checked: new Set(), proposals: [] });
    this.#dismissed = [];
    return "no records";
  }

  // Remove values, labelled or proposed, and see that they are not proposed again.
  remove({ record, proposed }, slots) {
    for (const slot of slots) {
      const marks = [...(record?.get(slot) ?? []), ...(proposed?.get(slot) ?? [])];
      record?.delete(slot);
      this.#dismissed.push(...marks.map((mark) => ({ ...mark, slot, row: position(record) })));
    }
  }

  // The row that a value belongs to, or null if it begins a new record.
  #rowFor(slot, mark, oneMore) {
    const rows = this.rows();
    const current = rows.find((row) => row.record && row.record === this.current);
    if (this.fresh) return null;
    if (current && (this.clicked || oneMore)) return current;
    const isAboutOneThing = rows.length === 1 && (this.done || this.#proposedAlone);
    return isAboutOneThing ? rows[0] : rowAt(rows, current, slot, mark, this.done);
  }

  // What a new record inherits from the one above it: the slots that were shared, or that two records share.
  #headings(mark) {
    const above = this.records.findLast((record) => position(record) <= mark.start) ?? this.records.at(-1);
    const isHeading = (slot) =>
      this.#shared.has(slot) ||
      this.records.some((one, i) => i && one.has(slot) && this.records[i - 1].get(slot)?.some((other) => other.end && same(other, one.get(slot)[0])));
    return [...(above ?? [])].filter(([slot]) => isHeading(slot));
  }

  #restore({ records, done, checked, dismissed = [] }) {
    Object.assign(this, { records: fromPlain(records), done, checked: new Set(checked), clicked: null, fresh: false });
    this.#dismissed = dismissed;
    this.current = this.records.at(-1) ?? null;
  }
}
