// The dialog of past classes. It shows a lecturer each class's report, and a student their own
// answers.
import { create } from "../engine/dom.js";
import { save } from "../engine/downloads.js";
import { remembered } from "../engine/local-storage.js";

/**
 * @param {Page} page
 * @param {ClassroomParts & {secrets: Secrets, token: () => string}} parts
 */
export function createRecords(page, { download, secrets, token }) {
  const dialog = page.find("dialog.records");
  const paper = create("iframe", { title: "The class’s report", sandbox: "allow-same-origin allow-modals" });
  /** The day of each class that asked this browser a question. */
  const days = remembered("classes");
  /** @type {{code: string, name: string, content: Blob} | null} The record that is on show. */
  let current = null;

  const about = (/** @type {string} */ code) => ({ code, secret: secrets.of(code), member: token() });
  const codes = () => [...new Set([...secrets.codes(), ...days.names()])].reverse();

  /**
   * @param {string} status
   * @param {string} [chosen] The code of the class whose button is pressed.
   */
  function show(status, chosen) {
    const buttons = codes().map((code) => {
      const button = create("button", { value: code, textContent: `${code} ${days.get(code) ?? ""}` });
      button.setAttribute("aria-pressed", String(code === chosen));
      button.dataset.action = "records";
      return button;
    });
    page.find(".records .codes").replaceChildren(...buttons);
    page.find(".records [role=status]").textContent = status;
    page.find(".records .paper").replaceChildren(...(current ? [paper] : []));
    page.find(".records .uses").hidden = !current;
    for (const button of page.findAll(".records .lecturers")) button.hidden = !secrets.of(chosen ?? "");
  }

  /** @param {string} code */
  function forget(code) {
    days.set(code, undefined);
    secrets.keep(code, undefined);
  }

  /** @param {string} code */
  async function open(code) {
    current = null;
    if (!dialog.open) dialog.showModal();
    if (!code) return show("This browser has not been in a class.");
    show("Making the report…", code);
    try {
      const { name, content } = await download({ task: "report", ...about(code) });
      paper.srcdoc = await content.text();
      current = { code, name, content };
      show("", code);
    } catch (error) {
      show(`There is nothing to show: ${/** @type {Error} */ (error).message}.`, code);
    }
  }

  /** @param {string} code */
  async function saveAnswers(code) {
    const { name, content } = await download({ task: "answers", ...about(code) });
    save(content, name);
  }

  /** @type {Actions} */
  const actions = {
    records: ({ value }) => open(value || codes()[0]),
    "class-csv": ({ value }) => saveAnswers(value),
    "record-csv": () => current && saveAnswers(current.code),
    "record-save": () => current && save(current.content, current.name),
    "record-print": () => paper.contentWindow?.print(),
    async "record-delete"() {
      if (!current || !confirm("Delete this class’s questions and answers from the server?")) return;
      const { code } = current;
      await download({ task: "delete", ...about(code) });
      forget(code);
      current = null;
      show(`The record of ${code} has been deleted.`);
    },
  };

  return {
    actions,
    open,
    isKept: (/** @type {string} */ code) => Boolean(days.get(code)),
    keep: (/** @type {string} */ code) => days.get(code) ?? days.set(code, new Date().toLocaleDateString()),
  };
}
