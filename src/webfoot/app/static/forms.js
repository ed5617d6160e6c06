// A form with `data-post` sends its fields to that address, after asking `data-confirm`. Then the view is shown
// again, or the one at `data-then`, or the one that the answer says to `go` to.
// An error leaves the fields as they were typed. A field with `data-submit` sends its form when it changes.

import { call, report } from "./requests.js";

addEventListener("submit", (event) => {
  const form = event.target;
  const { post, confirm: question, then } = form.dataset;
  if (!post) return;
  event.preventDefault();
  if (question && !confirm(question)) return;
  const fields = Object.fromEntries(new FormData(form, event.submitter));
  const button = event.submitter ?? document.createElement("button");
  const words = button.textContent;
  Object.assign(button, { disabled: true, textContent: button.dataset.waiting ?? words });
  call("POST", post, fields)
    .then((answer) => ((answer?.go ?? then) ? location.assign(answer?.go ?? then) : location.reload()), report)
    .finally(() => Object.assign(button, { disabled: false, textContent: words }));
});

addEventListener("change", ({ target }) => "submit" in target.dataset && target.form.requestSubmit());

addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (target.closest("summary")?.parentNode !== menu) menu.open = false;
});

// The cookie holds the token from now on, so it need not stay in the address bar.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
