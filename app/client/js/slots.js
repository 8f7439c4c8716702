// Put a frame's HTML on the page, changing elements in place so that focus and drags survive.
const filled = new WeakMap();
const parser = document.createElement("template");

export function fill(root, frame) {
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
export function empty(slot) {
  filled.delete(slot);
  slot.replaceChildren();
}

export function patch(element, html) {
  parser.innerHTML = html.trim();
  patchChildren(element, parser.content);
}

/** Show the frame's values in every input, except one that is being typed in. */
export function resetInputs(root, typing) {
  for (const input of root.querySelectorAll("[data-set]")) {
    if (input === typing) continue;
    if (input.options) input.value = input.querySelector("[selected]").value;
    else if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }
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
