language: javascript
kind: fix
easy: true
prompt: The last page is missing when it is not full. Fix pageCount in pages.js.
files:
  pages.js: |
    exports.pageCount = (total, size) => Math.floor(total / size);
    exports.page = (items, number, size) => items.slice((number - 1) * size, number * size);
check: |
  node - <<'END'
  const { deepEqual } = require('node:assert/strict');
  const { pageCount, page } = require('./pages.js');
  deepEqual([0, 1, 10, 11, 20].map((total) => pageCount(total, 10)), [0, 1, 1, 2, 2]);
  deepEqual(page([1, 2, 3], 2, 2), [3]);
  END
solution: |
  sed -i.old s/floor/ceil/ pages.js
