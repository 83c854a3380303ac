// Package starter writes a model and a claims file for a user to begin from.
package starter

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bothways-go/bothways/internal/input"
	"github.com/bothways-go/bothways/internal/outfile"
	"github.com/bothways-go/bothways/internal/words"
)

var (
	//go:embed model.star
	model string
	//go:embed claims.yaml
	claims string
)

// Write makes NAME.star and NAME.yaml, and any folders that they need. It writes
// both or neither, and replaces no file.
func Write(name string) (modelPath, claimsPath string, err error) {
	stem := name
	if input.HasExtension(name, ".star", ".yaml") {
		stem = strings.TrimSuffix(name, filepath.Ext(name))
	}
	folder, base := filepath.Split(stem)
	if strings.Trim(base, ". ") == "" || base != strings.TrimSpace(base) || base != words.Printable(base) || strings.Contains(base, `\`) {
		return "", "", fmt.Errorf("%s cannot name a model; give a plain file name, such as pig", words.Quote(name))
	}
	if err := os.MkdirAll(filepath.Clean(folder), 0o777); err != nil {
		return "", "", input.FileError(folder, err)
	}
	modelPath, claimsPath = stem+".star", stem+".yaml"
	if err := create(modelPath, model); err != nil {
		return "", "", err
	}
	reference := input.Value{Kind: input.Scalar, Text: base + ".star"}
	if err := create(claimsPath, strings.Replace(claims, "MODEL", reference.String(), 1)); err != nil {
		return "", "", errors.Join(err, os.Remove(modelPath))
	}
	return modelPath, claimsPath, nil
}

func create(path, text string) error {
	file, err := outfile.Check(path)
	if err == nil {
		err = file.Create([]byte(text))
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, so nothing was written; choose another name", path)
	} else if err != nil {
		return input.FileError(path, err)
	}
	return nil
}
