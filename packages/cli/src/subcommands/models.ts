import { formatCount, formatPrice } from '@tongs/foundation/usage';
import { Endpoints, Router } from '@tongs/provider/gateway';
import type { Command } from 'commander';
import { asListing, printListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

export function define(command: Command): void {
  asListing(command, ['tongs models', 'tongs models --available --json'])
    .option('--available', 'only the models whose provider is set up')
    .action(({ available }: { available?: boolean }) =>
      inWorkspace(command, async (workspace, { contextWindow }) => {
        const models = await new Router(new Endpoints(workspace), {
          settings: workspace.settings,
          contextWindow,
        }).list();
        printListing(
          command,
          models.filter((model) => model.available || !available),
          {
            MODEL: (model) => model.name,
            WINDOW: (model) => formatCount(model.contextWindow),
            'KEPT FOR OUTPUT': (model) => formatCount(model.maxOutput),
            'IN / OUT PER MILLION': (model) => formatPrice(model.price),
            AVAILABLE: (model) => (model.available ? 'yes' : 'no'),
          },
          'No provider is set up. Set a key such as ANTHROPIC_API_KEY, or start Ollama.',
        );
      }),
    );
}
