// Makes a double click or tap on a button act only once. Its second click would otherwise land on
// whatever the first one had put in that place.

const DOUBLE_TAP_MS = 350;
const DOUBLE_CLICK_MS = 500;
const NEAR_PX = 12;
const ACTS_ONCE = "button:not([data-repeats], [data-handle]), a, label, summary, [type=checkbox]";

/** @param {Page} page */
export function ignoreSecondClicks(page) {
  /** @type {MouseEvent | null} The last click, if it was on something that acts once. */
  let first = null;
  let isSecond = false;

  /** @param {Event} event */
  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Only mouse events count their clicks, and Safari's do not count taps.
  page.on("pointerdown", (event) => {
    const isFinger = event.pointerType === "touch";
    const isSoon = first && event.timeStamp - first.timeStamp < (isFinger ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS);
    const isNear = first && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < NEAR_PX;
    isSecond = Boolean(isSoon && isNear && isFinger);
    if (isSoon && isNear && event.target.closest(".overlay")) event.stopImmediatePropagation();
  }, { capture: true });

  page.on("mousedown", (event) => {
    isSecond ||= Boolean(first) && event.detail === 2;
    if (isSecond) ignore(event);
  }, { capture: true });

  page.on("click", (event) => {
    const isByPointer = event.detail > 0;
    if (isSecond && isByPointer) ignore(event);
    const actsOnce = isByPointer && !isSecond && event.target.closest(ACTS_ONCE);
    first = actsOnce ? event : null;
    isSecond = false;
  }, { capture: true });
}
