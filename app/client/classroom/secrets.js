// Remembers the lecturer's secret for each class that this browser has led, and which class it
// leads now.
import { remembered } from "../engine/local-storage.js";

/**
 * @param {LinkHistory} bar
 * @param {string} code The class that the page was opened at, if any.
 */
export function createSecrets(bar, code) {
  const secrets = remembered("secrets");
  const leading = remembered("leading");
  /** @type {(code: string) => string | undefined} */
  const of = (named) => secrets.get(named.toUpperCase());

  // Another device hands over by a link. The history's own state outlasts the clearing of storage.
  const handedOver = /^#lead=(\w+)$/.exec(location.hash)?.[1];
  const { lead } = (bar.outlastsReloads && history.state) || {};
  if (handedOver && code) secrets.set(code.toUpperCase(), handedOver);
  else if (lead) secrets.set(lead.code, lead.secret);

  return {
    of,
    codes: secrets.names,
    keep: secrets.set,
    /** @returns {string} The code of the class that this browser leads, or nothing. */
    led: () => leading.get("code") ?? "",

    /** @param {string} led */
    lead(led) {
      leading.set("code", led);
      const state = { lead: { code: led, secret: of(led) } };
      if (bar.outlastsReloads) history.replaceState(state, "", location.pathname + location.search);
    },

    /** @param {string} ended */
    stopLeading: (ended) => leading.get("code") === ended && leading.set("code", undefined),
  };
}
