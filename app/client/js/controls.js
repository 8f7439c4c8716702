// Inputs and buttons. Each names its own change, in attributes that Python wrote.
import { anticipate, move } from "./store.js";

const STEPS_AHEAD = [1, -1, 2, -2, 3, -3];

/** The box that holds text which the person has not yet entered. */
export let typing = null;

const changeOf = (input, value) => ["set", input.dataset.set, input.dataset.part ?? "", value];
const sliderId = (slider) => `slider ${slider.dataset.set}`;

function neighbours(slider) {
  const probe = slider.cloneNode();
  const values = STEPS_AHEAD.map((steps) => {
    probe.value = slider.value;
    probe.stepUp(steps);
    return probe.value;
  });
  return [...new Set(values)].map((value) => changeOf(slider, value));
}

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.set) return;
  if (target.type === "range") {
    move(changeOf(target, target.value), sliderId(target), neighbours(target));
  } else if (target.type === "text") {
    typing = target;
  }
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.set || target.type === "range") return;
  typing = null;
  const checked = target.checked ? "on" : "off";
  move(changeOf(target, target.type === "checkbox" ? checked : target.value));
});

document.addEventListener("focusout", () => (typing = null));

document.addEventListener("click", (event) => {
  const source = event.target.closest("[data-change]");
  if (!source || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (source.ariaDisabled !== "true") move(JSON.parse(source.dataset.change));
});

function lookAhead(element) {
  const source = element.closest?.("[data-change]");
  if (element.type === "range") anticipate(neighbours(element), sliderId(element));
  else if (source) anticipate([JSON.parse(source.dataset.change)]);
}

for (const type of ["focusin", "pointerover"]) {
  document.addEventListener(type, ({ target }) => lookAhead(target));
}
