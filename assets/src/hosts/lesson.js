/**
 * A lesson's page as a Streamlit component. It writes the address, keeps the lesson for the next
 * visit to the page, and tells Streamlit the link, for Maths and Code.
 *
 * @typedef {import("./component.js").Component} Component
 * @typedef {{address: string, work: import("../types.js").Work,
 *   state: import("../client/lesson.js").State}} Saved
 */
import { addToLectureButton } from "../classroom/add_to_lecture.js";
import { LessonPage } from "../client/lesson_page.js";
import { loadItem, saveItem } from "../client/storage.js";
import { teachersTools } from "../controls/teacher.js";
import { button, soon } from "../dom.js";
import { writeLiveNumbers } from "../render/live_numbers.js";
import { serverTransport } from "../transports/server.js";
import { offlineCopy, share } from "./share.js";

/** The lessons that were left for another page of the app. @type {Map<string, Saved>} */
const left = new Map();

/** Say whether a part of the address belongs to the app, and not to the lesson. @param {string[]} part */
const isPassing = ([name]) => /^(embed|path$)/.test(name);

export class StreamlitLesson {
  /** @param {Component} component */
  constructor(component) {
    const { outline, upload, address } = (this.component = component).data;
    const page = (this.page = new LessonPage(
      component.parentElement,
      serverTransport(),
      outline,
      upload,
    ));
    const { stage } = page.client;
    this.slug = outline.lesson;
    this.address = location.search; // as it was last written
    this.told = ""; // the link that Streamlit was last told
    stage.actions.offer("Page that works offline (HTML)", "html", () => offlineCopy(page));
    stage.presenter.button.before(button("Share", () => share(page, address), "Share"));
    stage.presenter.button.after(addToLectureButton(page));
    stage.actions.element.append(teachersTools());

    const numbersSoon = soon(() => writeLiveNumbers(stage), 120);
    const addressSoon = soon(() => this.writeAddress(), 320); // browsers limit how often it changes
    page.onChange = () => {
      numbersSoon();
      if (this.tell()) this.writeAddress();
      else addressSoon();
    };
    // Maths and Code come after the picture, with the numbers of its opening frame.
    this.arrivals = new MutationObserver((changes) => {
      const elements = (/** @type {NodeList} */ nodes) =>
        [...nodes].some((n) => n instanceof Element);
      if (
        changes.some(
          ({ target, addedNodes }) => !page.root.contains(target) && elements(addedNodes),
        )
      )
        numbersSoon();
    });
    this.arrivals.observe(document.body, { childList: true, subtree: true });
    const options = { signal: stage.listening.signal };
    document.addEventListener("chalkplot-connected", () => this.tell(true), options);
    addEventListener("pagehide", () => this.store(), options);
    this.arrive(this.isHere ? location.search.slice(1) : component.data.query);
  }

  /** Whether the address is this lesson's. It changes a moment before or after the page does. */
  get isHere() {
    const touring = new URLSearchParams(location.search).has("tour");
    return location.pathname.endsWith(`/${this.slug}`) && !touring;
  }

  /** @returns {Saved} */
  get saved() {
    const { work, state } = this.page.lesson;
    return { address: this.address, work, state };
  }

  /** Go on where the learner was, unless the address asks for something else. @param {string} query */
  arrive(query) {
    const { lesson, client } = this.page;
    const texts = new URLSearchParams(query);
    const stored = loadItem(this.slug, { tab: true });
    /** @type {Saved | undefined} */
    const saved =
      left.get(this.slug) ?? (stored?.work && stored.address === `?${query}` ? stored : undefined);
    if (saved) lesson.state = saved.state;
    if (saved && (saved.address === `?${query}` || [...texts].every(isPassing)))
      lesson.load(saved.work);
    else lesson.open(query, saved?.work);
    if (texts.get("present") === "1") client.stage.presenter.set(true);
  }

  /** Tell Streamlit of a new link, and say whether there was one. After a reconnection, tell it anyway.
   * @param {boolean} [again] */
  tell(again = false) {
    const { session, picture } = this.page.client;
    const link = picture && (session.busy ? this.told : session.base.link);
    if (!link || (link === this.told && !again)) return false;
    this.component.setStateValue("report", { link: (this.told = link), time: Date.now() });
    return true;
  }

  /** Replacing the address causes no rerun, and adds no step to the Back button. */
  writeAddress() {
    const { page } = this;
    if (!page.root.isConnected || !this.isHere) return;
    if (page.client.session.confirmed && !page.client.session.busy) {
      const passing = new URLSearchParams(
        [...new URLSearchParams(location.search)].filter(isPassing),
      );
      const parts = [page.query, page.client.stage.presenter.on && "present=1", String(passing)];
      const search = `?${parts.filter(Boolean).join("&")}`;
      if (search !== location.search) history.replaceState(history.state, "", search);
    }
    this.address = location.search;
    this.store();
  }

  /** Keep the lesson for a reload. A pinned scene is too large for the tab's storage. */
  store() {
    const text = JSON.stringify(this.saved, (key, part) =>
      key === "pin" && part?.scene ? null : part,
    );
    saveItem(this.slug, JSON.parse(text), { tab: true });
  }

  /** @param {Component} component */
  update(component) {
    this.component = component;
    this.page.act(() => this.page.lesson.setUpload(component.data.upload));
  }

  remove() {
    left.set(this.slug, this.saved);
    this.arrivals.disconnect();
    this.page.remove();
  }
}
