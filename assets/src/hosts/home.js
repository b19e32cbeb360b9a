/**
 * On Home: which tours are done, and where to go on. It loads no stage.
 *
 * @typedef {{name: string, title: string, address: string}} Stop
 * @typedef {{paths: Record<string, Stop[]>, tours: Stop[]}} Data
 */
import { button, make } from "../dom.js";
import { linkTo } from "../client/navigation.js";
import { loadItem, saveItem } from "../client/storage.js";
import { Theme } from "../render/theme.js";
import { loadProgress } from "../tours/progress.js";

// The gallery's pictures follow the theme, which Streamlit shows only by changing a class.
const app = document.querySelector(".stApp") ?? document.body;
const noteTheme = () => app.toggleAttribute("data-dark", new Theme(app).dark);
new MutationObserver(noteTheme).observe(app, { attributeFilter: ["class"] });
noteTheme();

/** @param {Data} data */
function whereToGoOn({ paths, tours }) {
  const { tours: reached, last, path = "" } = loadProgress();
  const stops = paths[path] ?? tours;
  const stop = stops.find(({ name }) => name === last);
  const here = stop && reached[stop.name];
  if (stop && here && here.step < here.steps) {
    const address = stop.address.replace("tour=1", `tour=${here.step}`);
    return linkTo(address, `Go on with ${stop.title}, step ${here.step} of ${here.steps} →`);
  }
  const order = [...(paths[path] ?? []), ...Object.values(paths).flat(), ...tours];
  const next = order.find(({ name }) => !reached[name]?.done);
  const lead = last ? "Go on with" : "New here? Start with";
  return next ? linkTo(next.address, `${lead} ${next.title} →`) : "You have done every tour.";
}

/** A mark on each link that leads to a tour that was begun. @param {Stop[]} stops */
function marks(stops) {
  const { tours } = loadProgress();
  const rules = stops.map(({ name, address }) => {
    const { done, step, steps } = tours[name] ?? {};
    const text = done ? "✓ done" : step ? `step ${Number(step)} of ${Number(steps)}` : "";
    const links = address.startsWith(".") ? `[href*="?path=${name}&"]` : `[href*="${name}?tour="]`;
    return (
      text &&
      `[data-testid=stMain] [data-testid=stPageLink] a${links}::after { content: "${text}"; }`
    );
  });
  return make("style", {}, [...new Set(rules)].join(""));
}

/** @param {{data: [Data], parentElement: HTMLElement}} component @param {unknown} [cleared] */
function show(component, cleared) {
  const [[data], { parentElement }] = [component.data, component];
  const kept = loadProgress();
  const stops = [...data.tours, ...Object.values(data.paths).flat()];
  const done = data.tours.filter(({ name }) => kept.tours[name]?.done).length;
  const change = (/** @type {string} */ label, /** @type {unknown} */ to) =>
    button(
      label,
      () => {
        saveItem("progress", to);
        show(component, to ? undefined : kept);
      },
      label,
    );
  const rest = kept.last
    ? [
        make("span", {}, `${done} of ${data.tours.length} tours done.`),
        change("Clear my progress", null),
      ]
    : [cleared ? change("Bring my progress back", cleared) : ""];
  hide(component);
  parentElement.append(
    make("div", { class: "chalk-progress" }, whereToGoOn(data), ...rest, marks(stops)),
  );
}

/** @param {{parentElement: HTMLElement}} component */
function hide({ parentElement }) {
  parentElement.querySelector(".chalk-progress")?.remove();
}

export const progress = { show, hide };

/** A reload forgets an upload. The tab remembers the file's name, so that Home can say so. */
export const lostTable = {
  /** @param {{data: [string], parentElement: HTMLElement}} component */
  show({ data: [present], parentElement }) {
    if (present) saveItem("table", present, { tab: true });
    const lost = !present && loadItem("table", { tab: true });
    const words = `${lost} is no longer here, since a reload forgets a table. Upload it again.`;
    parentElement.querySelector("p")?.remove();
    if (lost) parentElement.append(make("p", { class: "chalk-notice", role: "alert" }, words));
  },
  hide() {},
};
