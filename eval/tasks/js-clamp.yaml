language: javascript
kind: feature
easy: true
prompt: Add clamp(value, low, high) to the exports of numbers.js. It returns the nearest number within the two bounds.
files:
  numbers.js: |
    exports.sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
check: |
  node - <<'END'
  const { deepEqual } = require('node:assert/strict');
  const { clamp, sum } = require('./numbers.js');
  deepEqual([clamp(-3, 0, 5), clamp(2, 0, 5), clamp(9, 0, 5), sum([1, 2])], [0, 2, 5, 3]);
  END
solution: |
  echo 'exports.clamp = (value, low, high) => Math.min(high, Math.max(low, value));' >>numbers.js
