// Package budget counts the steps, memory and time of one call.
//
// A Meter that runs out panics with an [Abort]. Work is charged from deep
// inside the Lua VM, where no error can be returned, and a panic is also what
// keeps a script from catching the failure. Every entry point recovers it.
package budget

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

// The limit errors. Each of the others also matches ErrLimit.
var (
	ErrLimit        = errors.New("limit exceeded")
	ErrSteps  error = fmt.Errorf("step %w", ErrLimit)
	ErrMemory error = fmt.Errorf("memory %w", ErrLimit)
	ErrTime   error = fmt.Errorf("time %w", ErrLimit)
)

// Abort is the panic value that ends a call.
type Abort struct{ Err error }

// Limits are the budgets of one call. A zero Time means no deadline.
type Limits struct {
	Steps  int64
	Memory int64
	Time   time.Duration
}

// Unlimited is a step budget that is never reached.
const Unlimited = math.MaxInt64

const (
	// pollSteps is how often the clock and the context are read.
	pollSteps = 2048
	// pollBytes is how much string data single instructions, such as a
	// comparison, may scan between two readings.
	pollBytes = 8 << 20
	// bytesPerStep is how much can be copied in the time of one instruction.
	bytesPerStep = 256
)

// A Meter charges work against Limits. It is not safe for concurrent use.
type Meter struct {
	// Live measures the memory that Alloc charged and is still reachable.
	// Without it nothing is refunded.
	Live func() int64

	ctx    context.Context
	limits Limits
	start  time.Time

	fuel     int64 // steps left before the next poll
	granted  int64 // steps handed out as fuel so far
	interval int64

	allocated, held, kept int64
	recountAt             int64
	peak                  int64
}

// Start begins a call.
func (m *Meter) Start(ctx context.Context, limits Limits) {
	*m = Meter{Live: m.Live, ctx: ctx, limits: limits, start: time.Now(), interval: pollSteps, recountAt: limits.Memory}
	m.refuel()
}

// Stop ends a call and lets go of its context.
func (m *Meter) Stop() { m.ctx = nil }

// Steps returns the steps charged so far.
func (m *Meter) Steps() int64 { return m.granted - m.fuel }

// Peak returns the most memory that was charged at once.
func (m *Meter) Peak() int64 { return m.peak }

// Elapsed returns the time since Start.
func (m *Meter) Elapsed() time.Duration { return time.Since(m.start) }

// CallContext returns the caller's context, cut off at the call's deadline.
func (m *Meter) CallContext() (context.Context, context.CancelFunc) {
	if m.limits.Time == 0 {
		return context.WithCancel(m.ctx)
	}
	return context.WithDeadline(m.ctx, m.start.Add(m.limits.Time))
}

// Step charges n steps.
func (m *Meter) Step(n int) {
	if m.fuel -= int64(n); m.fuel < 0 {
		m.Poll()
	}
}

// Scan charges for reading n bytes one at a time.
func (m *Meter) Scan(n int) { m.Step(n / 16) }

// Poll aborts if the steps or the time are used up, or the context is done.
func (m *Meter) Poll() {
	switch {
	case m.Steps() > m.limits.Steps:
		panic(Abort{fmt.Errorf("%w (%d steps)", ErrSteps, m.limits.Steps)})
	case m.ctx.Err() != nil:
		panic(Abort{m.ctx.Err()})
	case m.limits.Time > 0 && m.Elapsed() > m.limits.Time:
		panic(Abort{fmt.Errorf("%w (%v)", ErrTime, m.limits.Time)})
	}
	m.refuel()
}

func (m *Meter) refuel() {
	used := m.Steps()
	m.fuel = min(m.interval, m.limits.Steps-used)
	m.granted = used + m.fuel
}

// NoteString records that a script can reach a string of n bytes. One
// instruction on a long string is slow, so the clock is then read more often.
func (m *Meter) NoteString(n int) {
	if int64(n)*m.interval > pollBytes {
		m.interval = pollBytes / int64(n)
		m.refuel()
	}
}

// Alloc charges n bytes that a script is about to get hold of. They are
// refunded once Live does not find them.
func (m *Meter) Alloc(n int) {
	m.reserve(n)
	m.allocated += int64(n)
}

// AllocString is Alloc for a string of n bytes.
func (m *Meter) AllocString(n int) {
	m.Alloc(n + StringOverhead)
	m.NoteString(n)
}

// StringOverhead is what a Lua string costs beyond its bytes.
const StringOverhead = 16

// Hold charges n bytes that only Go code can reach, until Release.
func (m *Meter) Hold(n int) {
	m.reserve(n)
	m.held += int64(n)
}

// Held returns a mark for Release and Keep.
func (m *Meter) Held() int64 { return m.held }

// Release refunds what was held since mark.
func (m *Meter) Release(mark int64) { m.held = mark }

// Keep makes what was held since mark a charge for the rest of the call.
func (m *Meter) Keep(mark int64) {
	m.kept += m.held - mark
	m.held = mark
}

func (m *Meter) reserve(n int) {
	total := m.allocated + m.held + m.kept + int64(n)
	if total > m.recountAt {
		total = m.recount(int64(n))
	}
	m.peak = max(m.peak, total)
	m.Step(n / bytesPerStep)
}

func (m *Meter) recount(n int64) int64 {
	if m.Live != nil && n <= m.limits.Memory {
		m.allocated = m.Live()
	}
	total := m.allocated + m.held + m.kept + n
	if total > m.limits.Memory {
		panic(Abort{fmt.Errorf("%w (%s)", ErrMemory, Size(m.limits.Memory))})
	}
	// Some slack, or a script just under the limit would recount at every turn.
	m.recountAt = max(m.limits.Memory, total+m.limits.Memory/16)
	return total
}

// Size spells a number of bytes for a message.
func Size(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}
