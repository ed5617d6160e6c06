// Follow the running job, and show the view that waited for it once it ends.

import { call } from "./requests.js";

const STEPS = {
  crawl: "Fetching pages", sources: "Reading pages", pages: "Listing pages", blocks: "Finding the main text",
  texts: "Finding the languages", sketches: "Looking for mirrors", tokens: "Tagging words", records: "Applying the rules",
};
const bar = document.querySelector("#job progress");
const stage = document.getElementById("stage");

async function follow() {
  const job = await call("GET", "/api/job");
  if (!job.running) return location.reload();
  if (job.total) Object.assign(bar, { max: job.total, value: job.done });
  else bar.removeAttribute("value");
  const count = job.total ? `${job.done} of ${job.total}` : job.done;
  stage.textContent = job.stage ? `${STEPS[job.stage] ?? `Building ${job.stage}`}: ${count}` : "Starting";
  setTimeout(follow, 250);
}

addEventListener("unhandledrejection", (event) => (stage.textContent = event.reason.message));
follow();
