// Runs the browser's side of a live class: leading one, or following its screen and sending answers.
// Python decides what may be done. This keeps the membership across reloads and lost connections.
import { remembered } from "../engine/local-storage.js";
import { patch } from "../engine/slots.js";
import { pause } from "../engine/waiting.js";

const RETRY_MS = 1500;

const codeIn = (/** @type {string} */ link) => new URLSearchParams(link.split("?")[1]).get("class") ?? "";
const randomHex = (/** @type {number} */ bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {Page} page
 * @param {ClassroomParts} parts
 */
export function createClassroom(page, { channel, store, history, journal, messages, holdsClasses }) {
  const card = page.find(".class-card");
  const chip = page.find(".class-chip");
  const secrets = remembered("secrets");
  const sentAnswers = remembered("answers");
  const unsent = remembered("unsent");
  const members = remembered("member");
  let cameWithoutPreset = !history.link().includes("preset=");
  /** @type {Membership | null} */
  let membership = null;
  /** @type {Frame} The frame on the screen. */
  let frame;

  const isFollowing = () => !membership?.screen?.scene || frame.scene === membership.screen.scene;
  const answerKey = (/** @type {string} */ asked) => `${membership?.code} ${asked}`;

  /** @param {Membership} mine */
  async function join(mine) {
    members.set("token", members.get("token") ?? randomHex(16));
    const secret = secrets.get(mine.code.toUpperCase());
    const member = members.get("token");
    /** @type {Task<"join">} */
    const request = { task: "join", code: mine.code, secret, member, page: history.page?.() };
    try {
      const { refused, code, leads, link } = await channel.task(request, { first: true });
      if (mine !== membership) return;
      if (refused) return leave(`${refused}.`);
      Object.assign(mine, { code, leads, joined: true, published: null });
      if (leads && link && cameWithoutPreset) store.open(link);
      else shown(frame);
      cameWithoutPreset = false;
      if (unsent.get(code) && !mine.sending) deliver(mine, unsent.get(code), { reloaded: true });
    } catch (error) {
      const { cause, message } = /** @type {TaskError} */ (error);
      if (cause === "lost" || mine !== membership) return;
      messages.alert(`Not in the class yet: ${message}.`);
      setTimeout(() => mine === membership && join(mine), RETRY_MS);
    }
  }

  /** @param {string} why */
  function leave(why) {
    membership = null;
    store.move(["do", "leave"], { gesture: null });
    messages.alert(why);
    update();
  }

  /**
   * Show the lecturer's screen to the class. Screens are sent one at a time, and the newest wins.
   * @param {Membership} mine
   */
  async function publish(mine) {
    const wanted = `${frame.base} ${mine.sharedUpload}`;
    if (!mine.joined || mine.publishing || mine.published === wanted || !frame.leads) return;
    mine.publishing = true;
    try {
      await store.task({ task: "show", agreed: mine.sharedUpload ?? "" });
      mine.published = wanted;
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (mine === membership && mine.joined) messages.alert(`The class cannot follow: ${message}.`);
      await pause(RETRY_MS);
    }
    mine.publishing = false;
    if (mine === membership) publish(mine);
  }

  /**
   * Open the lecturer's screen with the student's own answer on it: the draft while its round is open,
   * or else the one that was sent.
   */
  function follow({ keepsDraft = true } = {}) {
    if (!membership?.screen) return;
    const { link, asked, open } = membership.screen;
    const sent = sentAnswers.get(answerKey(asked));
    const draft = keepsDraft && frame.round === asked && frame.draft ? frame.own_query : sent?.query;
    const own = [sent && `guess=${encodeURIComponent(sent.guess)}`, open && draft];
    if (link) store.open([link, ...own].filter(Boolean).join("&"));
  }

  /**
   * Send an answer. It is remembered until the server has accepted or refused it.
   * @param {Membership} mine
   * @param {string} key The key of the request that holds the answer.
   */
  async function deliver(mine, key, { reloaded = false } = {}) {
    unsent.set(mine.code, key);
    mine.sending = key;
    update();
    try {
      const { asked, ...answer } = await store.task({ task: "answer" }, { tries: Infinity, key });
      sentAnswers.set(`${mine.code} ${asked}`, answer);
      if (mine === membership && (reloaded || !isFollowing())) follow({ keepsDraft: false });
    } catch (error) {
      messages.alert(`Your answer was not taken: ${/** @type {Error} */ (error).message}.`);
    }
    if (mine.sending !== key) return;
    unsent.set(mine.code, "");
    mine.sending = "";
    update();
  }

  /** @param {ClassScreen} screen */
  function chipText(screen) {
    if (membership?.sending) return "Sending…";
    if (!isFollowing()) return "Return to class";
    if (screen.private) return "Lecturer’s own data";
    return sentAnswers.get(answerKey(screen.asked))?.guess === frame.draft ? "Answer sent" : "In class";
  }

  function update() {
    page.root.classList.toggle("in-class", Boolean(membership));
    chip.hidden = !membership?.screen;
    if (!membership?.leads) card.replaceChildren();
    if (membership?.leads) publish(membership);
    if (!membership?.screen) return;
    chip.textContent = chipText(membership.screen);
    chip.classList.toggle("primary", !isFollowing());
  }

  /** @param {ClassNews} news */
  function hear(news) {
    if (!membership) return;
    if ("ended" in news) return leave("The class has ended.");
    if ("card" in news) {
      patch(card, news.card);
      if (membership.pool !== (membership.pool = news.pool)) store.refresh(({ pooled }) => pooled);
      return;
    }
    const before = membership.screen;
    const opens = news.open && !(before?.open && before.asked === news.asked);
    const isCalled = !before || opens || before.recall !== news.recall;
    const follows = isCalled || (isFollowing() && before.link !== news.link);
    // Back then leads to what the student was doing.
    if (isCalled && !isFollowing()) journal.push(frame.link);
    membership.screen = news;
    if (before && before.asked !== news.asked) messages.alert("");
    if (follows) follow();
    update();
  }

  /** @param {Frame} latest */
  function shown(latest) {
    frame = latest;
    const code = codeIn(frame.link);
    if (!store.isSettled()) return;
    if (code.toUpperCase() !== (membership?.code.toUpperCase() ?? "")) {
      // Back may lead to a page from before the class began, which must not end one's part in it.
      if (!code && membership?.joined) return store.move(["set", "class", "", membership.code], { gesture: null });
      membership = code ? { code } : null;
      if (membership && !holdsClasses) return leave("A class needs a server, and this copy of the demos has none.");
      if (membership) join(membership);
    } else if (membership?.leads && !frame.leads) {
      return store.move(["set", "lead", "", "on"], { gesture: null });
    }
    update();
  }

  /** @type {Actions} */
  const actions = {
    async "class-start"() {
      if (membership) return;
      const { code, secret } = await channel.task({ task: "start" });
      secrets.set(code, secret);
      store.move(["set", "class", "", code]);
      store.move(["set", "ask", "", "on"], { gesture: null });
    },
    "class-answer"() {
      // The server takes a first answer that was held up on the way, so a late one must stop here.
      const { open, asked } = membership?.screen ?? {};
      if (membership && open && asked === frame.round) return deliver(membership, store.currentKey());
      follow();
      messages.alert("That question has closed.");
    },
    "class-return": () => isFollowing() || follow(),
    async "class-recall"() {
      if (!membership) return;
      membership.published = null; // another tab may have led since
      await publish(membership);
      await channel.task({ task: "recall" });
    },
    "class-end": () => confirm("End the class? Its answers go with it.") && channel.task({ task: "end" }),
    "class-code": () => card.classList.toggle("large"),
    "class-data"() {
      if (!membership) return;
      membership.sharedUpload = new URLSearchParams(frame.link.split("?")[1]).get("upload");
      publish(membership);
    },
    "own-sample": () => store.move(["set", "seed", "", String(parseInt(randomHex(4), 16))]),
  };

  page.root.classList.toggle("holds-classes", holdsClasses);
  return {
    actions,
    shown,
    hear,

    /** The next session has to be told who this is, before anything else that waits for it. */
    disconnected() {
      if (!membership) return;
      membership.joined = false;
      join(membership);
    },
  };
}
