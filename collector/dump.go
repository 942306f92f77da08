package collector

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"orphan-reaper/collector/internal/brake"
	"orphan-reaper/collector/internal/dump"
	"orphan-reaper/collector/internal/ledger"
	"orphan-reaper/rules"
)

// Dump is a cluster as `kubectl get -o yaml` or `-o json` printed it.
type Dump struct {
	objects     dump.Dump
	assumeEmpty []string
}

// ReadDump reads files, folders of .yaml, .yml and .json files, and "-" for stdin. The resources
// in assumeEmpty (plural.group) are taken to have no objects if the dump has none.
func ReadDump(paths []string, stdin io.Reader, assumeEmpty []string) (*Dump, error) {
	d := &Dump{assumeEmpty: assumeEmpty}
	for _, path := range paths {
		if err := d.readPath(path, stdin); err != nil {
			return nil, err
		}
	}
	return d, nil
}

func (d *Dump) readPath(path string, stdin io.Reader) error {
	if path == "-" {
		return named("standard input", d.objects.Read(stdin))
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return d.readFile(path)
	}
	return fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && entry != nil && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			return named(path, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden, entry.IsDir(), !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(name))):
			return nil
		}
		return d.readFile(filepath.Join(path, name))
	})
}

func (d *Dump) readFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it is only read
	if info, err := file.Stat(); err == nil && info.Size() > dump.MaxBytes {
		return named(path, dump.ErrTooLarge)
	}
	return named(path, d.objects.Read(file))
}

func named(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}

func (d *Dump) world(config *rules.Config) (world, error) {
	var read []string
	for _, w := range config.Watches {
		read = append(read, w.Resource.String())
	}
	for _, resource := range d.assumeEmpty {
		if !slices.Contains(read, resource) {
			return world{}, fmt.Errorf("--assume-empty: no rule reads %q; they read %s", resource, strings.Join(read, ", "))
		}
	}
	view, err := d.objects.View(config, d.assumeEmpty)
	w := world{
		config: config, view: view, objects: view,
		history: &ledger.Index{}, noHistory: errors.New("a dump has no ledger"), nodes: &brake.Nodes{}, now: d.objects.Now,
	}
	if w.now.IsZero() {
		w.now = time.Now()
	}
	return w, err
}

// Scan lists the findings in the dump, as [Cluster.Scan] would have when it was made.
func (d *Dump) Scan(_ context.Context, config *rules.Config, options ScanOptions) (*Report, error) {
	w, err := d.world(config)
	if err != nil {
		return nil, err
	}
	return w.scan(options)
}
