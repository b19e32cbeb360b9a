/** The teacher's page, which the whole room sees. It shows neither the secret nor a note. */
import { button, make, soon, write } from "../dom.js";
import { ours, qrCode } from "../hosts/share.js";
import { plainButton, verdictWith } from "../questions/card.js";
import { inline } from "../questions/words.js";
import { CODE, Following } from "./class_player.js";
import { Steering } from "./teacher_connection.js";
import { counted } from "./tallies.js";

const LAYOUT = { width: 1080, height: 600 }; // the least that the page is laid out in
const MAX_CLICKS = 30; // a longer bar is walked in strides

const following = new Following(true);
const { player } = following;
const root =
  document.body.dataset.address || new URL("../../..", import.meta.url).href.slice(0, -1);
const join = `${root}/join/${CODE}`;
const squares = ours(`qr?link=${encodeURIComponent(join)}`).then((reply) => reply.json());

/** @param {string} kind */
function invitation(kind) {
  const code = make("div", { class: "room-qr" });
  squares.then((rows) => code.append(qrCode(rows)));
  const local = /^https?:\/\/(localhost|127\.|\[::1)/.test(root);
  const words = make(
    "div",
    {},
    make(
      "p",
      {},
      "Scan this, or go to ",
      make("b", {}, `${root.replace("http://", "")}/join`),
      " and type",
    ),
    make("p", { class: "room-code" }, CODE),
    local
      ? make(
          "p",
          { class: "tour-small" },
          "This address works only on this computer. For a room, start Chalkplot with its classroom flag.",
        )
      : "",
  );
  return make("div", { class: `room-invitation ${kind}` }, code, words);
}
const [small, large] = [
  invitation("room-small"),
  make("dialog", { class: "room-large", "aria-label": "Join the class" }),
];
const joined = make("p", {});
large.append(invitation(""));
large.firstElementChild?.lastElementChild?.append(
  joined,
  plainButton("Close", () => large.close()),
);
const invite = () => (large.open ? large.close() : large.showModal());
small.addEventListener("click", invite);

const [place, phones] = [make("span"), make("span", { "data-phones": "0" })];
const [votes, reached] = [make("b", { "data-votes": "0" }), make("b", { "data-reached": "0" })];
const steering = new Steering(false, {
  say: (text) => write(player.problem, text),
  counts() {
    write(phones, counted(steering.phones, "phone"));
    write(joined, `${counted(steering.phones, "phone")} joined`);
    phones.dataset.phones = String(steering.phones);
    write(votes, (votes.dataset.votes = String(steering.votes)));
    write(reached, (reached.dataset.reached = String(steering.reached)));
  },
  showing(showing) {
    const [before, { step, number, count, turn, phase }] = [following.showing, showing];
    following.show(showing);
    player.onFrame(); // for what was moved while the server was away
    write(place, `${number} of ${count}`);
    if (turn === before?.turn && phase === before.phase && player.doing.children.length) return;
    const answers =
      step.question?.answers.map(({ words }) => make("li", {}, ...inline(words))) ?? [];
    const voted = make("p", { class: "room-count" }, "Votes: ", votes);
    const solved = step.task && showing.solved ? verdictWith("", "", step.task.done) : [];
    player.doing.replaceChildren(
      ...following.question([make("ul", { class: "room-answers" }, ...answers)]),
      ...solved,
      step.question ? voted : "",
      step.task
        ? make("p", { class: "room-count" }, "Phones that have reached the goal: ", reached)
        : "",
    );
    if (number === 1 && !step.question) player.after.replaceChildren(small);
    if (step.question) player.bring(player.doing);
  },
});

const fillScreen = () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
const more = make(
  "div",
  {},
  plainButton("Full screen (F)", fillScreen),
  plainButton(
    "My notes, in another window",
    () => void open("?notes", `notes ${CODE}`, "popup,width=520,height=700"),
  ),
  plainButton("Download the tallies", () => steering.saveTallies()),
  plainButton("End the class", () => steering.tell("end")),
);
const menu = make("details", { class: "room-menu" }, make("summary", {}, "More"), more);
more.addEventListener("click", () => (menu.open = false));
const code = button("Show the code for joining (Q)", invite, `Join: ${CODE}`);
code.removeAttribute("aria-label");
code.dataset.join = join;
player.root.classList.add("room-projector");
player.head.append(place, code, phones, menu);
player.foot.append(steering.orders, steering.back, steering.next);
document.body.append(large);

// The phones follow the bar, the zoom and, when a gesture ends, the settings.
let told = "";
player.onFrame = soon(() => {
  const { easel, waiting } = player;
  if (!easel || waiting || !following.showing || easel.stage.transport.gliding) return;
  const move = { turn: following.showing.turn, ...easel.standing };
  if (JSON.stringify(move) === told || !steering.socket.open) return;
  steering.tell("move", move);
  told = JSON.stringify(move);
}, 120);

/** The clicker reveals an answer, or walks the bar, or else goes to another step. @param {number} by */
function click(by) {
  const { phase, step, picture } = following.showing ?? {};
  if (by > 0 && (phase === "open" || phase === "tally")) return steering.tell("reveal");
  const stage = picture && !player.waiting && !step?.question && !step?.task && player.easel?.stage;
  if (!stage || stage.transport.element.hidden) return steering.go(by);
  const { frames } = stage.scene;
  if (stage.frame === (by > 0 ? frames - 1 : 0)) steering.go(by);
  else stage.transport.step(by * (frames > MAX_CLICKS ? Math.ceil(frames / 20) : 1));
}

addEventListener(
  "keydown",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    const paging = event.key.startsWith("Page");
    const busy = target.closest("input, select, .stage-picture, .chalk-definition");
    if (event.altKey || event.ctrlKey || event.metaKey || (busy && !paging)) return;
    const by = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 }[event.key];
    if (by && large.open) large.close();
    else if (by) event.shiftKey ? steering.go(by) : click(by);
    else if (event.key.toLowerCase() === "q") invite();
    else if (event.key.toLowerCase() === "f") fillScreen();
    else return;
    event.preventDefault();
  },
  true,
);

function fit() {
  const zoom = Math.max(Math.min(innerWidth / LAYOUT.width, innerHeight / LAYOUT.height), 1);
  const size = { width: `${innerWidth / zoom}px`, height: `${innerHeight / zoom}px` };
  Object.assign(player.root.style, size, { transform: `scale(${zoom})` });
  for (const panel of player.easel?.stage.panels.values() ?? []) panel.lay();
}
addEventListener("resize", fit);
fit();
