/** The bundle of the Streamlit app. Each export is a component that Python mounts by name. */
import { Editor } from "../classroom/editor.js";
import { component } from "./component.js";
import { FilmLists } from "./films.js";
import { StreamlitLesson } from "./lesson.js";
import { copyCode, defineInPlace, saveProgram } from "./page_clicks.js";
import { ShareButton } from "./share_button.js";
import { Still } from "./still.js";
import { StreamlitTour } from "./tour.js";

document.addEventListener("click", copyCode);
document.addEventListener("click", saveProgram);
document.addEventListener("click", defineInPlace, true);

// Streamlit tells a component of neither a new theme nor a new connection. Both show on its root.
const watch = new MutationObserver((changes) => {
  for (const { target, attributeName: name } of changes) {
    if (!(target instanceof Element && target.matches(".stApp"))) continue;
    if (name === "class") document.dispatchEvent(new Event("chalkplot-theme"));
    else if (target.getAttribute(name ?? "") === "CONNECTED")
      document.dispatchEvent(new Event("chalkplot-connected"));
  }
});
watch.observe(document.body, {
  subtree: true,
  attributeFilter: ["class", "data-test-connection-state"],
});

export const lesson = component(StreamlitLesson);
export const tour = component(StreamlitTour);
export const still = component(Still);
export const editor = component(Editor);
export const films = component(FilmLists, { plotly: false });
export const sharing = component(ShareButton, { plotly: false });
