/**
 * The stage as a Streamlit component. Pictures come over the line during a gesture, and Streamlit
 * catches up when it ends.
 *
 * @typedef {import("../types.js").Delivery} Delivery
 * @typedef {{data: Delivery, parentElement: HTMLElement,
 *   setStateValue: (name: string, value: unknown) => void}} Component
 */
import { addingButton } from "../classroom/add_to_lecture.js";
import { editsIn, isSlider } from "../controls/controls.js";
import { button, soon } from "../dom.js";
import { Live } from "../client/session.js";
import { completed, memoryOf, noteWhatIsSetAside, obey, store, stored } from "../client/history.js";
import { mounting } from "./component.js";
import { queryOf, writeAddress, writeLiveNumbers } from "../client/address.js";
import { Reports } from "../client/changes.js";
import { Room } from "../client/experiments.js";
import { offlineCopy, share } from "./share.js";
import { Stage } from "../render/stage.js";
import { teachersTools } from "../controls/teacher.js";
import { Theme } from "../render/theme.js";
import { readScene } from "../client/decode.js";

/** The seeks that have been obeyed, and the visits that have been met. @type {Set<string>} */
const known = new Set();

class Mounted {
  /** @param {Component} component @param {any} plotly */
  constructor(component, plotly) {
    this.component = component;
    /** The last delivery, with what the line has brought since. */
    this.shown = component.data;
    this.visit = component.data.teaching?.visit;
    this.address = location.search; // as it was last written
    const liveSoon = soon(() => writeLiveNumbers(this.stage), 120);
    // Browsers limit how often the address may change.
    const addressSoon = soon(() => this.writeAddress(), 320);
    const reports = new Reports((report) => this.component.setStateValue("report", report));
    /** @type {Stage} */
    this.stage = new Stage(component.parentElement, plotly, reports, () => {
      liveSoon();
      addressSoon();
      this.followTheTrial();
    });
    if (component.data.teaching) this.teach();
    this.stage.actions.element.append(teachersTools());
    // Maths, Code and the sliders' places may arrive after the stage does.
    this.arrivals = new MutationObserver((changes) => {
      const news = changes.filter(({ target }) => !this.stage.root.contains(target));
      if (news.some(({ addedNodes }) => [...addedNodes].some((node) => node instanceof Element))) {
        liveSoon();
        this.placeSliders();
      }
      // Streamlit says nothing when it has reconnected, and may have forgotten the visit.
      if (
        news.some(
          ({ target, attributeName: name }) =>
            name && /** @type {Element} */ (target).getAttribute(name) === "CONNECTED",
        )
      ) {
        if (this.live) reports.resend();
      }
    });
    this.arrivals.observe(document.body, {
      childList: true,
      subtree: true,
      attributeFilter: ["data-test-connection-state"],
    });
  }

  /** Add what only a lesson has. */
  teach() {
    const { stage } = this;
    const given = () =>
      /** @type {const} */ ([stage, this.shown, /** @type {any} */ (this.shown.teaching)]);
    stage.actions.offer("Page that works offline (HTML)", "html", () => offlineCopy(...given()));
    stage.presenter.button.before(button("Share", () => share(...given()), "Share"));
    stage.presenter.button.after(addingButton(stage, () => this.shown));
    stage.presenter.onChange = () => this.placeSliders();
    this.asked = new URLSearchParams(location.search).get("present") === "1";
    this.room = new Room(stage);
    const live = new Live(stage, (answer, scene) => {
      const { query, digest, controls } = answer;
      this.shown = { ...this.shown, query, controls };
      stage.show(scene, digest, stage.memory);
      if (answer.last) this.writeAddress();
    });
    live.onError = () => {}; // Streamlit's answer follows, and says why
    this.live = live;
    stage.reports.preview = () => {
      const ordered = Object.keys(stage.reports.values).some((name) => name.startsWith("_"));
      if (!live.base || ordered) return false;
      if (!live.waits) live.ask();
      return true;
    };
  }

  placeSliders() {
    const { controls, presenter } = this.stage;
    const only = this.shown.teaching?.only;
    controls.place(({ name, more }) => {
      if (!presenter.on) return document.querySelector(`[data-slot="${name}"]`);
      return (only ? only.includes(name) : !more) ? controls.element : null;
    });
  }

