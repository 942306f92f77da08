package monitoring

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/prometheus/common/model"

	"orphan-reaper/test/internal/daemon"
	"orphan-reaper/test/internal/plane"
	"orphan-reaper/test/internal/proc"
	"orphan-reaper/test/internal/wait"
)

// prometheus is a running server.
type prometheus struct {
	*proc.Process
	t    *testing.T
	addr string
}

// startPrometheus scrapes the replicas each second, with the labels that a ServiceMonitor would give them.
// An empty cluster is no label at all.
func startPrometheus(t *testing.T, rules, cluster string, replicas ...*daemon.Daemon) *prometheus {
	t.Helper()
	program, err := proc.Find("prometheus")
	must(t, err)
	addr, err := proc.FreeAddr()
	must(t, err)
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "alerts.yaml"), []byte(rules), 0o600))
	config := []byte(`
global: {scrape_interval: 1s, evaluation_interval: 1s}
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: orphan-reaper
    static_configs:
`)
	for i, d := range replicas {
		config = fmt.Appendf(config, "      - {targets: [%q], labels: {cluster: %q, namespace: %s, pod: replica-%d}}\n", d.Addr, cluster, plane.StateNamespace, i)
	}
	must(t, os.WriteFile(filepath.Join(dir, "prometheus.yaml"), config, 0o600))
	cmd := exec.Command(program, "--config.file=prometheus.yaml", "--web.listen-address="+addr)
	cmd.Dir = dir
	process, err := proc.Start(cmd, filepath.Join(dir, "log"))
	must(t, err)
	t.Cleanup(process.Kill)
	return &prometheus{process, t, addr}
}

func get[T any](p *prometheus, path string) (T, error) {
	var body struct {
		Error string
		Data  T
	}
	if err := p.Alive(); err != nil {
		return body.Data, wait.GiveUp(err)
	}
	response, err := (&http.Client{Timeout: wait.Timeout}).Get("http://" + p.addr + "/api/v1/" + path)
	if err != nil {
		return body.Data, err
	}
	err = errors.Join(json.NewDecoder(response.Body).Decode(&body), response.Body.Close())
	if response.StatusCode == http.StatusBadRequest {
		return body.Data, wait.GiveUp(errors.New(body.Error))
	}
	return body.Data, errors.Join(err, wait.Unless(response.StatusCode == http.StatusOK, "%s: %s", response.Status, body.Error))
}

func (p *prometheus) query(expr string) (model.Vector, error) {
	data, err := get[struct{ Result model.Vector }](p, "query?query="+url.QueryEscape(expr))
	return data.Result, err
}

// await waits until the query has a result.
func (p *prometheus) await(expr string) {
	p.t.Helper()
	must(p.t, wait.For(p.t.Context(), expr, func() error {
		result, err := p.query(expr)
		if err != nil {
			return err
		}
		return wait.Unless(len(result) > 0, "it has no result")
	}))
}

// firing gives the description of each alert that fires, and fails if a rule cannot be evaluated.
func (p *prometheus) firing() (descriptions []string) {
	p.t.Helper()
	data, err := get[struct {
		Groups []struct {
			Rules []struct {
				Name, Health, LastError string
				Alerts                  []struct {
					State       string
					Annotations struct{ Description string }
				}
			}
		}
	}](p, "rules")
	must(p.t, err)
	for _, group := range data.Groups {
		for _, r := range group.Rules {
			if r.Health == "err" {
				p.t.Errorf("%s: %s", r.Name, r.LastError)
			}
			for _, alert := range r.Alerts {
				if alert.State == "firing" {
					descriptions = append(descriptions, r.Name+": "+alert.Annotations.Description)
				}
			}
		}
	}
	return descriptions
}
