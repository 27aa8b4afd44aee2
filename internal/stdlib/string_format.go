package stdlib

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

// stringFormat follows C's printf. gopher-lua hands the format to package fmt,
// which takes any width and prints the insides of a table.
func stringFormat(s *sandbox.State, L *lua.LState) int {
	format := checkString(L, 1)
	out := newBuffer(s)
	for arg := 2; ; {
		before, after, found := strings.Cut(format, "%")
		if out.write(before); !found {
			return push(L, out.finish())
		}
		if rest, ok := strings.CutPrefix(after, "%"); ok {
			out.write("%")
			format = rest
			continue
		}
		var d directive
		format = d.parse(L, after)
		s.Step(8 + max(d.precision, 0))
		L.CheckAny(arg)
		if d.verb == 'q' {
			writeQuoted(&out, checkString(L, arg))
		} else {
			out.write(d.format(s, L, arg))
		}
		arg++
	}
}

// A directive is what follows a % in a format.
type directive struct {
	flags            string
	width, precision int // -1 if not given
	verb             byte
}

func (d *directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (d *directive) parse(L *lua.LState, text string) (rest string) {
	rest = strings.TrimLeft(text, "-+ #0")
	if d.flags = text[:len(text)-len(rest)]; len(d.flags) > 5 {
		L.RaiseError("invalid format (repeated flags)")
	}
	d.width, rest = cutDigits(L, rest)
	d.precision = -1
	if after, ok := strings.CutPrefix(rest, "."); ok {
		d.precision, rest = cutDigits(L, after)
	}
	if rest == "" {
		L.RaiseError("invalid option '%s' to 'format'", "%")
	}
	d.verb = rest[0]
	return rest[1:]
}

func cutDigits(L *lua.LState, text string) (n int, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	if len(text)-len(rest) > 2 {
		L.RaiseError("invalid format (width or precision too long)")
	}
	n, _ = strconv.Atoi(text[:len(text)-len(rest)])
	return n, rest
}

func (d *directive) format(s *sandbox.State, L *lua.LState, arg int) string {
	switch d.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return d.integer(checkInteger(L, arg))
	case 'e', 'E', 'f', 'g', 'G':
		return d.float(checkFloat(L, arg))
	case 'c':
		return d.pad("", string([]byte{byte(checkInt(L, arg))}), false)
	case 's', 'v': // scripts written for gopher-lua use Go's %v
		text := display(s, L, L.Get(arg))
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		return d.pad("", text, false)
	}
	L.RaiseError("invalid option '%%%c' to 'format'", d.verb)
	return ""
}

func checkInteger(L *lua.LState, arg int) int64 {
	if n, ok := value.Integer(checkNumber(L, arg)); ok {
		return n
	}
	f := checkFloat(L, arg)
	if !(math.Abs(f) < 1<<63) {
		L.ArgError(arg, "number has no integer representation")
	}
	return int64(f)
}

func (d *directive) pad(prefix, body string, canZero bool) string {
	switch room := max(0, d.width-len(prefix)-len(body)); {
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", room)
	case d.has('0') && canZero:
		return prefix + strings.Repeat("0", room) + body
	default:
		return strings.Repeat(" ", room) + prefix + body
	}
}

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

// cased returns text in upper case if the verb is.
func (d *directive) cased(text string) string {
	if d.verb <= 'Z' {
		return strings.ToUpper(text)
	}
	return text
}

func (d *directive) integer(n int64) string {
	prefix, magnitude, base := "", uint64(n), 10
	switch d.verb {
	case 'd', 'i':
		prefix, magnitude = d.sign(n < 0), uint64(max(n, -n))
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; d.has('#') && n != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(magnitude, base)
	if n == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(0, d.precision-len(digits))) + digits
	if base == 8 && d.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return d.cased(d.pad(prefix, digits, d.precision < 0))
}

func (d *directive) float(f float64) string {
	switch {
	case math.IsNaN(f):
		return d.cased(d.pad(d.sign(false), "nan", false))
	case math.IsInf(f, 0):
		return d.cased(d.pad(d.sign(f < 0), "inf", false))
	}
	style, precision := d.verb|' ', d.precision // in lower case
	if precision < 0 {
		precision = 6
	}
	general := style == 'g'
	if general {
		style, precision = 'e', max(precision, 1)-1
		_, digits, _ := strings.Cut(strconv.FormatFloat(f, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(digits); exponent >= -4 && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	body, exponent, scientific := strings.Cut(strconv.FormatFloat(math.Abs(f), style, precision, 64), "e")
	switch {
	case d.has('#') && precision == 0:
		body += "."
	case !d.has('#') && general && precision > 0:
		body = strings.TrimSuffix(strings.TrimRight(body, "0"), ".")
	}
	if scientific {
		body += "e" + exponent
	}
	return d.cased(d.pad(d.sign(math.Signbit(f)), body, true))
}

var quotedBytes = map[byte]string{'"': `\"`, '\\': `\\`, '\n': "\\\n", '\r': `\r`, 0: `\000`}

func writeQuoted(out *buffer, text string) {
	out.s.Scan(len(text))
	out.write(`"`)
	for {
		at := strings.IndexAny(text, "\"\\\n\r\x00")
		if at < 0 {
			break
		}
		out.write(text[:at])
		out.write(quotedBytes[text[at]])
		text = text[at+1:]
	}
	out.write(text)
	out.write(`"`)
}
