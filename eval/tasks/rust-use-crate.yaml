language: rust
kind: dependency
prompt: The program has its own copy of `bytes`. Delete it, and use the crate in vendor/units instead. The output must stay the same.
files:
  Cargo.toml: |
    [package]
    name = "report"
    version = "0.1.0"
    edition = "2021"
  src/main.rs: |
    fn bytes(count: u64) -> String {
        format!("{} KiB", count / 1024)
    }

    fn main() {
        println!("{}", bytes(4096));
    }
  vendor/units/Cargo.toml: |
    [package]
    name = "units"
    version = "1.0.0"
    edition = "2021"

    [features]
    binary = []
  vendor/units/src/lib.rs: |
    pub fn bytes(count: u64) -> String {
        let (step, unit) = if cfg!(feature = "binary") { (1024, "KiB") } else { (1000, "kB") };
        format!("{} {}", count / step, unit)
    }
check: |
  test -z "$(grep -r 'fn bytes' src)"
  grep -r 'units::' src
  git diff --exit-code "$(git rev-list --max-parents=0 HEAD)" vendor
  test "$(cargo run -q --offline)" = '4 KiB'
solution: |
  cargo add --offline --path vendor/units --features binary
  sed -i.old -e '1s/.*/use units::bytes;/' -e 2,3d src/main.rs
  rm src/main.rs.old
