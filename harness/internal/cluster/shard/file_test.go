package shard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/bothways-go/bothways/harness/internal/query"
	"github.com/bothways-go/bothways/internal/outcome"
	"github.com/bothways-go/bothways/internal/shardfile"
)

func sample(t testing.TB) ([]byte, *Shard) {
	data, err := os.ReadFile(poker.play(t)[0])
	require.NoError(t, err)
	s, err := decode(data)
	require.NoError(t, err)
	return data, s
}

func TestAShardSurvivesCopyingAsText(t *testing.T) {
	data, want := sample(t)
	crlf := bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf)
	require.NoError(t, err)
	var indented bytes.Buffer
	require.NoError(t, json.Indent(&indented, data, "", "\t"))
	for i, copied := range [][]byte{crlf, wide, append([]byte("\uFEFF"), data...), bytes.TrimSpace(data), indented.Bytes()} {
		got, err := decode(copied)
		require.NoError(t, err, i)
		assert.Equal(t, want, got, i)
	}
}

func TestEveryCutAndEveryFlippedBitIsRefusedOrHarmless(t *testing.T) {
	data, want := sample(t)
	for i := range bytes.TrimSpace(data) {
		_, err := decode(data[:i])
		require.Error(t, err, "cut at %d", i)
		for bit := range 8 {
			flipped := bytes.Clone(data)
			flipped[i] ^= 1 << bit
			if got, err := decode(flipped); err == nil {
				require.Equal(t, want, got, "bit %d of byte %d", bit, i)
			}
		}
	}
	_, err := decode(append(bytes.Clone(data), data...))
	assert.ErrorContains(t, err, "damaged")
	_, err = decode([]byte(`{"bothways_shard": 2, "sha256": [], "content": 0}`))
	assert.ErrorContains(t, err, "format 2")
}

func TestAGoodChecksumIsNotEnough(t *testing.T) {
	one := Outcome{outcome.Of(1)}
	for i, change := range []func(*Shard){
		func(s *Shard) { s.Number = 3 },
		func(s *Shard) { s.Number = 2 },
		func(s *Shard) { s.Run.Shards = MostShards + 1 },
		func(s *Shard) { s.Alpha = 0 },
		func(s *Shard) { s.Parts = nil },
		func(s *Shard) { s.Run.Experiments[0].BlockSize = 0 },
		func(s *Shard) { s.Run.Experiments[0].OutcomesPerTrial = 1 << 62 },
		func(s *Shard) { s.Parts[0].Bias = -1 },
		func(s *Shard) { s.Parts[0].Counts[one]-- },
		func(s *Shard) { s.Parts[0].Counts[one]--; s.Parts[0].Trials-- },
		func(s *Shard) { s.Parts[0].Counts[one]++; s.Parts[0].Counts[Outcome{outcome.Of(9)}] = math.MaxUint64 },
		func(s *Shard) { s.Parts[0].Counts[one]--; s.Parts[0].Counts[Outcome{outcome.Of(1, 1)}] = 1 },
	} {
		_, s := sample(t)
		change(s)
		data, err := s.encode()
		require.NoError(t, err)
		_, err = decode(data)
		assert.ErrorContains(t, err, "damaged", i)
	}
}

// FuzzMerge puts a good checksum on its input, or the fuzzer would get no further than that.
func FuzzMerge(f *testing.F) {
	for _, s := range []setup{
		{problem: "cards", params: "{hand: 5}", asks: []string{"E(largest)"}, show: []string{"largest"}, trials: 9000, shards: 2},
		{problem: "monopoly", params: "{rules: dice-only, rolls: 2}", asks: []string{"E(square, given=square > 3)"}, trials: 9, shards: 1},
	} {
		saved, err := Read(s.play(f)[0], limits)
		require.NoError(f, err)
		content, err := json.Marshal(saved)
		require.NoError(f, err)
		f.Add(content)
		for _, edit := range [][2]string{
			{`{"1":`, `{"-9223372036854775808":`}, {`,"2":`, `,"9223372036854775807":`}, {`"0":`, `"7":`},
			{`"counts"`, `"bias":1,"counts"`}, {`"params"`, `"model":["x = 1"],"params"`}, {`"asks"`, `"unknown"`},
		} {
			f.Add(bytes.ReplaceAll(content, []byte(edit[0]), []byte(edit[1])))
		}
	}
	path := filepath.Join(f.TempDir(), "fuzzed")
	f.Fuzz(func(t *testing.T, content []byte) {
		_, _ = decode(content) // it must only not panic
		require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `{%s:1,"sha256":%q,"content":%s}`, shardfile.Marker, checksum(content), content), 0o666))
		options := defaultOptions()
		options.Limits.States, options.Limits.Time = 10_000, time.Second
		for _, options.Sides = range []query.Sides{query.SimulatedOnly, query.Both} {
			if answers, err := merge(t.Context(), []string{path}, options, true); err == nil {
				for _, a := range answers {
					if a.Err == nil {
						assert.True(t, json.Valid([]byte(asJSON(t, []*query.Answer{a}))))
					}
				}
			}
		}
	})
}
