// Package compat tests go-luakube against Karmada and a real API server. It is
// a module of its own, so that the library depends on neither.
package compat
