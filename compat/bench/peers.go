package main

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	lualifted "github.com/karmada-io/karmada/pkg/util/lifted/lua"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
	luajson "layeh.com/gopher-json"
)

// gopherJSONRoundTrip goes in as Karmada's objects do, as JSON text.
func gopherJSONRoundTrip(tree any) func() {
	L := lua.NewState()
	return func() {
		var back any
		check(json.Unmarshal(must(luajson.Encode(must(luajson.Decode(L, must(json.Marshal(tree)))))), &back))
	}
}

type healthStatus struct{ Status, Message string }

// argoChunk runs a health check in Argo CD's way: cached bytecode, but a new
// state and all the object's tables for each call, and the result through JSON.
func argoChunk(tree object) func() {
	proto := must(lua.Compile(must(parse.Parse(strings.NewReader(chunkScript), "health")), "health"))
	return func() {
		L := lua.NewState(lua.Options{SkipOpenLibs: true})
		defer L.Close()
		for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable, lualifted.OpenSafeOs} {
			check(L.CallByParam(lua.P{Fn: L.NewFunction(open), Protect: true}))
		}
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		L.SetContext(ctx)
		L.SetGlobal("obj", eagerTables(L, tree))
		check(L.CallByParam(lua.P{Fn: L.NewFunctionFromProto(proto), NRet: 1, Protect: true}))
		check(json.Unmarshal(must(luajson.Encode(L.Get(-1))), new(healthStatus)))
	}
}

func eagerTables(L *lua.LState, tree any) lua.LValue {
	switch v := tree.(type) {
	case object:
		t := L.CreateTable(0, len(v))
		for key, field := range v {
			t.RawSetString(key, eagerTables(L, field))
		}
		return t
	case list:
		t := L.CreateTable(len(v), 0)
		for _, item := range v {
			t.Append(eagerTables(L, item))
		}
		return t
	case int64:
		return lua.LNumber(v)
	}
	return luajson.DecodeValue(L, tree)
}
