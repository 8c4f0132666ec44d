language: python
kind: fix
easy: true
prompt: median in stats.py is wrong for a list of even length. It should be the mean of the two middle values. Fix it.
files:
  stats.py: |
    def median(values):
        ordered = sorted(values)
        return ordered[len(ordered) // 2]
check: |
  python3 - <<'END'
  from stats import median
  assert [median(values) for values in ([4, 1, 3, 2], [3, 1, 2], [7])] == [2.5, 2, 7]
  END
solution: |
  echo 'from statistics import median' >stats.py
