// Stops a finger that scrolls the page from moving a slider. Browsers move one as soon as a finger
// lands on its track, so this holds the value back until the touch turns out to be a tap or a slide.
const SLIDE_PX = 8;

/** @param {Page} page */
export function holdSlidersForScrolls(page) {
  /**
   * A touch on a slider that may yet be a scroll. `wanted` is the value that is being held back.
   * @type {{slider: HTMLInputElement, before: string, wanted?: string, x: number, y: number} | null}
   */
  let touch = null;

  function release() {
    const { slider, wanted } = touch ?? {};
    touch = null;
    if (!slider || wanted === undefined) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  page.on("pointerdown", ({ target, pointerType, clientX: x, clientY: y }) => {
    const slider = target.closest("[type=range]");
    touch = slider && pointerType !== "mouse" ? { slider, before: slider.value, x, y } : null;
  }, { capture: true });

  page.on("input", (event) => {
    if (!touch || event.target !== touch.slider) return;
    event.stopImmediatePropagation();
    [touch.wanted, touch.slider.value] = [touch.slider.value, touch.before];
  }, { capture: true });

  page.on("pointermove", ({ clientX, clientY }) => {
    if (touch && Math.abs(clientX - touch.x) > Math.max(SLIDE_PX, Math.abs(clientY - touch.y))) release();
  });

  page.on("pointerup", ({ clientY }) => touch && Math.abs(clientY - touch.y) < 2 * SLIDE_PX && release());
  page.on("keydown", () => (touch = null), { capture: true });
  // Not at pointercancel: after the browser has taken a touch for a scroll, the slider may yet move.
  page.on("touchend", () => (touch = null));
}
