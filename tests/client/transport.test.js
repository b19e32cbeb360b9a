import assert from "node:assert/strict";
import test from "node:test";
import { fixedTransport } from "../../assets/src/transports/fixed.js";
import { serverTransport } from "../../assets/src/transports/server.js";

/** A transport whose sockets and POSTs the test opens, answers and breaks by hand. */
function connected(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [sockets, posts, replies, away] = [[], [], [], []];
  globalThis.document = new EventTarget();
  globalThis.addEventListener = () => {};
  globalThis.WebSocket = class {
    static OPEN = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send = (text) => this.sent.push(JSON.parse(text).id);
    close() {}
    open() {
      this.readyState = 1;
      this.onopen();
    }
  };
  globalThis.fetch = (_, { body }) =>
    new Promise((resolve, fail) =>
      posts.push({
        id: JSON.parse(body).id,
        fail,
        answer: (text) => resolve({ text: () => text }),
      }),
    );
  const listener = { receive: (reply) => replies.push(reply), setAway: (is) => away.push(is) };
  const send = serverTransport().connect(listener, new AbortController().signal);
  return { send, sockets, posts, replies, away };
}
const later = () => new Promise(setImmediate);

test("until the socket opens a request is posted, and it is not sent twice", async (t) => {
  const { send, sockets, posts, replies } = connected(t);
  send({ id: 1 });
  sockets[0].open();
  posts[0].answer('{"id": 1}\n{"frames": 2}');
  await later();
  send({ id: 2 });
  assert.deepEqual([posts.length, sockets[0].sent, replies[0].scene.frames], [1, [2], 2]);
});

test("a request outlasts a server that goes away and comes back", async (t) => {
  const { send, sockets, posts, away } = connected(t);
  sockets[0].open();
  send({ id: 1 });
  sockets[0].onclose();
  assert.equal(posts[0].id, 1);
  posts[0].fail(new TypeError());
  await later();
  t.mock.timers.tick(5000);
  sockets[1].open();
  assert.deepEqual([sockets[1].sent, away], [[1], [true, false]]);
});

test("a refusal with no id answers the request that waits", (t) => {
  const { send, sockets, replies } = connected(t);
  sockets[0].open();
  send({ id: 5 });
  sockets[0].onmessage({ data: '{"error": "Too long."}' });
  assert.deepEqual(replies, [{ id: 5, error: "Too long." }]);
});

test("a fixed page can change nothing, and says so if it is asked", () => {
  const replies = [];
  fixedTransport.connect({ receive: (reply) => replies.push(reply) })({ id: 1 });
  assert.deepEqual([fixedTransport.canChange("noise"), replies[0].id], [false, 1]);
  assert.match(replies[0].error, /fixed/);
});
