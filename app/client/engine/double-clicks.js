// A double click or tap acts once. Its second half would land on whatever the first had put there.
const DOUBLE_TAP_MS = 350;
const DOUBLE_CLICK_MS = 500;
const NEAR_PX = 12;
const ACTS_ONCE = "button:not([data-repeats], [data-handle]), a, label, summary, [type=checkbox]";

export function ignoreSecondClicks(page) {
  /** The last click, if it was on something that acts once. */
  let first = null;
  let isSecond = false;

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Only mouse events count their clicks, and Safari's do not count taps.
  page.on("pointerdown", (event) => {
    const isFinger = event.pointerType === "touch";
    const isSoon = first && event.timeStamp - first.at < (isFinger ? DOUBLE_TAP_MS : DOUBLE_CLICK_MS);
    const isAgain = isSoon && Math.hypot(event.clientX - first.x, event.clientY - first.y) < NEAR_PX;
    isSecond = isAgain && isFinger;
    if (isAgain && event.target.closest(".overlay")) event.stopImmediatePropagation();
  }, { capture: true });

  page.on("mousedown", (event) => {
    isSecond ||= Boolean(first) && event.detail === 2;
    if (isSecond) ignore(event);
  }, { capture: true });

  page.on("click", (event) => {
    const isByPointer = event.detail > 0;
    if (isSecond && isByPointer) ignore(event);
    const arms = isByPointer && !isSecond && event.target.closest(ACTS_ONCE);
    first = arms ? { x: event.clientX, y: event.clientY, at: event.timeStamp } : null;
    isSecond = false;
  }, { capture: true });
}
