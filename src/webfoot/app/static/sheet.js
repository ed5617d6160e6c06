// A page's labels while they are edited, with undo. A record is a Map from each slot to its list of marks.

const same = (a, b) => a.start === b.start && a.end === b.end && a.text === b.text;
const overlap = (a, b) => (a.start < b.end && b.start < a.end) || same(a, b);
const position = (record) => Math.max(...[...record.values()].flat().map((mark) => mark.start));
export const fromPlain = (records) => records.map((record) => new Map(Object.entries(record)));

export class Sheet {
  #past = [];
  #future = [];
  #dismissed = [];
  proposals = [];
  // The record that the next value goes to, and whether it was clicked: then a value replaces the one that is there.
  current = null;
  clicked = null;

  constructor(records, done) {
    this.#restore({ records, done });
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  plain() {
    return { records: this.records.map((record) => Object.fromEntries(record)), done: this.done };
  }

  // Make one change that can be undone, and keep the records in page order.
  change(edit) {
    this.#past.push(structuredClone(this.plain()));
    this.#future = [];
    edit();
    this.records = this.records.filter((record) => record.size).sort((a, b) => position(a) - position(b));
    if (!this.records.includes(this.current)) this.current = this.clicked = null;
  }

  undo(redo = false) {
    const [from, to] = redo ? [this.#future, this.#past] : [this.#past, this.#future];
    if (!from.length) return;
    to.push(structuredClone(this.plain()));
    this.#restore(from.pop());
  }

  fill(slot, mark, oneMore) {
    const headings = this.#headings(this.current ?? this.records.at(-1));
    if (!this.current || (this.current.has(slot) && !this.clicked && !oneMore)) {
      this.records.push((this.current = new Map(headings)));
    }
    const others = oneMore ? (this.current.get(slot) ?? []).filter((one) => !overlap(one, mark)) : [];
    this.current.set(slot, [...others, mark].sort((a, b) => a.start - b.start));
    this.clicked = null;
  }

  // Give the clicked value to the records below, up to one that has its own.
  shareBelow() {
    const marks = this.current.get(this.clicked);
    for (const record of this.records.slice(this.records.indexOf(this.current) + 1)) {
      if (record.has(this.clicked)) break;
      record.set(this.clicked, marks);
    }
    this.current = this.records.at(-1);
    this.clicked = null;
  }

  // The rows to show: each a labelled record, the proposals for its empty slots, or both.
  rows() {
    const rows = this.records.map((record) => ({ record, proposed: new Map() }));
    const open = this.done ? [] : this.proposals;
    const isShared = (slot, mark) => open.filter((one) => one.get(slot)?.some((other) => same(mark, other))).length > 1;
    for (const proposal of open) {
      const own = [...proposal].flatMap(([slot, marks]) => marks.filter((mark) => !isShared(slot, mark)));
      const meets = (record) => [...record.values()].flat().some((mark) => own.some((other) => overlap(mark, other)));
      const alone = open.length === 1 && this.records.length === 1;
      let row = rows.find(({ record }) => record && (alone || meets(record)));
      if (!row) rows.push((row = { record: null, proposed: new Map() }));
      for (const [slot, marks] of proposal) {
        const refused = this.#dismissed.some((mark) => own.includes(marks[0]) && same(mark, marks[0]));
        if (!row.record?.has(slot) && !refused) row.proposed.set(slot, marks);
      }
      if (!row.record && !own.some((mark) => [...row.proposed.values()].flat().includes(mark))) rows.pop();
    }
    return rows.sort((a, b) => position(a.record ?? a.proposed) - position(b.record ?? b.proposed));
  }

  accept({ record, proposed }) {
    if (!record) this.records.push((record = new Map()));
    for (const [slot, marks] of proposed) record.set(slot, marks);
    return record;
  }

  // Remove values, labelled or proposed, and see that they are not proposed again.
  remove({ record, proposed }, slots) {
    for (const slot of slots) {
      this.#dismissed.push(...(record?.get(slot) ?? []), ...(proposed?.get(slot) ?? []));
      record?.delete(slot);
    }
  }

  // The values of a record whose slots are headings: somewhere on the page, two records share one.
  #headings(record) {
    const isHeading = (slot) =>
      this.records.some((one, i) => i && one.has(slot) && this.records[i - 1].get(slot)?.some((mark) => same(mark, one.get(slot)[0])));
    return [...(record ?? [])].filter(([slot]) => isHeading(slot));
  }

  #restore({ records, done }) {
    this.records = fromPlain(records);
    this.done = done;
    this.current = this.records.at(-1) ?? null;
    this.clicked = null;
  }
}
