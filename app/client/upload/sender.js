// Send a person's file to Python, in pieces and over whichever connection there is.
const TRIES = 3;

function base64(bytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export function createSender(page, channel) {
  const { piece } = page.settings.limits;
  const task = (message) => channel.task({ task: "upload", ...message });
  let queue = Promise.resolve();
  /** The file that Python holds for the preview. */
  let held = null;

  /** One job at a time, so that the pieces of two files never mix. A lost connection repeats it. */
  function inTurn(job) {
    const run = () => job().catch((error) => (error.cause === "lost" ? run() : Promise.reject(error)));
    return (queue = queue.then(run, run));
  }

  async function transmit({ name, bytes }, message, progress) {
    for (let at = 0; at === 0 || at < bytes.byteLength; at += piece) {
      progress(`Reading ${name}… ${Math.round((100 * at) / (bytes.byteLength || 1))}%`);
      const data = await base64(bytes.slice(at, at + piece));
      await task({ ...message, name, data, first: at === 0, last: at + piece >= bytes.byteLength });
    }
  }

  return {
    /** Give the session a file that a link names. */
    supply: (file, message, progress) => inTurn(() => transmit(file, message, progress)),

    /** Take a step of the dialog with `file`, unless the person has moved on before its turn. */
    step: (file, message, { progress, isWanted }) =>
      inTurn(async () => {
        for (let tries = 0; tries < TRIES; tries++) {
          if (!isWanted()) return {};
          if (held !== file) {
            held = null;
            await transmit(file, {}, progress);
            held = file;
          }
          progress(`Reading ${file.name}…`);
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
