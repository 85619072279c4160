// The tray at the foot of the screen: the latest result with its story, the log, and the questions about real dice.
/** @import { Die, Machine } from "../js/model.js" */
/** @import { Fields, Line, Mark } from "./story.js" */
import { faceOf, rollSteps } from "../js/throws.js";
import { all, make, one, recall, remember, root, rules, word } from "./dom.js";
import { dieName, narrator, sayFields, signed } from "./story.js";

/**
 * A job is something to roll. It is run again from the start for each real die, so it may do nothing but roll.
 * @typedef {{ card: HTMLElement, title: string, run: (m: Machine, marks: Mark[]) => Result, light: (marks: Mark[]) => Element | undefined, again: () => void }} Job
 * @typedef {{ total?: string, fields: Fields, failed?: boolean }} Result
 * @typedef {Result & { serial: number, id: string, title: string, story: Line[] }} Entry
 * @typedef {[sides: number, at: number, face?: number][]} Faces
 */

export const tray = one(".tray");
const now = one(".now"), earlier = one(".earlier"), asking = /** @type {HTMLFormElement} */ (one(".asking"));
const own = /** @type {HTMLInputElement} */ (one(".own input")), mostEntries = 20;

/** @type {Entry[]} */
let log = recall("log", []);

/** @type {{ job: Job, faces: Faces, isAmended: boolean } | undefined} */
let latest;

/** @type {(lines: Line[]) => HTMLElement} */
const storyView = lines => make("div", { className: "story" }, ...lines.map(({ kind, text, detail, lines: inner }) =>
  make("div", { className: kind }, make("span", {}, text), " ", ...detail ? [make("b", {}, detail)] : [], ...inner.length ? [storyView(inner)] : [])));

/** @type {(entry: Entry) => HTMLElement} */
const resultView = ({ total, fields, failed }) => make("div", { className: failed ? "result failed" : "result" },
  ...total ? [make("b", { className: "total" }, total), " "] : [],
  ...fields.map(([label, value]) => make("p", {}, ...label ? [make("small", {}, label), " "] : [], `${value} `)));

/** @type {(entry: Pick<Entry, "id" | "title">) => HTMLElement} */
const titleLink = ({ id, title }) => make("a", { href: `#${encodeURIComponent(id)}` }, title);

/** @param {number} from The first entry that is not the present one. */
const showLog = from => {
  one("ol", earlier).replaceChildren(...log.slice(from).map(entry => {
    const summary = make("summary", {}, make("small", {}, `${entry.serial}. ${entry.title}`), resultView(entry));
    return make("li", {}, make("details", { ontoggle: event => {
      const details = /** @type {HTMLElement} */ (event.target);
      details.replaceChildren(summary, storyView(entry.story));
      summary.focus();
    } }, summary));
  }));
  one(".show-log b").textContent = `${log.length || ""}`;
  one(".again").hidden = !latest || !asking.hidden;
};

/** Leaves room for the tray, at the end of the page and wherever something is scrolled into view. */
const makeRoom = () => {
  one("footer").style.marginBottom = `${tray.offsetHeight}px`;
  root.style.scrollPaddingBottom = `${tray.offsetHeight + 8}px`;
};

/** @type {(isOpen: boolean) => void} */
const openLog = isOpen => {
  earlier.hidden = !isOpen;
  one(".show-log").ariaExpanded = `${isOpen}`;
  if (isOpen) earlier.scrollIntoView({ block: "nearest" });
};

export const closeTray = () => {
  if (tray.contains(document.activeElement)) (latest?.job.card ?? one(".open-tray")).focus({ preventScroll: true });
  if (!asking.hidden) now.replaceChildren();
  tray.hidden = asking.hidden = true;
  showLog(now.firstChild ? 1 : 0);
};

/** @type {(text: string) => void} */
const announce = text => one(".said").replaceChildren(make("p", {}, text));

/**
 * Runs a job with the faces that are known. For any further die it asks, or else throws one.
 * @type {(job: Job, known: Faces, asks: boolean, amends?: boolean) => void}
 */
