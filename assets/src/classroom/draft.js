/**
 * The lecture that the teacher is making. It lives in their browser, and the server checks it.
 *
 * @typedef {import("./types.js").Lecture} Lecture
 */
import { saveItem, loadItem } from "../client/storage.js";
import { serverUrl } from "../transports/urls.js";

/** @returns {Lecture} */
export const emptyDraft = () => ({ format: 1, title: "My lecture", step: [] });

/** @returns {Lecture} */
export const draft = () => loadItem("lecture") ?? emptyDraft();

/** @param {Lecture} lecture */
export function saveDraft(lecture) {
  if (!saveItem("lecture", lecture))
    throw "This browser would not keep the draft. Download it before you leave.";
}

/** A socket to ui/classroom/drafts.py. It opens when it is needed. What goes wrong is thrown as a sentence. */
export class DraftService {
  constructor() {
    /** @type {Promise<WebSocket> | null} */
    this.socket = null;
    /** The requests that have no answer yet. Answers come in order. @type {((answer: any) => void)[]} */
    this.waiting = [];
  }

  /** @returns {Promise<WebSocket>} */
  open() {
    return new Promise((opened) => {
      const socket = new WebSocket(serverUrl("lecture").href.replace(/^http/, "ws"));
      socket.onopen = () => opened(socket);
      socket.onmessage = ({ data }) => this.waiting.shift()?.(JSON.parse(data));
      socket.onclose = () => {
        this.socket = null;
        for (const told of this.waiting.splice(0))
          told({ error: "The server is not answering. Your draft is safe." });
      };
    });
  }

  /** @param {string} order @param {object} [more] @returns {Promise<any>} */
  async ask(order, more) {
    const answer = new Promise((told) => this.waiting.push(told));
    (this.socket ??= this.open()).then((socket) =>
      socket.send(JSON.stringify({ do: order, ...more })),
    );
    const { result, error } = await answer;
    if (error) throw error;
    return result;
  }

  close() {
    this.socket?.then((socket) => socket.close());
  }
}
