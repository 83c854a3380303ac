package outfile

import (
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func mustCheck(t *testing.T, path string) File {
	t.Helper()
	file, err := Check(path)
	require.NoError(t, err)
	return file
}

func TestCheckingLeavesNothingBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	assert.True(t, mustCheck(t, "a").overlaps(mustCheck(t, "./a")))
	assert.False(t, mustCheck(t, "a").overlaps(mustCheck(t, "b")))
	for _, path := range []string{"", ".", "new/", "new/a"} {
		_, err := Check(path)
		assert.Error(t, err, path)
	}
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Empty(t, entries)
}

func TestLinksAndModesAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege there")
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("private", []byte("old"), 0o600))
	for link, target := range map[string]string{"link": "private", "dangling": "new"} {
		require.NoError(t, os.Symlink(target, link))
		assert.True(t, mustCheck(t, link).overlaps(mustCheck(t, target)))
		require.NoError(t, mustCheck(t, link).Write([]byte("report")))
		data, err := os.ReadFile(target)
		require.NoError(t, err)
		assert.Equal(t, "report", string(data))
	}
	info, err := os.Stat("private")
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())

	require.NoError(t, os.Symlink("loop", "loop"))
	_, err = Check("loop")
	assert.Error(t, err)
}

func TestAFailedWriteLeavesNoDraft(t *testing.T) {
	t.Chdir(t.TempDir())
	file := mustCheck(t, "a")
	require.NoError(t, os.MkdirAll("a/b", 0o777))
	assert.Error(t, file.Write([]byte("report")))
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}
