/** Fetch our styles and Plotly, where the page has not already asked for them. */
import { make } from "../dom.js";
import { assetUrl } from "../transports/urls.js";

const RETRY = 1500; // milliseconds

/** Wait for a tag to load. A download that fails is tried again, for as long as the page is open.
 * @param {string} id @param {() => HTMLElement} tag @param {(found: any) => unknown} isLoaded */
async function load(id, tag, isLoaded) {
  for (let found = document.getElementById(id); !isLoaded(found);) {
    const own = found?.isConnected ? found : document.head.appendChild(tag());
    const arrived = await new Promise((settle) => {
      own.addEventListener("load", () => settle(true));
      own.addEventListener("error", () => settle(false));
    });
    if (arrived) return;
    own.remove();
    await new Promise((later) => setTimeout(later, RETRY));
    found = document.getElementById(id);
  }
}

export const loadStyles = () =>
  load(
    "chalk-styles",
    () =>
      make("link", {
        id: "chalk-styles",
        rel: "stylesheet",
        href: assetUrl("dist/styles.css").href,
      }),
    (found) => found?.sheet,
  );

/** It is the copy that the Python package carries, from our own server. */
export const loadPlotly = () =>
  load(
    "plotly",
    () => make("script", { id: "plotly", src: assetUrl("plotly/plotly.min.js").href }),
    () => "Plotly" in globalThis,
  );
