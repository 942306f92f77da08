package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"orphan-reaper/collector"
	"orphan-reaper/rules"
)

// source is a live cluster or a dump.
type source interface {
	Scan(context.Context, *rules.Config, collector.ScanOptions) (*collector.Report, error)
	Explain(ctx context.Context, config *rules.Config, kind, namespace, name string) (*collector.Explanation, error)
	Discover(context.Context, *rules.Config, collector.DiscoverOptions) (*collector.Discovery, error)
}

// sourceFlags choose a source.
type sourceFlags struct {
	*globals
	files, assumeEmpty []string
}

func addSourceFlags(cmd *cobra.Command, g *globals) *sourceFlags {
	s := &sourceFlags{globals: g}
	cmd.Flags().StringArrayVarP(&s.files, "filename", "f", nil, "read this `dump` instead of the cluster: a file, a folder, or - for stdin (repeatable)")
	cmd.Flags().StringSliceVar(&s.assumeEmpty, "assume-empty", nil, "take this `resource` to have no objects if the dump has none (repeatable)")
	readsConfig(cmd)
	return s
}

func (s *sourceFlags) open(cmd *cobra.Command) (source, *rules.Config, error) {
	config, err := s.loadConfig(cmd)
	if err != nil {
		return nil, nil, err
	}
	if len(s.files) > 0 {
		dump, err := collector.ReadDump(s.files, cmd.InOrStdin(), s.assumeEmpty)
		if err != nil {
			return nil, nil, err
		}
		for _, warning := range dump.Warnings(config) {
			note(cmd, "Warning: %s", warning)
		}
		return dump, config, nil
	}
	if len(s.assumeEmpty) > 0 {
		return nil, nil, errors.New("--assume-empty is only for a dump; pass one with -f")
	}
	cluster, err := s.connect(cmd)
	if err == nil && s.configPath == "" {
		note(cmd, "No --config: this is what the default rules say, and a running daemon's may differ.")
	}
	return cluster, config, err
}
