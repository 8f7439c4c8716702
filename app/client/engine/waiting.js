// Ways to wait: for a time, for the browser to paint, and for earlier jobs to finish.

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Wait until the browser has painted its next screen frame. */
export const afterPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 0)));

/**
 * Return a function that runs each job once the one before it has finished or failed.
 * @returns {<Result>(job: () => Promise<Result>) => Promise<Result>}
 */
export function createQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (job) => (last = last.then(job, job));
}
