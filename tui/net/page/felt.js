// The felt: a grid of cells on a canvas. Blocks and lines are drawn as shapes, so that they meet with no seam.

import { byId, fill } from "./dom.js";

const FONT = 'ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", "Roboto Mono", monospace';
const SMALLEST_TEXT = 12;
// A cell is twice as high as it is wide. At this width the smallest text just fits.
const NARROWEST_CELL = 6.9;
// Milliseconds until a picture that failed to come may be asked for again.
const RETRY_AFTER = 5000;
// Left, top, right and bottom, as shares of a cell.
const BLOCKS = {
  "▄": [[0, 0.5, 1, 1]],
  "▀": [[0, 0, 1, 0.5]],
  "█": [[0, 0, 1, 1]],
  "▏": [[0, 0, 0.125, 1]],
  "▌": [[0, 0, 0.5, 1]],
  "▐": [[0.5, 0, 1, 1]],
  "▝": [[0.5, 0, 1, 0.5]],
  "▖": [[0, 0.5, 0.5, 1]],
  "▗": [[0.5, 0.5, 1, 1]],
};
BLOCKS["▞"] = [...BLOCKS["▝"], ...BLOCKS["▖"]];
BLOCKS["▟"] = [...BLOCKS["▝"], ...BLOCKS["▄"]];
// From one point to another, by way of the cell's middle.
const LINES = {
  "─": [0, 0.5, 1, 0.5],
  "│": [0.5, 0, 0.5, 1],
  "╭": [0.5, 1, 1, 0.5],
  "╮": [0.5, 1, 0, 0.5],
  "╰": [0.5, 0, 1, 0.5],
  "╯": [0.5, 0, 0, 0.5],
};
// Phones would draw these as emoji, in colours of their own.
const SIGNS = /^[♠♥♦♣▶◀]$/;

const canvas = byId("felt");
const pen = canvas.getContext("2d", { alpha: false });
const felt = { columns: 0, rows: 0, cell: 0, ratio: 1, lines: [], spots: [], pictures: [], passage: null };
const images = new Map();

/** The columns and rows to ask for. They go in steps, so that watchers are likely to want the same. */
export function wantedSize() {
  const { width, height } = byId("cloth").getBoundingClientRect();
  const roomy = Math.min(width / 96, height / 68);
  const snug = Math.max(Math.min(width / 52, height / 52, 9), NARROWEST_CELL);
  const cell = roomy >= 7.5 ? Math.min(roomy, 11) : snug;
  const within = (length, step) => Math.floor(length / step + 0.001) * step;
  return { columns: within(width / cell, width < 500 ? 2 : 4), rows: within(height / cell / 2, 1) };
}

export function showFelt({ cloth, felt: rows = {}, spots, pictures, passage }) {
  const changed = new Set(Object.keys(rows).map(Number));
  for (const [y, runs] of Object.entries(rows)) felt.lines[y] = runs;
  if (spots) felt.spots = spots;
  if (pictures) {
    for (const { area } of [...felt.pictures, ...pictures]) for (const y of rowsOf(area)) changed.add(y);
    felt.pictures = pictures;
  }
  if (passage !== undefined) showPassage(passage);
  if (cloth) byId("cloth").style.setProperty("--edge", cloth.ground);
  if (cloth && (cloth.columns !== felt.columns || cloth.rows !== felt.rows)) {
    Object.assign(felt, { columns: cloth.columns, rows: cloth.rows });
    fitFelt();
  } else {
    for (const y of changed) drawRow(y);
  }
  if (cloth || passage) placePassage();
}

export function fitFelt() {
  if (!felt.columns) return;
  const { width, height } = byId("cloth").getBoundingClientRect();
  felt.ratio = devicePixelRatio;
  felt.cell = Math.min(width / felt.columns, height / felt.rows / 2);
  canvas.width = Math.round(felt.cell * felt.columns * felt.ratio);
  canvas.height = Math.round(2 * felt.cell * felt.rows * felt.ratio);
  canvas.style.width = `${canvas.width / felt.ratio}px`;
  canvas.style.height = `${canvas.height / felt.ratio}px`;
  pen.setTransform(felt.ratio, 0, 0, felt.ratio, 0, 0);
  pen.textAlign = "center";
  for (let y = 0; y < felt.rows; y++) drawRow(y);
}

