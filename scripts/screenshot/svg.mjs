// Draws the window of a terminal emulator as SVG, cell by cell.
const CELL = { width: 8.4, height: 19 };
const MARGIN = 18;
const FOREGROUND = '#d8dbe2';
const BACKGROUND = '#16181d';
const FONT = 'DejaVu Sans Mono, Menlo, Consolas, monospace';

/** One of xterm's colours from 16 on: a cube of 6 × 6 × 6, then 24 greys. The dark theme uses no others. */
function colourOf(index) {
  const cube = (place) => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / place) % 6];
  return `rgb(${index < 232 ? [36, 6, 1].map(cube) : Array(3).fill(8 + (index - 232) * 10)})`;
}

function styleOf(cell) {
  const text = [
    cell.isFgPalette() && ` fill="${colourOf(cell.getFgColor())}"`,
    cell.isBold() && ' font-weight="bold"',
    cell.isDim() && ' opacity="0.6"',
    cell.isUnderline() && ' text-decoration="underline"',
  ];
  const back = cell.isBgRGB() ? `#${cell.getBgColor().toString(16).padStart(6, '0')}` : undefined;
  return { text: text.filter(Boolean).join(''), back };
}

/** The stretches of a row that have one style. */
function runsOf(row) {
  const runs = [];
  for (let column = 0; column < row.length; column++) {
    const cell = row.getCell(column);
    const { text, back } = styleOf(cell);
    if (runs.at(-1)?.text !== text || runs.at(-1).back !== back) runs.push({ column, text, back, characters: '' });
    runs.at(-1).characters += cell.getChars() || ' ';
  }
  return runs;
}

const across = (columns) => Number((columns * CELL.width).toFixed(1));
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function drawRun({ column, text, back, characters }, y) {
  const place = `x="${across(column)}" y="${y}" width="${across(characters.length)}" height="${CELL.height}"`;
  // Each word is placed and sized on its own, so that the columns hold in any font.
  const words = [...characters.matchAll(/\S+/g)].map(
    ({ 0: word, index }) =>
      `<text x="${across(column + index)}" y="${y + 14}" textLength="${across(word.length)}"${text}>${escaped(word)}</text>`,
  );
  return (back ? `<rect ${place} fill="${back}" shape-rendering="crispEdges"/>` : '') + words.join('');
}

export function drawTerminal({ buffer, cols }, rows) {
  const [width, height] = [across(cols) + 2 * MARGIN, rows * CELL.height + 2 * MARGIN];
  const lines = Array.from({ length: rows }, (_, y) =>
    runsOf(buffer.active.getLine(y))
      .map((run) => drawRun(run, y * CELL.height))
      .join(''),
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<title>tongs in a terminal</title>
<rect width="${width}" height="${height}" rx="8" fill="${BACKGROUND}"/>
<g transform="translate(${MARGIN} ${MARGIN})" font-family="${FONT}" font-size="14" fill="${FOREGROUND}">
${lines.filter(Boolean).join('\n')}
</g>
</svg>
`;
}
