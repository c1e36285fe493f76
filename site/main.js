// The page's glue. Python decides everything and sends HTML; an element's data-action names what it asks for.
import { byId, saveFigure, showProgress } from "./dom.js";
import { copyText, isFramed, offerAsText, reportHeight } from "./embedding.js";
import { keepOffline } from "./offline.js";
import { startPython } from "./python.js";
import { cancelAll, markStale, send, usePython } from "./requests.js";

const config = JSON.parse(byId("config").textContent);

// Python refuses a file by its size, so one past the limit is never read.
const sendFile = (action, file) =>
  send({ action, name: file.name, size: file.size }, file.size > config.maxBytes ? undefined : file);

function act(element, delay) {
  const { action, name = element.name, value = element.value, set } = element.dataset;
  send({ action, name, value, set: set && JSON.parse(set), reveal: element.id === "do-train" }, undefined, delay);
}

addEventListener("click", ({ target }) => {
  const button = target.closest(":is(button, [role=button])[data-action]");
  if (button) act(button);
  if (target.dataset.saveFigure) saveFigure(target);
  if (target.dataset.copy) copyText(byId(target.dataset.copy).value, target);
  if (target.id === "cancel") cancelAll();
  if (target.id === "use-pasted") send({ action: "paste" }, new Blob([byId("pasted").value]));
});

let lastKeyAt = -Infinity;

addEventListener("change", ({ target, timeStamp }) => {
  if (!target.dataset.action || target.type === "range") return;
  // Each key changes a list's choice, so wait for the last one.
  if (target.type !== "file") return act(target, target.matches("select") && timeStamp - lastKeyAt < 100 ? 600 : 0);
  if (target.files.length) sendFile(target.dataset.action, target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});

addEventListener("input", ({ target }) => {
  if (target.type === "range") {
    target.nextElementSibling.textContent = target.value;
    act(target);
  }
  if (target.form?.id === "record") send({ action: "record" });
  if (target.form?.id === "settings") markStale();
});

// Arrows move the focus and Enter opens the tab, because opening one can start long work.
function moveAmongTabs(event) {
  const tabs = [...event.target.parentElement.children];
  const at = tabs.indexOf(event.target);
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  tabs.at(next).focus();
}

// A sandboxed frame fires no submit event, so Enter is handled here.
addEventListener("keydown", (event) => {
  const { key, target } = event;
  lastKeyAt = event.timeStamp;
  if (target.matches("[role=tab]")) moveAmongTabs(event);
  if (target.matches("[role=button]") && [" ", "Enter"].includes(key)) {
    event.preventDefault();
    act(target);
  }
  if (key !== "Enter" || !target.matches("input:not([type=file])")) return;
  event.preventDefault();
  if (target.dataset.action) act(target);
  else byId(target.dataset.enter ?? (target.form?.id === "settings" ? "do-train" : ""))?.click();
});

addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (/\t.*\r?\n./.test(text) && !event.target.closest?.("input, textarea")) send({ action: "paste" }, new Blob([text]));
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    const action = event.target.closest?.("[data-drop]")?.dataset.drop ?? "open_file";
    if (type === "drop" && event.dataTransfer.files.length) sendFile(action, event.dataTransfer.files[0]);
  });
}

function openLink() {
  document.body.classList.toggle("undecided", /show=/.test(location.hash + config.lesson.link));
  // An attachment, even an empty one, makes the file readers load first.
  send({ action: "start", value: location.hash, lesson: config.lesson }, config.lesson.data && new Blob());
}

if (config.hosted && (origin === "null" || location.protocol === "file:")) {
  // With no origin, as in a strict sandbox, fetching would need CORS headers from the host. The single file needs none.
  location.replace(`census.html${location.hash}`);
} else {
  if (isFramed) {
    reportHeight();
    addEventListener("census:saving", offerAsText);
  }
  usePython(startPython(config.assets, { onProgress: showProgress, beforeSealing: () => config.hosted && keepOffline() }));
  addEventListener("hashchange", openLink);
  openLink();
}
