package play

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/lazy"
)

// wordPattern keeps a number's sign and fraction, so that they are refused and not misread.
var wordPattern = lazy.Regexp(`-?\d+(?:\.\d+)?(?:e\d+)?|[^\d\s,;:.()]+`)

// split forgives case, spacing, punctuation and full-width characters.
func split(text string) []string {
	return wordPattern().FindAllString(strings.ToLower(norm.NFKC.String(text)), -1)
}

type line struct {
	text string
	err  error // errLeft at the end of the input
}

// readLines reads aside, so that an interrupt need not wait for a line.
func readLines(ctx context.Context, in io.Reader) <-chan line {
	lines := make(chan line)
	go func() {
		for scanner, more := bufio.NewScanner(decoded(in)), true; more; {
			next := line{err: errLeft}
			more = scanner.Scan()
			if more {
				next = line{text: scanner.Text()}
			} else if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
				next.err = fmt.Errorf("a line of input is past the fixed limit of %d bytes", bufio.MaxScanTokenSize)
			} else if err != nil {
				next.err = fmt.Errorf("cannot read the moves: %w", err)
			}
			select {
			case lines <- next:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

// decoded undoes a byte-order mark. It looks for one only after a byte that can
// start it, as the search would wait for more than a short first line.
func decoded(in io.Reader) io.Reader {
	buffered := bufio.NewReader(in)
	const leastMarkByte = 0xEF
	if first, err := buffered.Peek(1); err != nil {
		return ended{err}
	} else if first[0] >= leastMarkByte {
		return input.NewTextReader(buffered)
	}
	return buffered
}

// An ended reader repeats an error, so that a terminal is not read past its end.
type ended struct{ err error }

func (e ended) Read([]byte) (int, error) { return 0, e.err }
