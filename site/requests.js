// Sends the user's actions to Python in order, and shows its replies.
import { byId, clearAlert, editsSince, fieldsOf, redo, replace, saveFile, showAlert, showParts, showProgress, snapshot } from "./dom.js";

// Each lane runs one request at a time. Lanes interleave, so typing a record never waits for training.
const LANES = { view: "view", record: "record", why: "why" };
const laneOf = ({ action }) => LANES[action] ?? "main";

const CHANGES_WHAT_TO_TRAIN = ["start", "sample", "open_file", "paste", "configure", "train", "set_depth", "test_file", "test_sample"];

// Does a new request make an unfinished one pointless?
function replaces(next, old) {
  if (["train", "set_depth"].includes(old.action)) return CHANGES_WHAT_TO_TRAIN.includes(next.action);
  if (old.action === "view" && ["train", "set_depth"].includes(next.action)) return !old.name; // a tab's contents, but never its controls
  if (old.action === "view" && next.action === "view") return next.name === "tab" || next.name === old.name;
  return next.action === old.action && ["configure", "record", "why"].includes(old.action);
}

const main = document.querySelector("main");
const queues = {};
const running = new Set();
let trainedWith;
let python;

export function usePython(starting) {
  python = starting.catch((error) => {
    throw new Error(`Python could not start: ${error.message}. Reload the page, or try a current Chrome, Firefox or Safari.`);
  });
}

export function markStale() {
  const isStale = trainedWith !== undefined && trainedWith !== JSON.stringify(fieldsOf("settings"));
  main.toggleAttribute("data-stale", isStale);
}

export function cancelAll() {
  for (const job of running) job.cancelled = true;
}

export function send(message, attachment, delay = 0) {
  for (const job of running) if (replaces(message, job.message)) job.cancelled = true;
  const lane = laneOf(message);
  const job = { message, lane };
  running.add(job);
  main.setAttribute("aria-busy", "true");
  queues[lane] = Promise.all([queues[lane], delay && new Promise((resolve) => setTimeout(resolve, delay))])
    .then(() => job.cancelled || perform(job, message, attachment))
    .catch((error) => showAlert(error.message))
    .finally(() => {
      running.delete(job);
      if (running.size) return;
      main.setAttribute("aria-busy", "false");
      if (document.activeElement === byId("cancel")) byId("results-title").focus({ preventScroll: true });
      byId("status").hidden = true;
    });
}

async function perform(job, message, attachment) {
  const { ask, assets } = await python;
  if (message.action.startsWith("copy_")) [message.sizes, attachment] = await assets();
  byId("cancel").hidden = false;
  if (job.lane === "main") clearAlert();
  const settings = fieldsOf("settings");
  const forms = job.lane === "main" ? { settings, extra: fieldsOf("extra"), address: location.href.split("#")[0] } : {};
  const watch = { onProgress: showProgress, isCancelled: () => job.cancelled };
  const asSent = { settings: snapshot("settings"), record: snapshot("record") };
  const reply = await ask({ ...message, reveal: undefined, ...forms, record: fieldsOf("record") }, attachment, watch);

  // The user may have gone on typing meanwhile, and a redrawn form must not lose that.
  const edits = Object.entries(asSent).map(([id, before]) => [id, editsSince(id, before)]);
  for (const [id, markup] of Object.entries(reply.html ?? {})) replace(id, markup);
  if (reply.show) showParts(reply.show);
  if (reply.models === "trained") trainedWith = JSON.stringify(reply.html.settings ? fieldsOf("settings") : settings);
  if (reply.models === "opened") {
    trainedWith = undefined;
    byId("predict-title").focus();
  }
  for (const [id, made] of edits) {
    if (!reply.html?.[id] || !made.size) continue;
    redo(id, made);
    if (id === "record") send({ action: "record" });
  }
  if (reply.models && message.reveal) byId("scores").scrollIntoView({ block: "nearest" });
  markStale();
  if (reply.download) saveFile(reply.download.name, new Blob([reply.file], { type: reply.download.type }));
  if (reply.error) {
    const retry = (set) => () => send({ ...message, set: { ...message.set, ...set } }, attachment);
    showAlert(reply.error, Object.fromEntries(Object.entries(reply.fixes).map(([label, set]) => [label, retry(set)])));
  }
  for (const action of reply.then ?? []) {
    // A short wait lets the next keystroke go first.
    if (!job.cancelled || action !== "train") send({ action }, undefined, message.action === "record" ? 120 : 0);
  }
}
