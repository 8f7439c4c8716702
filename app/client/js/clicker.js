// In Present, a slide clicker steps through the chapter's questions.
const CLICKER = { PageDown: "forward", PageUp: "back" };
const ARROWS = { ArrowRight: "forward", ArrowDown: "forward", ArrowLeft: "back", ArrowUp: "back" };

export function attachClicker(page, store) {
  page.on("keydown", (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!page.root.classList.contains("present") || modified || page.find("dialog[open]")) return;
    const inControl = event.target.matches("input, select, [data-handle]");
    const command = CLICKER[event.key] ?? (inControl ? null : ARROWS[event.key]);
    if (command) {
      event.preventDefault();
      store.move(["do", command]);
    } else if (event.key === "Escape") {
      store.move(["set", "present", "", "off"]);
    }
  });
}
