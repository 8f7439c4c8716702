// Inputs and buttons. Each names its own change, in attributes that Python wrote.
const STEPS_AHEAD = [1, -1, 2, -2, 3, -3];

const changeOf = (input, value) => ["set", input.dataset.set, input.dataset.part ?? "", value];
const sliding = (slider) => ({ continues: `slider ${slider.dataset.set}` });

function neighbours(slider) {
  const probe = slider.cloneNode();
  const values = STEPS_AHEAD.map((steps) => {
    // The input rounds this to one of its stops, as it would a key press.
    probe.value = slider.valueAsNumber + steps * slider.step;
    return probe.value;
  });
  return [...new Set(values)].map((value) => changeOf(slider, value));
}

export function attachControls(page, store) {
  /** The box that holds text which the person has not yet entered. */
  let typing = null;

  page.on("input", ({ target }) => {
    if (!target.dataset.set) return;
    if (target.type === "range") {
      const options = { ...sliding(target), neighbours: neighbours(target) };
      store.move(changeOf(target, target.value), options);
    } else if (target.type === "text") {
      typing = target;
    }
  });

  page.on("change", ({ target }) => {
    if (!target.dataset.set || target.type === "range") return;
    typing = null;
    const checked = target.checked ? "on" : "off";
    store.move(changeOf(target, target.type === "checkbox" ? checked : target.value));
  });

  page.on("keydown", (event) => {
    if (event.key !== "Enter" || event.target.dataset.set !== "guess") return;
    event.preventDefault();
    const send = page.find(".guide .primary");
    send.focus(); // leaving the box enters its text, and puts a phone's keyboard away
    send.click();
  });

  page.on("focusout", () => (typing = null));

  page.on("click", (event) => {
    const source = event.target.closest("[data-change]");
    if (!source || (source.href && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    event.preventDefault();
    if (!source.matches("[aria-disabled=true]")) store.move(JSON.parse(source.dataset.change));
  });

  for (const type of ["focusin", "pointerover"]) {
    page.on(type, ({ target }) => {
      const source = target.closest("[data-change]");
      if (target.type === "range") store.anticipate(neighbours(target), sliding(target));
      else if (source) store.anticipate([JSON.parse(source.dataset.change)]);
    });
  }

  return {
    /** Show the frame's values in every input, except one that is being typed in. */
    reset() {
      for (const input of page.root.querySelectorAll("[data-set]")) {
        if (input === typing) continue;
        if (input.options) input.value = input.querySelector("[selected]").value;
        else if (input.type === "checkbox") input.checked = input.defaultChecked;
        else if (input.value !== input.defaultValue) input.value = input.defaultValue;
      }
    },
  };
}
