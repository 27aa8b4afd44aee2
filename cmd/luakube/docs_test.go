package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func pages() []string { return append(must(filepath.Glob("docs/*.md")), "README.md") }

// TestDocumentedCommands runs each command in a console block. Its output must
// be what follows it, where a line of "..." stands for any text.
func TestDocumentedCommands(t *testing.T) {
	t.Chdir("../..")
	command := regexp.MustCompile(`^(?:luakube|go run \./cmd/luakube) (.*)\n`)
	ran := 0
	for _, page := range pages() {
		for _, block := range markdownBlocks(page, "console") {
			for _, session := range strings.Split("\n"+strings.ReplaceAll(block, "\\\n", ""), "\n$ ")[1:] {
				session = strings.TrimSuffix(session, "\n") + "\n"
				match := command.FindStringSubmatch(session)
				if match == nil {
					continue
				}
				ran++
				got := luakubeCommand(t, match[1])
				want := regexp.MustCompile(` *\\\.\\\.\\\.\n`).ReplaceAllString(regexp.QuoteMeta(session[len(match[0]):]), `(?s:.*)`)
				if !regexp.MustCompile("^" + want + "$").MatchString(got.Stdout + got.Stderr) {
					t.Errorf("%s: luakube %s printed\n%s%s", page, match[1], got.Stdout, got.Stderr)
				}
			}
		}
	}
	if ran < 5 {
		t.Errorf("found only %d commands", ran)
	}
}

// TestDocumentedCode holds each Go and YAML block to a file that is tested.
func TestDocumentedCode(t *testing.T) {
	t.Chdir("../..")
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var tested strings.Builder
	for _, pattern := range []string{"examples/*/*.*", "examples/*/*/*.yaml", "*/example_test.go", "*/*/example_test.go"} {
		for _, path := range must(filepath.Glob(pattern)) {
			tested.WriteString(squeeze(string(must(os.ReadFile(path)))))
		}
	}
	for _, page := range pages() {
		for _, block := range append(markdownBlocks(page, "go"), markdownBlocks(page, "yaml")...) {
			if !strings.Contains(tested.String(), squeeze(block)) {
				t.Errorf("%s: no example has\n%s", page, block)
			}
		}
	}
}

// markdownBlocks returns the fenced blocks of a language in a file.
func markdownBlocks(path, language string) (blocks []string) {
	for _, part := range strings.Split(string(must(os.ReadFile(path))), "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(part, "```")
		blocks = append(blocks, block)
	}
	return blocks
}
