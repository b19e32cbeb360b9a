/** "Add to lecture", under a lesson's picture. */
import { button, make } from "../dom.js";
import { linkTo } from "../client/navigation.js";
import { DraftService, draft, saveDraft } from "./draft.js";

/** @param {import("../render/stage.js").Stage} stage @returns {Promise<boolean>} */
function agreed(stage) {
  const answer = (/** @type {string} */ label) => button(label, () => dialog.close(label), label);
  const dialog = make(
    "dialog",
    { class: "stage-asks", "aria-label": "Your table" },
    make(
      "p",
      {},
      "This picture uses your own table. The lecture would carry all its rows and columns, and everyone in the room could see them.",
    ),
    answer("The room may see it"),
    answer("Cancel"),
  );
  stage.root.append(dialog);
  dialog.showModal();
  return new Promise((done) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      done(dialog.returnValue.startsWith("The room"));
    }),
  );
}

/** Add the picture on show to the draft. Give the step's number, or null if the teacher cancels.
 * @param {import("../client/lesson_page.js").LessonPage} page */
async function add(page) {
  const { stage, session } = page.client;
  const reply = /** @type {import("../types.js").Reply | null} */ (session.confirmed);
  if (!reply || session.busy) throw "The picture is still being drawn. Press again in a moment.";
  if (!reply.linked) throw "Your text is too long for a link, so a lecture cannot hold it.";
  if (!stage.scene.panels.length) throw "There is no picture to add.";
  const drafts = new DraftService();
  const table =
    reply.private &&
    (await drafts.ask("table", { upload: session.base.upload }).finally(() => drafts.close()));
  let lecture = draft();
  if (table && table.csv !== lecture.table?.csv) {
    if (lecture.step.some(({ link }) => link?.includes("data=upload")))
      throw `A lecture carries one table, and yours has ${lecture.table?.name}.`;
    if (!(await agreed(stage))) return null;
    lecture = { ...draft(), table };
  }
  const { only, experiment } = page.lesson.state;
  const all = !only && page.more.open ? `&only=${reply.controls.map(({ name }) => name)}` : "";
  const title = experiment && !experiment.key ? {} : { title: page.view.fullTitle };
  lecture.step.push({ ...title, link: `${reply.lesson}?${page.query}${all}` });
  saveDraft(lecture);
  return lecture.step.length;
}

/** @param {import("../client/lesson_page.js").LessonPage} page */
export function addToLectureButton(page) {
  const { stage } = page.client;
  const news = make("p", { class: "stage-added", role: "status" });
  stage.actions.element.parentElement?.after(news);
  const press = async () => {
    try {
      const number = await add(page);
      if (number)
        news.replaceChildren(`Added as step ${number}. `, linkTo("lecture", "Open the lecture"));
    } catch (error) {
      news.replaceChildren(String(error));
    }
    news.scrollIntoView({ block: "nearest" });
  };
  const element = button("Add to lecture", press, "Add to lecture");
  element.className = "stage-teaching";
  return element;
}
