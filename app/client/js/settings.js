// What Python wrote into the page.
export function embedded(id, page = document) {
  return JSON.parse(page.getElementById(id).textContent);
}

export const settings = embedded("settings");

/** Run classic scripts in order. They download side by side. */
export function load(...urls) {
  return Promise.all(
    urls.map(
      (src) =>
        new Promise((resolve, reject) => {
          const script = Object.assign(document.createElement("script"), { src, async: false });
          script.onload = resolve;
          script.onerror = reject;
          document.head.append(script);
        }),
    ),
  );
}
