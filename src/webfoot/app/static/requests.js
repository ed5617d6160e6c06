// Calls to the app's own server, and their errors.

// An error has the answer's `status`, which is 0 if there was no answer.
export async function send(method, path, body) {
  const json = { headers: { "Content-Type": "application/json" }, body: body && JSON.stringify(body) };
  const options = { method, ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(path, options).catch(() => {
    throw Object.assign(new Error("The app does not answer. Is the window in which it was started still open?"), { status: 0 });
  });
  if (response.ok) return response;
  const unexplained = response.status === 403 ? "The app was restarted. Open its new address in another tab, and come back." : null;
  const answer = await response.json().catch(() => ({ error: unexplained ?? `The app failed with status ${response.status}.` }));
  throw Object.assign(new Error(answer.error), { status: response.status });
}

export const call = async (method, path, body) => (await send(method, path, body)).json();

// Show an error at the top of the window, or hide it.
export function report(error) {
  const box = document.getElementById("message");
  box.textContent = error?.message ?? "";
  box.hidden = !error;
}
