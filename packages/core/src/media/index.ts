export { fittingImage } from './images.ts';
