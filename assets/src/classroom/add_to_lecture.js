/** "Add to lecture", under a lesson's picture. */
import { button, make } from "../dom.js";
import { linkTo } from "../client/navigation.js";
import { queryOf } from "../client/address.js";
import { Desk, draft, keepDraft } from "./draft.js";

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

/** It gives the new step's number, or null if the teacher thinks better of it.
 * @param {import("../render/stage.js").Stage} stage @param {import("../types.js").Delivery} delivery */
async function add(stage, delivery) {
  const { teaching, lesson, controls } = delivery;
  if (!teaching?.linked) throw "Your text is too long for a link, so a lecture cannot hold it.";
  if (!stage.scene.panels.length) throw "There is no picture to add.";
  const desk = new Desk();
  const table =
    teaching.upload &&
    (await desk.ask("table", { upload: teaching.upload }).finally(() => desk.close()));
  let lecture = draft();
  if (table && table.csv !== lecture.table?.csv) {
    if (lecture.step.some(({ link }) => link?.includes("data=upload")))
      throw `A lecture carries one table, and yours has ${lecture.table?.name}.`;
    if (!(await agreed(stage))) return null;
    lecture = { ...draft(), table };
  }
  const unfolded =
    !teaching.only &&
    document.querySelector(
      ".st-key-controls details[open] [data-testid=stWidgetLabel], .st-key-controls details[open] [data-slot]",
    );
  const only = unfolded ? `&only=${controls.map(({ name }) => name)}` : "";
  const title = teaching.trial?.right === null ? {} : { title: teaching.title };
  lecture.step.push({ ...title, link: `${lesson}?${queryOf(stage, delivery)}${only}` });
  keepDraft(lecture);
  return lecture.step.length;
}

/** @param {import("../render/stage.js").Stage} stage @param {() => import("../types.js").Delivery} shown */
export function addingButton(stage, shown) {
  const news = make("p", { class: "stage-added", role: "status" });
  stage.actions.element.parentElement?.after(news);
  const press = async () => {
    try {
      const number = await add(stage, shown());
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
