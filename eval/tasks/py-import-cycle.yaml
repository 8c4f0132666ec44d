language: python
kind: refactor
prompt: >
  Importing shop.orders or shop.customers fails, because they import each other. Break the cycle without importing inside
  a function, and keep every name importable from where it is.
files:
  shop/__init__.py: ""
  shop/orders.py: |
    from shop.customers import label


    def cents(amount):
        return f"{amount / 100:.2f}"


    def receipt(name, amount):
        return f"{label(name)} paid {cents(amount)}"
  shop/customers.py: |
    from shop.orders import cents


    def label(name):
        return name.title()


    def balance(name, amount):
        return f"{label(name)} owes {cents(amount)}"
check: |
  test -z "$(grep -rE '^ +(import|from) ' --include='*.py' shop)"
  python3 -c 'from shop.orders import cents, receipt; assert (cents(1), receipt("ann", 250)) == ("0.01", "Ann paid 2.50")'
  python3 -c 'from shop.customers import balance, label; assert (label("b"), balance("bo", 5)) == ("B", "Bo owes 0.05")'
solution: |
  sed -n 4,5p shop/orders.py >shop/money.py
  sed -i.old -e '1s/.*/from shop.money import cents/' shop/customers.py
  sed -i.old -e '2s/.*/from shop.money import cents/' -e 4,6d shop/orders.py
