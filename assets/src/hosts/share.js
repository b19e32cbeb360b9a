/**
 * The Share dialog, and the offline copy. Both need the server.
 *
 * @typedef {import("../types.js").Delivery} Delivery
 * @typedef {import("../types.js").Teaching} Teaching
 */
import { button, make } from "../dom.js";
import { writeLooks } from "../render/looks.js";
import { queryOf } from "../client/address.js";
import { shape } from "../render/svg.js";

const DENSE = 57; // squares a side. A link of up to about 270 characters needs no more.
const QUIET = 4; // clear squares around it

/** @param {string} path */
export const ours = (path) => fetch(new URL(`../../${path}`, import.meta.url));

/** @param {string[]} rows */
export function qrCode(rows) {
  const d = rows
    .flatMap((row, y) =>
      [...row].map((dark, x) => (dark === "1" ? `M${x + QUIET} ${y + QUIET}h1v1h-1z` : "")),
    )
    .join("");
  const side = rows.length + 2 * QUIET;
  const attributes = {
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": "The link as a QR code",
    "shape-rendering": "crispEdges",
  };
  return shape(
    "svg",
    attributes,
    shape("rect", { width: side, height: side, fill: "#fff" }),
    shape("path", { d }),
  );
}

/** @param {URL} link @param {number | null} squares @param {Teaching} teaching */
function warnings(link, squares, teaching) {
  return [
    squares === null && "The server did not answer, so there is no QR code.",
    squares === 0 && "This link is too long for a QR code. Send the link itself.",
    (squares ?? 0) > DENSE &&
      "This link is long, so its code is too dense to scan across a room. Undo some changes, or send the link itself.",
    /^(localhost|127\.|\[::1)/.test(link.hostname) &&
      "This address works only on this computer. For a room, start Chalkplot with its classroom flag.",
    teaching.private &&
      "Your own table or text never travels in a link. Others will see the built-in one.",
  ].flatMap((text) => (text ? [make("p", { class: "stage-warning" }, text)] : []));
}

/** @param {import("../render/stage.js").Stage} stage @param {Delivery} delivery @param {Teaching} teaching */
export function share(stage, delivery, teaching) {
  shareLink(stage.root, new URLSearchParams(queryOf(stage, delivery)), delivery, teaching);
}

/** @param {HTMLElement} root @param {URLSearchParams} query
 * @param {Pick<Delivery, "lesson" | "controls">} delivery @param {Teaching} teaching */
export function shareLink(root, query, delivery, teaching) {
  const labels = Object.fromEntries(
    delivery.controls.filter(({ kind }) => kind !== "Points").map((c) => [c.name, c.label]),
  );
  const only = query.get("only")?.split(",");
  const boxes = Object.keys(labels).map((value) =>
    Object.assign(make("input", { type: "checkbox", value }), {
      checked: only?.includes(value) ?? true,
    }),
  );
  const [code, notes, text] = [
    make("div", { class: "stage-qr" }),
    make("div", { role: "status" }),
    make("p", { class: "stage-link", tabindex: "0" }),
  ];

  async function refresh() {
    const chosen = boxes.filter((box) => box.checked).map((box) => box.value);
    if (chosen.length < boxes.length) query.set("only", chosen.join(","));
    else query.delete("only");
    const link = new URL(
      teaching.address ? `${teaching.address}/${delivery.lesson}` : location.href,
    );
    link.search = String(query).replaceAll("%2C", ",");
    link.hash = "";
    text.textContent = link.href;
    code.replaceChildren();
    const rows = await ours(`qr?link=${encodeURIComponent(link.href)}`)
      .then((answer) => answer.json())
      .catch(() => null);
    if (text.textContent !== link.href) return; // a later choice has overtaken this one
    if (rows?.length) code.replaceChildren(qrCode(rows));
    notes.replaceChildren(...warnings(link, rows && rows.length, teaching));
  }
  const tick = (/** @type {boolean} */ checked) => () => {
    for (const box of boxes) box.checked = checked;
    refresh();
  };
  const choices = make(
    "fieldset",
    {},
    make(
      "legend",
      {},
      "Controls to show ",
      button("All", tick(true), "All"),
      " ",
      button("None", tick(false), "None"),
    ),
    ...boxes.map((box) => make("label", {}, box, labels[box.value])),
  );
  choices.addEventListener("change", refresh);
  const copy = make("button", { type: "button", "data-copy": "" }, "Copy");
  const side = make(
    "div",
    {},
    make("h2", {}, teaching.title),
    copy,
    text,
    notes,
    boxes.length ? choices : "",
    button("Close", () => dialog.close(), "Close"),
  );
  const dialog = make("dialog", { class: "stage-share", "aria-label": "Share" }, code, side);
  dialog.addEventListener("close", () => dialog.remove());
  root.append(dialog);
  dialog.showModal();
  refresh();
}

/** The same page as `chalkplot export` writes, with the frame, the zoom and the pin on show.
 * @param {import("../render/stage.js").Stage} stage @param {Delivery} _ @param {Teaching} teaching */
export async function offlineCopy({ scene, frame, memory: { pin, looks } }, _, { title, words }) {
  const reply = await ours("offline");
  if (!reply.ok) throw new Error(reply.statusText);
  const held = (/** @type {string} */ wire, /** @type {Record<string, string>} */ data) =>
    make("script", { type: "application/json", ...data }, wire.replaceAll("<", "\\u003c"));
  const { outerHTML } = make(
    "div",
    {},
    held(scene.wire, { "data-scene": `${frame}`, "data-look": writeLooks(looks) }),
    pin ? held(pin.scene.wire, { "data-pinned": `${pin.frame}`, "data-key": pin.key }) : "",
  );
  const filled = (await reply.text())
    .replace("{title}", () => make("p", {}, title).innerHTML)
    .replace("{body}", () => words.join(outerHTML));
  return new Blob([filled], { type: "text/html" });
}
