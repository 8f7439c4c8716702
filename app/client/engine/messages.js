// What the browser itself has to tell the person.
export function createMessages(page) {
  const statuses = new Map();
  page.on("click", ({ target }) => target.closest?.(".alerts")?.replaceChildren());
  return {
    /** Show a lasting state such as reconnecting, or clear it with an empty text. */
    status(topic, text) {
      statuses.set(topic, text);
      page.find(".status").textContent = [...statuses.values()].find(Boolean) ?? "";
    },

    /** Show an error until the person's next change, or a tap on it. */
    alert(text) {
      const box = page.find(".alerts");
      box.replaceChildren();
      if (!text) return;
      const notice = Object.assign(document.createElement("p"), { className: "notice" });
      notice.setAttribute("role", "alert");
      notice.textContent = text;
      box.append(notice);
    },
  };
}
