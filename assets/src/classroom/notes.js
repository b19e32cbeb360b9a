/** A window for the teacher's own screen: the step's note, the votes as they come, and the buttons. */
import { make, write } from "../dom.js";
import { paragraphs } from "../questions/words.js";
import { TeacherConnection } from "./teacher_connection.js";
import { bars, counted } from "../questions/tally.js";

const [problem, title] = [make("p", { class: "tour-problem", role: "alert" }), make("h2")];
const [note, said, votes] = [make("p", { class: "room-note" }), make("div"), make("div")];
const connection = new TeacherConnection(true, {
  say: (text) => write(problem, text),
  showing({ step, number, count }) {
    write(problem, "");
    write(title, `Step ${number} of ${count}${step.title && `: ${step.title}`}`);
    said.replaceChildren(...paragraphs([...step.say, ...(step.question?.words ?? [])]));
  },
  counts() {
    const { own, showing, poll, phones, reached } = connection;
    if (!showing) return;
    const [now, next] = own.notes?.slice(showing.number - 1) ?? [];
    write(note, now?.note ?? "");
    const answers = showing.step.question?.answers ?? [];
    const tallies = poll?.rounds.map((round) =>
      answers.map((_, i) => Object.values(round).filter((vote) => vote === i).length),
    );
    const lines = [
      `${counted(phones, "phone")} joined.`,
      poll && `${counted(connection.votes, "vote")}.`,
      showing.step.task && `${reached} reached the goal.`,
      next?.title && `Next: ${next.title}`,
    ];
    votes.replaceChildren(
      poll && tallies && answers.length
        ? bars(answers, tallies, poll.answers.indexOf(poll.right))
        : "",
      make("p", { class: "tour-small" }, lines.filter(Boolean).join(" ")),
    );
  },
});
const warning = make(
  "div",
  { class: "tour-head" },
  "For your eyes only. Keep it off the projector.",
);
const words = make("div", { class: "tour-words" }, problem, title, note, said, votes);
const foot = make(
  "nav",
  { class: "tour-foot" },
  connection.orders,
  connection.back,
  connection.next,
);
document
  .querySelector("main")
  ?.append(make("div", { class: "tour tour-wordy" }, warning, words, foot));
document.title = "My notes";
