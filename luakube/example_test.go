package luakube_test

import (
	"fmt"
	"log"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/luakube"
)

func ExampleLoader() {
	L := lua.NewState()
	L.PreloadModule("kube", luakube.Loader(nil))
	if err := L.DoString(`return require("kube").resourceAdd("1Gi", "512Mi")`); err != nil {
		log.Fatal(err)
	}
	fmt.Println(L.Get(-1))
	// Output: 1536Mi
}
