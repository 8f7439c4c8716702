// In Present or a class, a slide clicker steps through the chapter's questions, and letters open the rest.
const CLICKER = { PageDown: "forward", PageUp: "back" };
const ARROWS = { ArrowRight: "forward", ArrowDown: "forward", ArrowLeft: "back", ArrowUp: "back" };

export function attachClicker(page, { store, panels }) {
  page.on("keydown", (event) => {
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (!page.root.matches(".present, .leading") || modified || page.find("dialog[open]")) return;
    const inControl = event.target.matches("input, select, [data-handle]");
    const command = CLICKER[event.key] ?? (inControl ? null : ARROWS[event.key]);
    const isOpen = page.find(".drop[open]") || page.find(".demo").dataset.open;
    if (command) {
      event.preventDefault();
      store.move(["do", command]);
    } else if (event.key === "Escape" && isOpen) {
      panels.toggle();
    } else if (event.key === "Escape") {
      store.move(["set", "present", "", "off"]);
    } else if (!event.target.matches("[type=text], select")) {
      const shortcuts = [...page.root.querySelectorAll("[aria-keyshortcuts]")];
      const key = event.key.toUpperCase();
      const source = shortcuts.find((each) => each.getAttribute("aria-keyshortcuts") === key);
      source?.focus();
      source?.click();
    }
  }, { capture: true });
}
