/** The way to another page of the app with no reload, which would lose an upload. */
import { make } from "../dom.js";

const inApp = () => Boolean(document.querySelector(".stApp"));

/** Streamlit follows the address when it hears of a step in the history. @param {string} address */
export function navigate(address) {
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Outside the app, there is only the text. @param {string} address @param {string} text */
export function linkTo(address, text) {
  const link = make("a", { href: address }, text);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(address);
  });
  return inApp() ? link : make("span", {}, text);
}
