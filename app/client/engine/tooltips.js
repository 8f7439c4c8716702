// One small box beside whatever is pointed at: a term's meaning, or a plot's values there.
const HOVER_MS = 350;
const REST_MS = 40;
const GAP_PX = 10;

export function createTips(page, store) {
  const box = page.find(".tip");
  let timer = 0;
  let turn = 0;
  let reading = false;
  let tabbed = false;

  function hide() {
    clearTimeout(timer);
    turn++;
    box.hidden = true;
  }

  /** Under the rectangle if there is room, or else over it. */
  function place({ left, top, bottom }) {
    box.hidden = false;
    const { width, height } = box.getBoundingClientRect();
    const under = bottom + GAP_PX + height < innerHeight;
    box.style.left = `${Math.max(4, Math.min(left, innerWidth - width - 4))}px`;
    box.style.top = `${under ? bottom + GAP_PX : Math.max(4, top - GAP_PX - height)}px`;
  }

  function explain(source) {
    hide();
    const beside = source.closest(".control") ?? source; // clear of the slider under a caption
    box.textContent = source.dataset.tip;
    if (source.dataset.tip) place(beside.getBoundingClientRect());
  }

  /** Read out a plot where a pointer is, once the last reading has come. */
  function readAt(overlay, { clientX, clientY, pointerType }) {
    if (!("connected" in page.root.dataset)) return;
    const { left, top, width } = overlay.getBoundingClientRect();
    const thousandths = Math.round((1000 * (clientX - left)) / width);
    const { plot } = overlay.closest("[data-plot]").dataset;
    const ask = async () => {
      if (reading) return void (timer = setTimeout(ask, REST_MS));
      const mine = turn;
      reading = true;
      const { html } = await store.task({ task: "read", plot, thousandths }).catch(() => ({}));
      reading = false;
      if (mine !== turn) return;
      box.hidden = true;
      if (!html) return;
      box.innerHTML = html;
      // Clear of a finger, which would hide it.
      const y = pointerType === "touch" ? top - GAP_PX : clientY + GAP_PX;
      place({ left: clientX + 2 * GAP_PX, top: y, bottom: y });
    };
    clearTimeout(timer);
    timer = setTimeout(ask, REST_MS);
  }

  page.on("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    const source = target.closest("[data-tip]");
    if (source || !target.closest("[data-plot] .overlay")) hide();
    if (source) timer = setTimeout(() => explain(source), HOVER_MS);
  });

  page.on("pointermove", (event) => {
    const overlay = event.target.closest("[data-plot] .overlay");
    if (overlay && !event.buttons) readAt(overlay, event);
  });

  page.on("click", ({ target }) => {
    const source = target.closest("[data-tip]");
    // A mouse has had its say by hovering; a finger gets it with the tick.
    if (source && (!target.closest("label") || matchMedia("(hover: none)").matches)) explain(source);
  });

  page.on("focusin", ({ target }) => {
    const caption = target.closest(".control")?.querySelector("[data-tip]");
    const source = target.closest("[data-tip]") ?? caption;
    if (source && tabbed) explain(source);
  });

  page.on("keydown", ({ key }) => (tabbed = key === "Tab"), { capture: true });
  page.on("pointerdown", () => (tabbed = false), { capture: true });
  for (const type of ["pointerdown", "keydown", "focusout", "scroll"]) {
    page.on(type, hide, { capture: true });
  }
  page.on("pointerleave", ({ pointerType }) => pointerType === "touch" || hide());

  return { readAt };
}
