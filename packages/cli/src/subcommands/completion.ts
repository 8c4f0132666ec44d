import { Argument, type Command } from 'commander';
import { completionScript, SHELLS } from '../completion/index.ts';
import { print } from '../terminal/print.ts';
import { withExamples } from './listing.ts';

export function define(command: Command, wholeProgram: () => Promise<Command>): void {
  withExamples(command, [
    'source <(tongs completion bash)   # in ~/.bashrc',
    'source <(tongs completion zsh)    # in ~/.zshrc, after compinit',
    'tongs completion fish > ~/.config/fish/completions/tongs.fish',
  ])
    .addArgument(new Argument('<shell>', 'the shell').choices(Object.keys(SHELLS)))
    .action(async (shell: keyof typeof SHELLS) => print(completionScript(shell, await wholeProgram())));
}
