// In Present, a slide clicker steps through the questions.
import { move } from "./store.js";

const CLICKER = { PageDown: "forward", PageUp: "back" };
const ARROWS = { ArrowRight: "forward", ArrowDown: "forward", ArrowLeft: "back", ArrowUp: "back" };

document.addEventListener("keydown", (event) => {
  const presenting = document.documentElement.classList.contains("present");
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  if (!presenting || modified || document.querySelector("dialog[open]")) return;
  const inControl = event.target.matches("input, select, [data-handle]");
  const command = CLICKER[event.key] ?? (inControl ? null : ARROWS[event.key]);
  if (command) {
    event.preventDefault();
    move(["do", command]);
  } else if (event.key === "Escape") {
    move(["set", "present", "", "off"]);
  }
});
