// Package daemon builds and runs the real orphan-reaper binary, and reads what a user could read.
package daemon

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"orphan-reaper/test/internal/proc"
)

// BinaryEnv names a prebuilt binary to use. It avoids the ORPHAN_REAPER_ prefix, which is the daemon's.
const BinaryEnv = "TEST_REAPER_BINARY"

// Binary returns the path of the binary, which it builds once a process.
var Binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv(BinaryEnv); path != "" {
		return filepath.Abs(path)
	}
	root, err := proc.Root()
	if err != nil {
		return "", err
	}
	if err := noteSources(root); err != nil {
		return "", err
	}
	// Test packages build at the same time, so each renames a whole file into place.
	path := filepath.Join(root, "bin", "test", "orphan-reaper")
	fresh := fmt.Sprintf("%s.%d", path, os.Getpid())
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", fresh, "./cmd/orphan-reaper")
	cmd.Dir, cmd.Env = root, append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the daemon: %w\n%s", err, out)
	}
	return path, os.Rename(fresh, path)
})

// noteSources reads the product's folders, which makes `go test` drop cached results when a file in
// them changes. It cannot see what a child `go build` reads.
func noteSources(root string) error {
	var errs []error
	for _, dir := range []string{"cmd", "collector", "internal", "metrics", "rules"} {
		errs = append(errs, filepath.WalkDir(filepath.Join(root, dir), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	return errors.Join(errs...)
}

// environ keeps the binary from finding the developer's own cluster or settings.
func environ(more []string) []string {
	var env []string
	for _, entry := range os.Environ() {
		if !strings.HasPrefix(entry, "ORPHAN_REAPER_") && !strings.HasPrefix(entry, "KUBE") {
			env = append(env, entry)
		}
	}
	return append(append(env, "KUBECONFIG="+os.DevNull), more...)
}
