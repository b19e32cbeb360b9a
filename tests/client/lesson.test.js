import assert from "node:assert/strict";
import test from "node:test";
import { Lesson } from "../../assets/src/client/lesson.js";
import { fakeClient } from "./fake.js";

function opened(t, query = "", client = fakeClient(t)) {
  const lesson = new Lesson(client, "svm", "");
  const glides = [];
  client.onReply = (reply) => glides.push(lesson.receive(reply));
  lesson.open(query);
  client.settle();
  const address = () => (client.settle(), lesson.query(lesson.viewState.place?.frame ?? null));
  return { lesson, client, address, glides };
}

const REPLACEMENTS = {
  reset: ({ lesson }) => lesson.reset(),
  "other data": ({ client }) => client.changes.set({ data: "wine" }),
  "no points": ({ client }) => client.changes.set({ points: {} }),
  "a link": ({ lesson }) => lesson.open("view=hard&seed=4"),
  "an experiment": ({ lesson }) => lesson.beginExperiment(1),
};
for (const [name, replace] of Object.entries(REPLACEMENTS)) {
  for (const when of ["at once", "after a reload", "before the points were answered"]) {
    test(`${name} is undone in one press, ${when}`, (t) => {
      const page = opened(t);
      const { lesson, client, address } = page;
      client.changes.edit("points", 3, [1, 2, 0]);
      lesson.viewState.place = { frame: 3 };
      if (!when.startsWith("before")) client.settle();
      replace(page);
      client.settle();
      client.changes.set({ noise: 0.5 });
      const replaced = address();
      assert.doesNotMatch(replaced, /points/);
      if (when === "after a reload") lesson.state = JSON.parse(JSON.stringify(lesson.state));
      lesson.undo();
      assert.match(decodeURIComponent(address()), /^points={"3":\[1,2,0]}&view=soft&at=3$/);
      lesson.redo();
      assert.equal(address(), replaced);
    });
  }
}

test("reset and another view keep to a teacher's link", (t) => {
  const { lesson, client, address } = opened(t, "view=soft&seed=3&only=noise&at=4");
  client.changes.set({ noise: 0.5 });
  lesson.viewState.place = { frame: 9 };
  lesson.reset();
  assert.equal(address(), "seed=3&view=soft&only=noise&at=4");
  lesson.switchView("hard");
  assert.equal(address(), "seed=3&view=hard&only=noise");
  lesson.showEveryControl();
  lesson.reset();
  assert.equal(address(), "view=hard");
});

test("experiments, one after another, give the learner's settings back", (t) => {
  const { lesson, address, glides } = opened(t, "noise=0.5");
  for (const number of [1, 2]) {
    lesson.beginExperiment(number);
    assert.equal(address(), `seed=before&view=soft&ask=${number}`);
    lesson.answer(0);
    assert.doesNotMatch(address(), /ask/);
    assert.deepEqual([glides.at(-1), lesson.state.experiment.key.right], [24, 1]);
  }
  lesson.undo();
  assert.equal(address(), "noise=0.5&view=soft");
  assert.deepEqual(lesson.state.history, { earlier: [], undone: null });
});

test("another view ends an experiment, with the learner's own settings", (t) => {
  const { lesson, address } = opened(t, "noise=0.5");
  lesson.beginExperiment(1);
  lesson.switchView("hard");
  assert.deepEqual([address(), lesson.state.experiment], ["noise=0.5&view=hard", null]);
});

test("a link that asks a question leads back to its own settings", (t) => {
  const { lesson, address } = opened(t, "noise=0.5&ask=2");
  assert.equal(lesson.state.experiment.number, 2);
  lesson.undo();
  assert.equal(address(), "noise=0.5&view=soft");
});

test("an upload that comes while a link is being opened does not lose the link", (t) => {
  const { lesson, client, address } = opened(t);
  lesson.open("seed=3&at=4");
  lesson.setUpload("token");
  assert.deepEqual([address(), client.sent.at(-1).upload], ["seed=3&view=soft&at=4", "token"]);
});

test("a press that adds frames runs on through them, and a slider does not", (t) => {
  const { client, glides } = opened(t);
  for (const change of [{ more: "1" }, { noise: 0.5 }])
    (client.changes.set(change), client.settle());
  assert.deepEqual(glides.slice(1), [12, null]);
});

test("the last twenty replacements can be undone", (t) => {
  const { lesson, client, address } = opened(t);
  for (let noise = 2; noise < 27; noise++) (client.changes.set({ noise }), lesson.reset());
  for (let i = 0; i < 30; i++) lesson.undo();
  assert.equal(address(), "noise=7&view=soft");
});
