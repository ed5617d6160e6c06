// Calls to the app's own server, and their errors.

export async function call(method, path, body) {
  const json = { headers: { "Content-Type": "application/json" }, body: body && JSON.stringify(body) };
  const options = { method, ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The app does not answer. Is `webfoot serve` still running?");
  });
  const answer = await response.json().catch(() => ({ error: `The app failed with status ${response.status}.` }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Show an error at the top of the window, or hide it.
export function report(error) {
  const box = document.getElementById("message");
  box.textContent = error?.message ?? "";
  box.hidden = !error;
}
