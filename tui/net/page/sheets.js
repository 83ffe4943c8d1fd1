// What slides over the felt: the room, chat, help and writing. The game's buttons stay within reach.

import { button, byId, element, fill } from "./dom.js";
import { browser } from "./memory.js";

const openers = [...document.querySelectorAll("nav button")];
const openerOf = (id) => openers.find((each) => each.getAttribute("aria-controls") === id);
let send = () => false;
let chooseLanguage = () => {};
let keepWriting = () => false;
let open = null;
let gathering = false;
let ownName = "";

export const sheetIsOpen = () => open !== null;

function showSheet(id) {
  const hadFocus = open && byId(open).contains(document.activeElement);
  open = id;
  for (const sheet of document.querySelectorAll(".sheet")) sheet.hidden = sheet.id !== id;
  for (const opener of openers) opener.ariaExpanded = String(opener === openerOf(id));
  if (hadFocus) byId("buttons").focus({ preventScroll: true });
}

export function closeSheet() {
  showSheet(gathering && open !== "room" ? "room" : null);
}

/** A phone's keyboard would cover the phrases, so only someone who is `typing` starts in the field. */
export function toggleSheet(id, { typing = false } = {}) {
  if (open === id) return closeSheet();
  showSheet(id);
  byId(typing && id === "chat" ? "message" : id).focus();
  byId("said").scrollTop = byId("said").scrollHeight;
}

export function write(title, text, longest, keep) {
  keepWriting = keep;
  byId("writing-title").textContent = title;
  Object.assign(byId("written"), { value: text, maxLength: longest });
  showSheet("writing");
  byId("written").focus();
}

export function showSheets({ labels, room, chat, help }) {
  if (labels) showChoices(labels);
  if (room) showRoom(room);
  if (help) {
    fill(byId("help-rules"), help.rules);
    fill(byId("help-keys"), help.keys);
  }
  if (chat) {
    fill(byId("said"), chat);
    byId("said").scrollTop = byId("said").scrollHeight;
  }
}

function showChoices({ language, languages, phrases, longest }) {
  const choices = byId("languages");
  if (!choices.children.length) {
    for (const [tag, name] of Object.entries(languages)) {
      choices.append(
        Object.assign(
          button(name, () => chooseLanguage(tag)),
          { lang: tag },
        ),
      );
    }
  }
  for (const choice of choices.children) choice.ariaPressed = String(choice.lang === language);
  const phrase = ([text, label]) => button(label, () => say(text));
  byId("phrases").replaceChildren(...Object.entries(phrases).map(phrase));
  byId("name").maxLength = longest.name;
  byId("message").maxLength = longest.chat;
}

function showRoom(room) {
  byId("room-title").textContent = room.title;
  const seat = ({ name, mark, state, presence }) =>
    element(
      "li",
      state,
      element("bdi", "", name),
      " ",
      element("small", "", mark),
      " ",
      element("i", "", presence),
    );
  byId("seats").replaceChildren(...room.seats.map(seat));
  byId("notes").replaceChildren(...room.notes.map((note) => element("p", "", note)));
  ownName = room.name ?? browser.get("name") ?? "";
  if (document.activeElement !== byId("name")) byId("name").value = ownName;
  if (gathering !== room.gathering) {
    gathering = room.gathering;
    // Someone who is still typing their name when the first hand is dealt may finish.
    const typing = document.activeElement === byId("name") && byId("name").value.trim() !== ownName;
    if (gathering || (open === "room" && !typing)) showSheet(gathering ? "room" : null);
  }
}

function rename() {
  const name = byId("name").value.trim();
  if (name !== ownName && send({ type: "rename", name })) {
    ownName = name;
    browser.set("name", name);
  }
}

function say(text) {
  const sent = Boolean(text.trim()) && send({ type: "say", text });
  if (sent && open === "chat") closeSheet();
  return sent;
}

function onSubmit(form, run) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
}

export function connectSheets(sender, onLanguage) {
  send = sender;
  chooseLanguage = onLanguage;
  for (const opener of openers) {
    opener.addEventListener("click", () => toggleSheet(opener.getAttribute("aria-controls")));
  }
  for (const closer of document.querySelectorAll(".close")) closer.addEventListener("click", closeSheet);
  byId("name").addEventListener("change", rename);
  // On an iPhone a tap on a button does not leave the field, and "Ready" is the natural way to end a name.
  byId("buttons").addEventListener("pointerdown", rename);
  onSubmit(byId("naming"), () => {
    rename();
    if (gathering) byId("buttons").focus();
    else closeSheet();
  });
  onSubmit(byId("saying"), () => {
    if (say(byId("message").value)) byId("message").value = "";
  });
  onSubmit(byId("written").form, () => keepWriting(byId("written").value) && closeSheet());
}
