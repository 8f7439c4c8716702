// A pack is one line of JSON that gives each file's path and size, and then the files' bytes.

/** Put a pack's files into Python's file system, without copying them. */
function unpack(FS, bytes) {
  let start = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const folders = Object.keys(sizes).map((path) => path.slice(0, path.lastIndexOf("/")));
  for (const folder of new Set(folders)) FS.mkdirTree(folder);
  for (const [path, size] of Object.entries(sizes)) {
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}

/** Pyodide's options for a Python whose every file, its own library too, comes from `packs`. */
export function startingFrom(packs, env) {
  return {
    env: { ...env, PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(FS) {
      for (const pack of await Promise.all(packs)) unpack(FS, pack);
    },
  };
}
