// Buttons that do something other than change the picture, and the menus that hold them.
import { errand } from "./connection.js";
import { alert, status } from "./messages.js";
import { empty, patch } from "./slots.js";
import { currentKey } from "./store.js";
import { use } from "./upload.js";

let exporting = false;

async function download(format) {
  const { name } = await errand({ errand: "export", key: currentKey(), format });
  const pieces = [];
  do {
    const { data } = await errand({ errand: "download" });
    pieces.push(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
  } while (pieces.at(-1).length);
  const href = URL.createObjectURL(new Blob(pieces, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const ACTIONS = {
  async share(source) {
    const page = location.origin + location.pathname;
    const asked = { errand: "share", key: currentKey(), page, with_data: source.checked };
    const dialog = document.getElementById("share");
    if (!dialog.open) dialog.replaceChildren();
    patch(dialog, (await errand(asked)).html);
    dialog.showModal();
  },

  async export({ value: format }) {
    if (exporting) return;
    exporting = true;
    status("export", "Preparing the file…");
    try {
      await download(format);
    } finally {
      exporting = false;
      status("export", "");
    }
  },

  copy(button) {
    // navigator.clipboard does not exist on the plain http of a classroom's address.
    button.previousElementSibling.select();
    if (!document.execCommand("copy")) return;
    button.focus();
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  },

  data: () => document.getElementById("data").showModal(),
  cells: () => use(new Blob([document.getElementById("cells").value]), "Pasted cells"),
  close: (button) => button.closest("dialog").close(),
  dismiss: (button) => empty(button.closest("[data-slot]")),
  skip: () => document.querySelector(".side").focus(),
};

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".drop[open]")) {
    if (menu === except) continue;
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
}

document.addEventListener("click", async ({ target }) => {
  closeMenus(target.closest("summary")?.parentNode);
  const source = target.closest("[data-action]");
  try {
    await ACTIONS[source?.dataset.action]?.(source);
  } catch (error) {
    alert(`That did not work: ${error.message}.`);
  }
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus());
