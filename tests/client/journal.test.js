import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { createJournal } from "../../app/client/engine/history.js";
import { START, createHistory, tick, useMockTime } from "./harness.js";

let history, journal;

beforeEach(() => {
  useMockTime();
  history = createHistory();
  journal = createJournal({}, history);
  journal.onTravel(() => {});
});

test("each gesture leaves one entry, with its last link", () => {
  for (const links of [["a1", "a2", "a3"], ["b1", "b2"]]) {
    const gesture = { held: true };
    for (const link of links) journal.record(link, gesture);
  }
  tick(400);
  assert.deepEqual(history.entries, [START, "a3", "b2"]);
});

test("a gesture that leaves the link as it was adds no entry", () => {
  journal.record(START, { held: false });
  assert.deepEqual(history.writes, []);
});

test("a frame that the person did not ask for replaces the current entry", () => {
  journal.record("lecturer", null);
  assert.deepEqual(history.entries, ["lecturer"]);
});

test("flush writes a waiting link at once", () => {
  const gesture = { held: true };
  for (const link of ["a1", "a2"]) journal.record(link, gesture);
  assert.equal(history.link(), "a1");
  journal.flush();
  assert.equal(history.link(), "a2");
});

test("Back drops a waiting link, which would overwrite the entry that it went to", () => {
  const gesture = { held: true };
  for (const link of ["a1", "a2"]) journal.record(link, gesture);
  history.back();
  tick(1000);
  assert.equal(history.link(), START);
});

test("a minute's drag stays within Safari's limit", () => {
  const gesture = { held: true };
  for (let frame = 1; frame <= 3000; frame++) {
    journal.record(`a${frame}`, gesture);
    tick(20);
  }
  tick(400);
  assert.equal(history.refusals, 0);
  assert.deepEqual(history.entries, [START, "a3000"]);
});

test("once quick presses have passed Safari's limit, the last link is written when it allows", () => {
  for (let press = 1; press <= 150; press++) journal.record(`a${press}`, { held: false });
  assert.equal(history.link(), "a100");
  tick(31_000);
  assert.equal(history.link(), "a150");
});

test("any other error from the history is not hidden", () => {
  history.push = () => assert.fail("broken");
  assert.throws(() => journal.record("a", { held: false }), /broken/);
});
