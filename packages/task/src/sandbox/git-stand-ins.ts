import { dirname } from 'node:path';
import { isInside, repositoryAround } from '@tongs/foundation/paths';
import { AttributeCopies } from './git-attributes.ts';
import { IndexCopies } from './git-index.ts';
import type { Bind, OpenPart } from './part.ts';

/** For the submodules and nested repositories that hold something hidden, and last for the project's own. */
export const gitStandIns: OpenPart = ({ folder, env, enter }) => {
  const [indexes, attributeCopies] = [new IndexCopies(folder, env), new AttributeCopies(folder)];
  return {
    async prepare({ tree: { root } }, { hidden }) {
      if (!enter) return {};
      const top = repositoryAround(root)?.top ?? root;
      const folders = new Set([...hidden.filter((path) => isInside(path, top)).map((path) => dirname(path)), root]);
      const found = [...folders].flatMap((folder) => repositoryAround(folder) ?? []);
      const repositories = [...new Map(found.map((each) => [each.top, each])).values()];
      const binds: Bind[] = [];
      for (const repository of repositories.sort((a, b) => b.top.length - a.top.length)) {
        const index = await indexes.standIn(repository, hidden);
        const attributes = attributeCopies.standIn(repository, hidden);
        if (index) binds.push({ path: index.index, source: index.copy });
        if (attributes) binds.push({ path: attributes.info, source: attributes.copy });
      }
      return { binds };
    },
  };
};
