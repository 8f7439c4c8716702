import assert from "node:assert/strict";
import { describe, mock, test } from "node:test";
import { MOST_CHANGES, START, add, choose, createDemo, frameFor, set, settle, tick } from "./harness.js";

const SLIDER = { continues: "slider M" };
const DRAG = { continues: "press 1", dragging: "fit" };

/** Return the link, changes and hold of the oldest request that has not been answered. */
const asked = (demo) => JSON.parse(demo.pending[0].want);

describe("requests", () => {
  test("the page's own first frame is shown without asking", () => {
    const demo = createDemo();
    assert.equal(demo.screen().link, START);
    assert.deepEqual(demo.sent, []);
  });

  test("one is in flight at a time, and the next carries every change made meanwhile", () => {
    const demo = createDemo();
    for (const point of [1, 2, 3]) demo.click(add(point));
    assert.equal(demo.pending.length, 1);
    demo.answer();
    assert.equal(demo.screen().newest, false);
    assert.deepEqual(asked(demo), [START, [add(1), add(2), add(3)], ""]);
    demo.answer();
    assert.equal(demo.screen().newest, true);
    assert.equal(demo.sent.length, 2);
  });

  test("a change to a settled picture starts from that picture's link", () => {
    const demo = createDemo();
    demo.click(add(1));
    demo.answer();
    demo.click(add(2));
    assert.deepEqual(asked(demo), [`${START}&point=1`, [add(2)], ""]);
  });

  test("a slider's newest value replaces those before it", () => {
    const demo = createDemo();
    demo.click(add(1));
    for (const value of [1, 2, 3]) demo.store.move(set("N", value), { continues: "slider N" });
    demo.answer();
    assert.deepEqual(asked(demo)[1], [add(1), set("N", 3)]);
  });

  test("a slider that comes back to a value shows it from the cache", () => {
    const demo = createDemo();
    for (const value of [1, 2]) {
      demo.store.move(set("N", value), { continues: "slider N" });
      demo.answer();
    }
    demo.store.move(set("N", 1), { continues: "slider N" });
    assert.equal(demo.screen().link, `${START}&N=1`);
    assert.equal(demo.sent.length, 2);
  });

  test("an answer that comes after a newer frame was shown is not shown", () => {
    const demo = createDemo();
    demo.store.move(set("N", 1), { continues: "slider N" });
    demo.answer();
    for (const value of [2, 1]) demo.store.move(set("N", value), { continues: "slider N" });
    demo.answer();
    assert.deepEqual(demo.shown.filter(({ link }) => link.endsWith("N=2")), []);
    assert.ok(demo.store.isSettled());
  });

  test("a frame fetched ahead is asked for once, and shown only when it is wanted", () => {
    const demo = createDemo();
    demo.store.anticipate([choose(2)]);
    demo.store.anticipate([choose(2)]);
    assert.equal(demo.sent.length, 1);
    const [key] = demo.sent[0].ahead;
    demo.store.receive(key, frameFor(key));
    assert.equal(demo.screen().link, START);
    demo.click(choose(2));
    assert.equal(demo.screen().link, "demo?preset=2");
    assert.equal(demo.sent.length, 1);
  });

  test("a prerendered frame is shown at once, and its neighbours are asked for after painting", async () => {
    const demo = createDemo();
    demo.channel.prerendered = ({ link, changes }) => frameFor(JSON.stringify([link, changes, ""]));
    demo.store.move(set("M", 1), { ...SLIDER, neighbours: [set("M", 2)] });
    assert.equal(demo.screen().link, `${START}&M=1`);
    assert.deepEqual(demo.sent, []);
    tick(50);
    await settle();
    assert.deepEqual(JSON.parse(demo.sent[0].ahead[0])[1], [set("M", 2)]);
  });

  test("the cache forgets its oldest frames", () => {
    const demo = createDemo();
    for (let value = 1; value <= 250; value++) {
      demo.store.move(set("N", value), { continues: "slider N" });
      demo.answer();
    }
    demo.store.move(set("N", 100), { continues: "slider N" });
    assert.equal(demo.pending.length, 0);
    demo.store.move(set("N", 1), { continues: "slider N" });
    assert.equal(demo.pending.length, 1);
  });

  test("a change past the limit is refused with a message, and those before it are kept", () => {
    const demo = createDemo();
    demo.disconnect();
    for (let point = 0; point <= MOST_CHANGES; point++) demo.click(add(point));
    assert.match(demo.alert, /Too many changes/);
    demo.reconnect();
    assert.deepEqual(asked(demo)[1].at(-1), add(MOST_CHANGES - 1));
    demo.answer();
    demo.click(add("more"));
    assert.equal(demo.alert, "");
    assert.deepEqual(asked(demo)[1], [add("more")]);
  });
});

