// The page. Each message from the room has only the parts that changed, and each part has its place here.

import { connectControls, showControls } from "./controls.js";
import { byId, fill, paragraph, setText } from "./dom.js";
import { fitFelt, showFelt, wantedSize } from "./felt.js";
import { Link } from "./link.js";
import { browser, tab } from "./memory.js";
import { connectSheets, showSheets } from "./sheets.js";

const LOG_ROWS = 300;
const NOTICE_MS = 5000;
const RESIZE_MS = 120;

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const shown = { words: null, game: "", turn: false, window: "" };
const timers = { notice: 0, resize: 0 };
const link = new Link({ window: currentWindow, show, lost, ended });
const send = (message) => link.send(message);

function currentWindow() {
  const chosen = tab.get("language") ?? browser.get("language");
  const languages = [...(chosen ? [chosen] : []), ...navigator.languages].slice(0, 16);
  const wanted = { type: "window", languages, ...wantedSize(), still: lessMotion.matches || document.hidden };
  shown.window = JSON.stringify(wanted);
  return wanted;
}

function tellWindow() {
  const before = shown.window;
  const wanted = currentWindow();
  if (shown.window !== before) send(wanted);
}

function show(message) {
  const { labels, headline, status, description, coach, log, notice, turn } = message;
  if ("rejoin" in message) arrive();
  if (labels) showLabels(labels);
  if (headline) showHeadline(headline);
  if (status) showStatus(status);
  if (description) fill(byId("description"), description);
  if (turn) byId("panel").classList.remove("drawn-up");
  if (coach !== undefined) {
    byId("coach").hidden = !coach;
    fill(byId("coach"), coach ?? []);
  }
  if (log) showLog(log);
  if (notice) showNotice(notice);
  if (turn && !shown.turn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  shown.turn = turn ?? shown.turn;
  showFelt(message);
  showControls(message);
  showSheets(message);
  showTitle();
}

function showLabels({ language, words }) {
  shown.words = words;
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-word]")) setText(node, words[node.dataset.word]);
  for (const node of document.querySelectorAll("[data-label]")) {
    node.setAttribute("aria-label", words[node.dataset.label]);
    if (node.matches("input")) node.placeholder = words[node.dataset.label];
  }
}

function showHeadline({ game, rules, score, logged }) {
  shown.game = game;
  setText(byId("game"), game);
  setText(byId("rules"), rules);
  setText(byId("score"), score);
  byId("table").classList.toggle("unlogged", !logged);
}

function showStatus({ text, tone, right }) {
  setText(byId("awaited"), text);
  setText(byId("hint"), right);
  byId("awaited").className = tone;
}

function showTitle() {
  const { words, game, turn } = shown;
  document.title = [turn && `● ${words.turn}`, game, words.paizhuo].filter(Boolean).join(" · ");
  byId("table").classList.toggle("turn", turn);
}

/** It follows its end, unless the reader has scrolled back. */
function showLog({ afresh, rows }) {
  const log = byId("log");
  const following = afresh || log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (afresh) log.replaceChildren();
  log.append(...rows.map(paragraph));
  while (log.children.length > LOG_ROWS) log.firstChild.remove();
  if (following) log.scrollTop = log.scrollHeight;
}

function showNotice({ text, tone }) {
  const notice = byId("notice");
  notice.textContent = text;
  notice.className = `${tone} fresh`;
  clearTimeout(timers.notice);
  timers.notice = setTimeout(() => notice.classList.remove("fresh"), NOTICE_MS + 30 * text.length);
}

// Coming and going

function arrive() {
  byId("table").inert = false;
  byId("table").classList.add("seen");
  byId("doorstep").hidden = true;
  setText(byId("farewell"));
}

function lost() {
  if (!shown.words) return;
  showControls({ actions: [] });
  showStatus({ text: shown.words.lost, tone: "bad" });
  shown.turn = false;
  showTitle();
}

function ended(text, label, again) {
  showControls({ actions: [] });
  byId("table").inert = true;
  byId("doorstep").hidden = false;
  setText(byId("farewell"), text ?? shown.words.replaced);
  const button = Object.assign(byId("again"), { hidden: !again, textContent: shown.words[label] ?? "" });
  button.onclick = () => {
    button.hidden = true;
    again();
  };
  button.focus();
  shown.turn = false;
  showTitle();
}

function resized() {
  fitFelt();
  clearTimeout(timers.resize);
  timers.resize = setTimeout(tellWindow, RESIZE_MS);
}

connectControls(send);
connectSheets(send, (language) => {
  tab.set("language", language);
  browser.set("language", language);
  tellWindow();
});
byId("panel").addEventListener("click", ({ target }) => {
  if (target.closest(".prose")) byId("panel").classList.toggle("drawn-up");
});
new ResizeObserver(resized).observe(byId("cloth"));
new ResizeObserver(() => byId("log").scrollTo(0, byId("log").scrollHeight)).observe(byId("log"));
addEventListener("resize", resized); // Zooming changes the pixels in a cell, and perhaps nothing else.
addEventListener("hashchange", () => location.reload());
addEventListener("languagechange", tellWindow);
document.addEventListener("visibilitychange", tellWindow);
lessMotion.addEventListener("change", tellWindow);
link.open();
