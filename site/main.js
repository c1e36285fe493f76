// The page's glue. Python decides everything and sends HTML; this passes on what the user does.
import { followState, onNewAddress } from "./address.js";
import { byId, saveFigure, saveFile, showAlert, showProgress } from "./dom.js";
import { gesture, typingGesture } from "./dragging.js";
import { copyText, isCopiedIn, isFramed, offerAsText, reportHeight } from "./embedding.js";
import { keepOffline } from "./offline.js";
import { startPython } from "./python.js";
import { send, sendSoon, usePython } from "./requests.js";
import { checkSurroundings, explain, refusal } from "./starting.js";
import "./terms.js";

const config = JSON.parse(byId("config").textContent);
const TYPING_PAUSE = 400; // ms. Training starts when a setting has not been typed in for this long

// Python refuses a file by its size, so one past the limit is never read.
const sendFile = (action, file, value = "") =>
  send({ action, value, name: file.name, size: file.size }, { attachment: file.size > config.maxBytes ? undefined : file });

const textOf = (control) => (control.type === "checkbox" ? (control.checked ? "on" : "off") : control.value);

// An element names its action, or else it sets keys: those in data-set, and data-key to its own value.
function messageOf(element) {
  const { action = "choose", name, key, set = "{}" } = element.dataset;
  const keys = { ...JSON.parse(set), ...(key && { [key]: textOf(element) }) };
  return action === "choose" ? { action, set: keys } : { action, name, value: element.value, checked: element.checked, set: keys };
}

const act = (element) => send(messageOf(element), { from: element });
const PRESSABLE = ":is(button, [role=button]):is([data-action], [data-set])";

// These open a view. On a phone that starts far above them, and they may be hidden once it is open.
const LEADS_TO_VIEW = "#ask-why, [data-action^=predict_]";

function goToView() {
  byId("tabs").scrollIntoView({ block: "nearest" });
  byId("panel").focus({ preventScroll: true });
}

addEventListener("click", ({ target }) => {
  const pressed = target.closest(PRESSABLE);
  if (pressed) act(pressed);
  if (pressed?.matches(LEADS_TO_VIEW)) goToView();
  if (target.dataset.saveFigure) saveFigure(target);
  if (target.dataset.copy !== undefined) copyText((byId(target.dataset.copy) ?? target).value, target);
  // The byte-order mark makes Excel read a CSV file as UTF-8.
  if (target.dataset.save) saveFile(target.dataset.save, new Blob([target.dataset.save.endsWith(".csv") ? "\ufeff" : "", target.value]));
  if (target.id === "use-pasted") send({ action: "paste" }, { attachment: new Blob([byId("pasted").value]) });
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target) && !target.matches("button, [type=file]");
});

let lastKeyAt = -Infinity;

addEventListener("input", ({ target, timeStamp, inputType }) => {
  if (target.type === "file" || !(target.dataset.key || target.dataset.action)) return;
  if (target.type === "range") target.nextElementSibling.textContent = target.value;
  // Each key changes a list's choice too, so wait for the last one. A record is answered at every key.
  const isTyped = target.matches("textarea, [type=text]") || (target.matches("select") && timeStamp - lastKeyAt < 100);
  if (isTyped && !target.closest("#record")) sendSoon({ ...messageOf(target), gesture: typingGesture(target, inputType) }, target, TYPING_PAUSE);
  else if (target.type === "range") send({ ...messageOf(target), gesture }, { from: target, isOneOfMany: true });
  else send(messageOf(target), { from: target });
});

addEventListener("change", ({ target }) => {
  if (target.type !== "file") return target.matches("select") || send();
  if (target.files.length) sendFile(target.dataset.action, target.files[0]);
  if (target.files.length && target.matches(LEADS_TO_VIEW)) goToView();
  target.value = ""; // so that the same file can be chosen again
});

// Arrows move the focus and Enter opens the tab, because opening one can start long work.
function moveAmongTabs(event) {
  const tabs = [...event.target.parentElement.children];
  const now = tabs.indexOf(event.target);
  const next = { ArrowLeft: now - 1, ArrowRight: (now + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  tabs.at(next).focus();
}

function closeMenus() {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  byId("close-dialog")?.click();
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  lastKeyAt = event.timeStamp;
  if (key === "Escape") closeMenus();
  if (target.matches("[role=tab]")) moveAmongTabs(event);
  if (target.matches("[role=button]") && [" ", "Enter"].includes(key)) {
    event.preventDefault();
    act(target);
  }
  if (key === "Enter" && target.matches("input:not([type=file])")) {
    event.preventDefault();
    send();
  }
});

const TAKES_NO_TEXT = "[type=checkbox], [type=radio], [type=range], [type=file], [type=button], [readonly]";

addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  const isTyping = document.activeElement.matches(`:is(input, textarea):not(${TAKES_NO_TEXT})`);
  if (/\t.*\r?\n./.test(text) && !isTyping) send({ action: "paste" }, { attachment: new Blob([text]) });
});

for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    const place = event.target.closest?.("[data-drop]")?.dataset.drop;
    if (type === "drop" && event.dataTransfer.files.length) sendFile("drop", event.dataTransfer.files[0], place);
  });
}

function openLink(fragment) {
  document.body.classList.toggle("undecided", /show=/.test(fragment + config.lesson.link));
  // An attachment, even an empty one, makes the file readers load first.
  const start = { action: "start", value: fragment, lesson: config.lesson, address: location.href };
  send(start, { attachment: config.lesson.data && new Blob() });
}

async function start() {
  checkSurroundings(config.hosted);
  const beforeSealing = () => config.hosted && keepOffline();
  return startPython(config.assets, { onProgress: showProgress, beforeSealing, onReply: followState });
}

function offerLicences(python) {
  const fill = async () => (byId("licences").querySelector("textarea").value = await (await python).licences());
  byId("licences").addEventListener("toggle", () => fill().catch(({ message }) => showAlert(message)), { once: true });
}

if (config.hosted && !isCopiedIn && (origin === "null" || location.protocol === "file:")) {
  // With no origin, as in a strict sandbox, fetching would need CORS headers from the host. The single file needs none.
  location.replace(`census.html${location.hash}`);
} else {
  if (isFramed) {
    reportHeight();
    addEventListener("census:saving", offerAsText);
  }
  for (const link of document.querySelectorAll("a#course, a#help")) {
    if (config[link.id] && !isFramed) Object.assign(link, { href: config[link.id], hidden: false });
  }
  const python = Promise.race([start(), refusal]).catch(explain);
  usePython(python);
  offerLicences(python);
  onNewAddress(openLink);
  openLink(location.hash);
}
byId("not-started").remove();
