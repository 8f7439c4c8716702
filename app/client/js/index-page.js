// On the index, say how many of each demo's steps this browser has answered.
import { remembered } from "./memory.js";

function markProgress() {
  const done = remembered("done").names();
  for (const place of document.querySelectorAll("[data-steps-of]")) {
    const count = done.filter((name) => name.startsWith(`${place.dataset.stepsOf}/`)).length;
    place.textContent = count ? `${count} of ${place.dataset.steps} answered` : "";
  }
}

addEventListener("pageshow", markProgress);
markProgress();
