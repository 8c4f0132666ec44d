language: go
kind: fix
easy: true
prompt: main.go does not compile. Fix it, so that it prints its greeting.
files:
  go.mod: |
    module hello

    go 1.19
  main.go: |
    package main

    import (
    	"fmt"
    	"os"
    )

    func main() {
    	greeting = "Hello, world"
    	fmt.Println(greeting)
    }
check: |
  test "$(go run .)" = 'Hello, world'
solution: |
  sed -i.old -e '/"os"/d' -e 's/greeting =/greeting :=/' main.go
