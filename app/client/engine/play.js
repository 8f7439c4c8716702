// Runs the Play button, which moves a slider through its stops. The whole run is one gesture, so it
// leaves one entry in the history.
import { changeBySteps } from "./controls.js";

const WHOLE_RUN_MS = 8000;
const SLOWEST_MS = 600;
const FASTEST_MS = 70;
const CONTINUES = "play";

/**
 * @param {Page} page
 * @param {Store} store
 */
export function attachPlay(page, store) {
  let timer = 0;
  let gesture = { held: false };
  /** The next stop. A run that has been paused goes on from here. */
  let next = 0;

  function stop() {
    if (!timer) return;
    clearInterval(timer);
    timer = 0;
    page.find("[data-play]")?.setAttribute("aria-pressed", "false");
    store.release(gesture);
  }

  /** @param {HTMLElement} button */
  function start(button) {
    const slider = page.findAll("[type=range]").find(({ dataset }) => dataset.set === button.dataset.play);
    if (!slider) return;
    const count = Math.round((Number(slider.max) - Number(slider.min)) / Number(slider.step)) + 1;
    const changeAt = (/** @type {number} */ stop) => changeBySteps(slider, slider.min, stop);
    if (!store.continuing(CONTINUES) || next >= count) [gesture, next] = [{ held: true }, 0];
    gesture.held = true;
    const advance = () => {
      const neighbours = [1, 2, 3].map((ahead) => changeAt(next + ahead));
      store.move(changeAt(next), { continues: CONTINUES, neighbours, gesture });
      if (++next === count) stop();
    };
    // Any other change that the person makes stops the run.
    const tick = () => (store.continuing(CONTINUES) ? advance() : stop());
    timer = setInterval(tick, Math.min(SLOWEST_MS, Math.max(FASTEST_MS, WHOLE_RUN_MS / count)));
    button.setAttribute("aria-pressed", "true");
    advance();
  }

  page.on("click", ({ target }) => {
    const button = target.closest("[data-play]");
    if (button && timer) stop();
    else if (button) start(button);
  });
  page.signal.addEventListener("abort", () => clearInterval(timer));
}
