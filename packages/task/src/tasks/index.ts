export { tasksCommand } from './command.ts';
export { TaskManager } from './manager.ts';
