/**
 * The stage's own line to the server: see ui/server/line.py. It mends itself, and posts its
 * requests while it has no socket.
 *
 * @typedef {import("../types.js").Answer} Answer
 */

const ADDRESS = new URL("../../line", import.meta.url); // this file is in chalk/<edition>/stage/
if (document.body.dataset.room) ADDRESS.searchParams.set("room", document.body.dataset.room); // for a proxy
const ASLEEP = 20_000; // milliseconds out of sight, after which a socket may be dead without saying so

/** Two lines of JSON: what is shown, and the scene. @param {string} text @returns {any} */
export function readAnswer(text) {
  const cut = text.indexOf("\n");
  return cut < 0
    ? JSON.parse(text)
    : { ...JSON.parse(text.slice(0, cut)), wire: text.slice(cut + 1) };
}

/** A WebSocket that opens again whenever it is lost, until `signal` ends it. */
export class Socket {
  /**
   * @param {URL} address
   * @param {AbortSignal} signal
   * @param {{heard: (message: any) => void, opened: () => void, lost: () => void}} on
   */
  constructor(address, signal, on) {
    this.address = address.href.replace(/^http/, "ws");
    this.signal = signal;
    this.on = on;
    this.failures = 0;
    this.timer = 0;
    /** @type {WebSocket | null} */
    this.socket = null;
    let hidden = 0;
    const woken = () => {
      if (document.hidden) hidden = Date.now();
      else if (!this.open || Date.now() - hidden > ASLEEP) this.connect();
    };
    document.addEventListener("visibilitychange", woken, { signal });
    addEventListener("online", () => this.connect(), { signal });
    addEventListener("offline", () => this.lose(), { signal });
    signal.addEventListener("abort", () => this.close());
    this.connect();
  }

  get open() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    this.close();
    const socket = (this.socket = new WebSocket(this.address));
    socket.onopen = () => this.on.opened();
    socket.onmessage = ({ data }) => {
      const message = readAnswer(data);
      if (!message.error) this.failures = 0;
      this.on.heard(message);
    };
    socket.onclose = () => this.lose();
  }

  lose() {
    this.close();
    const pause = Math.min(300 * 2 ** this.failures++, 3000) * (0.7 + 0.6 * Math.random());
    this.timer = setTimeout(() => this.connect(), pause);
    this.on.lost();
  }

  close() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  /** @param {object} message */
  send(message) {
    if (this.open) this.socket?.send(JSON.stringify(message));
  }
}

export class Line {
  /**
   * @param {AbortSignal} signal
   * @param {(answer: Answer) => void} heard
   * @param {(away: boolean) => void} changed Called when the server goes away, and comes back.
   */
  constructor(signal, heard, changed) {
    this.heard = heard;
    this.changed = changed;
    this.away = false;
    /** The request that has no answer yet. @type {{number: number} | null} */
    this.open = null;
    this.posted = false;
    this.socket = new Socket(ADDRESS, signal, {
      heard: (answer) => this.take(answer),
      opened: () => {
        if (this.open && (this.away || !this.posted)) this.ask(this.open);
        this.setAway(false);
      },
      lost: () => this.post(this.open && (this.away || !this.posted) ? this.open : {}),
    });
  }

  /** @param {{number: number}} request */
  ask(request) {
    this.open = request;
    this.posted = false;
    if (this.socket.open) this.socket.send(request);
    else this.post(request);
  }

  /** An empty request only asks whether the server is there. @param {{number?: number}} request */
  async post(request) {
    this.posted ||= request === this.open;
    let answer;
    try {
      const reply = await fetch(ADDRESS, { method: "POST", body: JSON.stringify(request) });
      answer = readAnswer(await reply.text());
    } catch {
      return this.setAway(!this.socket.open);
    }
    this.setAway(false);
    if (request.number) this.take({ ...answer, number: request.number });
  }

  /** @param {Answer} answer */
  take(answer) {
    if (answer.error) answer.number ??= this.open?.number ?? 0;
    if (answer.number === this.open?.number) this.open = null;
    this.heard(answer);
  }

  /** @param {boolean} away */
  setAway(away) {
    if (away !== this.away) this.changed((this.away = away));
  }
}
