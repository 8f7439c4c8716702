// On the index, say how many of each demo's steps this browser has answered.
import { remembered } from "../engine/local-storage.js";
import { installServiceWorker } from "../transports/offline.js";

function markProgress() {
  /** @type {string[]} */
  const done = remembered("done").names();
  /** @type {NodeListOf<HTMLElement>} */
  const places = document.querySelectorAll("[data-steps-of]");
  for (const place of places) {
    const count = done.filter((name) => name.startsWith(`${place.dataset.stepsOf}/`)).length;
    place.textContent = count ? `${count} of ${place.dataset.steps} answered` : "";
  }
}

addEventListener("pageshow", markProgress);
addEventListener("load", installServiceWorker);
markProgress();