const attempt = (job, known, asks, amends) => {
  const { witness, marks, story } = narrator(), faces = /** @type {Faces} */ ([]);
  /** @type {Die | undefined} */
  let wanted;
  /** @type {Result} */
  let result;
  try {
    result = job.run({ book: rules, budget: rollSteps, witness, throw(die) {
      const { sides } = die, [knownSides, at] = known[faces.length] ?? [];
      if (knownSides !== sides) known = [];
      if (knownSides !== sides && asks && sides > 1) {
        wanted = die;
        throw new Error();
      }
      const shown = knownSides === sides ? at : Math.floor(Math.random() * sides);
      faces.push([sides, shown, faceOf(die, shown)]);
      return shown;
    } }, marks);
  } catch (error) {
    result = { fields: [["", /** @type {Error} */ (error).message]], failed: true };
  }
  const { card, title } = job, hadFocus = asking.contains(document.activeElement);
  tray.hidden = false;
  asking.hidden = !wanted;
  openLog(false);
  if (wanted) {
    now.replaceChildren(make("h2", {}, title), storyView(story));
    showLog(0);
    ask(job, faces, wanted);
    now.scrollIntoView({ block: "end" });
    return;
  }
  // Other modifiers on the same dice are one more entry, however many are tried.
  const serial = (log[0]?.serial ?? 0) + (amends ? 0 : 1), entry = { ...result, serial, id: card.id, title, story };
  log = [entry, ...log.slice(amends && latest?.isAmended ? 1 : 0, mostEntries - 1)];
  latest = { job, faces, isAmended: Boolean(amends) };
  remember("log", log);
  now.replaceChildren(make("h2", {}, make("small", {}, `${serial}. `), titleLink(entry)), resultView(entry), storyView(story));
  showLog(1);
  one(".told").scrollTop = 0;
  announce(`${title}: ${result.total ?? ""} ${sayFields(result.fields)}`);
  if (hadFocus) one(".again").focus();
  if (matchMedia("(prefers-reduced-motion: no-preference)").matches) now.animate({ opacity: [0.2, 1] }, 250);
  makeRoom();
  const lit = job.light(marks);
  if (!amends) lit?.scrollIntoView({ block: "nearest", inline: "nearest" });
};

/** @type {(job: Job, faces: Faces, die: Die) => void} */
const ask = (job, faces, die) => {
  const { sides, low = 0 } = die, input = /** @type {HTMLInputElement} */ (one("input", asking)), question = word("what_shows", dieName(die));
  /** @type {(face: number) => number} */
  const positionOf = face => die.faces?.indexOf(face) ?? (!face && low === 1 && /^10+$/.test(`${sides}`) ? sides - 1 : face - low);
  /** @type {(at: number) => void} */
  const take = at => attempt(job, [...faces, [sides, at]], true);
  const numbers = new Set(die.faces ?? Array.from({ length: Math.min(sides, 21) }, (_, at) => faceOf(die, at)));
  one(".faces").replaceChildren(...numbers.size > 20 ? [] : [...numbers].map(face => make("button", { type: "button", onclick: () => take(positionOf(face)) }, signed(face))));
  one("span", asking).replaceChildren(question, make("small", {}, faces.slice(-12).map(([, , face]) => signed(face)).join(", ")));
  announce(question);
  asking.reset();
  input.oninput = () => {
    const at = positionOf(input.valueAsNumber);
    input.setCustomValidity(at >= 0 && at < sides ? "" : question);
  };
  asking.onsubmit = event => {
    event.preventDefault();
    take(positionOf(input.valueAsNumber));
  };
  const lastAsked = faces.findLastIndex(([faceSides]) => faceSides > 1);
  Object.assign(one(".undo"), { disabled: lastAsked < 0, onclick: () => attempt(job, faces.slice(0, lastAsked), true) });
  one(".rest").onclick = () => attempt(job, faces, false);
  // A phone's keyboard would cover the buttons.
  (numbers.size > 20 || matchMedia("(hover: hover)").matches ? input : asking).focus();
};

/** @type {(job: Job) => void} */
export const start = job => attempt(job, [], own.checked);

/**
 * Reads the dice of the latest roll anew, if that was on the same card and is still shown. It reports whether it was.
 * @type {(job: Job) => boolean}
 */
export const amend = job => {
  const last = latest;
  if (last?.job.card !== job.card || last.job.again !== job.again || tray.hidden || !asking.hidden) return false;
  attempt(job, last.faces, own.checked, true);
  return true;
};

own.checked = recall("own dice", false);
own.onchange = () => remember("own dice", own.checked);
one(".again").onclick = () => latest?.job.again();
one(".close").onclick = closeTray;
one(".show-log").onclick = () => openLog(earlier.hidden);
one(".open-tray").onclick = () => {
  if (!tray.hidden) return closeTray();
  tray.hidden = false;
  openLog(true);
  tray.focus();
};
one(".forget").onclick = () => {
  remember("log", log = []);
  latest = undefined;
  now.replaceChildren();
  all(".lit, .was").forEach(cell => cell.classList.remove("lit", "was"));
  closeTray();
};
showLog(0);
new ResizeObserver(makeRoom).observe(tray);
