// Shows a term's or a setting's data-help beside it, when it is pointed at, tapped, or reached with the Tab key.
const GAP = 6;
const tip = Object.assign(document.createElement("div"), { id: "tip", hidden: true });
tip.setAttribute("role", "tooltip");
let explained, described, isTabbing, waiting;

function place() {
  if (!explained) return;
  const [word, box] = [(explained.closest(".score") ?? explained).getBoundingClientRect(), tip.getBoundingClientRect()];
  if (!word.width || word.bottom < 0 || word.top > innerHeight) return hide();
  const right = document.documentElement.clientWidth - box.width - GAP;
  const above = word.top - box.height - GAP; // where it covers neither a finger nor a label's field
  tip.style.left = `${Math.max(GAP, Math.min(word.left, right))}px`;
  tip.style.top = `${above >= GAP ? above : word.bottom + GAP}px`;
}

function show(element, focused) {
  hide();
  if (!element?.isConnected) return;
  [explained, described] = [element, focused];
  (element.closest("dialog, :fullscreen") ?? document.querySelector("main")).append(tip);
  Object.assign(tip, { textContent: element.dataset.help ?? element.dataset.helpOnFocus, hidden: false });
  if (described?.hasAttribute("aria-describedby")) described = undefined;
  described?.setAttribute("aria-describedby", tip.id);
  place();
}

function hide() {
  clearTimeout(waiting);
  described?.removeAttribute("aria-describedby");
  explained = described = undefined;
  tip.hidden = true;
}

const helpAt = (target) => target.closest?.("[data-help]");

// The tip lets clicks through to what it covers, but stays while the pointer is on it.
function isOnTip({ clientX: x, clientY: y }) {
  const { left, right, top, bottom } = tip.getBoundingClientRect();
  return !tip.hidden && x >= left && x <= right && y >= top - GAP && y <= bottom + GAP;
}

addEventListener("pointerover", (event) => {
  const element = helpAt(event.target);
  if (event.pointerType !== "mouse" || element === explained || isOnTip(event)) return;
  clearTimeout(waiting);
  if (element) waiting = setTimeout(show, 250, element);
  else if (!described) hide();
});
addEventListener("pointerdown", ({ target }) => {
  isTabbing = false;
  if (!helpAt(target)) hide();
});
addEventListener("click", ({ target }) => helpAt(target) && show(helpAt(target)));
addEventListener("focusin", ({ target }) => {
  if (isTabbing) show(target.dataset.helpOnFocus ? target : helpAt(target.labels?.[0] ?? target), target);
});
addEventListener("focusout", () => isTabbing && hide());
addEventListener(
  "keydown",
  (event) => {
    isTabbing = event.key === "Tab";
    if (event.key === "Escape" && explained?.matches(":focus")) event.stopPropagation();
    if (event.key === "Enter" && event.target.matches(".term")) show(event.target, event.target);
    else if (!isTabbing) hide();
  },
  { capture: true },
);
addEventListener("scroll", place, { capture: true });
addEventListener("resize", place);
