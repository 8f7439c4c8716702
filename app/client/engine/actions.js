// Handles the buttons that do something other than change the picture, such as Share and Export,
// and closes the menus that hold them.
import { create } from "./dom.js";
import { patch } from "./slots.js";
import { createQueue } from "./waiting.js";

/**
 * Have the browser save a file.
 * @param {BlobPart[]} pieces
 * @param {string} name
 */
export function save(pieces, name) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {HTMLElement} button It comes just after the box whose text it copies. */
function copy(button) {
  // navigator.clipboard does not exist on the plain http of a classroom's address.
  /** @type {HTMLInputElement} */ (button.previousElementSibling).select();
  if (!document.execCommand("copy")) return;
  button.focus();
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

/**
 * @param {Page} page
 * @param {ActionParts} parts
 */
export function attachActions(page, { channel, store, history, messages, slots, more }) {
  // Exports take turns, because Python holds one finished file at a time.
  const inTurn = createQueue();
  /** The buttons whose action is under way, so that pressing again does not start it twice. */
  const running = new Set();

  /** @param {string} html */
  function showDialog(html) {
    const dialog = page.find(".share");
    if (!dialog.open) dialog.replaceChildren();
    patch(dialog, html);
    if (!dialog.open) dialog.showModal();
  }

  /** @param {string} format */
  async function download(format) {
    messages.status("export", "Preparing the file…");
    try {
      const { name, html } = await store.task({ task: format === "answers" ? format : "export", format });
      if (html) return showDialog(html);
      const pieces = [];
      do {
        const { data } = await channel.task({ task: "download" });
        pieces.push(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
      } while (pieces.at(-1)?.length);
      save(pieces, name);
    } finally {
      messages.status("export", "");
    }
  }

  /** @type {Actions} */
  const actions = {
    ...more,
    async share(source) {
      const options = { page: history.page?.(), with_data: source.matches(":checked") };
      showDialog((await store.task({ task: "share", ...options })).html);
    },
    export: ({ value }) => inTurn(() => download(value)),
    copy,
    close: (button) => button.closest("dialog")?.close(),
    dismiss: slots.emptyAround,
    skip: () => page.find(".side").focus(),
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
    closeMenus(target.closest("summary")?.parentNode);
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
}
