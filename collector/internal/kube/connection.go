package kube

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"
)

// watchWindow is how far the server may run ahead of a watch's reader. Go's 4 MiB for each of the
// first lists is a quarter of the daemon's heap, and speeds nothing up within a cluster.
const watchWindow = 256 << 10

// ForWatches gives a config whose clients have a connection of their own, and buffer little of each answer.
func ForWatches(config *rest.Config) *rest.Config {
	config = redial(config, func(conn net.Conn) net.Conn { return conn })
	if config.Transport != nil {
		return config
	}
	others := config.WrapTransport
	config.WrapTransport = narrow
	config.Wrap(others)
	return config
}

func narrow(outer http.RoundTripper) http.RoundTripper {
	switch t := outer.(type) {
	case *http.Transport:
		t.HTTP2 = &http.HTTP2Config{MaxReceiveBufferPerStream: watchWindow}
	case utilnet.RoundTripperWrapper:
		narrow(t.WrappedRoundTripper())
	}
	return outer
}

// redial wraps each connection. client-go shares no transport that has a Dial.
func redial(config *rest.Config, wrap func(net.Conn) net.Conn) *rest.Config {
	config = rest.CopyConfig(config)
	dial := config.Dial
	if dial == nil {
		dial = (&net.Dialer{Timeout: 30 * time.Second, KeepAlive: 30 * time.Second}).DialContext
	}
	config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return wrap(conn), nil
	}
	return config
}

// A busy connection is read this often. The burst lets a handshake, and a quiet connection, pass at once.
const batchesPerSecond, batchBurst = 10, 30

// batchedConn lets what arrives gather in the kernel. Waking the process for an event costs several
// times as much as handling it.
type batchedConn struct {
	net.Conn
	in *bufio.Reader
}

func (c batchedConn) Read(p []byte) (int, error) { return c.in.Read(p) }

func batched(conn net.Conn) net.Conn {
	limit, drained := flowcontrol.NewTokenBucketRateLimiter(batchesPerSecond, batchBurst), false
	return batchedConn{conn, bufio.NewReaderSize(readerFunc(func(p []byte) (int, error) {
		if drained {
			limit.Accept()
		}
		n, err := conn.Read(p)
		drained = n < len(p)
		return n, err
	}), 32<<10)}
}
