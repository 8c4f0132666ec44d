export { editByHand } from './by-hand.ts';
export { prepareRemember } from './remember.ts';
