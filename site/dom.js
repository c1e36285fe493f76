// Small things done to the document.

export const byId = (id) => document.getElementById(id);

export const fieldsOf = (id) => [...new FormData(byId(id))].filter(([, value]) => typeof value === "string");

// Replace a region's contents, keeping the focus, open folds and scroll positions of elements with an id.
export function replace(id, markup) {
  const region = byId(id);
  const focused = document.activeElement;
  if (!region || (focused?.type === "range" && region.contains(focused))) return; // a slider in use stays
  const kept = [...region.querySelectorAll("details[id], .scroll[id]")].map((element) => [
    element.id,
    element.matches("details") ? { open: element.open } : { scrollTop: element.scrollTop, scrollLeft: element.scrollLeft },
  ]);
  region.innerHTML = markup;
  for (const [id, state] of kept) Object.assign(byId(id) ?? {}, state);
  if (focused?.id && !focused.isConnected) byId(focused.id)?.focus({ preventScroll: true });
}

export function showProgress(label, done) {
  byId("status").hidden = false;
  if (byId("status-label").textContent !== label) byId("status-label").textContent = label;
  byId("progress").value = done;
}

// `buttons` maps each label to what it does.
export function showAlert(message, buttons = {}) {
  const box = Object.assign(document.createElement("div"), { className: "alert" });
  box.setAttribute("role", "alert");
  box.append(Object.assign(document.createElement("p"), { textContent: message }));
  for (const [label, act] of Object.entries({ ...buttons, Dismiss: () => {} })) {
    const onclick = () => (clearAlert(), act());
    box.append(Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick }));
  }
  byId("alerts").replaceChildren(box);
  box.scrollIntoView({ block: "nearest" });
}

export const clearAlert = () => byId("alerts").replaceChildren();

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
