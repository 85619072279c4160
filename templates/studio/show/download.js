import { ask, reason } from "../api.js";
import { sentence } from "../controls.js";
import { create, h } from "../dom.js";
/** @import { Download } from "../types.js" */
/** @import { Workspace } from "../workspace.js" */

/** @param {Download} file */
function remarkOn({ name, data, draft, findings }) {
  const said = findings.slice(0, 3).map((finding) => sentence(finding.message)).join(" ");
  if (data === null) return `It cannot be made yet. ${said}`;
  return `${name} is in your downloads. ${draft ? "It is marked as a draft, since the rules have faults." : said}${name.endsWith(".pdf") ? " Print it at 100%." : ""}`;
}

/** Hands the browser the sheet that is shown, or the whole rulebook, in a format. @param {Workspace} w @param {string} format */
export async function download(w, format) {
  w.editor.leave();
  while (w.saver.queue.length && !w.saver.trouble) await new Promise((resolve) => setTimeout(resolve, 20));
  if (w.saver.trouble) return; // the file would lack the last edit, and a notice says why
  w.message = "Making the file…";
  w.draw();
  try {
    const file = await ask("download", { book: w.book, ask: { sheet: w.side.page.target().sheet, format } });
    if (file.data !== null) {
      const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(file.data), (char) => char.charCodeAt(0))], { type: "application/octet-stream" }));
      create(h("a", { href, download: file.name })).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }
    w.message = remarkOn(file);
  } catch (error) {
    w.message = sentence(reason(error));
  }
  w.draw();
}
