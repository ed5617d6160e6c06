// Saves a page's labels, one request after the other, and never gives up or overwrites in silence.

import { byId } from "./elements.js";
import { address, state } from "./frame.js";
import { call, report } from "./requests.js";

const RETRY_MS = 2000;
let revision = state.revision;
let waiting = null;
let running = null;

export const savedRevision = () => revision;

// Resolves to whether the newest labels are stored.
export function save(labels = waiting) {
  waiting = labels;
  return (running ??= drain().finally(() => (running = null)));
}

async function drain() {
  while (waiting) {
    const labels = waiting;
    try {
      revision = await call("PUT", address(`/api/labels/${state.doc}`), { ...labels, revision });
      if (waiting === labels) waiting = null;
      report(null);
    } catch (error) {
      const isConflict = error.status === 412;
      byId("status").textContent = isConflict ? "Not saved" : "Not saved, trying again";
      byId("conflict").hidden = !isConflict;
      if (isConflict) {
        byId("conflict").scrollIntoView({ block: "nearest" });
        return false;
      }
      report(error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  byId("conflict").hidden = true;
  return true;
}

export function overwrite() {
  revision = null;
}

byId("theirs").addEventListener("click", () => ((waiting = null), location.reload()));
addEventListener("beforeunload", (event) => waiting && event.preventDefault());
// A view that the Back button restores would show labels that may have changed since.
addEventListener("pageshow", (event) => event.persisted && location.reload());
