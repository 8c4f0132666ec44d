language: javascript
kind: fix
prompt: >
  Under load, the same user is fetched many times at once in spite of the cache. And after one failed fetch, that user
  can never be loaded again. Fix both.
files:
  users.js: |
    const { cached } = require('./lib/cache.js');
    exports.userStore = (fetchUser) => ({ get: cached(fetchUser) });
  lib/cache.js: |
    exports.cached = (load) => {
      const values = new Map();
      const errors = new Map();
      return async (key) => {
        if (errors.has(key)) throw errors.get(key);
        try {
          if (!values.has(key)) values.set(key, await load(key));
        } catch (error) {
          errors.set(key, error);
          throw error;
        }
        return values.get(key);
      };
    };
check: |
  node - <<'END'
  const { deepEqual, rejects } = require('node:assert/strict');
  const asked = [];
  const { get } = require('./users.js').userStore(async (id) => {
    if (asked.push(id) === 1) throw new Error('down');
    return id * 10;
  });
  process.exitCode = 1;
  (async () => {
    await rejects(get(1), /down/);
    deepEqual([...(await Promise.all([get(1), get(1), get(2)])), await get(1)], [10, 10, 20, 10]);
    deepEqual(asked, [1, 1, 2]);
    process.exitCode = 0;
  })();
  END
solution: |
  cat >lib/cache.js <<'END'
  exports.cached = (load) => {
    const promises = new Map();
    return async (key) => {
      if (!promises.has(key)) promises.set(key, load(key));
      try {
        return await promises.get(key);
      } catch (error) {
        promises.delete(key);
        throw error;
      }
    };
  };
  END
