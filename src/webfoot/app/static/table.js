// The discovered table: its ticked and renamed columns are downloaded, or collected from further pages.

import { call, report, send } from "./requests.js";

const form = document.getElementById("choice");
const heads = [...document.querySelectorAll("#preview th")];
const ticked = (head) => head.querySelector("[type=checkbox]").checked;

function choice() {
  const { name, next_pages, details, max_pages } = form.elements;
  const columns = heads.filter(ticked).map((head) => [...head.querySelectorAll("input")].map((input) => input.value));
  return { ...form.dataset, columns, name: name.value, next_pages: next_pages?.checked, details: details?.checked, max_pages: max_pages?.value };
}

async function download(format) {
  const file = await (await send("POST", `/api/table.${format}`, choice())).blob();
  const link = { href: URL.createObjectURL(file), download: `${choice().name.trim() || "table"}.${format}` };
  Object.assign(document.createElement("a"), link).click();
  report(null);
}

function draw() {
  const spare = document.getElementById("spare")?.checked;
  heads.forEach((head, index) => {
    const hidden = !ticked(head) && !spare && !head.querySelector("input").defaultChecked;
    for (const cell of document.querySelectorAll(`#preview tr > :nth-child(${index + 1})`)) {
      cell.hidden = hidden;
      cell.classList.toggle("unticked", !ticked(head));
    }
  });
}

form?.addEventListener("change", draw);
form?.addEventListener("click", ({ target }) => target.dataset.format && download(target.dataset.format).catch(report));
// Enter after a column's new name must not start the collecting.
form?.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("th input") && event.preventDefault());
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  call("POST", "/api/collections", choice()).then(({ go }) => location.assign(go), report);
});
