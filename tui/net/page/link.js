// The connection to the room: getting a seat, and getting it back.

import { browser, tab } from "./memory.js";

const MOST_REMEMBERED = 16;
const RETRY_MS = 500;
const CLOSED_RETRY_MS = 2000;
const PULSE_MS = 10_000;

// The address keeps the invitation, and never a seat's private code, so it is safe to pass on.
const invitation = location.hash.slice(1).trim();
const visit = Math.random();
const seats = () => browser.get("seats") ?? [];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Link {
  #socket = null;
  #seated = false;
  #page;

  /** `page` has `window()`, and is told `show(message)`, `lost()` and `ended(text, label, again)`. */
  constructor(page) {
    this.#page = page;
    setInterval(() => document.hidden || this.send({ type: "pulse" }), PULSE_MS);
  }

  /** This tab's own seat comes first. A new tab gets one of this browser's only if nobody is in it. */
  open(code = tab.get(`seat-${invitation}`) ?? invitation) {
    const socket = new WebSocket(new URL("page/socket", location.href).href.replace("http", "ws"));
    let farewell = null;
    socket.onopen = () => {
      this.#socket = socket;
      const remembered = seats().map((seat) => seat.code);
      const name = browser.get("name") ?? "";
      this.send({ type: "hello", code, name, remembered, window: this.#page.window() });
    };
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.rejoin) this.#remember(message.rejoin);
      this.#page.show(message);
      farewell = message.farewell;
      if (farewell) this.#part(farewell, code);
    };
    socket.onclose = () => {
      if (this.#socket === socket) this.#socket = null;
      if (!farewell) {
        this.#page.lost();
        this.#comeBack(RETRY_MS);
      }
    };
  }

  /** Nothing is kept for later: by then it would be meant for another position. */
  send(message) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  #remember(code) {
    this.#seated = true;
    tab.set(`seat-${invitation}`, code);
    const others = seats().filter((seat) => seat.code !== code);
    browser.set("seats", [{ invitation, code, visit }, ...others].slice(0, MOST_REMEMBERED));
  }

  #part({ why, text }, code) {
    const revoked = why === "wrong-code" || why === "too-many-codes";
    const unseated = why === "removed" || why === "cashed-out";
    if (revoked || unseated) {
      tab.set(`seat-${invitation}`, null);
      browser.set(
        "seats",
        seats().filter((seat) => seat.code !== code),
      );
    }
    const own = seats().find((seat) => seat.invitation === invitation);
    if (why === "closed") {
      this.#page.ended(text);
      this.#comeBack(CLOSED_RETRY_MS);
    } else if (why === "removed" || !invitation) {
      this.#page.ended(text);
    } else if (why === "replaced") {
      this.#page.ended(text, "reclaim", () => this.open());
    } else if (own && revoked && code === invitation) {
      this.open(own.code); // The invitation was renewed, but those who have a seat keep it.
    } else if (own && !revoked) {
      this.#page.ended(text, "reclaim", () => this.open(own.code));
    } else {
      this.#page.ended(text, "retry", () => this.open());
    }
  }

  /** Browsers delay each websocket after one that failed, by up to minutes. So a plain request knocks. */
  async #comeBack(ms) {
    let answered = false;
    while (!answered) {
      await pause(ms);
      answered = await fetch("page/icon.svg", {
        cache: "no-store",
        signal: AbortSignal.timeout?.(2000),
      }).then(
        (response) => response.ok,
        () => false,
      );
    }
    // While this tab slept, its owner may have scanned the code again. The newer tab keeps the seat.
    const own = seats().find((seat) => seat.code === tab.get(`seat-${invitation}`));
    if (own && own.visit !== visit && this.#seated) this.#page.ended(null, "reclaim", () => this.open());
    else this.open();
  }
}
