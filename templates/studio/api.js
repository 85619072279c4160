/** @import { Calls } from "./types.js" */

/** The program does not answer, or another has taken its port. */
export class Stopped extends Error {}

/**
 * Asks the program. Any error but Stopped has a message for the user.
 * @template {keyof Calls} Name
 * @param {Name} name @param {Calls[Name][0]} body @param {AbortSignal} [signal]
 * @returns {Promise<Calls[Name][1]>}
 */
export async function ask(name, body, signal) {
  let response, text;
  try {
    response = await fetch(`api/${name}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
    text = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new Stopped("tablec has stopped");
  }
  if (response.status === 403) throw new Stopped("tablec has stopped");
  if (!response.ok) throw new Error(text.trim());
  return JSON.parse(text);
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Returns a function that starts some work. If that is running already it runs once more afterwards, however often it is asked for.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}

/**
 * Returns a function that starts slow work after a pause, and gives up what it started before.
 * @param {(signal: AbortSignal) => Promise<void>} work
 */
export function superseding(work) {
  let current = new AbortController();
  return (/** @type {number} */ pause) => {
    current.abort();
    current = new AbortController();
    const { signal } = current;
    setTimeout(() => signal.aborted || work(signal), pause);
  };
}
