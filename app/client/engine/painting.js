/** Settles once the browser has drawn its next screen frame. */
export const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
