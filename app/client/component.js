// The browser half of the Channel component: it hands its model to adapter.js.
export function render({ model }) {
  window.dispatchEvent(new CustomEvent("prml:connected", { detail: model }));
}
