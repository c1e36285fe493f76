// Small things done to the document.

export const byId = (id) => document.getElementById(id);

const controlsOf = (id) => [...byId(id).elements].filter((control) => control.name && control.type !== "file");

// A number field hides text that it cannot read, and an empty one would mean the default.
export const fieldsOf = (id) =>
  controlsOf(id)
    .filter((control) => !control.disabled && (control.type !== "checkbox" || control.checked))
    .map((control) => [control.name, control.validity.badInput ? "unreadable text" : control.value]);

const stateOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
const keyOf = (control) => [control.id, control.name, control.type === "checkbox" && control.value].join();

export const snapshot = (id) => new Map(controlsOf(id).map((control) => [keyOf(control), stateOf(control)]));

export const editsSince = (id, before) => new Map([...snapshot(id)].filter(([key, state]) => before.get(key) !== state));

export function redo(id, edits) {
  for (const control of controlsOf(id)) {
    if (edits.has(keyOf(control))) control[control.type === "checkbox" ? "checked" : "value"] = edits.get(keyOf(control));
  }
}

const placeOf = (element) =>
  element.id || [element.tagName, element.closest("figure")?.firstChild.textContent, element.ariaLabel ?? element.firstChild.textContent].join();

const viewOf = ({ open, scrollTop, scrollLeft }) => ({ open, scrollTop, scrollLeft });

// Replace a region's contents, keeping the focus, open folds and scroll positions.
export function replace(id, markup) {
  const region = byId(id);
  const focused = document.activeElement;
  if (!region || (focused?.type === "range" && region.contains(focused))) return; // a slider in use stays
  const stateful = () => [...region.querySelectorAll("details, .scroll")];
  const kept = new Map(stateful().map((element) => [placeOf(element), viewOf(element)]));
  region.innerHTML = markup;
  for (const element of stateful()) Object.assign(element, kept.get(placeOf(element)));
  if (focused && !focused.isConnected) (byId(focused.id) ?? region.closest("section")?.querySelector("h2"))?.focus({ preventScroll: true });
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

// An element's data-part lists the parts that it holds.
export function showParts(shown) {
  const parts = [...document.querySelectorAll("[data-part]")];
  for (const element of parts) element.hidden = !element.dataset.part.split(" ").some((part) => shown.includes(part));
  document.body.classList.remove("undecided");
  document.body.classList.toggle("lesson", parts.some((element) => element.hidden));
}

export function saveFile(name, blob) {
  dispatchEvent(new CustomEvent("census:saving", { detail: { name, blob } }));
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveFigure(button) {
  const picture = button.closest("figure").querySelector("svg").cloneNode(true);
  picture.querySelector(".chosen")?.remove();
  for (const button of picture.querySelectorAll("[role=button]")) {
    for (const { name } of [...button.attributes]) button.removeAttribute(name);
  }
  picture.setAttribute("style", "background:#fff;color:#1c2426");
  saveFile(`${button.dataset.saveFigure}.svg`, new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }));
}
