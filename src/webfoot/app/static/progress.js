// Follow the running job, and show the view that waited for it once it ends.

import { call } from "./requests.js";

const job = document.getElementById("job");
const bar = job.querySelector("progress");
const stage = document.getElementById("stage");

async function follow() {
  const status = await call("GET", `/api/job?lane=${job.dataset.lane}`);
  if (!status.running) return location.reload();
  if (status.share === null) bar.removeAttribute("value");
  else bar.value = status.share;
  stage.textContent = status.step;
  setTimeout(follow, 250);
}

addEventListener("unhandledrejection", (event) => (stage.textContent = event.reason.message));
follow();
