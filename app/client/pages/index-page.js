// Starts the index page, which says how many of each demo's steps have been answered in this browser.
import { remembered } from "../engine/local-storage.js";
import { installServiceWorker } from "../transports/offline.js";

function markProgress() {
  const done = remembered("done").names();
  for (const place of document.querySelectorAll("[data-steps-of]")) {
    const count = done.filter((name) => name.startsWith(`${place.dataset.stepsOf}/`)).length;
    place.textContent = count ? `${count} of ${place.dataset.steps} answered` : "";
  }
}

addEventListener("pageshow", markProgress);
addEventListener("load", installServiceWorker);
markProgress();
