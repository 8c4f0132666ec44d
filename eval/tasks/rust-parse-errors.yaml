language: rust
kind: feature
prompt: >
  parse panics on bad input. Have it return Result<Vec<(String, u32)>, ParseError>, where ParseError has a public field
  `line` (a usize, from 1) and implements Debug. Blank lines are skipped, but counted.
files:
  Cargo.toml: |
    [package]
    name = "scores"
    version = "0.1.0"
    edition = "2021"
  src/lib.rs: |
    pub fn parse(text: &str) -> Vec<(String, u32)> {
        text.lines()
            .map(|line| {
                let (name, score) = line.split_once('=').unwrap();
                (name.trim().to_string(), score.trim().parse().unwrap())
            })
            .collect()
    }
check: |
  mkdir -p examples
  cat >examples/check.rs <<'END'
  fn main() {
      assert_eq!(scores::parse("a = 1\n\nb=2").unwrap(), [("a".to_string(), 1), ("b".to_string(), 2)]);
      assert_eq!(["a=1\n\nb", "a=-1"].map(|text| scores::parse(text).unwrap_err().line), [3, 1]);
  }
  END
  cargo run -q --offline --example check
solution: |
  cat >src/lib.rs <<'END'
  #[derive(Debug)]
  pub struct ParseError {
      pub line: usize,
  }

  fn entry(line: &str) -> Option<(String, u32)> {
      let (name, score) = line.split_once('=')?;
      Some((name.trim().to_string(), score.trim().parse().ok()?))
  }

  pub fn parse(text: &str) -> Result<Vec<(String, u32)>, ParseError> {
      let filled = text.lines().zip(1..).filter(|(words, _)| !words.trim().is_empty());
      filled.map(|(words, line)| entry(words).ok_or(ParseError { line })).collect()
  }
  END
