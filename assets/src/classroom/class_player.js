/**
 * A player that shows what the server says the class is looking at: the projector's, or a phone's.
 *
 * @typedef {import("./types.js").Showing} Showing
 */
import { make } from "../dom.js";
import { readLooks, writeLooks } from "../render/looks.js";
import { loadPlotly } from "../render/plotly.js";
import { verdictWith } from "../questions/card.js";
import { Placing } from "../questions/placing.js";
import { Player } from "../tours/player.js";
import { paragraphs } from "../questions/words.js";
import { bars, counted } from "./tallies.js";

export const CODE = document.body.dataset.room ?? "";

/** @param {string} path */
export const inRoom = (path) => new URL(`../../room/${CODE}/${path}`, import.meta.url);

export class Following {
  /** @param {boolean} leads It is the projector's, and so makes the moves that others follow. */
  constructor(leads) {
    this.leads = leads;
    const main = document.querySelector("main") ?? document.body;
    this.player = new Player(main, loadPlotly(), true, CODE);
    this.player.root.classList.add("tour-wordy");
    /** @type {Showing | null} */
    this.showing = null;
    /** @type {Placing | null} */
    this.placing = null;
    /** @type {(answer: number[]) => void} */
    this.onPlaced = () => {};
    this.hung = "";
    this.wire = { name: "", text: Promise.resolve("") };
  }

  /** @param {string} name */
  fetched(name) {
    const text = async () => {
      const reply = await fetch(inRoom(`picture/${name}`));
      if (!reply.ok) throw new Error(reply.statusText);
      return reply.text();
    };
    if (name !== this.wire.name) this.wire = { name, text: text() };
    return this.wire.text;
  }

  /** @param {Showing} showing */
  show(showing) {
    const [{ player }, before] = [this, this.showing];
    const { step, number, count, turn, round, phase, tallies, title } = (this.showing = showing);
    document.title = title;
    if (turn !== before?.turn || showing.problem !== before.problem)
      player.tell(step, number, count);
    player.problem.textContent = showing.problem ?? "";
    const place = step.question?.place;
    if (number !== before?.number || round !== before.round)
      this.placing = place ? new Placing(place, (answer) => this.onPlaced(answer)) : null;
    if (this.placing) {
      this.placing.open = !this.leads && phase === "open";
      this.placing.rounds = tallies ?? [];
    }
    this.hang();
  }

  async hang() {
    const { player, showing, placing, leads } = this;
    if (!showing) return;
    const { picture, step, turn, free, phase, upload, frame, look } = showing;
    const hung = JSON.stringify([turn, !leads && free, !leads && !free && picture?.wire]);
    const asking = Boolean(step.question?.locks) && phase !== "revealed";
    const { easel } = player;
    if (hung === this.hung) {
      if (easel?.live?.base) easel.live.base.upload = upload ?? undefined; // after a restart it is new
      if (placing && !player.waiting) easel?.draw();
      return this.follow();
    }
    this.hung = hung;
    const there = picture && {
      ...picture,
      frame: frame ?? picture.frame,
      look: look ?? picture.look,
    };
    const how = { goal: step.task?.goal, upload: upload ?? undefined, placing };
    const locked = asking || !(leads || free);
    try {
      if (
        await player.hang(there ?? null, picture ? this.fetched(picture.wire) : "", {
          ...how,
          locked,
        })
      )
        this.follow();
    } catch {
      if (this.hung === hung) [this.hung, this.wire.name] = ["", ""];
      setTimeout(() => this.hang(), 1500);
    }
  }

  /** The teacher has moved the bar, or zoomed. @param {{turn: number, frame: number, look: string}} move */
  moved({ turn, frame, look }) {
    if (this.showing?.turn !== turn) return;
    Object.assign(this.showing, { frame, look });
    this.follow();
  }

  follow() {
    const [{ easel, waiting }, { showing }] = [this.player, this];
    if (!easel || waiting || !showing || showing.free || this.leads) return;
    const { stage } = easel;
    if (showing.frame !== null && showing.frame !== stage.frame) stage.scrub(showing.frame);
    if (showing.look === null || showing.look === writeLooks(stage.memory.looks)) return;
    stage.memory.looks = readLooks(showing.look);
    stage.looked();
  }

  /** The question and, once the voting has closed, the tally and the answer.
   * @param {(Node | string)[]} whileOpen @param {number | null} [mine] */
  question(whileOpen, mine = null) {
    const { step, tallies, round } = this.showing ?? {};
    if (!step?.question) return [];
    const { question, key } = step;
    const again =
      (round ?? 1) > 1 && !tallies ? make("p", { class: "tour-small" }, `Round ${round}`) : "";
    const asked = make("div", { class: "tour-question" }, again, ...paragraphs(question.words));
    if (!tallies) return [asked, ...whileOpen];
    const tally = question.place
      ? make("p", {}, `The picture shows ${counted(tallies.at(-1)?.length ?? 0, "answer")}.`)
      : bars(question.answers, tallies, key?.right ?? null, mine);
    const marked = key && key.right !== null && mine !== null;
    const verdict = !marked
      ? []
      : mine === key.right
        ? verdictWith("Right.", "good", [])
        : verdictWith("Not quite.", "bad", key.reasons[mine]);
    return [
      asked,
      tally,
      make(
        "div",
        { class: "tour-result", role: "status" },
        ...verdict,
        ...paragraphs(key?.because ?? []),
      ),
    ];
  }
}
