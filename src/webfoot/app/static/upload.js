// Send the chosen files one by one, then have them read.

import { call, report } from "./requests.js";

async function upload(files) {
  const paths = [];
  for (const file of files) paths.push(await call("PUT", `/api/uploads?${new URLSearchParams({ name: file.name })}`, file));
  await call("POST", "/api/uploads", { paths });
  location.reload();
}

document.getElementById("upload").addEventListener("change", ({ target }) => {
  target.disabled = true;
  upload([...target.files]).catch(report).finally(() => (target.disabled = false));
});
