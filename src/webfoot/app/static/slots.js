// Adding, renaming, moving and removing slots. Each holds for every page, so it is the server's to do.

import { byId } from "./elements.js";
import { address, state } from "./frame.js";
import { call, report } from "./requests.js";
import { save } from "./saving.js";

export const slots = state.slots;
export const COLOURS = 8;
export const colour = (slot) => slots.indexOf(slot) % COLOURS;

export async function addSlots(typed) {
  const names = typed.split(",").map((name) => name.trim()).filter(Boolean);
  const all = [...new Set([...slots, ...names])];
  await call("POST", address("/api/slots"), { slots: all });
  slots.splice(0, slots.length, ...all);
  return names;
}

export function editSlot(slot) {
  const menu = byId("slot-menu");
  const name = menu.querySelector("input");
  const moved = (step) => slots.filter((one) => one !== slot).toSpliced(Math.max(0, slots.indexOf(slot) + step), 0, slot);
  const requests = {
    rename: () => ["/api/slots/rename", { old: slot, new: name.value.trim() }],
    left: () => ["/api/slots", { slots: moved(-1) }],
    right: () => ["/api/slots", { slots: moved(1) }],
    remove: () => confirm(`Remove “${slot}”, and its labels on every page?`) && ["/api/slots/remove", { name: slot }],
  };
  menu.onclose = async () => {
    const request = requests[menu.returnValue]?.();
    if (request && (await save())) call("POST", address(request[0]), request[1]).then(() => location.reload(), report);
  };
  [name.value, menu.returnValue] = [slot, ""];
  menu.showModal();
}
