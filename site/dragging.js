// Moves a handle in a picture. Python lists where it can stop, and what each stop means: see drawing/touch.py.
import { byId } from "./dom.js";
import { send } from "./requests.js";

const AXES = ["x", "y"];
const tracksOf = (slider) => JSON.parse(slider.dataset.drag);

const nearest = ({ stops }, place) =>
  stops.reduce((best, [stop], index) => (Math.abs(stop - place) < Math.abs(stops[best][0] - place) ? index : best), 0);

let last = {}; // where a handle was last sent, which its picture may not show yet

function move(slider, indexOn) {
  const tracks = tracksOf(slider);
  const set = { ...tracks.keys };
  const before = last.id === slider.id && document.querySelector("main").ariaBusy === "true" ? last : {};
  last = { ...before, id: slider.id };
  for (const axis of AXES.filter((axis) => tracks[axis])) {
    const { key, stops, now } = tracks[axis];
    const index = indexOn(axis, tracks[axis], before[axis] ?? nearest(tracks[axis], now));
    if (index !== undefined) last[axis] = Math.max(0, Math.min(stops.length - 1, index));
    if (axis in last) set[key] = stops[last[axis]][1];
  }
  send({ action: "choose", set }, { from: slider, isOneOfMany: true });
}

function moveTo(slider, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(slider.getScreenCTM().inverse());
  move(slider, (axis, track) => nearest(track, point[axis]));
}

let held; // an id, because the picture is redrawn under the pointer

addEventListener("pointerdown", (event) => {
  const slider = event.target.closest("[data-drag]");
  if (!slider || event.button || event.target.closest("[role=button]")) return;
  if (event.pointerType === "touch" && !event.target.closest(".handle")) return; // it may be a scroll; a tap is a click
  held = slider.id;
  slider.focus({ preventScroll: true });
  if (!event.target.closest(".handle")) moveTo(slider, event);
});
addEventListener("pointermove", (event) => held && byId(held) && moveTo(byId(held), event));
for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (held = undefined));
addEventListener("selectstart", (event) => held && event.preventDefault());
addEventListener("touchstart", (event) => event.target.closest("[data-drag] .handle") && event.preventDefault(), { passive: false });

let pointerType; // which a click does not say in every browser
addEventListener("pointerdown", (event) => ({ pointerType } = event));
addEventListener("click", (event) => {
  const slider = event.target.closest("[data-drag]");
  if (slider && pointerType === "touch" && !event.target.closest("[role=button]")) moveTo(slider, event);
});

addEventListener("keydown", (event) => {
  const slider = event.target;
  if (!slider.dataset?.drag) return;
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
  move(slider, (axis, track, now) => (axis === wanted ? now + steps : undefined));
});
