language: javascript
kind: refactor
easy: true
prompt: Rename the function fmt to formatPrice everywhere.
files:
  price.js: |
    function fmt(cents) {
      return `$${(cents / 100).toFixed(2)}`;
    }
    module.exports = { fmt };
  receipt.js: |
    const { fmt } = require('./price.js');
    exports.line = (item) => `${item.name}: ${fmt(item.cents)}`;
check: |
  test -z "$(grep -w fmt price.js receipt.js)"
  node - <<'END'
  const { equal } = require('node:assert/strict');
  equal(require('./price.js').formatPrice(5), '$0.05');
  equal(require('./receipt.js').line({ name: 'Tea', cents: 250 }), 'Tea: $2.50');
  END
solution: |
  sed -i.old s/fmt/formatPrice/ price.js receipt.js
