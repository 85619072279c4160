// Every edit goes through the Saver, which sends one at a time and keeps each until the program has saved it.
import { ask, reason, Stopped } from "./api.js";
/** @import { Action, FileChange, Outcome } from "./types.js" */

/**
 * @typedef {object} Job
 * @property {string} subject
 * @property {Action[]} actions
 * @property {number} [run] of keystrokes in one place, of which each takes the place of the one before
 * @property {string} [typed] to show if it cannot be saved
 * @property {string} [before] the subject's TOML as the user saw it
 * @property {"undo" | "redo"} [history] its actions are found when its turn comes
 */
/** @typedef {{ subject: string, undo: FileChange[], run?: number, next: string }} Step */
/** @typedef {{ key: string, text: string, run: number, subject: string, before?: string }} Typing */

export class Saver {
  /** @type {Job[]} */ queue = [];
  /** By subject, as this page last saw or wrote it. @type {Record<string, string>} */
  revisions = Object.create(null);
  /** @type {Typing | null} */ typing = null;
  /** Why the first job is waiting. @type {{ kind: "stopped" | "failed" | "conflict", detail: string } | null} */
  trouble = null;
  /** @type {{ job: Job, message: string } | null} */ refused = null;
  /** Counts what has been asked for and answered, so that an older view is known for what it is. */
  epoch = 0;
  /** @type {{ undo: Step[], redo: Step[] }} */ history = { undo: [], redo: [] };
  /** @type {Job | null} */ #sending = null;
  #runs = Date.now();

  /**
   * @param {string} book
   * @param {{ changed(): void, saved(job: Job, outcome: Outcome): void, tomlOf(subject: string): string | undefined }} listener
   */
  constructor(book, listener) {
    this.book = book;
    this.listener = listener;
  }

  /** @param {string} subject @param {Action[]} actions @param {string} [typed] */
  do(subject, actions, typed) {
    this.settle();
    this.#add({ subject, actions: actions.map((action) => ({ subject, ...action })), typed, before: this.listener.tomlOf(subject) });
  }

  /**
   * Saves what a place holds after a keystroke. The action is worded as if it were the first keystroke there.
   * @param {string} subject @param {string} key @param {string} text @param {Action} action
   */
  type(subject, key, text, action) {
    if (this.typing?.key !== key) this.settle();
    this.typing = { run: this.#runs++, subject, before: this.listener.tomlOf(subject), ...this.typing, key, text };
    const { run, before, subject: first } = this.typing;
    this.#add({ subject: first, actions: [{ ...action, subject: first }], run, typed: text, before });
  }

  /** Ends a run of keystrokes. */
  settle() {
    const ended = this.typing;
    this.typing = null;
    if (ended && this.refused?.job.run === ended.run && !this.queue.length) this.#dropRun(this.refused.job);
    if (ended) this.listener.changed();
  }

  /** Takes back the run of keystrokes. */
  cancel() {
    if (this.typing) this.#add({ subject: this.typing.subject, actions: [], run: this.typing.run });
    this.typing = this.refused = null;
  }

  /** @param {"undo" | "redo"} history */
  travel(history) {
    this.settle();
    this.#add({ subject: "", actions: [], history });
  }

  /** Settles a conflict by putting the subject back as this page had it. The other version is then one Undo away. */
  keepMine() {
    const job = this.queue[0];
    if (job.before !== undefined) job.actions = [{ do: "toml", subject: job.subject, text: job.before }, ...job.actions];
    delete this.revisions[job.subject];
    this.#endRuns();
    this.resume();
  }

  takeTheirs() {
    const { subject } = this.queue[0];
    this.queue = this.queue.filter((job) => job.subject !== subject);
    this.#endRuns();
    this.resume();
  }

  /** From here on no keystroke stands in for an earlier one. */
  #endRuns() {
    this.typing = null;
    for (const step of this.history.undo) delete step.run;
  }

  resume() {
    this.trouble = null;
    this.listener.changed();
    this.#send();
  }

  /** A value that is refused must not leave its first letters behind. TOML keeps the last text that could be read. @param {Job} job */
  #dropRun(job) {
    if (job.actions[0]?.do === "toml") return;
    this.queue.unshift({ subject: job.subject, actions: [], run: job.run });
    this.#send();
  }

  /** Later edits of a subject name its rows as if a refused one had been made. @param {Job} refused */
  #dropFollowers(refused) {
    const followers = this.queue.filter((job) => job.subject === refused.subject);
    this.queue = this.queue.filter((job) => !followers.includes(job));
    refused.typed = [refused, ...followers].flatMap((job) => job.typed || []).join("\n");
    if (followers.length) this.#endRuns();
  }

  /** @param {Job} job */
  #add(job) {
    const last = this.queue.at(-1);
    if (job.run !== undefined && last?.run === job.run && last !== this.#sending) this.queue.pop();
    this.queue.push(job);
    this.epoch++;
    this.listener.changed();
    this.#send();
  }

  async #send() {
    while (!this.#sending && !this.trouble && this.queue.length) {
      const job = this.queue[0];
      this.#sending = job;
      try {
        await this.#save(job);
      } catch (error) {
        this.trouble = { kind: error instanceof Stopped ? "stopped" : "failed", detail: reason(error) };
      }
      this.#sending = null;
      this.epoch++;
      this.listener.changed();
    }
  }

  /** @param {Job} job */
  async #save(job) {
    const step = this.history[job.history ?? "undo"].at(-1);
    const amended = job.run !== undefined && step?.run === job.run ? step : undefined;
    const subject = job.history ? step?.subject ?? "" : amended?.next ?? job.subject;
    const outcome = await ask("edit", { book: this.book, ask: {
      subject,
      revision: job.history ? "" : this.revisions[subject] ?? "", // a change to undo finds its own place, or is refused
      amend: amended?.undo ?? [],
      actions: job.history ? [{ do: "changes", changes: step?.undo ?? [] }] : job.actions,
    } });
    if (outcome.conflict) {
      this.trouble = { kind: "conflict", detail: outcome.theirs };
      return;
    }
    this.queue.shift();
    if (amended && !outcome.refusal || job.history) this.history[job.history ?? "undo"].pop();
    if (outcome.refusal) {
      this.refused = { job, message: outcome.refusal };
      if (job.run === undefined) this.#dropFollowers(job);
      if (job.run !== undefined && job.run !== this.typing?.run && this.queue[0]?.run !== job.run) this.#dropRun(job);
      return;
    }
    if (job.run !== undefined && job.actions.length && this.refused?.job.run === job.run) this.refused = null;
    if (!job.history) this.revisions[outcome.subject] = outcome.revision; // what Undo did is not on show yet
    if (outcome.subject !== subject) delete this.revisions[subject];
    if (outcome.undo) {
      this.history[job.history === "undo" ? "redo" : "undo"].push({ subject: job.history ? subject : job.subject, next: outcome.subject, undo: outcome.undo, run: job.run });
      if (!job.history) this.history.redo = [];
    }
    this.listener.saved(job, outcome);
  }
}
