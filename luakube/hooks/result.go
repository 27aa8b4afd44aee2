package hooks

import (
	"fmt"
	"math"

	"github.com/goluakube/go-luakube/internal/value"
	"github.com/goluakube/go-luakube/luaconv"
)

// These check what a hook returned before any of it is stored.

func wrong(want string, got any) error {
	return fmt.Errorf("%w: want %s, got %s", luaconv.ErrType, want, value.Describe(got))
}

func expect[T any](result any, want string) error {
	if _, ok := result.(T); !ok {
		return wrong(want, result)
	}
	return nil
}

func checkHealth(result any) error { return expect[bool](result, "true or false") }
func checkObject(result any) error { return expect[map[string]any](result, "the object") }

func checkDependencies(result any) error { return expect[[]any](result, "a list of dependencies") }

// checkObjectWithKind catches a script that returns only a part of the object.
func checkObjectWithKind(result any) error {
	if object, ok := result.(map[string]any); ok && (object["kind"] == nil || object["kind"] == "") {
		return fmt.Errorf("%w: want the whole object, got a table without a kind", luaconv.ErrType)
	}
	return checkObject(result)
}

func checkStatus(result any) error {
	if _, ok := value.KindOf(result); !ok {
		return wrong("a table as the status", result)
	}
	return nil
}

func checkReplicas(result any) error {
	if n, ok := value.AsInt(result); !ok || n < 0 || n > math.MaxInt32 {
		return wrong("a replica count from 0 to 2147483647", result)
	}
	return nil
}

func checkRequirements(result any) error {
	if result == nil {
		return nil
	}
	if kind, _ := value.KindOf(result); kind != value.Object {
		return wrong("the requirements of a replica, or nil", result)
	}
	return nil
}

func checkComponents(result any) error {
	components, ok := result.([]any)
	if !ok && result != nil {
		return wrong("a list of components, or nil", result)
	}
	for at, component := range components {
		if replicas := value.Member(component, "replicas"); replicas != nil {
			if err := checkReplicas(replicas); err != nil {
				return fmt.Errorf("[%d].replicas: %w", at, err)
			}
		}
	}
	return nil
}
