// A person's file. The browser keeps it, and sends it to any session that asks for its tag.
const FILES_KEPT = 5;

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function shelf() {
  const opening = indexedDB.open("prml-demos");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  return (await settled(opening)).transaction("files", "readwrite").objectStore("files");
}

async function keep(tag, file) {
  const files = await shelf();
  files.put(file, tag);
  const tags = await settled(files.getAllKeys());
  for (const old of tags.slice(0, -FILES_KEPT)) files.delete(old);
}

function base64(bytes) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(new Blob([bytes]));
  });
}

export function attachUploads(page, { channel, store, messages }) {
  const { limits } = page.settings;
  const dialog = page.find("dialog.data");
  const inMemory = new Map();

  async function transmit(tag, { name, bytes }) {
    try {
      for (let at = 0; at === 0 || at < bytes.byteLength; at += limits.piece) {
        messages.status("upload", `Reading ${name}… ${Math.round((100 * at) / (bytes.byteLength || 1))}%`);
        const data = await base64(bytes.slice(at, at + limits.piece));
        const last = at + limits.piece >= bytes.byteLength;
        await channel.task({ task: "upload", tag, name, data, first: at === 0, last });
      }
    } finally {
      messages.status("upload", "");
    }
  }

  /** Send the file with this tag, until it gets through. False if this browser cannot supply it. */
  async function supply(tag) {
    const stored = () => shelf().then((files) => settled(files.get(tag)));
    const file = inMemory.get(tag) ?? (await stored().catch(() => null));
    if (!file) return false;
    return transmit(tag, file).then(
      () => true,
      (error) => error.cause === "lost" && supply(tag),
    );
  }

  async function use(blob, name) {
    dialog.close();
    try {
      if (blob.size > limits.bytes) throw new Error(`${name}: ${limits.tooBig}`);
      // Tags sort by age. They are no secret: a session serves only the file that it was sent.
      const tag = Date.now().toString(36);
      const file = { name, bytes: await blob.arrayBuffer() };
      await transmit(tag, file);
      inMemory.clear();
      inMemory.set(tag, file);
      await keep(tag, file).catch(() => {});
      store.move(["set", "upload", "", tag]);
    } catch (error) {
      messages.alert(`Not loaded: ${error.message}.`);
    }
  }

  const takesData = () => page.find("[data-action=data]");

  page.on("change", ({ target }) => {
    if (target.type !== "file") return;
    const [file] = target.files;
    if (file) use(file, file.name);
    target.value = "";
  });

  page.on("dragover", (event) => event.preventDefault());

  page.on("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    if (takesData()) use(file, file.name);
    else messages.alert("This view takes no data. Drop the file on a curve-fitting preset, 1 to 7.");
  });

  page.on("paste", (event) => {
    if (!takesData() || event.target.matches("input[type=text], textarea")) return;
    const [file] = event.clipboardData.files;
    const text = event.clipboardData.getData("text/plain");
    if (text.includes("\n")) use(new Blob([text]), "Pasted cells");
    else if (file) use(file, file.name);
  });

  const actions = {
    data: () => dialog.showModal(),
    cells: () => use(new Blob([dialog.querySelector("textarea").value]), "Pasted cells"),
  };
  return { supply, actions };
}
