package plane

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// Stored is an object as etcd holds it.
type Stored struct {
	Key   []byte `json:"key"`
	Value []byte `json:"value"`
}

// ReadStored reads every object straight from etcd.
func (p *Plane) ReadStored(ctx context.Context) ([]Stored, error) {
	var answer struct{ Kvs []Stored }
	err := p.callEtcd(ctx, "range", map[string][]byte{"key": []byte("/registry/"), "range_end": []byte("/registry0")}, &answer)
	return answer.Kvs, err
}

// WriteStored writes up to 128 objects straight into etcd, which takes a fraction of the time that the
// API server would. The server's watches see them as they would any write.
func (p *Plane) WriteStored(ctx context.Context, objects []Stored) error {
	var puts []map[string]Stored
	for _, o := range objects {
		puts = append(puts, map[string]Stored{"requestPut": o})
	}
	return p.callEtcd(ctx, "txn", map[string]any{"success": puts}, &struct{}{})
}

func (p *Plane) callEtcd(ctx context.Context, method string, question, answer any) error {
	data, err := json.Marshal(question)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.etcdURL+"/v3/kv/"+method, bytes.NewReader(data))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	data, err = io.ReadAll(response.Body)
	if err = errors.Join(err, response.Body.Close()); err != nil || response.StatusCode != http.StatusOK {
		return errors.Join(err, fmt.Errorf("etcd: %s: %.300s", response.Status, data))
	}
	return json.Unmarshal(data, answer)
}
