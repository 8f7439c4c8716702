// Unpacks the site's archives of Python files, whose format app/hosts/site/archive.py describes.

/**
 * Put an archive's files into Python's file system, without copying their bytes.
 * @param {PyodideFiles} FS
 * @param {Uint8Array} bytes
 */
function unpack(FS, bytes) {
  let start = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)));
  const folders = Object.keys(sizes).map((path) => path.slice(0, path.lastIndexOf("/")));
  for (const folder of new Set(folders)) FS.mkdirTree(folder);
  for (const [path, size] of Object.entries(sizes)) {
    FS.writeFile(path, bytes.subarray(start, (start += size)), { canOwn: true });
  }
}

/**
 * Return the options of `loadPyodide` for a Python whose files all come from `archives`.
 * @param {(Uint8Array | Promise<Uint8Array>)[]} archives
 * @param {Record<string, string>} env Python's environment variables.
 */
export function pyodideOptions(archives, env) {
  return {
    env: { ...env, PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(/** @type {PyodideFiles} */ FS) {
      for (const archive of await Promise.all(archives)) unpack(FS, archive);
    },
  };
}
