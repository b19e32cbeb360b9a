/** The transport of a page that holds its scenes. It answers no change, so only the bar moves.
 * @type {import("../types.js").Transport} */
export const fixedTransport = {
  canChange: () => false,
  connect:
    (listener) =>
    ({ id }) =>
      listener.receive(/** @type {any} */ ({ id, error: "This copy's settings are fixed." })),
};
