// Which row of the table a newly labelled value belongs to, by where it stands on the page.

import { sharedDepth } from "./ranges.js";

export const same = (a, b) => a.start === b.start && a.end === b.end && a.text === b.text;
export const overlap = (a, b) => (a.origin === b.origin && a.start < b.end && b.start < a.end) || same(a, b);
export const marksOf = (...records) => records.flatMap((record) => [...(record?.values() ?? [])].flat());

// Where each row's own values lie. A heading that rows share belongs to none.
function extents(rows) {
  const key = ({ start, end, origin }) => `${start} ${end} ${origin}`;
  const all = rows.map((row) => marksOf(row.record, row.proposed).filter((mark) => mark.end));
  const uses = Map.groupBy(all.flatMap((marks) => [...new Set(marks.map(key))]), String);
  return rows.flatMap((row, index) => {
    const own = all[index].filter((mark) => uses.get(key(mark)).length === 1);
    const texts = own.filter((mark) => mark.origin === "text");
    const marks = (texts.length ? texts : own).toSorted((a, b) => a.start - b.start);
    return marks.length ? [{ row, marks, start: marks[0].start, end: Math.max(...marks.map((mark) => mark.end)) }] : [];
  });
}

// The row, or null if the value begins a new record.
export function rowAt(rows, current, slot, mark, done) {
  const placed = extents(rows);
  const lacks = (row) => !row.record?.has(slot);
  const hasIt = (row) => (row.record?.get(slot) ?? row.proposed.get(slot))?.some((other) => overlap(other, mark));
  if (rows.some(hasIt)) return current && hasIt(current) ? current : rows.find(hasIt);
  if (placed.length < 2) return rows.length && lacks(current ?? rows[0]) ? (current ?? rows[0]) : null;
  // The page's own structure decides where it can: the value is in one element with this row, and with no other.
  const depths = placed.map((one) => sharedDepth(one.marks.at(-1), mark));
  const deepest = placed.filter((_, index) => depths[index] === Math.max(...depths));
  const isInside = ({ marks }) => marks.length > 1 && Math.max(...depths) >= sharedDepth(marks[0], marks.at(-1));
  if (deepest.length === 1 && (done || lacks(deepest[0].row) || isInside(deepest[0]))) return deepest[0].row;
  const around = placed.find(({ start, end }) => start <= mark.start && mark.start < end);
  if (around) return around.row;
  // In running text it goes on with the record before it or, above them all, with the first.
  const previous = placed.findLast(({ start }) => start < mark.start) ?? placed[0];
  if (current && lacks(current) && !done && current === placed.find(({ start }) => start >= mark.start)?.row) return current;
  const isNewSlot = rows.every((row) => lacks(row) && !row.proposed.has(slot));
  const isInsideText = mark.start < placed.at(-1).end && !depths.some((depth) => depth !== depths[0]);
  return isNewSlot || (previous.row.record && lacks(previous.row) && !done) || (isInsideText && lacks(previous.row)) ? previous.row : null;
}
