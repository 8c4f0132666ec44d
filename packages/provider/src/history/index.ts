export { mendHistory } from './mend.ts';
