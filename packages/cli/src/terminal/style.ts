export type Paint = (text: string) => string;
export type Background = 'dark' | 'light';

/** Styles nest: where an inner one closes, the outer one opens again. */
function sgr(open: string, close: string): Paint {
  const [start, end] = [`\x1b[${open}m`, `\x1b[${close}m`];
  return (text) => text && start + text.replaceAll(end, end + start) + end;
}

const plain: Paint = (text) => text;
const ink = (code: number): Paint => sgr(`38;5;${code}`, '39');
const ground = (code: string): Paint => sgr(`48;${code}`, '49');

export const bold = sgr('1', '22');
export const italic = sgr('3', '23');
export const underline = sgr('4', '24');
export const inverse = sgr('7', '27');
export const strike = sgr('9', '29');
const faint = sgr('2', '22');

/** The terminal's own colours, for a background that is not known. */
const TERMINAL = {
  muted: faint,
  accent: sgr('36', '39'),
  good: sgr('32', '39'),
  bad: sgr('31', '39'),
  warn: sgr('33', '39'),
  keyword: sgr('35', '39'),
  string: sgr('32', '39'),
  number: sgr('33', '39'),
  type: sgr('36', '39'),
  addedLine: plain,
  removedLine: sgr('31', '39'),
  addedWord: inverse,
  removedWord: inverse,
};

export type Palette = typeof TERMINAL;

const inks = (codes: Partial<Record<keyof Palette, number>>): Partial<Palette> =>
  Object.fromEntries(Object.entries(codes).map(([name, code]) => [name, ink(code)]));

const INKS = {
  dark: inks({
    muted: 246,
    accent: 75,
    good: 114,
    bad: 210,
    warn: 179,
    keyword: 176,
    string: 150,
    number: 215,
    type: 80,
  }),
  light: inks({
    muted: 242,
    accent: 25,
    good: 28,
    bad: 160,
    warn: 130,
    keyword: 90,
    string: 22,
    number: 130,
    type: 30,
  }),
};

/** Added and removed lines, then words. Of the 256 colours, none is as quiet as a wash should be. */
const WASHES = {
  dark: { indexed: ['22', '52', '28', '88'], exact: ['20;50;30', '66;26;30', '30;94;50', '126;40;46'] },
  light: { indexed: ['194', '224', '157', '217'], exact: ['226;250;230', '255;233;231', '172;238;187', '255;192;190'] },
};

function paletteFor(background: Background, exact: boolean): Partial<Palette> {
  const codes = WASHES[background][exact ? 'exact' : 'indexed'];
  const [addedLine, removedLine, addedWord, removedWord] = codes.map((code) => ground(`${exact ? 2 : 5};${code}`));
  return { ...INKS[background], addedLine, removedLine, addedWord, removedWord };
}

const COLOURLESS = {
  ...Object.fromEntries(Object.keys(TERMINAL).map((name) => [name, plain])),
  muted: faint,
  addedWord: inverse,
  removedWord: inverse,
};

/** The colours in use. There is one terminal, so there is one palette. */
export const colour: Palette = { ...TERMINAL };

let chosen: string | undefined;

export function choosePalette(env: NodeJS.ProcessEnv, theme: string | undefined, background?: Background): void {
  const name = env.NO_COLOR ? 'none' : theme === 'dark' || theme === 'light' ? theme : background;
  if (name === chosen) return;
  chosen = name;
  const exact = /^(truecolor|24bit)$/.test(env.COLORTERM ?? '');
  Object.assign(colour, name === 'none' ? COLOURLESS : name ? paletteFor(name, exact) : TERMINAL);
}
