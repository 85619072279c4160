// What is not yet saved is also kept in the browser, so that it outlives this page and the program.
/** @import { Job, Saver } from "./saver.js" */

/** @typedef {{ jobs: Job[], revisions: Record<string, string>, steps: Saver["history"]["undo"] }} Kept */

const pageID = crypto.randomUUID();

/** @param {string} place of the rulebook on disk */
function prefixOf(place) {
  return `tablec unsaved ${JSON.stringify(place)} `;
}

/** @param {string} place @param {Saver} saver */
export function keep(place, saver) {
  const refused = saver.refused && saver.refused.job.run === saver.typing?.run ? [saver.refused.job] : [];
  const jobs = (saver.queue.length ? saver.queue : refused).filter((job) => !job.history);
  try {
    if (jobs.length) localStorage.setItem(prefixOf(place) + pageID, JSON.stringify({ jobs, revisions: saver.revisions, steps: saver.history.undo.slice(-1) }));
    else localStorage.removeItem(prefixOf(place) + pageID);
    return true;
  } catch {
    return false; // the browser has no room, or allows none; the page still holds it
  }
}

/**
 * Hands a saver what a page has left unsaved, if that page is gone or its program is.
 * A page holds a lock for as long as it is in touch with its program.
 * @param {string} place @param {Saver} saver
 */
export async function recover(place, saver) {
  const { held = [] } = await navigator.locks.query();
  const isLeft = (/** @type {string} */ key) => key.startsWith(prefixOf(place)) && !held.some(({ name }) => name !== pageID && key.endsWith(` ${name}`));
  try {
    const key = Object.keys(localStorage).find(isLeft);
    if (!key || saver.queue.length || saver.typing) return false;
    /** @type {Kept} */
    const kept = JSON.parse(localStorage[key]);
    localStorage.removeItem(key);
    saver.queue = kept.jobs;
    saver.history.undo.push(...kept.steps);
    for (const { subject } of kept.jobs) saver.revisions[subject] = kept.revisions[subject];
  } catch {
    return false;
  }
  saver.resume();
  return true;
}

/** @type {(() => void) | null} */
let release = null;

/** @param {boolean} isInTouch */
export function holdLock(isInTouch) {
  if (isInTouch && !release) {
    const released = new Promise((resolve) => (release = () => resolve(null)));
    navigator.locks.request(pageID, () => released);
  } else if (!isInTouch) {
    release?.();
    release = null;
  }
}
