// Blocks of cells as spreadsheets put them on the clipboard: tabs between cells, and quotes around one that has a tab or a line end.

/** @param {string[][]} block */
export function toText(block) {
  const quoted = (/** @type {string} */ cell) => (/[\t\n]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return block.map((row) => row.map(quoted).join("\t")).join("\n");
}

/** @param {string} text */
export function toBlock(text) {
  /** @type {string[][]} */
  const block = [[]];
  const lines = `${text.replace(/\r\n?/g, "\n").replace(/\n+$/, "")}\n`;
  for (const [, quoted, plain, end] of lines.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy)) {
    // Quotes that had no need to be there are the user's own.
    const cell = quoted === undefined ? plain : /[\t\n"]/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`;
    block.at(-1)?.push(cell.trim());
    if (end === "\n") block.push([]);
  }
  return block.slice(0, -1);
}
