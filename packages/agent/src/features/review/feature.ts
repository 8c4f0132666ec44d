import type { Feature } from '../../host/host.ts';

export const review: Feature = (host) => {
  let loading: ReturnType<typeof load> | undefined;
  const load = async () => (await import('./runtime.ts')).wireReview(host);
  const runtime = () => (loading ??= load());
  return {
    review: async (command) => (await runtime()).answer(command),
    slashCommands: () => [
      {
        name: 'review',
        description: 'Have a read-only agent look for faults in the change',
        argumentHint: '[--all | --branch[=BASE]] [what to look at]',
        yields: true,
        run: async (args, { signal }) => (await runtime()).review(args, signal),
      },
      {
        name: 'review-pr',
        description: 'Review a pull request, or this branch against its base',
        argumentHint: '[number | URL]',
        yields: true,
        run: async (args, { signal }) => (await runtime()).reviewPull(args, signal),
      },
    ],
  };
};
