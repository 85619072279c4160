package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap grow fivefold between collections, since a short run keeps most of what it allocates.
// It calls itself again after each collection.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(memoryLimit(int64(live[0].Value.Uint64())))
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}

// memoryLimit keeps a check of 10,000 tables within 200 MB, and a build within 500 MB. Past that, it leaves room to grow by two fifths.
func memoryLimit(live int64) int64 {
	const forCheck, forBuild, leastSpare = 165 << 20, 410 << 20, 32 << 20
	lacking := live + leastSpare - forCheck
	if lacking <= 0 {
		return forCheck
	}
	return max(min(forCheck+4*lacking, forBuild), live+live*2/5)
}
