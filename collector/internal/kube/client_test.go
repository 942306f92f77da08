package kube

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// ping pings an HTTP/2 server, with a token from a login plugin that first runs the given shell command.
func ping(t *testing.T, login string, serve http.HandlerFunc) error {
	t.Helper()
	server := httptest.NewUnstartedServer(serve)
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	const version = "client.authentication.k8s.io/v1"
	client, err := NewClient(&rest.Config{
		Host: server.URL, TLSClientConfig: rest.TLSClientConfig{Insecure: true},
		ExecProvider: &clientcmdapi.ExecConfig{
			APIVersion: version, InteractiveMode: clientcmdapi.NeverExecInteractiveMode, Command: "sh",
			Args: []string{"-c", login + `; echo '{"apiVersion": "` + version + `", "kind": "ExecCredential", "status": {"token": "t"}}'`},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return client.Ping(t.Context())
}

func TestSlowLoginIsNoUnreachableServer(t *testing.T) {
	t.Parallel()
	if err := ping(t, "sleep 11", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") }); err != nil {
		t.Error(err)
	}
}

func TestSilentServerIsUnreachable(t *testing.T) {
	t.Parallel()
	err := ping(t, "true", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	if err == nil || !strings.Contains(err.Error(), "cannot reach") || !strings.Contains(err.Error(), "deadline exceeded") {
		t.Errorf("got %v", err)
	}
}
