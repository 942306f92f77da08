package kube

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/rest"
)

// ticking has a byte to read for each millisecond that has passed.
type ticking struct {
	net.Conn
	start       time.Time
	sent, reads int
}

func (c *ticking) Read(p []byte) (int, error) {
	time.Sleep(time.Until(c.start.Add(time.Duration(c.sent+1) * time.Millisecond)))
	n := min(len(p), int(time.Since(c.start).Milliseconds())-c.sent)
	c.sent, c.reads = c.sent+n, c.reads+1
	return n, nil
}

func TestBusyConnectionIsReadInBatchesAndNeverFallsBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const seconds = 10
		raw := &ticking{start: time.Now()}
		conn := batched(raw)
		for i := range seconds * 1000 {
			if _, err := io.ReadFull(conn, make([]byte, 1)); err != nil {
				t.Fatal(err)
			}
			if late := time.Since(raw.start) - time.Duration(i+1)*time.Millisecond; late > time.Second/batchesPerSecond || i < batchBurst && late > 0 {
				t.Fatalf("byte %d is %v late", i, late)
			}
		}
		if most := seconds*batchesPerSecond + batchBurst + 2; raw.reads > most {
			t.Errorf("%d reads, want at most %d", raw.reads, most)
		}
	})
}

func TestServerCannotRunFarAheadOfAWatch(t *testing.T) {
	var written atomic.Int64
	stalled := make(chan struct{})
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		defer close(stalled)
		err := http.NewResponseController(w).SetWriteDeadline(time.Now().Add(time.Second))
		for n := 0; err == nil; written.Add(int64(n)) {
			n, err = w.Write(make([]byte, 16<<10))
		}
	}))
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	client, err := NewClient(ForWatches(&rest.Config{Host: server.URL, TLSClientConfig: rest.TLSClientConfig{Insecure: true}}))
	if err != nil {
		t.Fatal(err)
	}
	body, err := client.Request("GET", nodes, "").Stream(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = body.Close() }()
	if <-stalled; written.Load() > 2*watchWindow {
		t.Errorf("the client took %d bytes that nobody read", written.Load())
	}
}
