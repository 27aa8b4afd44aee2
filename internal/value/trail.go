package value

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/goluakube/go-luakube/internal/budget"
)

// A trail is the way from the root to the value being converted. It gives
// errors their paths, and stops cycles and runaway nesting.
type trail struct {
	frames []frame
}

type frame struct {
	at    Step      // the child being converted
	owner any       // the container, if it has an identity to compare
	known *evidence // about the container; filled on demand
}

// enter goes into a container. Set the step with at before converting a child.
func (t *trail) enter(owner any) {
	depth := len(t.frames)
	if owner != nil && depth > 0 {
		// Brent's method: one comparison a level finds any cycle within a few
		// turns of it.
		if t.frames[1<<(bits.Len(uint(depth))-1)-1].owner == owner {
			t.failCycle(owner)
		}
	}
	if depth >= MaxDepth {
		t.fail(errTooDeep)
	}
	t.frames = append(t.frames, frame{owner: owner})
}

func (t *trail) at(s Step) { t.frames[len(t.frames)-1].at = s }

func (t *trail) leave() {
	last := len(t.frames) - 1
	t.frames[last] = frame{}
	t.frames = t.frames[:last]
}

func (t *trail) path() Path {
	if len(t.frames) == 0 {
		return nil
	}
	p := make(Path, len(t.frames))
	for i, f := range t.frames {
		p[i] = f.at
	}
	return p
}

func (t *trail) fail(err error) { panic(&Error{Path: t.path(), Err: err}) }

func (t *trail) failf(cause error, format string, args ...any) {
	t.fail(fmt.Errorf("%w: %s", cause, fmt.Sprintf(format, args...)))
}

// failCycle reports the first place where the trail meets itself.
func (t *trail) failCycle(owner any) {
	path := t.path()
	seen := map[any]int{}
	for i, f := range append(t.frames, frame{owner: owner}) {
		if first, ok := seen[f.owner]; ok && f.owner != nil {
			target := "the root"
			if first > 0 {
				target = path[:first].String()
			}
			panic(&Error{Path: path[:i], Err: fmt.Errorf("%w: this is %s, which contains it", ErrCycle, target)})
		}
		seen[f.owner] = i
	}
}

// locate, when deferred, gives the trail's path to a failure that arose
// beneath it without one.
func (t *trail) locate() {
	if len(t.frames) == 0 {
		return // the walk ended, or failed at the root
	}
	switch r := recover().(type) {
	case nil:
	case budget.Abort:
		if errors.Is(r.Err, budget.ErrMemory) {
			r.Err = fmt.Errorf("size too large: %w", r.Err)
		}
		panic(budget.Abort{Err: &Error{Path: t.path(), Err: r.Err}})
	case *Error:
		if r.Path == nil {
			r.Path = t.path()
		}
		panic(r)
	default:
		panic(r)
	}
}
