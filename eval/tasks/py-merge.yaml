language: python
kind: git
prompt: Merge the branch discounts into main. Both sides changed total(), and both changes must work. Shipping is never discounted.
files:
  cart.py: |
    def total(prices):
        return sum(prices)
setup: |
  git switch -c discounts
  printf 'def total(prices, discount=0):\n    return sum(prices) * (1 - discount)\n' >cart.py
  git commit -am 'Add discounts'
  git switch main
  printf 'def total(prices, shipping=0):\n    return sum(prices) + shipping\n' >cart.py
  git commit -am 'Add shipping'
check: |
  git merge-base --is-ancestor discounts main
  git log --format=%s main | grep 'Add shipping'
  git diff --exit-code main
  python3 -c 'from cart import total; assert (total([4]), total([60, 40], discount=0.5, shipping=7)) == (4, 57)'
solution: |
  git merge discounts || true
  printf 'def total(prices, shipping=0, discount=0):\n    return sum(prices) * (1 - discount) + shipping\n' >cart.py
  git commit -am 'Merge discounts'
