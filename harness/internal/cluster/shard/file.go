package shard

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/shardfile"
)

const (
	// format is the version of the files. Keys may be added within one.
	format = 1
	// defaultFileSize takes the place of the usual limit: counts can outgrow what anybody types.
	defaultFileSize = 64_000_000
	mostTrials      = 1_000_000_000_000_000_000
)

// An envelope's checksum covers its content without the space between JSON's
// tokens, so that line ends and indentation may change.
type envelope struct {
	Format  int             `json:"bothways_shard"`
	SHA256  string          `json:"sha256"`
	Content json.RawMessage `json:"content"`
}

func checksum(compact []byte) string { return fmt.Sprintf("%x", sha256.Sum256(compact)) }

func (s *Shard) encode() ([]byte, error) {
	var content, file bytes.Buffer
	write := func(out io.Writer, indent string) *json.Encoder {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", indent)
		return encoder
	}
	if err := write(&content, "").Encode(s); err != nil {
		return nil, err
	}
	compact := bytes.TrimSpace(content.Bytes())
	err := write(&file, " ").Encode(envelope{format, checksum(compact), compact})
	return file.Bytes(), err
}

// Read opens a shard's file, and refuses one that is not exactly what was written.
func Read(path string, limits input.Limits) (*Shard, error) {
	if limits.FileSize == input.DefaultLimits().FileSize {
		limits.FileSize = defaultFileSize
	}
	data, err := input.ReadFile(input.Disk, path, limits)
	if err != nil {
		return nil, err
	}
	s, err := decode(data)
	if err != nil {
		return nil, input.FileError(path, err)
	}
	return s, nil
}

func decode(data []byte) (*Shard, error) {
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty, and so is not a shard")
	case !shardfile.HasMarker(bytes.NewReader(data)):
		return nil, errors.New("this is not a shard, which is what simulate --out writes")
	}
	var e envelope
	var compact bytes.Buffer
	text, err := input.Decode(data)
	if err == nil {
		err = json.Unmarshal(text, &e)
	}
	if e.Format > format {
		return nil, fmt.Errorf("the shard has format %d, and this bothways reads up to format %d; upgrade it", e.Format, format)
	}
	if err != nil || e.Format < 1 || json.Compact(&compact, e.Content) != nil {
		return nil, errors.New("the shard is damaged: it is cut short, or is no longer valid JSON")
	}
	if checksum(compact.Bytes()) != e.SHA256 {
		return nil, errors.New("the shard is damaged: it does not match its checksum")
	}
	s := new(Shard)
	if err = json.Unmarshal(e.Content, s); err == nil {
		err = s.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the shard is damaged: %w", err)
	}
	return s, nil
}

// validate trusts nothing: anybody can compute a checksum.
func (s *Shard) validate() error {
	switch {
	case s.Number < 1 || s.Number > s.Run.Shards || s.Run.Shards > MostShards:
		return fmt.Errorf("there is no shard %d of %d", s.Number, s.Run.Shards)
	case !(s.Alpha >= 1e-100 && s.Alpha < 1):
		return errors.New("its alpha is out of range")
	case len(s.Parts) == 0 || len(s.Parts) != len(s.Run.Experiments):
		return errors.New("it does not have counts for each experiment")
	}
	for i, e := range s.Run.Experiments {
		if e.Trials < 1 || e.Trials > mostTrials || e.BlockSize < 1 || e.BlockSize > math.MaxInt32 ||
			e.OutcomesPerTrial < 1 || e.OutcomesPerTrial > math.MaxInt64/e.Trials || len(e.Measures) == 0 {
			return errors.New("the size of an experiment is out of range")
		}
		part := &s.Parts[i]
		first, due := s.stretch(i)
		if part.FirstBlock != first || part.Trials > due || part.Trials < due && part.Trials%e.BlockSize != 0 {
			return errors.New("its blocks are not those of its number")
		}
		if err := part.validate(e); err != nil {
			return err
		}
	}
	return nil
}

func (p *Part) validate(e Experiment) error {
	if !(p.Bias >= 0 && p.Bias <= 1) {
		return errors.New("its bias is out of range")
	}
	unequal := errors.New("its counts do not add up to its trials")
	left := p.Trials * e.OutcomesPerTrial
	for o, count := range p.Counts {
		if len(o.key.Values()) != len(e.Measures) {
			return errors.New("an outcome does not have one value for each measure")
		}
		if count > left {
			return unequal
		}
		left -= count
	}
	if left > 0 {
		return unequal
	}
	return nil
}
