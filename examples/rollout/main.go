// Rollout scales an Argo Rollout with a Lua hook. Its empty pause step, which
// the API server would refuse as [], stays an object.
package main

import (
	"context"
	"fmt"
	"log"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/goluakube/go-luakube/luakube/hooks"
)

const script = `
function ReviseReplica(rollout, replicas)
  rollout.spec.replicas = replicas
  return rollout
end`

func main() {
	rollout := &unstructured.Unstructured{}
	err := rollout.UnmarshalJSON([]byte(`{"kind": "Rollout", "spec": {"strategy": {"canary": {"steps": [{"pause": {}}]}}}}`))
	if err != nil {
		log.Fatal(err)
	}
	in, err := hooks.New(hooks.Config{})
	if err != nil {
		log.Fatal(err)
	}
	revised, err := in.ReviseReplica(context.Background(), script, rollout, 5)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(revised.Object["spec"])
}
