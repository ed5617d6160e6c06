// The Terms view: each decision is saved at once, and shown only when it has been.

import { call, report } from "./requests.js";

const table = document.getElementById("terms");
let unsaved = 0;

async function decide(row, change) {
  unsaved++;
  try {
    const answer = await call("POST", "/api/terms", { term_id: row.dataset.id, translate: table.dataset.translate, ...change });
    report();
    return answer;
  } finally {
    unsaved--;
  }
}

table?.addEventListener("click", ({ target }) => {
  if (!target.matches(".verdict button")) return;
  const row = target.closest("tr");
  const status = row.dataset.status === target.value ? "open" : target.value;
  decide(row, { status }).then(() => {
    row.dataset.status = status;
    for (const button of row.querySelectorAll(".verdict button")) button.ariaPressed = button.value === status;
  }, report);
});

table?.addEventListener("change", ({ target }) => {
  const typed = target.value.trim();
  decide(target.closest("tr"), { [target.name]: typed }).then(
    (restored) => ((target.defaultValue = restored ?? typed), restored && (target.value = restored)),
    (error) => (report(error), (target.value = target.defaultValue)),
  );
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
