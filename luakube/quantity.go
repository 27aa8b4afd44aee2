package luakube

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/goluakube/go-luakube/internal/value"
)

// quantity reads a string or a number. Nil is zero.
func (n *node) quantity() resource.Quantity {
	if n == nil {
		return resource.Quantity{}
	}
	n.heap.Step(20)
	q, err := value.ParseQuantity(n.v)
	if err != nil {
		n.fail(err)
	}
	return q
}

// quantityArgs returns all the arguments.
func (c call) quantityArgs() []*node {
	args := make([]*node, c.L.GetTop())
	for i := range args {
		args[i] = c.numberedArg(i + 1)
	}
	return args
}

func (c call) resourceAdd() int { return c.result(sumQuantities(c.quantityArgs())) }

func sumQuantities(values []*node) string {
	var total resource.Quantity
	for _, v := range values {
		total.Add(v.quantity())
	}
	return total.String()
}

func (c call) resourceMax() int {
	if largest := pick(c.quantityArgs(), (*node).quantity, compareQuantities, +1); largest != nil {
		return c.result(largest.v)
	}
	return c.result("0")
}

func compareQuantities(a, b resource.Quantity) int { return a.Cmp(b) }

func (c call) getResourceQuantity() int {
	arg := c.arg(1, "argument")
	q := arg.quantity()
	if q.Sign() < 0 { // as in Karmada
		arg.want("a quantity that is not negative")
	}
	if n, ok := q.AsInt64(); ok {
		return c.result(n)
	}
	// AsApproximateFloat64 would make 700m into 0.7000000000000001.
	digits, exponent := q.AsCanonicalBytes(nil)
	f, _ := strconv.ParseFloat(string(digits)+"e"+strconv.Itoa(int(exponent)), 64)
	return c.same(lua.LNumber(f))
}
