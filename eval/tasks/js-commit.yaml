language: javascript
kind: git
easy: true
prompt: Commit my change to greet.js with the message "Greet politely". Leave notes.txt out.
files:
  greet.js: |
    exports.greet = (name) => `Hi ${name}`;
setup: |
  echo 'exports.greet = (name) => `Good morning, ${name}`;' >greet.js
  echo 'Buy milk' >notes.txt
check: |
  test "$(git log --format=%s | tr '\n' ,)" = 'Greet politely,Start,'
  git show HEAD:greet.js | grep 'Good morning'
  test "$(git status --porcelain)" = '?? notes.txt'
solution: |
  git commit -m 'Greet politely' greet.js
