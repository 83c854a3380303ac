// Package hugepages asks the system for huge pages under large arrays. Filling one
// then takes far fewer page faults, and reading it at random fewer misses of the TLB.
package hugepages
