// Turns what the person does with inputs and buttons into changes. Python writes each one's change
// into its `data-set` or `data-change` attribute.
const STEPS_AHEAD = [1, -1, 2, -2, 3, -3];

/** @type {(input: HTMLElement, value: string) => Change} */
const changeOf = (input, value) => ["set", input.dataset.set ?? "", input.dataset.part ?? "", value];
const nameOf = (/** @type {HTMLElement} */ slider) => `slider ${slider.dataset.set}`;

/**
 * Return the change that moves a slider `steps` stops on from the value `from`.
 * @param {HTMLInputElement} slider
 * @param {string} from
 * @param {number} steps
 */
export function changeBySteps(slider, from, steps) {
  // A copy of the input rounds the value to one of its stops, as it would for a key press.
  const copy = slider.cloneNode();
  copy.value = String(Number(from) + steps * Number(slider.step));
  return changeOf(slider, copy.value);
}

/** @param {HTMLInputElement} slider */
function neighbours(slider) {
  const changes = STEPS_AHEAD.map((steps) => changeBySteps(slider, slider.value, steps));
  // Near an end of the slider several of them are the same.
  return [...new Map(changes.map((change) => [change.at(-1), change])).values()];
}

/**
 * @param {Page} page
 * @param {Store} store
 */
export function attachControls(page, store) {
  /** @type {HTMLElement | null} The box that holds text which the person has not yet entered. */
  let typing = null;

  page.on("input", ({ target }) => {
    if (!target.dataset.set) return;
    if (target.type === "range") {
      store.move(changeOf(target, target.value), { continues: nameOf(target), neighbours: neighbours(target) });
    } else if (target.type === "text") {
      typing = target;
    }
  });

  page.on("change", ({ target }) => {
    if (!target.dataset.set || target.type === "range") return;
    typing = null;
    const checked = target.matches(":checked") ? "on" : "off";
    store.move(changeOf(target, target.type === "checkbox" ? checked : target.value));
  });

  page.on("keydown", (event) => {
    if (event.key !== "Enter" || event.target.dataset.set !== "guess") return;
    event.preventDefault();
    const send = page.find(".buttons .primary");
    send?.focus(); // leaving the box enters its text, and puts a phone's keyboard away
    send?.click();
  });

  page.on("focusout", () => (typing = null));

  page.on("click", (event) => {
    const source = event.target.closest("[data-change]");
    if (!source || (source.matches("[href]") && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    // A student who is offline must still see which answer they have chosen.
    for (const choice of source.closest(".choices")?.children ?? []) choice.setAttribute("aria-pressed", String(choice === source));
    if (!source.matches("[aria-disabled=true]")) store.move(JSON.parse(source.dataset.change));
  });

  page.on(["focusin", "pointerover"], ({ target }) => {
    const slider = target.closest("[type=range]");
    const source = target.closest("[data-change]");
    if (slider) store.anticipate(neighbours(slider), nameOf(slider));
    else if (source) store.anticipate([JSON.parse(source.dataset.change)]);
  });

  return {
    /** Show the frame's values in every input, except one that is being typed in. */
    reset() {
      for (const input of page.findAll("[data-set]")) {
        if (input === typing) continue;
        if ("options" in input) input.value = input.querySelector("[selected]").value;
        else if (input.type === "checkbox") input.checked = input.defaultChecked;
        else if (input.value !== input.defaultValue) input.value = input.defaultValue;
      }
    },
  };
}
