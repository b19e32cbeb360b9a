/** A student's page. It follows the teacher, votes, and may be let loose on the picture. */
import { make, write } from "../dom.js";
import { keep, recall } from "../client/storage.js";
import { Socket } from "../transports/server.js";
import { answerButtons, HOW_TO_PLACE, TaskCard } from "../questions/card.js";
import { CODE, Following, inRoom } from "./class_player.js";

/** All of a browser's tabs are one phone. It says nothing of who holds it. */
const token = recall(`phone ${CODE}`) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
keep(`phone ${CODE}`, token);

const following = new Following(false);
const { player } = following;
const [place, news] = [make("span"), make("span", { role: "status", class: "room-news" })];
const receipt = make("p", { role: "status", class: "tour-small" });
player.root.classList.add("room-phone");
player.head.append(place, news);
write(news, "Joining the class…");

/** @typedef {{step: number, round: number | null, vote: any}} Vote */
/** The vote that the server has counted, and the one that the student last chose. */
let [counted, chosen] = /** @type {(Vote | null)[]} */ ([null, null]);
let [reached, task, buttons] = [
  0,
  /** @type {TaskCard | null} */ (null),
  /** @type {HTMLElement[]} */ ([]),
];
let [joined, card] = [false, ""];

/** @param {Vote | null} vote */
function present(vote) {
  const { number, round } = following.showing ?? {};
  return vote && vote.step === number && vote.round === round ? vote.vote : null;
}

/** @param {any} vote */
function choose(vote) {
  const { number = 0, round = null } = following.showing ?? {};
  socket.send((chosen = { step: number, round, vote }));
  showVote();
}
following.onPlaced = choose;

function showVote() {
  const { placing } = following;
  const [mine, settled] = [
    present(chosen) ?? present(counted),
    !chosen || present(chosen) === null,
  ];
  buttons.forEach((each, i) => {
    each.setAttribute("aria-pressed", String(i === mine));
    each.dataset.mark = i === mine ? "chosen" : "";
  });
  if (placing && mine && !placing.mine) {
    placing.mine = mine;
    if (!player.waiting) player.easel?.draw();
  }
  write(
    receipt,
    mine === null ? "" : settled ? "Your answer is in. You can still change it." : "Sending…",
  );
}

function showCard() {
  if (!following.showing) return;
  const { step, turn, phase, number, count, free } = following.showing;
  write(place, `Step ${number} of ${count}`);
  write(news, free ? "Try it yourself" : "Following the teacher");
  const wanted = JSON.stringify([turn, phase, phase !== "open" && present(counted)]);
  if (wanted !== card || !player.doing.children.length) {
    card = wanted;
    const { question } = step;
    buttons = question ? answerButtons(question, choose) : [];
    task = step.task && new TaskCard(step.task, {}, () => {});
    const how = question?.place ? make("p", {}, HOW_TO_PLACE[question.place.kind]) : "";
    const open = [how, make("div", { class: "tour-answers" }, ...buttons), receipt];
    const mine = question?.place ? null : present(counted);
    player.doing.replaceChildren(task?.element ?? "", ...following.question(open, mine));
    player.root.classList.toggle("room-asking", buttons.length > 0);
    if (question) player.bring(player.doing);
  }
  if (task) task.element.hidden = !free;
  showVote();
}

player.onFrame = () => {
  const { number = 0, free } = following.showing ?? {};
  if (!task || !free || player.waiting || !player.easel) return;
  if (task.show(player.easel.met)) player.bring(task.element);
  if (player.easel.met && reached !== number)
    socket.send({ step: (reached = number), reached: true });
};

const socket = new Socket(inRoom("phone"), new AbortController().signal, {
  opened: () => socket.send({ phone: token }),
  lost: () => {
    if (joined) write(news, "Reconnecting…");
    joined = false;
  },
  heard: ({ showing, moved, mine, ended, error }) => {
    if (showing) following.show(showing);
    if (moved) following.moved(moved);
    if (mine) counted = mine;
    if (mine && !joined) {
      // What was chosen while the server was away is sent now.
      if (present(chosen) !== null && following.showing?.phase === "open")
        socket.send(chosen ?? {});
      else chosen = null;
      if (reached === mine.step) socket.send({ step: reached, reached: true });
      joined = true;
    } else if (mine && chosen) {
      const near = (/** @type {number} */ a, /** @type {number} */ i) =>
        Math.abs(a - [mine.vote].flat()[i]) <= 1e-4 * Math.abs(a);
      if (mine.vote !== null && [chosen.vote].flat().every(near)) chosen = null;
    }
    if (error && joined) chosen = null;
    if (showing || mine) showCard();
    if (error)
      write(
        following.showing ? news : player.problem,
        joined || !following.showing ? error : "Waiting for the teacher…",
      );
    if (ended) write(player.problem, "The class has ended.");
  },
});
