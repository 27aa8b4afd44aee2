package value

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// resource.ParseQuantity, and arithmetic on its result, take time and memory
// in proportion to ten to the exponent.
const (
	maxQuantityLength   = 64
	maxQuantityExponent = 64
)

// ParseQuantity reads a string or a number as a Kubernetes quantity.
func ParseQuantity(v any) (resource.Quantity, error) {
	text, ok := AsString(v)
	if n, isInt := AsInt(v); isInt {
		text = strconv.FormatInt(n, 10)
	} else if digits, isDigits := v.(json.Number); isDigits {
		text = string(digits)
	} else if f, isFloat := AsFloat(v); isFloat {
		text = strconv.FormatFloat(f, 'f', -1, 64)
	} else if !ok {
		return resource.Quantity{}, fmt.Errorf("%w: want a quantity, got %s", ErrType, Describe(v))
	}
	text = strings.TrimSpace(text)
	if !quantityInRange(text) {
		return resource.Quantity{}, fmt.Errorf("%w: the quantity %s is out of range", ErrType, quote(text))
	}
	q, err := resource.ParseQuantity(text)
	if err != nil {
		return q, fmt.Errorf("%w: %s is not a quantity such as 500m, 2 or 1Gi", ErrType, quote(text))
	}
	return q, nil
}

func quantityInRange(text string) bool {
	if len(text) > maxQuantityLength {
		return false
	}
	at := strings.LastIndexAny(text, "eE")
	if at < 0 {
		return true
	}
	// Atoi gives 0 for what is no exponent, and the extremes on overflow.
	exponent, _ := strconv.Atoi(text[at+1:])
	return exponent >= -maxQuantityExponent && exponent <= maxQuantityExponent
}
