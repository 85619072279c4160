package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow fivefold between collections, since a short run keeps most of what it allocates.
// But the program stays within a fixed room for as long as that leaves some to spare. It calls itself again after each collection.
func paceCollector() {
	const room, spare = 165 << 20, 40 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	excess := max(int64(live[0].Value.Uint64())+spare-room, 0)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(room + excess + excess/2)
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
