package samples

import (
	"bytes"
	"fmt"
)

// Bytes gives the results of one machine in the standard format.
func (f *File) Bytes() []byte {
	var out bytes.Buffer
	setting := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&out, "%s: %s\n", key, value)
		}
	}
	if len(f.Machines) > 0 {
		setting("goos", f.Machines[0].OS)
		setting("goarch", f.Machines[0].Arch)
		setting("cpu", f.Machines[0].CPU)
	}
	for _, declaration := range f.Units.Lines() {
		fmt.Fprintln(&out, declaration)
	}
	for i, result := range f.Results {
		if i == 0 || result.Package != f.Results[i-1].Package {
			setting("pkg", result.Package)
		}
		fmt.Fprintln(&out, result.Text)
	}
	// Without this line, the file would look cut off.
	fmt.Fprintln(&out, "PASS")
	return out.Bytes()
}
