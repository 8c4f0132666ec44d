language: go
kind: refactor
prompt: Move the package util to internal/text, and rename it to text.
files:
  go.mod: |
    module blog

    go 1.19
  util/slug.go: |
    package util

    import "strings"

    func Slug(title string) string {
    	return strings.Join(strings.Fields(strings.ToLower(title)), "-")
    }
  post/post.go: |
    package post

    import "blog/util"

    func Path(text string) string {
    	return "/posts/" + util.Slug(text)
    }
  main.go: |
    package main

    import (
    	"blog/post"
    	"blog/util"
    	"fmt"
    )

    func main() {
    	fmt.Println(util.Slug("A B"), post.Path("Hello World"))
    }
check: |
  test "$(go list -f '{{.ImportPath}}:{{.Name}}' ./... | tr '\n' ' ')" = 'blog:main blog/internal/text:text blog/post:post '
  test "$(go run .)" = 'a-b /posts/hello-world'
solution: |
  mkdir internal
  git mv util internal/text
  sed -i.old -e 's/(text/(title/' -e 's|blog/util|blog/internal/text|' -e s/util/text/ main.go post/post.go internal/text/slug.go
