language: javascript
kind: git
prompt: node test.js passed at the first commit, and fails now. Find the commit that broke it, and revert that one with git.
files:
  test.js: |
    require('node:assert/strict').equal(require('./tax.js')(100), 120);
  tax.js: |
    module.exports = (net) => Math.round(net * (1 + require('./rates.json').usual));
  rates.json: |
    { "usual": 0.2 }
setup: |
  for n in 1 2 3 4 5 6 7; do
    echo "Note $n" >note$n.md
    [ $n != 3 ] || echo '{ "usual": 0.02 }' >rates.json
    git add -A
    git commit -m "Tidy up, part $n"
  done
check: |
  node test.js
  test "$(git rev-list --count HEAD)" = 9
  test "$(git ls-files 'note*' | tr -dc 0-9)" = 124567
  git diff --exit-code HEAD
solution: |
  git bisect start HEAD HEAD~7
  git bisect run node test.js
  culprit=$(git rev-parse refs/bisect/bad)
  git bisect reset
  git revert --no-edit "$culprit"