describe("gestures", () => {
  test("the axes are held while a slider is, and fit the picture once it is released", () => {
    const demo = createDemo();
    demo.fire("pointerdown");
    demo.store.move(set("M", 5), { ...SLIDER, neighbours: [set("M", 6)] });
    demo.answer();
    tick(1000);
    assert.equal(demo.screen().limits, "limits for M=0");
    assert.equal(demo.pending.length, 0);
    demo.fire("pointerup");
    demo.answer();
    assert.equal(demo.screen().limits, "limits for M=5");
    assert.deepEqual(JSON.parse(demo.sent.at(-1).ahead[0]), [START, [set("M", 6)], "limits for M=5"]);
  });

  test("the axes also fit if the slider was released before its frame came", () => {
    const demo = createDemo();
    demo.fire("pointerdown");
    demo.store.move(set("M", 5), SLIDER);
    demo.fire("pointerup");
    demo.answerAll();
    assert.equal(demo.screen().limits, "limits for M=5");
  });

  test("a brief frame is laid over the last one, and a whole one follows when the drag rests", () => {
    const demo = createDemo();
    demo.fire("pointerdown");
    demo.store.move(set("x", 1), DRAG);
    demo.answer();
    assert.deepEqual([demo.screen().link, demo.screen().title], [`${START}&x=1`, START]);
    tick(100);
    assert.equal(demo.pending.length, 0);
    tick(30);
    demo.answer();
    assert.deepEqual([demo.screen().brief, demo.screen().title], [undefined, `${START}&x=1`]);
  });

  test("a whole frame is asked for as soon as a drag ends", () => {
    const demo = createDemo();
    demo.fire("pointerdown");
    demo.store.move(set("x", 1), DRAG);
    demo.answer();
    demo.fire("pointerup");
    assert.equal(demo.pending[0].dragging, "");
  });

  test("a drag that follows an unanswered change asks for a whole frame", () => {
    const demo = createDemo();
    demo.click(set("N", 4));
    demo.store.move(set("x", 1), DRAG);
    demo.answer();
    assert.equal(demo.pending[0].dragging, "");
  });

  test("a key that repeats is one gesture, and the next press is another", () => {
    const demo = createDemo();
    for (const [value, repeat] of [[1, false], [2, true], [3, true], [4, false]]) {
      demo.fire("keydown", { repeat });
      demo.store.move(set("N", value), { continues: "slider N" });
      demo.answer();
    }
    assert.deepEqual(demo.history.entries, [START, `${START}&N=3`, `${START}&N=4`]);
  });

  test("an answer that comes after Back leaves the history as it is", () => {
    const demo = createDemo();
    for (const point of [1, 2]) {
      demo.click(add(point));
      demo.answer();
    }
    const entries = [...demo.history.entries];
    demo.click(add(3));
    demo.history.back();
    demo.answerAll();
    assert.equal(demo.screen().link, `${START}&point=1`);
    assert.deepEqual(demo.history.entries, entries);
  });
});

describe("outages", () => {
  test("a request that was lost is made again, with the changes made since", () => {
    const demo = createDemo();
    demo.click(add(1));
    demo.disconnect();
    demo.click(add(2));
    demo.reconnect();
    assert.deepEqual(asked(demo), [START, [add(1), add(2)], ""]);
  });

  test("a settled picture is not asked for again", () => {
    const demo = createDemo();
    demo.disconnect();
    demo.reconnect();
    assert.deepEqual(demo.sent, []);
  });

  test("unanswered changes can be repeated after a reload", () => {
    const before = createDemo();
    assert.equal(before.store.unanswered(), null);
    before.disconnect();
    before.click(add(1));
    const saved = JSON.stringify(before.store.unanswered());
    const after = createDemo();
    after.store.repeat(JSON.parse(saved));
    after.answer();
    assert.deepEqual(after.history.entries, [START, `${START}&point=1`]);
    assert.equal(after.store.unanswered(), null);
  });

  test("an edit cancels a move to another demo that has stalled, and keeps earlier edits", () => {
    const demo = createDemo();
    demo.disconnect();
    for (const change of [add(1), choose(2), choose(3), add(2)]) demo.click(change);
    assert.match(demo.alert, /could not be loaded yet/);
    demo.reconnect();
    demo.answerAll();
    assert.equal(demo.screen().link, `${START}&point=1&point=2`);
  });

  test("it does so too when the last change had led back to the same link", () => {
    const demo = createDemo();
    demo.click(set("N", 0));
    demo.answer();
    demo.disconnect();
    demo.click(choose(2));
    demo.click(add(1));
    demo.reconnect();
    demo.answerAll();
    assert.equal(demo.screen().link, `${START}&point=1`);
  });

  for (const [wait, link] of [[1000, "demo?preset=2&point=1"], [2000, `${START}&point=1`]]) {
    test(`with a connection, an edit ${wait} ms after an unanswered move ends at ${link}`, () => {
      const demo = createDemo();
      demo.click(choose(2));
      tick(wait);
      demo.click(add(1));
      demo.answerAll();
      assert.equal(demo.screen().link, link);
    });
  }

  test("a change that the person did not make cancels nothing", () => {
    const demo = createDemo();
    demo.disconnect();
    demo.click(choose(2));
    demo.store.move(set("class", "AB"), { gesture: null });
    demo.reconnect();
    demo.answerAll();
    assert.equal(demo.screen().link, "demo?preset=2&class=AB");
  });
});

