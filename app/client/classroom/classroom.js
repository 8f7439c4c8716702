// The live class: leading one, or following its screen and sending answers. Python decides what
// may be done; this keeps the browser's place in it, across reloads and lost connections.
import { remembered } from "../engine/local-storage.js";
import { patch } from "../engine/slots.js";

const RETRY_MS = 1500;

const codeIn = (link) => new URLSearchParams(link.split("?")[1]).get("class") ?? "";
const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export function createClassroom(page, { channel, store, history, journal, messages, holdsClasses }) {
  const card = page.find(".class-card");
  const chip = page.find(".class-chip");
  const secrets = remembered("secrets");
  const given = remembered("answers");
  const unsent = remembered("unsent");
  const members = remembered("member");
  let arrivedBare = !history.link().includes("preset=");
  let seat = null;
  let frame = null;

  const isFollowing = () => !seat.screen?.scene || frame.scene === seat.screen.scene;
  const answerKey = (asked) => `${seat.code} ${asked}`;

  async function join() {
    const mine = seat;
    members.set("token", members.get("token") ?? randomHex(16));
    const secret = secrets.get(mine.code.toUpperCase());
    const member = members.get("token");
    const request = { task: "join", code: mine.code, secret, member, page: history.page() };
    try {
      const { refused, code, leads, link } = await channel.task(request, { first: true });
      if (mine !== seat) return;
      if (refused) return leave(`${refused}.`);
      Object.assign(seat, { code, leads, joined: true, published: null });
      if (leads && link && arrivedBare) store.open(link);
      else shown(frame);
      arrivedBare = false;
      if (unsent.get(code) && !seat.sending) deliver(unsent.get(code), { reloaded: true });
    } catch (error) {
      if (error.cause === "lost" || mine !== seat) return;
      messages.alert(`Not in the class yet: ${error.message}.`);
      setTimeout(() => mine === seat && join(), RETRY_MS);
    }
  }

  function leave(why) {
    seat = null;
    store.move(["do", "leave"], { gesture: null });
    messages.alert(why);
    update();
  }

  /** One at a time, and the newest wins. */
  async function publish() {
    const mine = seat;
    const wanted = `${frame.base} ${mine.sharedUpload}`;
    if (!mine.joined || mine.publishing || mine.published === wanted || !frame.leads) return;
    mine.publishing = true;
    try {
      await store.task({ task: "show", agreed: mine.sharedUpload ?? "" });
      mine.published = wanted;
    } catch (error) {
      if (mine === seat && mine.joined) messages.alert(`The class cannot follow: ${error.message}.`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
    mine.publishing = false;
    if (mine === seat) publish();
  }

  /** With the student's own answer: the draft while its round is open, or else the one sent. */
  function follow({ keepsDraft = true } = {}) {
    const { link, asked, open } = seat.screen;
    const sent = given.get(answerKey(asked));
    const draft = keepsDraft && frame.round === asked && frame.draft ? frame.own_query : sent?.query;
    const own = [sent && `guess=${encodeURIComponent(sent.guess)}`, open && draft];
    if (link) store.open([link, ...own].filter(Boolean).join("&"));
  }

  /** `key` is the view that holds the answer. It is kept until the server has had its say. */
  async function deliver(key, { reloaded = false } = {}) {
    const mine = seat;
    unsent.set(mine.code, key);
    mine.sending = key;
    update();
    try {
      const { asked, ...answer } = await store.task({ task: "answer" }, { tries: Infinity, key });
      given.set(`${mine.code} ${asked}`, answer);
      if (mine === seat && (reloaded || !isFollowing())) follow({ keepsDraft: false });
    } catch (error) {
      messages.alert(`Your answer was not taken: ${error.message}.`);
    }
    if (mine.sending !== key) return;
    unsent.set(mine.code, "");
    mine.sending = "";
    update();
  }

  function standing() {
    if (seat.sending) return "Sending…";
    if (!isFollowing()) return "Return to class";
    if (seat.screen.private) return "Lecturer’s own data";
    return given.get(answerKey(seat.screen.asked))?.guess === frame.draft ? "Answer sent" : "In class";
  }

  function update() {
    page.root.classList.toggle("in-class", Boolean(seat));
    chip.hidden = !seat?.screen;
    if (!seat?.leads) card.replaceChildren();
    if (seat?.leads) publish();
    if (!seat?.screen) return;
    chip.textContent = standing();
    chip.classList.toggle("primary", !isFollowing());
  }

  /** What Python has to say about the class. */
  function hear(news) {
    if (!seat) return;
    if (news.ended) return leave("The class has ended.");
    if (news.card) {
      patch(card, news.card);
      if (seat.pool !== (seat.pool = news.pool)) store.refresh(({ pooled }) => pooled);
      return;
    }
    const before = seat.screen;
    const opens = news.open && !(before?.open && before.asked === news.asked);
    const isCalled = !before || opens || before.recall !== news.recall;
    const follows = isCalled || (isFollowing() && before.link !== news.link);
    // Back then leads to what the student was doing.
    if (isCalled && !isFollowing()) journal.push(frame.link);
    seat.screen = news;
    if (before && before.asked !== news.asked) messages.alert("");
    if (follows) follow();
    update();
  }

  function shown(latest) {
    frame = latest;
    const code = codeIn(frame.link);
    if (!store.isSettled()) return;
    if (code.toUpperCase() !== (seat?.code.toUpperCase() ?? "")) {
      // Back may lead to a page from before the class began, which must not end one's part in it.
      if (!code && seat.joined) return store.move(["set", "class", "", seat.code], { gesture: null });
      seat = code ? { code } : null;
      if (seat && !holdsClasses) return leave("A class needs a server, and this copy of the demos has none.");
      if (seat) join();
    } else if (seat?.leads && !frame.leads) {
      return store.move(["set", "lead", "", "on"], { gesture: null });
    }
    update();
  }

  const actions = {
    async "class-start"() {
      if (seat) return;
      const { code, secret } = await channel.task({ task: "start" });
      secrets.set(code, secret);
      store.move(["set", "class", "", code]);
      store.move(["set", "ask", "", "on"], { gesture: null });
    },
    "class-answer"() {
      // The server takes a first answer that was held up on the way, so a late one must stop here.
      if (seat.screen?.open && seat.screen.asked === frame.round) return deliver(store.currentKey());
      if (seat.screen) follow();
      messages.alert("That question has closed.");
    },
    "class-return": () => isFollowing() || follow(),
    async "class-recall"() {
      seat.published = null; // another tab may have led since
      await publish();
      await channel.task({ task: "recall" });
    },
    "class-end": () => confirm("End the class? Its answers go with it.") && channel.task({ task: "end" }),
    "class-code": () => card.classList.toggle("large"),
    "class-data"() {
      seat.sharedUpload = new URLSearchParams(frame.link.split("?")[1]).get("upload");
      publish();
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
      if (!seat) return;
      seat.joined = false;
      join();
    },
  };
}
