// Handles the buttons that do something other than change the picture, such as Share and Export,
// and closes the menus that hold them.
import { create } from "./dom.js";
import { save } from "./downloads.js";
import { patch } from "./slots.js";

/**
 * Show `html` in the dialog that Share uses. If that is open already, it is changed in place.
 * @param {Page} page
 * @param {string} html
 */
export function showDialog(page, html) {
  const dialog = page.find(".share");
  if (!dialog.open) dialog.replaceChildren();
  patch(dialog, html);
  if (!dialog.open) dialog.showModal();
}

/** @param {HTMLButtonElement | HTMLInputElement} button It copies its value, or else that of the box before it. */
function copy(button) {
  const { textContent, value } = button;
  const hidden = create("input", { value, readOnly: true });
  if (value) button.before(hidden);
  // navigator.clipboard does not exist on the plain http of a classroom's address.
  /** @type {HTMLInputElement} */ (button.previousElementSibling).select();
  const isCopied = document.execCommand("copy");
  hidden.remove();
  if (!isCopied || textContent === "Copied") return;
  button.focus();
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = textContent), 1500);
}

/**
 * @param {Page} page
 * @param {ActionParts} parts
 */
export function attachActions(page, { download, store, history, messages, slots, more }) {
  /** The buttons whose action is under way, so that pressing again does not start it twice. */
  const running = new Set();
  let hasChosenParts = false;

  /** @type {Actions} */
  const actions = {
    ...more,
    async share({ name }) {
      const ticked = (/** @type {string} */ boxes) =>
        [...page.find(".share").querySelectorAll("input")].filter((box) => name && box.name === boxes && box.checked);
      hasChosenParts = name === "only" || (hasChosenParts && Boolean(name));
      const only = hasChosenParts ? ticked("only").map(({ value }) => value) : undefined;
      const options = { page: history.page?.(), with_data: ticked("with_data").length > 0, only };
      showDialog(page, (await store.task({ task: "share", ...options })).html);
    },
    async export({ value }) {
      const { name, html, content } = await download({ task: "export", format: value });
      if (html) showDialog(page, html);
      else save(content, name);
    },
    copy,
    close: (button) => button.closest("dialog")?.close(),
    dismiss: slots.emptyAround,
    skip: () => page.find(".side")?.focus(),
  };

  /** @param {Node | null} [except] */
  function closeMenus(except) {
    for (const menu of page.findAll(".drop[open]")) {
      if (menu === except) continue;
      if (menu.contains(page.focused())) menu.querySelector("summary")?.focus();
      menu.open = false;
    }
  }

  page.on("click", async ({ target }) => {
    closeMenus(target.closest("summary, .class-card")?.parentNode);
    const source = target.closest("[data-action]");
    if (!source || running.has(source)) return;
    if (source.matches("button")) running.add(source);
    try {
      await actions[source.dataset.action]?.(source);
    } catch (error) {
      messages.alert(`That did not work: ${/** @type {Error} */ (error).message}.`);
    } finally {
      running.delete(source);
    }
  });

  page.on("keydown", ({ key }) => key === "Escape" && closeMenus());
  // The preview in Share is a live demo, which need not stay connected.
  page.on("close", ({ target }) => target.matches(".share") && target.replaceChildren(), { capture: true });
}
