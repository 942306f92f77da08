package kube

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
)

var nodes = Resource{GroupVersionResource: corev1.SchemeGroupVersion.WithResource("nodes")}

type transportFunc func(*http.Request) (*http.Response, error)

func (f transportFunc) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestSharedReadBeginsAfterEachCallAndKeepsToTheRateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const callers, qps = 200, 10
		var clock, requests atomic.Int64
		var sent time.Time
		client, err := NewClient(&rest.Config{Host: "http://127.0.0.1", QPS: qps, Burst: 1, Transport: transportFunc(func(*http.Request) (*http.Response, error) {
			if since := time.Since(sent); since < time.Second/qps-time.Millisecond {
				t.Errorf("a request came %v after the last", since)
			}
			sent = time.Now()
			requests.Add(1)
			time.Sleep(13 * time.Millisecond)
			return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("{}"))}, nil
		})})
		if err != nil {
			t.Fatal(err)
		}
		var shared Shared[string, int64]
		var running sync.WaitGroup
		for range callers {
			running.Go(func() {
				called, start := clock.Add(1), time.Now()
				began, err := shared.Read(t.Context(), client, "key", func(ctx context.Context) (int64, error) {
					began := clock.Add(1)
					_, err := client.Get(ctx, nodes, "", "name")
					return began, err
				})
				if err != nil || began < called {
					t.Errorf("the call at %d got the read that began at %d: %v", called, began, err)
				}
				// It joins a read that waits for the rate limit, rather than wait for the next as well.
				if took := time.Since(start); took > time.Second/qps+13*time.Millisecond {
					t.Errorf("a call took %v", took)
				}
			})
			time.Sleep(5 * time.Millisecond)
		}
		running.Wait()
		if n := requests.Load(); n > qps+1 {
			t.Errorf("%d callers in one second made %d requests", callers, n)
		}
	})
}

func TestSharedReadOutlivesACallerThatGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared Shared[string, string]
		read := func(ctx context.Context) (string, error) {
			time.Sleep(time.Second)
			return "answer", ctx.Err()
		}
		go func() { _, _ = shared.Read(t.Context(), &Client{}, "key", read) }()
		synctest.Wait()
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := shared.Read(impatient, &Client{}, "key", read); err == nil {
			t.Error("the caller outwaited its own deadline")
		}
		if got, err := shared.Read(t.Context(), &Client{}, "key", read); got != "answer" || err != nil {
			t.Errorf("the next caller got %q, %v", got, err)
		}
	})
}

func TestReadThatHangsFailsOnlyItsOwnCallers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var shared Shared[string, string]
		hung := make(chan error)
		go func() {
			_, err := shared.Read(t.Context(), &Client{}, "key", func(ctx context.Context) (string, error) {
				<-ctx.Done()
				return "", ctx.Err()
			})
			hung <- err
		}()
		synctest.Wait()
		start := time.Now()
		got, err := shared.Read(t.Context(), &Client{}, "key", func(context.Context) (string, error) { return "answer", nil })
		if took := time.Since(start); got != "answer" || err != nil || took > patience {
			t.Errorf("the next caller got %q, %v after %v", got, err, took)
		}
		if <-hung == nil {
			t.Error("the first caller got another's answer")
		}
	})
}
