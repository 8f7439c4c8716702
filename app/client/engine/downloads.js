// Fetches the files that Python makes, and has the browser save them.
import { create } from "./dom.js";
import { createQueue } from "./waiting.js";

/**
 * @param {BlobPart} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Return a function that runs a task, and fetches the file that it offers, if it offers one.
 * @param {{channel: Channel, store: Store, messages: Messages}} parts
 */
export function createDownloads({ channel, store, messages }) {
  // They take turns, because Python holds one finished file at a time.
  const inTurn = createQueue();
  /** @param {Task<"export" | "report" | "answers" | "delete">} task */
  return (task) => inTurn(async () => {
    messages.status("export", "Preparing the file…");
    try {
      const reply = await store.task(task);
      const pieces = [];
      while (reply.name && pieces.at(-1)?.length !== 0) {
        const { data } = await channel.task({ task: "download" });
        pieces.push(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
      }
      return { ...reply, content: new Blob(pieces) };
    } finally {
      messages.status("export", "");
    }
  });
}
