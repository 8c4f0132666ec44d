/** No sandbox is built in yet, so nothing is judged fit to run confined. */
export const sandboxWorks = async (_env: NodeJS.ProcessEnv): Promise<boolean> => false;
