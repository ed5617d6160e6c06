// A form with `data-post` sends its fields to that address, after asking `data-confirm`. Then the view is shown
// again, or the one at `data-then`. An error leaves the fields as they were typed.

import { call, report } from "./requests.js";

addEventListener("submit", (event) => {
  const form = event.target;
  const { post, confirm: question, then } = form.dataset;
  if (!post) return;
  event.preventDefault();
  if (question && !confirm(question)) return;
  const fields = Object.fromEntries(new FormData(form, event.submitter));
  call("POST", post, fields).then(() => (then ? location.assign(then) : location.reload()), report);
});

// The cookie holds the token from now on, so it need not stay in the address bar.
const address = new URL(location);
if (address.searchParams.has("token")) {
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}
