// The lecturer's side of a class. What the lecturer does in this tab is sent to the class's record,
// and whatever else changes that record, such as another tab, is shown here.
import { createQueue, pause } from "../engine/waiting.js";

const RETRY_MS = 1000;

/**
 * Tell whether the lecturer chose this demo, from the index or the notes, and did not just reload.
 * @param {string} link The link that the page was opened at.
 */
function wasChosen(link) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return arrival?.type === "navigate" && !link.includes("class=");
}

/** @type {CreateRole} */
export function createLeader(page, { store, journal, messages, slots }, mine, firstLink) {
  const tab = String(Math.random());
  const inTurn = createQueue();
  /** @type {ClassNews | undefined} The news that has been acted on. */
  let seen;
  /** The link that the server already knows of, or null while the class's own is being opened. */
  let known = /** @type {string | null} */ ("");
  let isPublishing = false;
  let isStopped = false;

  const hasMoved = () => !isStopped && known !== null && mine.frame().base !== known;

  /** Send the current picture to the class. One is sent at a time, and the newest wins. */
  async function publish() {
    if (isPublishing || !mine.isJoined || !hasMoved()) return;
    isPublishing = true;
    try {
      await inTurn(async () => {
        const { base } = mine.frame();
        if (!hasMoved()) return;
        await store.task({ task: "show", tab }, { tries: 2 });
        if (known !== null) known = base;
      });
    } catch (error) {
      if (mine.isJoined && !isStopped) messages.alert(`The class cannot follow: ${/** @type {Error} */ (error).message}.`);
      await pause(RETRY_MS);
    }
    isPublishing = false;
    publish();
  }

  /** @param {ClassNews} news */
  function hear(news) {
    const isOurs = news.tab === tab;
    const hasChanged = seen ? news.turn !== seen.turn || (!isOurs && news.link !== seen.link) : !wasChosen(firstLink);
    seen = news;
    slots.keep(page.root, news.pieces ?? {});
    messages.status("class", news.trouble ? `The class is held up: ${news.trouble}.` : "");
    if (!hasChanged || !news.link) return;
    if (isOurs && news.link !== mine.frame().link) journal.push(mine.frame().link);
    known = null;
    store.open(news.link);
  }

  return {
    joined({ news }) {
      if (seen) return messages.alert("");
      // Hold back stays as it was when a link from the index or the notes is opened.
      if (!wasChosen(firstLink) || !news.link.includes("ask=on")) return;
      store.move(["set", "class", "", mine.code], { gesture: null });
      store.move(["set", "ask", "", "on"], { gesture: null });
    },

    update(news) {
      if (news !== seen) hear(news);
      if (known === null && store.isSettled()) known = mine.frame().base;
      publish();
    },

    /**
     * Send a command to the class. It is not queued while offline, because a few presses on a
     * clicker that seems dead would later reveal the answer.
     */
    act(name) {
      if (!mine.isJoined) return messages.alert("The class cannot be reached just now. Try again in a moment.");
      messages.alert("");
      inTurn(() => store.task({ task: "command", name, tab, turn: seen?.turn })).catch((error) => {
        messages.alert(`The class has not moved: ${error.message}.`);
      });
    },

    stop() {
      isStopped = true;
      slots.keep(page.root, { class_card: "", class_line: "" });
    },
  };
}
