// One open rulebook: its state, and how that follows the files.
import { ask, coalesced, reason, Stopped } from "./api.js";
import { Contents } from "./contents.js";
import { find, h, morph } from "./dom.js";
import { Editor } from "./edit/editor.js";
import { holdLock, keep, recover } from "./keeping.js";
import { notices } from "./notices.js";
import { Saver } from "./saver.js";
import { Side } from "./show/side.js";
import { topBar } from "./top-bar.js";
/** @import { Job } from "./saver.js" */
/** @import { Import, Outcome, Outline, Position, Shelf, View } from "./types.js" */

const pulseInterval = 1000;

export class Workspace {
  /** @type {Outline | null} */ outline = null;
  /** @type {View | null} */ view = null;
  version = "";
  isStopped = false;
  isKept = true;
  unreadable = "";
  message = "";
  #isDrawWanted = false;
  #viewEpoch = -1;
  #savedAt = 0;

  /** @param {HTMLElement} root @param {Shelf} shelf @param {string} book @param {string} subject "" for the first item */
  constructor(root, shelf, book, subject) {
    this.root = root;
    this.shelf = shelf;
    this.book = book;
    this.subject = subject;
    this.place = `${shelf.folder}/${book}`;
    this.saver = new Saver(book, {
      changed: () => this.#saverChanged(),
      saved: (job, outcome) => this.#saved(job, outcome),
      tomlOf: (name) => [this.view, this.side.page.shown?.setup].find((view) => view?.subject === name)?.toml,
    });
    this.contents = new Contents(this);
    this.editor = new Editor(this);
    this.side = new Side(this);
  }

  async start() {
    this.draw();
    holdLock(true);
    await this.#recover();
    await this.refresh();
    this.side.page.item = this.subject;
    this.side.refresh();
    setInterval(this.#pulse, pulseInterval);
  }

  async #recover() {
    if (await recover(this.place, this.saver)) this.message = "Something that you typed earlier had not been saved. It has been taken up again.";
  }

  /** Shows a subject, and one of its cells. @param {string} subject @param {Position} [cell] */
  open(subject, cell) {
    this.editor.leave();
    this.subject = subject;
    this.editor.wantedCell = cell ?? null;
    history.replaceState(null, "", `?${new URLSearchParams({ book: this.book, at: subject })}`);
    this.refresh();
    this.side.follow(subject);
    this.draw();
  }

  /** @param {Import} tables */
  import(tables) {
    const { sheet, panel } = this.side.page.target();
    this.side.page.mayAddPages = true;
    this.saver.do("", [{ do: "import", subject: sheet, to: panel, import: tables }]);
  }

  /** @param {string} subject */
  titleOf(subject) {
    return this.outline?.entries.find((entry) => entry.subject === subject)?.title ?? subject;
  }

  /** Notes why a call failed. @param {unknown} error */
  failed(error) {
    this.isStopped = error instanceof Stopped;
    this.unreadable = reason(error);
    holdLock(!this.isStopped);
    this.draw();
  }

  refresh = coalesced(async () => {
    const { subject, saver } = this;
    const { epoch } = saver;
    try {
      const { version, outline, view } = await ask("view", { book: this.book, ask: subject });
      this.version = version;
      this.outline = outline;
      this.unreadable = "";
      if (subject === this.subject && epoch === saver.epoch) this.#take(view, outline);
    } catch (error) {
      this.failed(error);
    }
    this.draw();
  });

  /** @param {View | null} view @param {Outline} outline */
  #take(view, outline) {
    const { saver } = this;
    const isBusy = saver.queue.some((job) => job.subject === this.subject) || saver.typing !== null || this.editor.grid.isEditing;
    // Someone else's change must not slip in under what is being typed. The next save finds the conflict.
    if (this.view?.subject === this.subject && (isBusy && view?.revision !== saver.revisions[this.subject] || saver.queue.length)) return;
    this.#viewEpoch = saver.epoch;
    this.view = view;
    if (view && !isBusy) saver.revisions[view.subject] = view.revision;
    if (view) return;
    const inOrder = [this.side.page.shown?.pages[0]?.items[0], ...outline.entries.filter((entry) => ["table", "note", "procedure"].includes(entry.kind)).map((entry) => entry.subject)];
    const first = outline.entries.find((entry) => entry.kind === "file" && entry.errors)?.subject ?? inOrder.find((name) => name && name !== this.subject);
    if (first) this.open(first);
  }

  /** Whether the view shows all that has been done. */
  get isCurrent() {
    return this.#viewEpoch === this.saver.epoch && this.view?.subject === this.subject;
  }

  #pulse = coalesced(async () => {
    if (performance.now() - this.#savedAt < pulseInterval / 2) return;
    try {
      const { epoch } = this.saver;
      const version = await ask("pulse", { book: this.book, ask: {} });
      if (this.saver.trouble?.kind === "stopped") this.saver.resume();
      if (epoch === this.saver.epoch && (version !== this.version || this.unreadable)) {
        this.isStopped = false;
        holdLock(true);
        this.refresh();
        this.side.refresh();
      }
      await this.#recover();
    } catch (error) {
      this.failed(error);
    }
  });

  #saverChanged() {
    this.isKept = keep(this.place, this.saver);
    if (this.saver.trouble?.kind === "stopped") this.failed(new Stopped("tablec has stopped"));
    if (!this.saver.queue.length) this.refresh();
    this.draw();
  }

  /** @param {Job} job @param {Outcome} outcome */
  #saved(job, outcome) {
    this.#savedAt = performance.now();
    const leadsOn = ![job.subject, this.subject, "", job.history && this.side.page.target().sheet].includes(outcome.subject);
    if (this.saver.typing?.key === "toml" && this.saver.typing.run === job.run) this.subject = outcome.subject; // its id may be what is typed
    else if (leadsOn) this.open(outcome.subject);
    this.side.refresh();
  }

  /** Draws the page once, when the work in hand is done. */
  draw() {
    if (this.#isDrawWanted) return;
    this.#isDrawWanted = true;
    queueMicrotask(() => {
      this.#isDrawWanted = false;
      document.title = `${this.outline?.title ?? ""} · tablec studio`;
      morph(this.root, [
        topBar(this),
        h("div", { class: "notices" }, notices(this)),
        h("div", { class: "panes" }, this.contents.render(), this.editor.render(), this.side.render()),
      ]);
      this.contents.afterDrawing();
      this.editor.afterDrawing();
      this.side.page.afterDrawing();
    });
  }

  /** The keys that work anywhere. @param {KeyboardEvent} event */
  pressed(event) {
    const key = event.key.toLowerCase();
    const isTyping = this.editor.grid.isEditing || this.saver.typing !== null || find("dialog[open]") !== null;
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if ((key === "z" || key === "y") && !isTyping) this.saver.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    else if (key === "p") find(".download")?.click();
    else if (key === "k") find(".search")?.focus();
    else if (key !== "s") return; // saving needs no key, but hands have the habit
    event.preventDefault();
  }

  get hasUnsaved() {
    return this.saver.queue.length > 0 || this.saver.refused !== null && this.saver.refused.job.run === this.saver.typing?.run;
  }
}
