// Handles the keyboard while presenting or leading a class. A slide clicker or the arrow keys step
// through the chapter's questions, and a letter presses the button that has it as its shortcut.

/** @type {Record<string, string>} */
const CLICKER = { PageDown: "forward", PageUp: "back" };
/** @type {Record<string, string>} */
const ARROWS = { ArrowRight: "forward", ArrowDown: "forward", ArrowLeft: "back", ArrowUp: "back" };

/**
 * @param {Page} page
 * @param {{store: Store, panels: Panels}} parts
 */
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
      const key = event.key.toUpperCase();
      const source = page.findAll("[aria-keyshortcuts]").find((each) => each.getAttribute("aria-keyshortcuts") === key);
      source?.focus();
      source?.click();
    }
  }, { capture: true });
}