/** The cell under the pointer, if a tap there would do anything. */
export function spotAt({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  const x = Math.floor((clientX - box.left) / felt.cell);
  const y = Math.floor((clientY - box.top) / felt.cell / 2);
  const inside = ([left, top, wide, high]) => x >= left && x < left + wide && y >= top && y < top + high;
  return x >= 0 && y >= 0 && felt.spots.some(inside) ? { x, y } : null;
}

// A column's or a row's edge, moved to the nearest pixel of the screen.
const across = (x) => Math.round(x * felt.cell * felt.ratio) / felt.ratio;
const down = (y) => across(2 * y);

function rectangle(left, top, right, bottom) {
  pen.fillRect(across(left), down(top), across(right) - across(left), down(bottom) - down(top));
}

function drawRow(y) {
  let x = 0;
  const runs = (felt.lines[y] ?? []).map(([text, ink, ground, style]) => {
    const run = { x, glyphs: [...text], ink, ground, bold: style.includes("bold") };
    x += run.glyphs.length;
    return run;
  });
  pen.save();
  pen.beginPath();
  pen.rect(0, down(y), across(felt.columns), down(y + 1) - down(y));
  pen.clip();
  // All the grounds go first, since a letter may be a little wider than its cell.
  for (const run of runs) {
    pen.fillStyle = run.ground;
    rectangle(run.x, y, run.x + run.glyphs.length, y + 1);
  }
  for (const { x, glyphs, ink, bold } of runs) {
    pen.fillStyle = ink;
    pen.strokeStyle = ink;
    glyphs.forEach((glyph, at) => {
      if (glyph.trim()) drawGlyph(glyph, x + at, y, glyphs[at + 1] === "", bold);
    });
  }
  for (const picture of felt.pictures) if (rowsOf(picture.area).includes(y)) drawPicture(picture);
  pen.restore();
}

const rowsOf = ([, top, , high]) => Array.from({ length: high }, (_, at) => top + at);
const onScreen = ([x, y, wide, high]) => [
  across(x),
  down(y),
  across(x + wide) - across(x),
  down(y + high) - down(y),
];

/** Over the cells that stand for it, but only those that nothing covers. Until it has come, they show. */
function drawPicture({ address, area, parts }) {
  const image = imageAt(address);
  if (!image.complete || !image.naturalWidth) return;
  pen.save();
  pen.beginPath();
  for (const part of parts) pen.rect(...onScreen(part));
  pen.clip();
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, ...onScreen(area));
  pen.restore();
}

function imageAt(address) {
  if (!images.has(address)) {
    const image = new Image();
    image.onload = () => {
      for (const { area } of felt.pictures.filter((picture) => picture.address === address)) {
        for (const y of rowsOf(area)) drawRow(y);
      }
    };
    image.onerror = () => setTimeout(() => images.delete(address), RETRY_AFTER);
    image.src = new URL(address, import.meta.url);
    images.set(address, image);
  }
  return images.get(address);
}

function drawGlyph(glyph, x, y, wide, bold) {
  if (glyph in BLOCKS) {
    for (const [left, top, right, bottom] of BLOCKS[glyph])
      rectangle(x + left, y + top, x + right, y + bottom);
  } else if (glyph in LINES) {
    drawLine(x, y, LINES[glyph]);
  } else if (glyph === "░") {
    pen.globalAlpha = 0.3;
    rectangle(x, y, x + 1, y + 1);
    pen.globalAlpha = 1;
  } else {
    const sign = SIGNS.test(glyph);
    const size = Math.max(felt.cell * (wide ? 1.8 : sign ? 2 : 1.68), SMALLEST_TEXT);
    pen.font = `${bold ? "bold " : ""}${size}px ${FONT}`;
    pen.fillText(
      sign ? `${glyph}\ufe0e` : glyph,
      (x + (wide ? 1 : 0.5)) * felt.cell,
      down(y + 0.5) + size * 0.36,
    );
  }
}

function drawLine(x, y, [x1, y1, x2, y2]) {
  const pixels = Math.max(Math.round(felt.ratio), 1);
  // A line an odd number of pixels thick is sharp only along the middle of a pixel.
  const shift = (share) => (share === 0.5 ? (pixels % 2) / 2 / felt.ratio : 0);
  const point = (dx, dy) => [across(x + dx) + shift(dx), down(y + dy) + shift(dy)];
  pen.lineWidth = pixels / felt.ratio;
  pen.beginPath();
  pen.moveTo(...point(x1, y1));
  pen.arcTo(...point(0.5, 0.5), ...point(x2, y2), felt.cell * 0.4);
  pen.lineTo(...point(x2, y2));
  pen.stroke();
}

// A passage is real text, laid over the part of the felt that was left for it.

function showPassage(passage) {
  felt.passage = passage;
  if (passage) byId("passage").style.setProperty("--cloth", passage.ground);
  byId("passage").hidden = !passage;
  fill(byId("meaning"), passage?.rows ?? []);
  // Text that has been slid up over the cards stays up, and shows from its start.
  const slid = byId("passage").classList.contains("slides") ? byId("meaning").offsetTop : 0;
  byId("passage").scrollTop = Math.min(byId("passage").scrollTop, slid);
}

function placePassage() {
  if (!felt.passage) return;
  const [, y, wide] = felt.passage.area;
  const share = (cells, of) => `${(100 * cells) / of}%`;
  // Text that has the foot of the felt to itself may have few lines there, so it scrolls up over the cards.
  const slides = y > felt.rows / 3 && wide > 0.8 * felt.columns;
  const [left, top, width, height] = slides ? [0, 0, felt.columns, felt.rows] : felt.passage.area;
  byId("passage").classList.toggle("slides", slides);
  byId("passage").style.setProperty("--above", share(y, felt.rows));
  Object.assign(byId("passage").style, {
    left: share(left, felt.columns),
    top: share(top, felt.rows),
    width: share(width, felt.columns),
    height: share(height, felt.rows),
  });
}
