/**
 * A player that shows what the server says the class is looking at: the projector's, or a phone's.
 *
 * @typedef {import("./types.js").Showing} Showing
 */
import { loadPlotly } from "../hosts/loading.js";
import { QuestionCard } from "../questions/card.js";
import { Placing } from "../questions/placing.js";
import { readZooms, writeZooms } from "../render/zooms.js";
import { Player } from "../tours/player.js";
import { serverTransport } from "../transports/server.js";
import { serverUrl } from "../transports/urls.js";

export const CODE = document.body.dataset.room ?? "";

/** @param {string} path */
export const inRoom = (path) => serverUrl(`room/${CODE}/${path}`);

export class ClassPlayer {
  /** @param {boolean} leads It is the projector's, and so makes the moves that others follow. */
  constructor(leads) {
    this.leads = leads;
    const main = document.querySelector("main") ?? document.body;
    this.player = new Player(main, serverTransport(CODE), CODE, loadPlotly());
    this.player.root.classList.add("tour-wordy");
    /** @type {Showing | null} */
    this.showing = null;
    /** @type {Placing | null} */
    this.placing = null;
    /** @type {(answer: number[]) => void} */
    this.onPlaced = () => {};
    /** @type {QuestionCard | null} */
    this.card = null;
    /** @type {number | undefined} */
    this.cardTurn = undefined;
    this.shownKey = ""; // it changes when the picture must be shown afresh
    this.download = { name: "", text: Promise.resolve("") };
  }

  /** @param {string} name */
  fetched(name) {
    const text = async () => {
      const reply = await fetch(inRoom(`picture/${name}`));
      if (!reply.ok) throw new Error(reply.statusText);
      return reply.text();
    };
    if (name !== this.download.name) this.download = { name, text: text() };
    return this.download.text;
  }

  /** @param {Showing} showing */
  show(showing) {
    const [{ player }, before] = [this, this.showing];
    const { step, number, count, turn, round, phase, tallies, title } = (this.showing = showing);
    document.title = title;
    if (turn !== before?.turn || showing.problem !== before.problem)
      player.showWords(step, number, count);
    player.problem.textContent = showing.problem ?? "";
    const place = step.question?.place;
    if (number !== before?.number || round !== before.round)
      this.placing = place ? new Placing(place, (answer) => this.onPlaced(answer)) : null;
    if (this.placing) {
      this.placing.open = !this.leads && phase === "open";
      this.placing.rounds = tallies ?? [];
    }
    this.showPicture();
  }

  async showPicture() {
    const { player, showing, placing, leads } = this;
    if (!showing) return;
    const { picture, step, turn, free, phase, upload, frame, look } = showing;
    const key = JSON.stringify([turn, !leads && free, !leads && !free && picture?.scene]);
    const asking = Boolean(step.question?.locks) && phase !== "revealed";
    const { client } = player;
    if (key === this.shownKey) {
      if (client) client.session.base.upload = upload ?? undefined; // after a restart it is new
      if (placing && !player.waiting) client?.draw();
      return this.follow();
    }
    this.shownKey = key;
    const there = picture && {
      ...picture,
      frame: frame ?? picture.frame,
      look: look ?? picture.look,
    };
    const how = { goal: step.task?.goal, upload: upload ?? undefined, placing };
    const locked = asking || !(leads || free);
    try {
      if (
        await player.showPicture(there ?? null, picture ? this.fetched(picture.scene) : "", {
          ...how,
          locked,
        })
      )
        this.follow();
    } catch {
      if (this.shownKey === key) [this.shownKey, this.download.name] = ["", ""];
      setTimeout(() => this.showPicture(), 1500);
    }
  }

  /** The teacher has moved the bar, or zoomed. @param {{turn: number, frame: number, look: string}} move */
  moved({ turn, frame, look }) {
    if (this.showing?.turn !== turn) return;
    Object.assign(this.showing, { frame, look });
    this.follow();
  }

  follow() {
    const [{ client, waiting }, { showing }] = [this.player, this];
    if (!client || waiting || !showing || showing.free || this.leads) return;
    const { stage } = client;
    if (showing.frame !== null && showing.frame !== stage.frame) stage.scrub(showing.frame);
    if (showing.look === null || showing.look === writeZooms(stage.viewState.zooms)) return;
    stage.viewState.zooms = readZooms(showing.look);
    stage.zoomed();
  }

  /** Draw the step's question as the class has it now, and give its card.
   * @param {(choice: number) => void} [choose] @param {number | null} [mine] */
  questionCard(choose, mine = null) {
    const { step, tallies, round, turn } = this.showing ?? {};
    if (!step?.question) return "";
    if (!this.card || this.cardTurn !== turn)
      [this.card, this.cardTurn] = [new QuestionCard(step.question, choose), turn];
    const { key } = step;
    this.card.show({
      chosen: mine === null ? [] : [mine],
      key,
      revealed: Boolean(key),
      tallies,
      round,
    });
    return this.card.element;
  }
}
