package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"orphan-reaper/collector"
	"orphan-reaper/rules"
)

func newScan(g *globals) *cobra.Command {
	cmd := &cobra.Command{
		Use: "scan", Short: "List the orphans in a cluster or a dump; changes nothing", Args: cobra.NoArgs,
		Long: `List what the rules find, and whether the brake would hold it. It needs no daemon, waits for no
grace and changes nothing. MODE is enforce only where a daemon with this config would act.`,
		Example: `  # What is orphaned now?
  orphan-reaper scan --config config.yaml

  # What would replacing two nodes strand?
  orphan-reaper scan --without-node worker-1 --without-node worker-2

  # The same from a dump, with no access to the cluster
  kubectl get nodes,ns,leases,jobs,pods,pvc,pv,volumeattachments,csinodes -A -o yaml > dump.yaml
  orphan-reaper scan -f dump.yaml`,
	}
	var options collector.ScanOptions
	from, output := addSourceFlags(cmd, g), addOutput(cmd)
	cmd.Flags().StringVarP(&options.Namespace, "namespace", "n", "", "list only this namespace's objects, and the volumes of its claims")
	cmd.Flags().StringSliceVar(&options.WithoutNodes, "without-node", nil, "list what the loss of this `node` would add (repeatable)")
	exitCode := cmd.Flags().Bool("exit-code", false, "exit with 2 if there is any finding")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		source, config, err := from.open(cmd)
		if err != nil {
			return err
		}
		report, err := source.Scan(cmd.Context(), config, options)
		if err != nil {
			return err
		}
		if len(options.WithoutNodes) > 0 {
			note(cmd, "What losing %s would add. These are first-order effects: what controllers would then create or delete is not predicted.",
				strings.Join(options.WithoutNodes, ", "))
		}
		if err := show(cmd, output, report, printReport); err != nil {
			return err
		}
		if *exitCode && len(report.Findings) > 0 {
			return errFindings
		}
		return nil
	}
	return cmd
}

func printReport(p *page, report *collector.Report) {
	printFindings(p, report.Findings)
	if len(report.Unknown) > 0 {
		var rows [][]string
		for _, f := range report.Unknown {
			rows = append(rows, []string{f.Rule, f.Kind, f.Namespace, f.Name, f.Reason})
		}
		p.gap()
		p.line("Could not be judged, and so would be left alone:")
		p.table("RULE KIND NAMESPACE NAME CAUSE", rows)
	}
	var reasons []string
	skipped := map[string][]string{}
	for _, s := range report.Skipped {
		if !slices.Contains(reasons, s.Reason) {
			reasons = append(reasons, s.Reason)
		}
		skipped[s.Reason] = append(skipped[s.Reason], s.Rule)
	}
	for i, reason := range reasons {
		if i == 0 {
			p.gap()
		}
		p.line("Skipped %s: %s", strings.Join(skipped[reason], ", "), reason)
	}
}

func printFindings(p *page, findings []collector.Finding) {
	if len(findings) == 0 {
		p.line("No findings.")
		return
	}
	var rows [][]string
	var acted, held int
	for _, f := range findings {
		mode := string(f.Mode)
		if f.Held != "" {
			mode += " (held: " + f.Held + ")"
			held++
		} else if f.Mode == rules.ModeEnforce {
			acted++
		} else if f.State == "stuck" || f.State == "waiting" {
			mode += " (" + f.State + ")"
		}
		rows = append(rows, []string{f.Rule, f.Kind, f.Namespace, f.Name, string(f.Action), mode, f.Reason})
	}
	p.table("RULE KIND NAMESPACE NAME ACTION MODE REASON", rows)
	p.gap()
	p.line("%s: %d would be acted on after the grace, %d held by the brake, %d only reported.",
		count(len(findings), "finding"), acted, held, len(findings)-acted-held)
}
