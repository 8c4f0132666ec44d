language: python
kind: git
easy: true
prompt: Create the branch release-1.2 and switch to it. Then tag its last commit as v1.2.0.
files:
  version.py: |
    VERSION = "1.2.0"
check: |
  test "$(git branch --show-current)" = release-1.2
  test "$(git rev-parse 'v1.2.0^{commit}')" = "$(git rev-parse main)"
solution: |
  git switch -c release-1.2
  git tag v1.2.0
