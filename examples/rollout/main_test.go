package main

func Example() {
	main()
	// Output: map[replicas:5 strategy:map[canary:map[steps:[map[pause:map[]]]]]]
}
