// Play moves a slider through its stops as one gesture, which leaves one entry in the history.
const WHOLE_RUN_MS = 8000;
const SLOWEST_MS = 600;
const FASTEST_MS = 70;
const CONTINUES = "play";

export function attachPlay(page, store) {
  let timer = 0;
  let gesture = null;
  let next = 0;

  function stop() {
    if (!timer) return;
    clearInterval(timer);
    timer = 0;
    page.find("[data-play]")?.setAttribute("aria-pressed", false);
    store.release(gesture);
  }

  function start(button) {
    const name = button.dataset.play;
    const slider = page.find(`[type=range][data-set="${name}"]`);
    if (!slider) return;
    const probe = slider.cloneNode();
    const count = Math.round((slider.max - slider.min) / slider.step) + 1;
    const changeAt = (stop) => {
      probe.value = Number(slider.min) + stop * slider.step;
      return ["set", name, "slider", probe.value];
    };
    if (!store.continuing(CONTINUES) || next >= count) [gesture, next] = [{}, 0];
    gesture.held = true;
    const advance = () => {
      const neighbours = [1, 2, 3].map((ahead) => changeAt(next + ahead));
      store.move(changeAt(next), { continues: CONTINUES, neighbours, gesture });
      if (++next === count) stop();
    };
    // Anything else that the person does takes over.
    const tick = () => (store.continuing(CONTINUES) ? advance() : stop());
    timer = setInterval(tick, Math.min(SLOWEST_MS, Math.max(FASTEST_MS, WHOLE_RUN_MS / count)));
    button.setAttribute("aria-pressed", true);
    advance();
  }

  page.on("click", ({ target }) => {
    const button = target.closest("[data-play]");
    if (button && timer) stop();
    else if (button) start(button);
  });
  page.signal.addEventListener("abort", () => clearInterval(timer));
}
