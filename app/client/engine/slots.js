// Put a frame's HTML on the page, changing elements in place so that focus and drags survive.
export function createSlots() {
  const filled = new WeakMap();

  function fill(root, frame) {
    for (const slot of root.querySelectorAll("[data-slot]")) {
      const html = frame[slot.dataset.slot] ?? "";
      const now = `${slot.dataset.slot} ${html}`;
      if (filled.get(slot) === now || !slot.isConnected) continue;
      filled.set(slot, now);
      patch(slot, html);
      fill(slot, frame);
    }
  }

  /** Empty a slot until the next frame fills it again. */
  function emptyAround(element) {
    const slot = element.closest("[data-slot]");
    if (!slot) return;
    filled.delete(slot);
    slot.replaceChildren();
  }

  return { fill, emptyAround };
}

export function patch(element, html) {
  const parser = document.createElement("template");
  parser.innerHTML = html.trim();
  patchChildren(element, parser.content);
}

function patchChildren(element, wanted) {
  let old = element.firstChild;
  for (const fresh of [...wanted.childNodes]) {
    if (!old) element.append(fresh);
    else old = patchNode(old, fresh).nextSibling;
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

function patchNode(old, fresh) {
  const isHost = (node) => node.dataset && (node.dataset.slot ?? node.dataset.figure);
  if (old.nodeName !== fresh.nodeName || isHost(old) !== isHost(fresh)) {
    old.replaceWith(fresh);
    return fresh;
  }
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!isHost(old) && !old.isEqualNode(fresh)) {
    for (const name of old.getAttributeNames()) {
      if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    patchChildren(old, fresh);
  }
  return old;
}
