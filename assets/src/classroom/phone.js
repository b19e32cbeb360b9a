/** A student's page. It follows the teacher, votes, and may be let loose on the picture. */
import { make, write } from "../dom.js";
import { saveItem, loadItem } from "../client/storage.js";
import { Socket } from "../transports/socket.js";
import { TaskCard } from "../questions/task.js";
import { CODE, ClassPlayer, inRoom } from "./class_player.js";

/** All of a browser's tabs are one phone. It says nothing of who holds it. */
const token = loadItem(`phone ${CODE}`) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
saveItem(`phone ${CODE}`, token);

const classPlayer = new ClassPlayer(false);
const { player } = classPlayer;
const [place, news] = [make("span"), make("span", { role: "status", class: "room-news" })];
const receipt = make("p", { role: "status", class: "tour-small" });
player.root.classList.add("room-phone");
player.head.append(place, news);
write(news, "Joining the class…");

/** @typedef {{step: number, round: number | null, vote: any}} Vote */
/** The vote that the server has counted, and the one that the student last chose. */
let [counted, chosen] = /** @type {(Vote | null)[]} */ ([null, null]);
let reached = 0; // the step whose goal was met
/** @type {TaskCard | null} */
let task = null;
let [joined, card] = [false, ""];

/** @param {Vote | null} vote */
function present(vote) {
  const { number, round } = classPlayer.showing ?? {};
  return vote && vote.step === number && vote.round === round ? vote.vote : null;
}

/** @param {any} vote */
function choose(vote) {
  const { number = 0, round = null } = classPlayer.showing ?? {};
  socket.send((chosen = { step: number, round, vote }));
  showVote();
}
classPlayer.onPlaced = choose;

function showVote() {
  const { placing } = classPlayer;
  const open = classPlayer.showing?.phase === "open";
  const [mine, settled] = [
    (open ? present(chosen) : null) ?? present(counted),
    !chosen || present(chosen) === null,
  ];
  classPlayer.questionCard(choose, typeof mine === "number" ? mine : null);
  receipt.hidden = !open;
  if (placing && mine && !placing.mine) {
    placing.mine = mine;
    if (!player.waiting) player.client?.draw();
  }
  write(
    receipt,
    mine === null ? "" : settled ? "Your answer is in. You can still change it." : "Sending…",
  );
}

function showCard() {
  if (!classPlayer.showing) return;
  const { step, turn, phase, number, count, free } = classPlayer.showing;
  write(place, `Step ${number} of ${count}`);
  write(news, free ? "Try it yourself" : "Following the teacher");
  if (card !== `${turn} ${phase}` || !player.activity.children.length) {
    card = `${turn} ${phase}`;
    const { question } = step;
    task = step.task && new TaskCard(step.task, {}, () => {});
    player.activity.replaceChildren(task?.element ?? "", classPlayer.questionCard(choose));
    if (question) player.activity.append(receipt);
    player.root.classList.toggle("room-asking", Boolean(question?.answers.length));
    showVote();
    if (question) player.scrollTo(player.activity);
  }
  if (task) task.element.hidden = !free;
  showVote();
}

player.onFrame = () => {
  const { number = 0, free } = classPlayer.showing ?? {};
  if (!task || !free || player.waiting || !player.client) return;
  if (task.show(player.client.met)) player.scrollTo(task.element);
  if (player.client.met && reached !== number)
    socket.send({ step: (reached = number), reached: true });
};

const socket = new Socket(inRoom("phone"), new AbortController().signal, {
  opened: () => socket.send({ phone: token }),
  lost: () => {
    if (joined) write(news, "Reconnecting…");
    joined = false;
  },
  heard: ({ showing, moved, mine, ended, error }) => {
    if (showing) classPlayer.show(showing);
    if (moved) classPlayer.moved(moved);
    if (mine) counted = mine;
    if (mine && !joined) {
      // What was chosen while the server was away is sent now.
      if (present(chosen) !== null && classPlayer.showing?.phase === "open")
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
        classPlayer.showing ? news : player.problem,
        joined || !classPlayer.showing ? error : "Waiting for the teacher…",
      );
    if (ended) write(player.problem, "The class has ended.");
  },
});
