language: javascript
kind: dependency
prompt: Upgrade money from 1.0.0 to 2.0.0, whose tarball is in vendor/. The invoices must read as before.
files:
  package.json: |
    { "name": "shop", "private": true, "dependencies": { "money": "file:vendor/money-1.0.0.tgz" } }
  invoice.js: |
    const money = require('money');
    exports.total = (items) => `Total: ${money(items.reduce((sum, item) => sum + item.price, 0))}`;
  1/package/package.json: |
    { "name": "money", "version": "1.0.0" }
  1/package/index.js: |
    module.exports = (dollars) => `$${dollars.toFixed(2)}`;
  2/package/package.json: |
    { "name": "money", "version": "2.0.0" }
  2/package/CHANGELOG.md: |
    2.0.0: The function is now the named export `format`, and takes whole cents.
  2/package/index.js: |
    exports.format = (cents) => {
      if (!Number.isInteger(cents)) throw new TypeError('Not a whole number of cents');
      return `$${(cents / 100).toFixed(2)}`;
    };
setup: |
  mkdir vendor
  for major in 1 2; do tar -czf vendor/money-$major.0.0.tgz -C $major package; rm -r $major; done
  npm install --offline --no-audit
  git add -A
  git commit --amend -m Start
check: |
  npm ci --offline --no-audit
  node - <<'END'
  const { equal } = require('node:assert/strict');
  equal(require('money/package.json').version, '2.0.0');
  equal(require('./invoice.js').total([{ price: 0.1 }, { price: 0.2 }]), 'Total: $0.30');
  END
solution: |
  npm install --offline --no-audit ./vendor/money-2.0.0.tgz
  sed -i.old -e 's/const money/const { format }/' -e 's/{money(/{format(Math.round(100 * /' -e 's/0))}/0)))}/' invoice.js
