export { ContainerExecutor } from './executor.ts';
