package input

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/bothways-go/bothways/internal/lazy"
)

// This file lets the library, which knows YAML 1.1, read YAML 1.2 and so JSON.

var (
	// An escaped backslash comes first, so that it starts no escape.
	unreadable = lazy.Regexp(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|\\/|[\x{7f}-\x{9f}\x{2028}\x{2029}]|[\pL\pN)%] ?\?+|` +
		`[&*][\w-]*(?:[^\x00-\x7f\pC\pZ]|\.)(?:[\w.-]|[^\x00-\x7f\pC\pZ])*`)
	directives = lazy.Regexp(`\A(?:(?:[ \t]*(?:#.*)?|%.*)\n)+---`)
	directive  = lazy.Regexp(`(?m)^%.*`)
)

// standIns are plain words that take the place of what the library refuses or
// changes. Only after parsing is it known whether that was an escape or just text.
type standIns struct {
	prefix    string
	originals []string
}

func (s *standIns) hide(text string) string {
	// Most values on a command line have none of this, and the patterns take long to compile.
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= 0x7f || strings.ContainsRune(`\?&*%`, r) }) {
		return text
	}
	s.prefix = fmt.Sprintf("z%.8xz", sha256.Sum256([]byte(text)))
	text = directives().ReplaceAllStringFunc(text, func(head string) string {
		return directive().ReplaceAllStringFunc(head, func(line string) string {
			if fields := strings.Fields(line); fields[0] == "%TAG" || fields[0] == "%YAML" && !strings.HasPrefix(fields[len(fields)-1], "1.") && len(fields) == 2 {
				return line
			}
			return ""
		})
	})
	numbers := map[string]int{}
	return unreadable().ReplaceAllStringFunc(text, func(found string) string {
		kept := 0
		switch {
		case found == `\\`:
			return found
		case found[0] == '&' || found[0] == '*':
			kept = 1 // an anchor or an alias stays one
		case strings.HasSuffix(found, "?"):
			kept = strings.IndexByte(found, '?')
		}
		number, known := numbers[found[kept:]]
		if !known {
			number = len(s.originals)
			numbers[found[kept:]], s.originals = number, append(s.originals, found[kept:])
		}
		return found[:kept] + s.prefix + strconv.Itoa(number) + "z"
	})
}

// restore puts the originals back in a scalar. Between double quotes, escapes are decoded.
func (s *standIns) restore(text string, isDoubleQuoted bool) string {
	if len(s.originals) == 0 {
		return text
	}
	parts := strings.Split(text, s.prefix)
	for i, part := range parts[1:] {
		digits, rest, _ := strings.Cut(part, "z")
		number, _ := strconv.Atoi(digits) // hide wrote it
		original := s.originals[number]
		if isDoubleQuoted && original[0] == '\\' {
			original = unescape(original)
		}
		parts[i+1] = original + rest
	}
	return strings.Join(parts, "")
}

// unescape decodes \/ or a surrogate pair.
func unescape(escape string) string {
	var high, low rune
	if _, err := fmt.Sscanf(escape, `\u%x\u%x`, &high, &low); err != nil {
		return escape[1:]
	}
	return string(utf16.DecodeRune(high, low))
}
