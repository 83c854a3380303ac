// Package bench holds the benchmarks of the hot loops, and their baseline in
// baseline.txt. It has no API.
//
// BenchmarkSides, here and in each problem, and BenchmarkAudit are quick, and are the
// ones that the baseline and the gate track. The others measure whole games, growth
// and the use of two cores.
package bench
