// Browsers move a slider as soon as a finger lands on its track, though the finger may have come
// to scroll. This holds the value back until the touch has turned out to be a tap or a slide.
const SLIDE_PX = 8;

export function holdSlidersForScrolls(page) {
  /** The slider under a finger that has yet to show what it wants. */
  let touch = null;

  function release() {
    const { slider, wanted } = touch;
    touch = null;
    if (wanted === undefined) return;
    slider.value = wanted;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  page.on("pointerdown", ({ target: slider, pointerType, clientX: x, clientY: y }) => {
    touch = pointerType !== "mouse" && slider.type === "range" ? { slider, before: slider.value, x, y } : null;
  }, { capture: true });

  page.on("input", (event) => {
    if (event.target !== touch?.slider) return;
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
