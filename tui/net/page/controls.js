// The game's buttons, its keys, and taps on the felt.

import { button, byId, setText } from "./dom.js";
import { spotAt } from "./felt.js";
import { closeSheet, sheetIsOpen, toggleSheet, write } from "./sheets.js";

// A second tap this soon, and this near the first, is the same press.
const DOUBLE_TAP_MS = 350;
// Cancel brings the moves back under the finger, and nobody who cancels is in a hurry to make one.
const AFTER_CANCEL_MS = 900;
const DOUBLE_TAP_PIXELS = 24;
const SHEET_KEYS = { t: "chat", y: "room", "?": "help" };

const group = byId("buttons");
const table = { actions: [], news: 0, moving: false };
let send = () => false;
// The news that had been shown when the finger came down. More may come before it lifts.
let newsAtTouch = 0;
let lastTap = { timeStamp: Number.NEGATIVE_INFINITY };
// The button that had the focus when it went away, and gets it again if it comes back.
let awaitedFocus = null;

export function showControls({ actions, news, moving }) {
  table.news = news ?? table.news;
  table.moving = moving ?? table.moving;
  if (actions) showButtons(actions);
}

function showButtons(actions) {
  table.actions = actions;
  const focused = document.activeElement;
  for (const kind of ["move", "step", "aside"]) {
    const row = byId(kind);
    const old = new Map([...row.children].map((each) => [each.dataset.key, each]));
    const wanted = actions.filter((action) => action.label && action.kind === kind);
    const buttons = wanted.map((action) => dressed(old.get(action.keys[0]) ?? button("", onButton), action));
    for (const each of old.values()) if (!buttons.includes(each)) each.remove();
    buttons.forEach((each, at) => {
      if (row.children[at] !== each) row.insertBefore(each, row.children[at] ?? null);
    });
    row.dataset.count = buttons.length;
  }
  if (focused !== document.activeElement) {
    awaitedFocus = focused.dataset.key;
    group.focus({ preventScroll: true });
  }
  if (document.activeElement === group) {
    shownButtons()
      .find((each) => each.dataset.key === awaitedFocus)
      ?.focus({ preventScroll: true });
  }
}

function dressed(made, { keys, sign, label, lit }) {
  setText(made, label);
  made.ariaLabel = label; // Or the key, which the stylesheet adds, would be read as part of the name.
  Object.assign(made.dataset, { key: keys[0], sign: label.endsWith(` ${sign}`) ? "" : sign });
  made.classList.toggle("lit", Boolean(lit));
  return made;
}

const shownButtons = () => [...group.querySelectorAll("button")];
const actionFor = (key) => table.actions.find((action) => action.keys.includes(key));

function press(action, key, news) {
  if (action.field) write(action.label, ...action.field, (text) => send({ type: "write", key, text }));
  else send({ type: "press", key, news });
}

function isSecondTap(event) {
  const near =
    Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP_PIXELS;
  const soon = lastTap.target?.dataset.key === "escape" ? AFTER_CANCEL_MS : DOUBLE_TAP_MS;
  const second = near && event.timeStamp - lastTap.timeStamp < soon;
  if (!second) lastTap = event;
  return second;
}

function onButton(event) {
  const key = event.currentTarget.dataset.key;
  const action = actionFor(key);
  const pointed = event.detail > 0;
  if (action.again || !(pointed && isSecondTap(event)))
    press(action, key, pointed ? newsAtTouch : table.news);
}

function onFelt(event) {
  if (event.target.closest("#meaning") || isSecondTap(event)) return;
  const spot = spotAt(event);
  if (table.moving) send({ type: "skip" });
  else if (spot) send({ type: "tap", ...spot, news: newsAtTouch });
}

/** A key by the name that it has at a terminal. */
function nameOf({ key }) {
  return key.normalize("NFKC").toLowerCase().replace("arrow", "").trim() || "space";
}

function onKey(event) {
  if (!event.key || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = nameOf(event);
  const target = event.target;
  if (key === "escape" && sheetIsOpen()) return closeSheet();
  if (key === "tab" || target.matches("input, textarea") || byId("table").inert) return;
  if (target.matches("button") && (key === "enter" || key === "space")) {
    if (event.repeat && !actionFor(target.dataset.key)?.again) event.preventDefault();
    return;
  }
  // In text that scrolls, these keys are for reading it.
  if (target.closest("#help, #passage, .prose") && ["up", "down", "space"].includes(key)) return;
  if (useKey(key, event.repeat)) event.preventDefault();
}

function useKey(key, held) {
  const action = actionFor(key);
  const buttons = shownButtons();
  if (action) {
    if (held && !action.again) return true;
    // From here on Enter is the game's, and no longer that of a button that was used before.
    if (document.activeElement.matches("button")) group.focus({ preventScroll: true });
    awaitedFocus = null;
    press(action, key, table.news);
  } else if (key in SHEET_KEYS) {
    if (!held) toggleSheet(SHEET_KEYS[key], { typing: true });
  } else if ((key === "left" || key === "right") && buttons.length) {
    const at = buttons.indexOf(document.activeElement);
    buttons.at(key === "right" ? (at + 1) % buttons.length : Math.max(at, 0) - 1).focus();
  } else if (key === "enter" && buttons.length === 1) {
    if (!held) buttons[0].click();
  } else {
    if (table.moving && !held && key !== "shift") send({ type: "skip" });
    return false;
  }
  return true;
}

export function connectControls(sender) {
  send = sender;
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => {
    newsAtTouch = table.news;
  });
  const felt = byId("frame");
  felt.addEventListener("click", onFelt);
  felt.addEventListener("mousemove", (event) => felt.classList.toggle("pointing", Boolean(spotAt(event))));
}
