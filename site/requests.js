// Sends the user's actions to Python in order, and shows its replies.
import { byId, clearAlert, fieldsOf, replace, saveFile, showAlert, showProgress } from "./dom.js";

// Each lane runs one request at a time. Lanes interleave, so typing a record never waits for training.
const LANES = { view: "view", record: "record", why: "why" };
// A newer request in the lane makes these pointless.
const REPLACEABLE = new Set(["train", "view", "record", "why"]);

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

export function send(message, attachment) {
  const lane = LANES[message.action] ?? "main";
  for (const job of running) if (job.lane === lane && job.isReplaceable(message)) job.cancelled = true;
  const job = { lane, isReplaceable: (next) => REPLACEABLE.has(message.action) && (lane !== "view" || !message.name || next.name === "tab" || next.name === message.name) };
  running.add(job);
  main.setAttribute("aria-busy", "true");
  queues[lane] = Promise.resolve(queues[lane])
    .then(() => job.cancelled || perform(job, message, attachment))
    .catch((error) => showAlert(error.message))
    .finally(() => {
      running.delete(job);
      if (running.size) return;
      main.setAttribute("aria-busy", "false");
      byId("status").hidden = true;
    });
}

async function perform(job, message, attachment) {
  const { ask } = await python;
  byId("cancel").hidden = false;
  if (job.lane === "main") clearAlert();
  const settings = fieldsOf("settings");
  const forms = job.lane === "main" ? { settings, extra: fieldsOf("extra") } : {};
  const watch = { onProgress: showProgress, isCancelled: () => job.cancelled };
  const reply = await ask({ ...message, ...forms, record: fieldsOf("record") }, attachment, watch);

  for (const [id, markup] of Object.entries(reply.html ?? {})) replace(id, markup);
  if (reply.trained) trainedWith = JSON.stringify(reply.html.settings ? fieldsOf("settings") : settings);
  markStale();
  if (reply.download) saveFile(reply.download.name, new Blob([reply.file], { type: reply.download.type }));
  if (reply.error) {
    const retry = (set) => () => send({ ...message, set: { ...message.set, ...set } }, attachment);
    showAlert(reply.error, Object.fromEntries(Object.entries(reply.fixes).map(([label, set]) => [label, retry(set)])));
  }
  for (const action of reply.then ?? []) if (!job.cancelled || action !== "train") send({ action });
}
