/**
 * The teacher's connection to a class. Their browser keeps the secret, the lecture and the tallies, and
 * so can open the room again after a restart.
 *
 * @typedef {import("./types.js").Showing} Showing
 */
import { make, plainButton } from "../dom.js";
import { saveItem, loadItem } from "../client/storage.js";
import { Socket } from "../transports/socket.js";
import { download } from "../render/saving.js";
import { CODE, inRoom } from "./class_player.js";
import { talliesFile } from "./tallies.js";

export class TeacherConnection {
  /**
   * @param {boolean} notes This window is for the teacher's eyes alone.
   * @param {{showing: (showing: Showing) => void, counts: () => void, say: (text: string) => void}} on
   */
  constructor(notes, on) {
    const secret = location.hash.slice(1);
    history.replaceState(null, "", location.pathname + location.search); // the address bar is on the projector
    /** @type {import("./types.js").Class} */
    this.own = loadItem(`class ${CODE}`) ?? { format: 1, secret, begun: Date.now() };
    /** @type {Showing | null} */
    this.showing = null;
    this.phones = 0;
    this.wanted = 0; // the step that was last asked for
    this.ending = new AbortController();
    this.back = plainButton("Back", () => this.go(-1));
    this.next = plainButton("Next", () => this.go(1));
    this.orders = make("div", { class: "room-orders" });
    this.socket = new Socket(inRoom("teacher"), this.ending.signal, {
      opened: () => {
        const { lecture, kept } = (this.own = loadItem(`class ${CODE}`) ?? this.own);
        this.socket.send({ secret: secret || this.own.secret, lecture, kept, notes });
      },
      lost: () => {
        if (this.showing)
          on.say("The server is not answering. The class and its tallies are safe. Trying again…");
      },
      heard: ({ kept, counts, lecture, notes, showing, error, ended }) => {
        if (kept) this.wanted = 0;
        if (kept) this.hold({ kept, secret: secret || this.own.secret });
        if (lecture) this.hold({ lecture });
        if (notes?.some((/** @type {any} */ step) => step.note) || (notes && !this.own.notes))
          this.hold({ notes });
        if (counts) this.count(counts);
        if (showing) {
          if (showing.title !== this.own.title) this.hold({ title: showing.title });
          if (showing.number === this.wanted) this.wanted = 0;
          this.showing = showing;
          this.showOrders(showing);
          on.showing(showing);
        }
        on.counts();
        if (error) on.say(error);
        if (ended) {
          this.ending.abort();
          on.say(
            "The class has ended. Its tallies can still be downloaded. A reload opens it again.",
          );
        }
      },
    });
  }

  /** @param {Partial<import("./types.js").Class>} more */
  hold(more) {
    this.own = { ...this.own, ...loadItem(`class ${CODE}`), ...more };
    saveItem(`class ${CODE}`, this.own);
  }

  /** @param {import("./types.js").Kept & {phones: number}} counts It has the present step's alone. */
  count({ phones, place, polls, reached }) {
    const old = this.own.kept;
    this.phones = phones;
    this.hold({
      kept: { place, polls: { ...old?.polls, ...polls }, reached: { ...old?.reached, ...reached } },
    });
  }

  get poll() {
    return this.own.kept?.polls[this.showing?.number ?? 0];
  }

  get votes() {
    return Object.keys(this.poll?.rounds[(this.showing?.round ?? 1) - 1] ?? {}).length;
  }

  get reached() {
    return this.own.kept?.reached[this.showing?.number ?? 0]?.length ?? 0;
  }

  /** @param {string} order @param {object} [more] */
  tell(order, more) {
    this.socket.send({ do: order, ...more });
  }

  /** @param {number} by */
  go(by) {
    const { number = 1, count = 1 } = this.showing ?? {};
    const to = (this.wanted || number) + by;
    if (to >= 1 && to <= count && this.socket.open) this.tell("step", { to: (this.wanted = to) });
  }

  /** @param {Showing} showing */
  showOrders({ number, count, phase, free, step, picture }) {
    const order = (/** @type {string} */ label, /** @type {string} */ name, more = {}) =>
      plainButton(label, () => this.tell(name, more));
    const asking = phase === "open" || phase === "tally";
    const reveal = order("Reveal", "reveal");
    reveal.className = "tour-primary";
    const movable = picture && !(asking && step.question?.locks);
    const buttons = [
      asking && reveal,
      phase === "open" && order("Show the tally", "tally"),
      phase && phase !== "open" && order("Ask again", "again"),
      step.task?.solvable && order("Show a solution", "solve"),
      movable && order(free ? "Call them back" : "Let them play", "free", { on: !free }),
    ].filter((each) => each instanceof Element);
    const texts = (/** @type {Element[]} */ all) => all.map((each) => each.textContent).join();
    if (texts(buttons) !== texts([...this.orders.children]))
      this.orders.replaceChildren(...buttons);
    [this.back.disabled, this.next.disabled] = [number === 1, number === count];
    this.next.classList.toggle("tour-primary", !asking);
  }

  saveTallies() {
    if (this.own.kept) download(`tallies-${CODE}.csv`, talliesFile(this.own.kept));
  }
}
