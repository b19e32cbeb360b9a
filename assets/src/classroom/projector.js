/** The teacher's page, which the whole room sees. It shows neither the secret nor a note. */
import { button, make, plainButton, soon, write } from "../dom.js";
import { qrCode } from "../hosts/share.js";
import { counted } from "../questions/tally.js";
import { verdictWith } from "../questions/words.js";
import { serverUrl } from "../transports/urls.js";
import { CODE, ClassPlayer } from "./class_player.js";
import { TeacherConnection } from "./teacher_connection.js";

const LAYOUT = { width: 1080, height: 600 }; // the least that the page is laid out in
const MAX_CLICKS = 30; // a longer bar is walked in strides

const classPlayer = new ClassPlayer(true);
const { player } = classPlayer;
const root = document.body.dataset.address || serverUrl("..").href.slice(0, -1);
const join = `${root}/join/${CODE}`;
const squares = fetch(serverUrl(`qr?link=${encodeURIComponent(join)}`)).then((reply) =>
  reply.json(),
);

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
const connection = new TeacherConnection(false, {
  say: (text) => write(player.problem, text),
  counts() {
    write(phones, counted(connection.phones, "phone"));
    write(joined, `${counted(connection.phones, "phone")} joined`);
    phones.dataset.phones = String(connection.phones);
    write(votes, (votes.dataset.votes = String(connection.votes)));
    write(reached, (reached.dataset.reached = String(connection.reached)));
  },
  showing(showing) {
    const [before, { step, number, count, turn, phase }] = [classPlayer.showing, showing];
    classPlayer.show(showing);
    player.onFrame(); // for what was moved while the server was away
    write(place, `${number} of ${count}`);
    if (turn === before?.turn && phase === before.phase && player.activity.children.length) return;
    const voted = make("p", { class: "room-count" }, "Votes: ", votes);
    const solved = step.task && showing.solved ? verdictWith("", "", step.task.done) : [];
    player.activity.replaceChildren(
      classPlayer.questionCard(),
      ...solved,
      step.question ? voted : "",
      step.task
        ? make("p", { class: "room-count" }, "Phones that have reached the goal: ", reached)
        : "",
    );
    if (number === 1 && !step.question) player.after.replaceChildren(small);
    if (step.question) player.scrollTo(player.activity);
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
  plainButton("Download the tallies", () => connection.saveTallies()),
  plainButton("End the class", () => connection.tell("end")),
);
const menu = make("details", { class: "room-menu" }, make("summary", {}, "More"), more);
more.addEventListener("click", () => (menu.open = false));
const code = button("Show the code for joining (Q)", invite, `Join: ${CODE}`);
code.removeAttribute("aria-label");
code.dataset.join = join;
player.root.classList.add("room-projector");
player.head.append(place, code, phones, menu);
player.foot.append(connection.orders, connection.back, connection.next);
document.body.append(large);

// The phones follow the bar, the zoom and, when a gesture ends, the settings.
let told = "";
player.onFrame = soon(() => {
  const { client, waiting } = player;
  if (!client || waiting || !classPlayer.showing || client.stage.playBar.gliding) return;
  const move = { turn: classPlayer.showing.turn, ...client.position };
  if (JSON.stringify(move) === told || !connection.socket.open) return;
  connection.tell("move", move);
  told = JSON.stringify(move);
}, 120);

/** The clicker reveals an answer, or walks the bar, or else goes to another step. @param {number} by */
function click(by) {
  const { phase, step, picture } = classPlayer.showing ?? {};
  if (by > 0 && (phase === "open" || phase === "tally")) return connection.tell("reveal");
  const stage =
    picture && !player.waiting && !step?.question && !step?.task && player.client?.stage;
  if (!stage || stage.playBar.element.hidden) return connection.go(by);
  const { frames } = stage.scene;
  if (stage.frame === (by > 0 ? frames - 1 : 0)) connection.go(by);
  else stage.playBar.step(by * (frames > MAX_CLICKS ? Math.ceil(frames / 20) : 1));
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
    else if (by) event.shiftKey ? connection.go(by) : click(by);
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
  for (const panel of player.client?.stage.panels.values() ?? []) panel.lay();
}
addEventListener("resize", fit);
fit();
