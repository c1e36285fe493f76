// Life inside another page's frame.
import { byId } from "./dom.js";

export const isFramed = parent !== window;
// In a srcdoc or data: frame, the page has no address to find its files by.
export const isCopiedIn = ["about:", "data:", "blob:"].includes(location.protocol);

// The height is all that is ever sent, so any parent may have it.
export function reportHeight() {
  document.body.classList.add("framed");
  const report = () => parent.postMessage({ type: "census:height", height: Math.ceil(document.body.getBoundingClientRect().height) }, "*");
  new ResizeObserver(report).observe(document.body);
  // A frame that is out of sight gets no resize events, so also report whenever work ends.
  new MutationObserver(report).observe(document.querySelector("main"), { attributeFilter: ["aria-busy"] });
}

// The older command, because a frame needs no permission for it. Safari copies nothing unless something is selected.
export function copyText(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style.cssText = "position:fixed;top:0;opacity:0";
  document.body.append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  const fill = (event) => (event.preventDefault(), event.clipboardData.setData("text/plain", text)); // with its own line ends
  addEventListener("copy", fill, { once: true });
  const label = button.textContent;
  button.textContent = document.execCommand("copy") ? "Copied" : "Select the text to copy it";
  removeEventListener("copy", fill);
  field.remove();
  button.focus({ preventScroll: true });
  setTimeout(() => (button.textContent = label), 2000);
}

// A sandbox blocks a download without a word, so always offer the text too.
export async function offerAsText({ detail: { name, blob } }) {
  const text = await blob.text();
  const notice = byId("download-help").content.firstElementChild.cloneNode(true);
  const [copy, show, close] = notice.querySelectorAll("button");
  notice.querySelector("b").textContent = name;
  copy.onclick = () => copyText(text, copy);
  show.onclick = () => Object.assign(notice.querySelector("textarea"), { value: text, hidden: false }).select();
  close.onclick = () => notice.remove();
  byId("alerts").replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
}
