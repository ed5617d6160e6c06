import { call, report } from "./requests.js";

document.getElementById("source").addEventListener("submit", (event) => {
  event.preventDefault();
  const { source, max_pages } = event.target.elements;
  call("POST", "/api/sources", { source: source.value, max_pages: max_pages.valueAsNumber || null })
    .then(() => location.reload(), report);
});
