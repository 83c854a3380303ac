// Package relay breaks the wall by its one import.
package relay

import _ "github.com/bothways-go/bothways/harness/harnesstest/testdata/wall/leaky"
