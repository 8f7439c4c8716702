// Sends a person's file to Python in pieces, and starts again if the connection is lost.
import { createQueue } from "../engine/waiting.js";

const TRIES = 3;

/** @param {ArrayBuffer} bytes */
function base64(bytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.readAsDataURL(new Blob([bytes]));
  });
}

/**
 * @param {Page} page
 * @param {Channel} channel
 */
export function createSender(page, channel) {
  const { piece } = page.settings.limits;
  const task = (/** @type {object} */ message) => channel.task({ task: "upload", ...message });
  const enqueue = createQueue();
  /** @type {StoredFile | null} The file that Python holds for the preview. */
  let held = null;

  /**
   * Run one job at a time, so that the pieces of two files never mix. A lost connection repeats it.
   * @template Result
   * @param {() => Promise<Result>} job
   */
  function inTurn(job) {
    /** @type {typeof job} */
    const run = () => job().catch((error) => (error.cause === "lost" ? run() : Promise.reject(error)));
    return enqueue(run);
  }

  /** @type {(file: StoredFile, message: object, progress: (text: string) => unknown) => Promise<void>} */
  async function transmit({ name, bytes }, message, progress) {
    for (let at = 0; at === 0 || at < bytes.byteLength; at += piece) {
      progress(`Reading ${name}… ${Math.round((100 * at) / (bytes.byteLength || 1))}%`);
      const data = await base64(bytes.slice(at, at + piece));
      await task({ ...message, name, data, first: at === 0, last: at + piece >= bytes.byteLength });
    }
  }

  return {
    /** @type {typeof transmit} Send a file that a link names, for Python to use without a preview. */
    resend: (file, message, progress) => inTurn(() => transmit(file, message, progress)),

    /**
     * Have Python preview or use `file`, unless that is no longer wanted when its turn comes.
     * @param {StoredFile} file
     * @param {object} message
     * @param {{progress: (text: string) => unknown, isWanted: () => boolean}} dialog
     */
    step: (file, message, { progress, isWanted }) =>
      inTurn(async () => {
        for (let tries = 0; tries < TRIES; tries++) {
          if (!isWanted()) return null;
          if (held !== file) {
            held = null;
            await transmit(file, {}, (text) => isWanted() && progress(text));
            held = file;
          }
          if (isWanted()) progress(`Reading ${file.name}…`);
          const reply = await task(message);
          if (!reply.gone) return reply;
          held = null;
        }
        throw new Error("the connection keeps dropping");
      }),

    /** Let Python free the file that it holds. */
    release: () =>
      inTurn(async () => {
        if (!held) return;
        held = null;
        await task({ step: "release" });
      }),
  };
}
