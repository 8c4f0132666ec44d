export { fittingImage, fittingImages } from './images.ts';