  writeAddress() {
    const { stage, shown } = this;
    if (!stage.root.isConnected || !writeAddress(stage, shown)) return;
    this.address = location.search;
    if (shown.teaching) store(shown.lesson, completed(shown.teaching.kept));
  }

  /** An answer quotes the numbers of one frame, so its card must say when another is on show. */
  followTheTrial() {
    const { frame, scene, transport } = this.stage;
    const { seek, teaching } = this.shown;
    const away = frame !== (seek.frame ?? scene.bar?.start ?? 0) && !transport.gliding;
    document.documentElement.toggleAttribute(
      "data-moved",
      Boolean(teaching?.trial?.because) && away,
    );
  }

  /** The address is the truth. A server that has forgotten the visit is told it, and until then
   * what it sends is passed over. @param {Delivery} delivery */
  restoring({ lesson, teaching, handled }) {
    const { stage, shown } = this;
    if (!teaching || !shown.teaching) return false;
    const stranger = !known.has(teaching.visit);
    known.add(teaching.visit);
    if (stranger && teaching.visit !== this.visit && location.search === this.address) {
      const { values } = stage.reports;
      const _restore = { ...completed(shown.teaching.kept), link: queryOf(stage, shown) };
      stage.reports.values = { _restore, ...values };
      stage.reports.resend();
      this.restoredBy = stage.reports.number;
    } else if (stranger) {
      const kept = stored(lesson);
      if (kept) stage.reports.set({ _restore: kept });
    }
    this.visit = teaching.visit;
    return handled < (this.restoredBy ?? 0) && !(stranger && location.search !== this.address);
  }

  /** @param {Component} component */
  update(component) {
    this.component = component;
    const { stage, live } = this;
    const delivery = component.data;
    if (this.restoring(delivery)) return;
    const { wire, digest, lesson, view, query, seek, handled, controls, teaching } = delivery;
    const [seeking, viewBefore] = [!known.has(seek.token), this.shown.view];
    known.add(seek.token);
    if (live) {
      live.base = teaching?.linked ? { lesson, query: query ?? "", upload: teaching.upload } : null;
      live.waits = delivery.waits;
    }
    if (handled >= stage.reports.number) delete stage.reports.values._restore;
    stage.reports.heard(handled, editsIn(controls));
    stage.reports.settle();
    noteWhatIsSetAside(delivery, viewBefore);
    const behind = !stage.reports.caughtUp && !seeking && view === viewBefore;
    if (behind && live?.base && !live.waits) return void stage.reports.preview();
    live?.cancel();
    this.shown = delivery;

    const scene = digest === stage.digest ? stage.scene : readScene(wire);
    if (seeking) {
      stage.transport.pause();
      obey(delivery, scene.bar?.label ?? "");
    }
    const memory = memoryOf(lesson, view);
    // A run that has grown longer is followed from where it had ended.
    if (seeking && seek.glide)
      memory.place ??= { bar: stage.scene.bar?.label ?? "", frame: stage.frame };
    const themed = new Theme(stage.root).dark !== stage.theme.dark;
    if (scene !== stage.scene || memory !== stage.memory || themed || seeking || stage.wasHeld) {
      stage.show(scene, digest, memory);
    } else stage.settle();
    stage.actions.name = `${lesson}-${view}`;
    stage.controls.show(controls.filter(isSlider));
    this.placeSliders();
    if (teaching) {
      stage.presenter.title.textContent = teaching.title;
      this.room?.show(teaching);
    }
    if (this.asked || (seeking && seek.present)) stage.presenter.set(true);
    this.asked = false;
    if (seeking && seek.glide) stage.transport.glide(seek.frame ?? 0);
    if (seeking && seek.scroll) showTheQuestion(stage);
    this.followTheTrial();
    this.writeAddress();
  }

  remove() {
    this.arrivals.disconnect();
    this.stage.remove();
  }
}

/** On a phone the question lies just above the picture. @param {Stage} stage */
function showTheQuestion({ root }) {
  const [main, workspace] = [
    root.closest("[data-testid=stMain]"),
    root.closest(".st-key-workspace"),
  ];
  const below =
    workspace && innerWidth <= 820 ? workspace.getBoundingClientRect().top - 48 : -Infinity;
  main?.scrollTo({ top: Math.max(main.scrollTop + below, 0) });
}

export const { show, hide } = mounting((component, plotly) => new Mounted(component, plotly));
