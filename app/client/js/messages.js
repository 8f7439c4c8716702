// What the browser itself has to tell the person.
const statuses = new Map();

/** Show a lasting state such as reconnecting, or clear it with an empty text. */
export function status(topic, text) {
  statuses.set(topic, text);
  document.getElementById("status").textContent = [...statuses.values()].find(Boolean) ?? "";
}

/** Show an error until the person's next change. */
export function alert(text) {
  const box = document.getElementById("alerts");
  box.replaceChildren();
  if (!text) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert" });
  notice.textContent = text;
  box.append(notice);
}
