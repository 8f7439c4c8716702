// Makes elements, and reads the JSON that Python has written into the page.

/** @type {<Tag extends keyof Tags, More>(tag: Tag, properties?: More) => Tags[Tag] & More} */
export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * @param {string} selector Finds the script element that holds the JSON.
 * @param {ParentNode} within
 */
export const readJson = (selector, within = document) => JSON.parse(within.querySelector(selector)?.textContent ?? "");
