package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"orphan-reaper/collector/internal/dump"
	"orphan-reaper/collector/internal/store"
	"orphan-reaper/rules"
)

// Dump is a cluster as kubectl, must-gather or Troubleshoot saved it.
type Dump struct {
	objects     dump.Dump
	assumeEmpty []string
}

// ReadDump reads files, folders of .yaml, .yml and .json files, and "-" for stdin. Any file may be
// gzipped. The resources in assumeEmpty (plural.group) are taken to have no objects if the dump has none.
//
// Damage that only some configs would mind is an error of Scan and Explain, or one of [Dump.Warnings].
func ReadDump(paths []string, stdin io.Reader, assumeEmpty []string) (*Dump, error) {
	d := &Dump{assumeEmpty: assumeEmpty}
	for _, path := range paths {
		var err error
		if path == "-" {
			err = d.objects.Read("standard input", stdin)
		} else {
			err = d.objects.ReadPath(path)
		}
		if err != nil {
			return nil, err
		}
	}
	return d, nil
}

// Warnings says what was passed over, and what the config reads that may be missing from the dump.
func (d *Dump) Warnings(config *rules.Config) []error {
	return d.objects.Warnings(config, d.assumeEmpty)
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
	w := newWorld(config, cmp.Or(d.objects.Now, time.Now())).with(view)
	w.objects, w.noHistory = wholeDump{view, d}, errors.New("a dump has no ledger")
	return w, err
}

// wholeDump also answers for what no daemon would watch, as the live API does: a cure waives the
// mode, and then needs the Pods of a claim's workload.
type wholeDump struct {
	store.View
	dump *Dump
}

func (w wholeDump) Find(q rules.Query) ([]*rules.Object, error) {
	if _, read := w.View[q.Watch]; !read {
		w.View[q.Watch] = w.dump.objects.Slot(q.Watch, w.dump.assumeEmpty)
	}
	return w.View.Find(q)
}

// Scan lists the findings in the dump, as [Cluster.Scan] would have when it was made.
func (d *Dump) Scan(ctx context.Context, config *rules.Config, options ScanOptions) (*Report, error) {
	w, err := d.world(config)
	if err != nil {
		return nil, err
	}
	return w.scan(ctx, d.catalog(config), options)
}
