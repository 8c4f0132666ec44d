language: python
kind: fix
easy: true
prompt: add_tag in tags.py remembers tags from earlier calls. Fix it.
files:
  tags.py: |
    def add_tag(tag, tags=[]):
        if tag not in tags:
            tags.append(tag)
        return tags
check: |
  python3 - <<'END'
  from tags import add_tag
  assert (add_tag("a"), add_tag("b")) == (["a"], ["b"])
  assert (add_tag("a", ["a"]), add_tag("b", ["a"])) == (["a"], ["a", "b"])
  END
solution: |
  cat >tags.py <<'END'
  def add_tag(tag, tags=()):
      return list(dict.fromkeys([*tags, tag]))
  END
