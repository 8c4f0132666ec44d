language: rust
kind: fix
easy: true
prompt: is_leap_year in src/lib.rs says that 1900 was a leap year. Fix it for the Gregorian calendar.
files:
  Cargo.toml: |
    [package]
    name = "dates"
    version = "0.1.0"
    edition = "2021"
  src/lib.rs: |
    pub fn is_leap_year(year: u32) -> bool {
        year % 4 == 0
    }
check: |
  mkdir -p examples
  cat >examples/check.rs <<'END'
  fn main() {
      assert_eq!([1900, 2000, 2023, 2024, 2100].map(dates::is_leap_year), [false, true, false, true, false]);
  }
  END
  cargo run -q --offline --example check
solution: |
  sed -i.old 's/== 0/== 0 \&\& (year % 100 != 0 || year % 400 == 0)/' src/lib.rs
