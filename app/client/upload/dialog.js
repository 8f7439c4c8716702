// The dialog for a person's own data: choose a file, see how it is read, settle any doubt, fit it.
import { save } from "../engine/actions.js";
import { createSender } from "./sender.js";
import { createShelf } from "./stored-files.js";
import { patch } from "../engine/slots.js";

const SUPPLY_PAUSES_MS = [0, 1000, 3000];

export function attachUploads(page, { channel, store, messages }) {
  const dialog = page.find("dialog.data");
  const part = (name) => dialog.querySelector(`.${name}`);
  const [shelf, sender] = [createShelf(), createSender(page, channel)];
  /** The file in the preview, with the person's choices so far. */
  let current = null;

  const progress = (text) => (part("progress").textContent = text);

  function complain(text) {
    part("problem").replaceChildren();
    if (!text) return;
    part("problem").append(dialog.querySelector("template.alert").content.cloneNode(true));
    part("problem").firstElementChild.textContent = text;
  }

  function open({ picking }) {
    part("picker").hidden = !picking;
    part("reading").replaceChildren();
    progress("");
    complain("");
    if (!dialog.open) dialog.showModal();
  }

  async function listStored() {
    const items = (await shelf.list()).map(({ key, name, used }) => {
      const item = dialog.querySelector("template.kept").content.cloneNode(true);
      const [again, forget] = item.querySelectorAll("button");
      again.value = forget.value = key;
      again.textContent = name;
      forget.setAttribute("aria-label", `Forget ${name}`);
      item.querySelector("time").textContent = new Date(used).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      return item;
    });
    part("stored").hidden = !items.length;
    part("stored ul").replaceChildren(...items);
  }

  function pick() {
    current = null;
    open({ picking: true });
    part("picker input").focus();
    return listStored();
  }

  /** Python's reply, or nothing if it refused or the person has moved on. */
  async function step(message) {
    const asked = current;
    const isWanted = () => asked === current;
    try {
      const reply = await sender.step(asked.file, message, { isWanted, progress: (text) => isWanted() && progress(text) });
      return isWanted() && reply;
    } catch (error) {
      if (isWanted() && !part("reading").children.length) await pick();
      if (isWanted() || !current) complain(`Not loaded: ${error.message}.`);
    } finally {
      if (isWanted()) progress("");
    }
  }

  async function preview(file, reading) {
    current = { file, reading };
    const reply = await step({ step: "preview", reading });
    if (!reply) return;
    complain("");
    const isFirst = !part("reading").children.length;
    patch(part("reading"), reply.html);
    for (const select of part("reading").querySelectorAll("select")) {
      select.value = select.querySelector("[selected]").value;
    }
    if (isFirst) (part("doubted select") ?? part("reading .primary")).focus({ preventScroll: true });
  }

  function begin(file, reading = file.last ?? {}) {
    open({ picking: false });
    return preview(file, reading);
  }

  async function take(blob, name) {
    const { bytes, tooBig } = page.settings.limits;
    try {
      if (blob.size > bytes) throw new Error(tooBig);
      await begin(await shelf.entry(name, await blob.arrayBuffer()));
    } catch (error) {
      await pick();
      complain(`Not loaded: ${name}: ${error.message}.`);
    }
  }

  const shownColumns = () => ({ x: part("reading [name=x]")?.value, t: part("reading [name=t]")?.value });

  function choose(select) {
    // Both columns are named, so that choosing one never moves the other.
    const columns = select.closest(".columns") ? shownColumns() : {};
    const reading = { ...current.reading, ...columns, [select.name]: select.value };
    for (const name of select.dataset.resets?.split(" ") ?? []) delete reading[name];
    preview(current.file, reading);
  }

  async function fit(button) {
    if (button.matches("[aria-disabled=true]")) return;
    // What is fitted must have been seen, so a press during a reading waits for the next one.
    if (part("progress").textContent) return complain("The file is still being read. Check the preview, then press again.");
    const { file } = current;
    const reading = { ...current.reading, ...shownColumns() };
    const tag = shelf.tag(file, reading);
    if (!(await step({ step: "use", tag, reading }))) return;
    const isStored = await shelf.keep(file, tag, reading);
    dialog.close();
    store.move(["set", "upload", "", tag]);
    if (!isStored) messages.alert("This browser would not store the file, so a reload will need it again.");
  }

  /** Send the file with this tag. False if this browser cannot supply it. */
  async function resend(tag) {
    const { file, reading } = (await shelf.find(tag)) ?? {};
    if (!file) return false;
    let reason;
    for (const pause of SUPPLY_PAUSES_MS) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      try {
        await sender.supply(file, { tag, reading }, (text) => messages.status("upload", text));
        return true;
      } catch (error) {
        reason = error.message;
      } finally {
        messages.status("upload", "");
      }
    }
    messages.alert(`Your file was not loaded again: ${reason}. It is still kept, under Your data.`);
    return false;
  }

  const takesData = () => page.find("[data-action=data]");

  page.on("change", ({ target }) => {
    if (target.matches(".reading select")) choose(target);
    if (target.type !== "file") return;
    const [file] = target.files;
    if (file) take(file, file.name);
    target.value = "";
  });

  page.on(
    "close",
    () => {
      if (dialog.open) return;
      current = null;
      sender.release().catch(() => {});
    },
    { target: dialog },
  );

  page.on("dragover", (event) => event.preventDefault());

  page.on("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    if (takesData()) take(file, file.name);
    else messages.alert("This view takes no data. Drop the file on a curve-fitting preset, 1 to 7.");
  });

  page.on("paste", (event) => {
    if (!takesData() || event.target.matches("input[type=text], textarea")) return;
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text/plain");
    if (text.includes("\n")) take(new Blob([text]), page.settings.pasted);
    else if (file) take(file, file.name);
  });

  async function reopen(tag, columns) {
    const found = await shelf.find(tag);
    if (found) return begin(found.file, columns && { ...found.reading, ...columns });
    await pick();
    complain("This browser no longer keeps that file. Choose it again.");
  }

  const actions = {
    data: pick,
    another: pick,
    fit,
    cells: () => take(new Blob([dialog.querySelector("textarea").value]), page.settings.pasted),
    again: ({ value }) => reopen(value),
    reread: ({ value, dataset: { x, t } }) => reopen(value, { x, t }),
    async save({ value }) {
      const { file } = await shelf.find(value);
      save([file.bytes], file.name);
    },
    async forget({ value }) {
      await shelf.forget(value);
      await pick();
    },
  };
  return { resend, actions };
}
