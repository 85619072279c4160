package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow fivefold between collections, since a short run keeps most of what it allocates.
// A large heap may grow only by a fixed amount, or by a quarter. It calls itself again after each collection.
func paceCollector() {
	const fixedGrowth = 48 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*fixedGrowth/(live[0].Value.Uint64()+1), 25), 400)))
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
