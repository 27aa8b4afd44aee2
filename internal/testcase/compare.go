package testcase

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goluakube/go-luakube/internal/document"
	"github.com/goluakube/go-luakube/internal/invoke"
	"github.com/goluakube/go-luakube/internal/treediff"
	"github.com/goluakube/go-luakube/internal/value"
)

// excluded, in an expected output, matches any value or none.
const excluded = "{{EXCLUDE}}"

// A Mismatch is an output that differs from what a case expects. Each
// difference goes from what was wanted to what the hook gave.
type Mismatch []treediff.Difference

func (m Mismatch) Error() string {
	lines := make([]string, len(m))
	for i, d := range m {
		lines[i] = fmt.Sprintf("%s: want %s, got %s", d.Path, spell(d.From), spell(d.To))
	}
	return strings.Join(lines, "\n")
}

func spell(v any) string {
	if v == (treediff.Absent{}) {
		return "nothing"
	}
	text, _ := json.Marshal(v) // of a tree, which cannot fail
	return value.Shorten(string(text), 200)
}

// checkOutput compares the output keys that the case has.
func (c *Case) checkOutput(got map[string]any) error {
	want, got := maps.Clone(c.Output), maps.Clone(got)
	maps.DeleteFunc(got, func(key string, _ any) bool {
		_, wanted := want[key]
		return !wanted
	})
	for _, output := range []map[string]any{want, got} {
		if err := cmp.Or(
			normalize[*invoke.Requirements](output, "requires"),
			normalize[[]invoke.Component](output, "components"),
			normalize[[]invoke.Dependency](output, "dependencies"),
		); err != nil {
			return fmt.Errorf("output.%w", err)
		}
	}
	if mismatch := slices.DeleteFunc(treediff.Compare(want, got), isTolerated); len(mismatch) > 0 {
		return Mismatch(mismatch)
	}
	return nil
}

// normalize spells a typed result as its Go type would. As to Karmada, order does
// not matter, nor does a repeated dependency.
func normalize[T any](output map[string]any, key string) error {
	written, ok := output[key]
	if !ok || written == excluded {
		return nil
	}
	var typed T
	var tree any
	if err := cmp.Or(document.Convert(withoutExclusions(written), &typed), document.Convert(&typed, &tree)); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	tree = keepExclusions(written, tree)
	if key != "requires" {
		list, _ := tree.([]any)
		slices.SortStableFunc(list, func(a, b any) int { return strings.Compare(sortKey(a), sortKey(b)) })
		if key == "dependencies" {
			list = slices.CompactFunc(list, func(a, b any) bool { return sortKey(a) == sortKey(b) })
		}
		tree = append([]any{}, list...)
	}
	output[key] = tree
	return nil
}

func sortKey(item any) string {
	m, _ := item.(map[string]any)
	return fmt.Sprintln(m["apiVersion"], m["kind"], m["namespace"], m["name"], m["labelSelector"])
}

func isTolerated(d treediff.Difference) bool {
	if d.From == excluded {
		return true
	}
	if n := len(d.Path); n < 3 || d.Path[n-2].Key != "resourceRequest" || d.Path[0].Key != "requires" && d.Path[0].Key != "components" {
		return false
	}
	want, errWant := value.ParseQuantity(d.From)
	got, errGot := value.ParseQuantity(d.To)
	return errWant == nil && errGot == nil && want.Equal(got)
}

// withoutExclusions returns a copy of tree with null for each placeholder.
func withoutExclusions(tree any) any {
	switch v := tree.(type) {
	case map[string]any:
		out := make(map[string]any, len(v))
		for key, field := range v {
			out[key] = withoutExclusions(field)
		}
		return out
	case []any:
		out := make([]any, len(v))
		for i, item := range v {
			out[i] = withoutExclusions(item)
		}
		return out
	}
	if tree == excluded {
		return nil
	}
	return tree
}

// keepExclusions puts the placeholders of old into tree, and returns it.
func keepExclusions(old, tree any) any {
	switch v := tree.(type) {
	case map[string]any:
		fields, _ := old.(map[string]any)
		for key, field := range fields {
			if _, ok := v[key]; ok || field == excluded {
				v[key] = keepExclusions(field, v[key])
			}
		}
	case []any:
		items, _ := old.([]any)
		for i := range min(len(items), len(v)) {
			v[i] = keepExclusions(items[i], v[i])
		}
	}
	if old == excluded {
		return excluded
	}
	return tree
}
