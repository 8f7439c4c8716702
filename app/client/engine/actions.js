// Buttons that do something other than change the picture, and the menus that hold them.
import { patch } from "./slots.js";

export function save(pieces, name) {
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function copy(button) {
  // navigator.clipboard does not exist on the plain http of a classroom's address.
  button.previousElementSibling.select();
  if (!document.execCommand("copy")) return;
  button.focus();
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

/** `more` holds further actions, by the name in their button's `data-action`. */
export function attachActions(page, { channel, store, history, messages, slots, more }) {
  let exports = Promise.resolve();
  /** The buttons whose action is under way, so that pressing again does not start it twice. */
  const running = new Set();

  function showDialog(html) {
    const dialog = page.find(".share");
    if (!dialog.open) dialog.replaceChildren();
    patch(dialog, html);
    if (!dialog.open) dialog.showModal();
  }

  async function download(format) {
    messages.status("export", "Preparing the file…");
    try {
      const { name, html } = await store.task({ task: format === "answers" ? format : "export", format });
      if (html) return showDialog(html);
      const pieces = [];
      do {
        const { data } = await channel.task({ task: "download" });
        pieces.push(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
      } while (pieces.at(-1).length);
      save(pieces, name);
    } finally {
      messages.status("export", "");
    }
  }

  const actions = {
    ...more,
    async share(source) {
      const asked = { task: "share", page: history.page(), with_data: source.checked };
      showDialog((await store.task(asked)).html);
    },
    export({ value: format }) {
      // One after another, as Python holds one finished file at a time.
      const next = () => download(format);
      return (exports = exports.then(next, next));
    },
    copy,
    close: (button) => button.closest("dialog").close(),
    dismiss: (button) => slots.empty(button.closest("[data-slot]")),
    skip: () => page.find(".side").focus(),
  };

  function closeMenus(except) {
    for (const menu of page.root.querySelectorAll(".drop[open]")) {
      if (menu === except) continue;
      if (menu.contains(page.focused())) menu.firstElementChild.focus();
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
      messages.alert(`That did not work: ${error.message}.`);
    } finally {
      running.delete(source);
    }
  });

  page.on("keydown", ({ key }) => key === "Escape" && closeMenus());
}
