// Moves a handle in a picture. Python lists where it can stop, and what each stop means: see drawing/interaction.py.
import { byId } from "./dom.js";
import { send } from "./requests.js";

const AXES = ["x", "y"];
const SLOP = 3; // pixels that a press on a handle may slip, and still leave it where it is
const tracksOf = (slider) => JSON.parse(slider.dataset.drag);
const sliderAt = ({ target }) => !target.closest("[role=button]") && target.closest("[data-drag]");

const nearest = ({ stops }, place) =>
  stops.reduce((best, [stop], index) => (Math.abs(stop - place) < Math.abs(stops[best][0] - place) ? index : best), 0);

// Stops can share a place in a small picture, and a key must get past them.
function stepped({ stops }, from, steps) {
  let index = from + steps;
  while (stops[index]?.[0] === stops[from][0]) index += Math.sign(steps);
  return index;
}

// The moves of one drag share a number, so that they count as one change. So does a run of arrow keys on one slider.
export let gesture = 1;
addEventListener("pointerdown", () => gesture++, { capture: true });
addEventListener("keydown", ({ key }) => /^(Arrow|Page|Home|End|Shift)/.test(key) || gesture++, { capture: true });

// So do the keys that type one value. Deleting from it, or typing over it, starts the next value.
let typing = {};
for (const type of ["pointerdown", "focusin"]) addEventListener(type, () => (typing = {}), { capture: true });

export function typingGesture(field, inputType) {
  const grew = inputType === "insertText" && field.value.startsWith(typing.text ?? "");
  const goesOn = field === typing.field && (grew || !typing.grew);
  typing = { field, grew, text: field.value, gesture: goesOn ? typing.gesture : ++gesture };
  return typing.gesture;
}

let last = {}; // by key, the stop that was last sent, which a picture may not show yet
for (const type of ["input", "click"]) addEventListener(type, (event) => sliderAt(event) || (last = {})); // another control may set that key

function move(slider, indexOn, sentBefore) {
  const tracks = tracksOf(slider);
  const set = { ...tracks.keys };
  if (document.querySelector("main").getAttribute("aria-busy") !== "true") last = {};
  for (const axis of AXES.filter((axis) => tracks[axis])) {
    const { key, stops, now } = tracks[axis];
    const within = (index) => Math.max(0, Math.min(stops.length - 1, index));
    const index = indexOn(axis, tracks[axis], within(last[key] ?? nearest(tracks[axis], now))) ?? last[key];
    if (index !== undefined) set[key] = stops[(last[key] = within(index))][1];
  }
  const sent = JSON.stringify(set);
  if (sent !== sentBefore) send({ action: "choose", set, gesture }, { from: slider, isOneOfMany: true });
  return sent;
}

function moveTo(slider, { clientX, clientY }, sentBefore) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(slider.getScreenCTM().inverse());
  return move(slider, (axis, track) => nearest(track, point[axis]), sentBefore);
}

// New scores can take another line, which would push the slider or the picture from under the pointer.
addEventListener("pointerdown", ({ target }) => {
  if (target.closest("[data-drag], [type=range]")) byId("scores").style.height = `${byId("scores").getBoundingClientRect().height}px`;
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => byId("scores").style.removeProperty("height"));

let held; // it names the slider by id, because the picture is redrawn under the pointer
let pointerType; // which a click does not say in every browser

addEventListener("pointerdown", (event) => {
  ({ pointerType } = event);
  const slider = sliderAt(event);
  const isOnHandle = event.target.closest(".handle");
  if (!slider || event.button || !event.isPrimary) return;
  if (pointerType === "touch" && !isOnHandle) return; // it may be a scroll; a tap is a click
  held = { id: slider.id, start: event, sent: isOnHandle ? undefined : moveTo(slider, event) };
});
addEventListener("pointermove", (event) => {
  if (held?.start.pointerId !== event.pointerId) return;
  const slider = byId(held.id);
  const distance = Math.hypot(event.clientX - held.start.clientX, event.clientY - held.start.clientY);
  if (!event.buttons) held = undefined; // let go where this page could not see it
  else if (slider?.dataset.drag && (held.sent || distance > SLOP)) held.sent = moveTo(slider, event, held.sent);
});
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, ({ isPrimary }) => isPrimary && (held = undefined));
addEventListener("selectstart", (event) => held && event.preventDefault());
addEventListener("touchstart", (event) => event.target.closest("[data-drag] .handle") && event.preventDefault(), { passive: false });
addEventListener("click", (event) => pointerType === "touch" && sliderAt(event) && moveTo(sliderAt(event), event));

addEventListener("keydown", (event) => {
  const slider = event.target;
  if (!slider.dataset?.drag || event.altKey || event.ctrlKey || event.metaKey) return;
  const { x, y } = tracksOf(slider);
  const leap = event.shiftKey ? 10 : 1;
  // With one track, any arrow moves along it. A picture's y grows downwards.
  const [wanted, steps] = {
    ArrowLeft: x ? ["x", -leap] : ["y", leap],
    ArrowRight: x ? ["x", leap] : ["y", -leap],
    ArrowUp: y ? ["y", -leap] : ["x", leap],
    ArrowDown: y ? ["y", leap] : ["x", -leap],
    Home: [x ? "x" : "y", -Infinity],
    End: [x ? "x" : "y", Infinity],
  }[event.key] ?? [];
  if (!wanted) return;
  event.preventDefault();
  move(slider, (axis, track, now) => (axis === wanted ? stepped(track, now, steps) : undefined));
});