describe("uploads", () => {
  test("a file that Python lacks is sent, and then the frame is asked for again", async () => {
    const resendUpload = mock.fn(async () => true);
    const demo = createDemo({ resendUpload });
    demo.click(set("upload", "a-b"));
    await demo.answer({ needs: "a-b" });
    assert.deepEqual(resendUpload.mock.calls[0].arguments, ["a-b"]);
    assert.equal(demo.screen().link, START);
    demo.answer();
    assert.equal(demo.screen().link, `${START}&upload=a-b`);
  });

  test("if the file cannot be sent, Python's frame is shown but not cached", async () => {
    const demo = createDemo();
    demo.store.open(`${START}&upload=a-b`);
    await demo.answer({ needs: "a-b" });
    assert.equal(demo.screen().needs, "a-b");
    assert.equal(demo.pending.length, 0);
    demo.store.open(`${START}&upload=a-b`);
    assert.equal(demo.pending.length, 1);
  });

  test("a page that opens with a file sends it once, though it connects meanwhile", async () => {
    let finish;
    const resendUpload = mock.fn(() => new Promise((resolve) => (finish = resolve)));
    const demo = createDemo({ resendUpload, first: { needs: "a-b" } });
    demo.reconnect();
    while (demo.pending.length) demo.answer({ needs: "a-b" });
    finish(true);
    await settle();
    demo.answerAll();
    assert.equal(resendUpload.mock.callCount(), 1);
    assert.equal(demo.screen().needs, undefined);
  });
});

describe("tasks", () => {
  const lost = new Error("the connection was lost", { cause: "lost" });
  const needsFile = Object.assign(new Error("no such file"), { needs: "a-b" });

  /** Return a channel's `task` that fails with each of `errors` in turn, and then echoes its message. */
  const failing = (...errors) => mock.fn(async (message) => (errors.length ? Promise.reject(errors.shift()) : message));

  test("a task is about the newest input, and survives a lost connection and a missing file", async () => {
    const demo = createDemo({ task: failing(lost, needsFile), resendUpload: async () => true });
    demo.click(add(1));
    const { key } = await demo.store.task({ task: "share" });
    assert.deepEqual(JSON.parse(key), [START, [add(1)], ""]);
  });

  test("it fails after three tries", async () => {
    await assert.rejects(createDemo({ task: failing(lost, lost, lost) }).store.task({ task: "share" }), lost);
  });

  test("it fails at once if Python refuses it, or its file cannot be sent", async () => {
    for (const error of [new Error("no"), needsFile]) {
      await assert.rejects(createDemo({ task: failing(error) }).store.task({ task: "share" }), error);
    }
  });
});

describe("refresh", () => {
  const isStale = ({ pooled }) => pooled;

  test("asks again for the frame on the screen only if it is out of date", () => {
    const demo = createDemo();
    demo.store.refresh(isStale);
    assert.deepEqual(demo.sent, []);
    demo.click(add(1));
    demo.answer({ pooled: "1 answer" });
    demo.store.refresh(isStale);
    demo.answer({ pooled: "2 answers" });
    assert.equal(demo.screen().pooled, "2 answers");
    assert.equal(demo.pending.length, 0);
    assert.equal(demo.history.entries.length, 2);
  });

  test("asks once more for a frame that was in flight at the time", () => {
    const demo = createDemo();
    demo.click(add(1));
    demo.store.refresh(isStale);
    demo.answer({ pooled: "1 answer" });
    demo.answer({ pooled: "2 answers" });
    assert.equal(demo.screen().pooled, "2 answers");
    assert.equal(demo.pending.length, 0);
  });
});
