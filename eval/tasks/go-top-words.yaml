language: go
kind: feature
prompt: >
  Give the program a flag -top N, which prints only the N most frequent words, the most frequent first and ties in
  alphabetical order. Without it, the output stays as it is.
files:
  go.mod: |
    module words

    go 1.19
  main.go: |
    package main

    import (
    	"bufio"
    	"fmt"
    	"os"
    	"sort"
    )

    func main() {
    	counts := map[string]int{}
    	input := bufio.NewScanner(os.Stdin)
    	input.Split(bufio.ScanWords)
    	for input.Scan() {
    		counts[input.Text()]++
    	}
    	var words []string
    	for word := range counts {
    		words = append(words, word)
    	}
    	sort.Strings(words)
    	for _, word := range words {
    		fmt.Println(word, counts[word])
    	}
    }
check: |
  go build -o /tmp/words .
  words() { echo c b c a d d d | /tmp/words "$@" | tr -d ' \n'; }
  test "$(words) $(words -top 3) $(words -top 9)" = 'a1b1c2d3 d3c2a1 d3c2a1b1'
solution: |
  cat >/tmp/lines <<'END'
  	top := flag.Int("top", 0, "print only the most frequent words")
  	flag.Parse()
  	if *top > 0 {
  		sort.SliceStable(words, func(a, b int) bool { return counts[words[a]] > counts[words[b]] })
  		if *top < len(words) {
  			words = words[:*top]
  		}
  	}
  END
  sed -i.old -e 's/"bufio"/&; "flag"/' -e '/sort.Strings/r /tmp/lines' main.go
