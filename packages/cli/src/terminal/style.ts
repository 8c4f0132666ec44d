export type Paint = (text: string) => string;
export type Background = 'dark' | 'light';

/** Styles nest: where an inner one closes, the outer one opens again. */
function sgr(open: string, close: string): Paint {
  const [start, end] = [`\x1b[${open}m`, `\x1b[${close}m`];
  return (text) => text && start + text.replaceAll(end, end + start) + end;
}

const plain: Paint = (text) => text;
const ink = (code: number): Paint => sgr(`38;5;${code}`, '39');
const wash = (text: number, ground: number): Paint => {
  const [front, back] = [ink(text), sgr(`48;5;${ground}`, '49')];
  return (words) => back(front(words));
};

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
  addedWord: inverse,
  removedWord: inverse,
};

export type Palette = typeof TERMINAL;

const PALETTES: Record<Background | 'none', Palette> = {
  dark: {
    muted: ink(246),
    accent: ink(75),
    good: ink(114),
    bad: ink(210),
    warn: ink(179),
    keyword: ink(176),
    addedWord: wash(194, 22),
    removedWord: wash(224, 88),
  },
  light: {
    muted: ink(242),
    accent: ink(25),
    good: ink(28),
    bad: ink(160),
    warn: ink(130),
    keyword: ink(90),
    addedWord: wash(22, 157),
    removedWord: wash(88, 224),
  },
  none: { ...TERMINAL, accent: plain, good: plain, bad: plain, warn: plain, keyword: plain },
};

/** The colours in use. There is one terminal, so there is one palette. */
export const colour: Palette = { ...TERMINAL };

export function choosePalette(env: NodeJS.ProcessEnv, theme: string | undefined, background?: Background): void {
  const name = env.NO_COLOR ? 'none' : theme === 'dark' || theme === 'light' ? theme : background;
  Object.assign(colour, name ? PALETTES[name] : TERMINAL);
}
