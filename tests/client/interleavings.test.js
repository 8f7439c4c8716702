// Whatever the order of inputs, answers and outages, the store ends on the frame for the last input.
import assert from "node:assert/strict";
import { test } from "node:test";
import { START, add, choose, createDemo, frameFor, linkAfter, set, settle, tick } from "./harness.js";

const RUNS = 500;
const STEPS = 60;

/** Return a function that gives whole numbers below its argument, always the same ones for a seed. */
function seeded(seed) {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

async function run(seed) {
  const random = seeded(seed);
  const uploads = [];
  const demo = createDemo({ resendUpload: () => new Promise((resolve) => uploads.push(resolve)) });
  let expected = START;

  function move(change, options) {
    demo.store.move(change, options);
    if (!demo.alert.startsWith("Too many")) expected = linkAfter(expected, [change]);
  }

  function slide() {
    const value = random(4);
    move(set("M", value), { continues: "slider M", neighbours: [set("M", value + 1)] });
  }

  // An edit may cancel a stalled move, which store.test.js covers. These ones wait for their frames.
  function chooseAndWait() {
    if (!demo.connected || uploads.length) return;
    move(choose(1 + random(2)));
    demo.answerAll();
  }

  function goBack() {
    if (!demo.history.index) return;
    demo.history.back();
    expected = demo.history.link();
  }

  function answerAhead() {
    const keys = demo.connected ? demo.sent.flatMap(({ ahead }) => ahead) : [];
    const key = keys[random(keys.length)];
    if (!key) return;
    // This answers a request with the same key too, as Python's own frame would.
    demo.pending = demo.pending.filter(({ want }) => want !== key);
    demo.store.receive(key, frameFor(key));
  }

  const answer = () => demo.pending.length && demo.answer();
  const steps = [
    slide,
    slide,
    () => move(set("x", random(4)), { continues: "drag", dragging: "fit" }),
    () => move(add(random(10))),
    chooseAndWait,
    goBack,
    () => demo.fire("pointerdown"),
    () => demo.fire("pointerup"),
    answer,
    answer,
    answerAhead,
    () => demo.pending.length && demo.answer({ needs: "a-b" }),
    () => uploads.shift()?.(true),
    () => demo.store.refresh(() => true),
    () => demo.disconnect(),
    () => demo.connected || demo.reconnect(),
    () => demo.connected || demo.reconnect(),
    () => tick(10 * random(60)),
  ];

  for (let step = 0; step < STEPS; step++) {
    steps[random(steps.length)]();
    await settle();
    assert.ok(demo.pending.length + uploads.length <= 1, "more than one request is in flight");
  }

  demo.fire("pointerup");
  if (!demo.connected) demo.reconnect();
  uploads.shift()?.(true);
  await settle();
  demo.answerAll();
  tick(1000);

  assert.deepEqual(demo.screen(), { ...frameFor(JSON.stringify([expected, [], ""])), newest: true });
  assert.equal(demo.history.link(), expected);
  assert.ok(demo.store.isSettled());
  assert.deepEqual(demo.pending, []);
}

test("every interleaving ends on the whole, fitted frame and the link for the last input", async () => {
  for (let seed = 1; seed <= RUNS; seed++) {
    await run(seed).catch((cause) => Promise.reject(new Error(`Seed ${seed} failed`, { cause })));
  }
});
