// Package document stores one value in one ConfigMap, as versioned and compressed JSON.
package document

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	corev1 "k8s.io/api/core/v1"

	"orphan-reaper/collector/internal/kube"
)

const (
	dataKey = "content.json.gz"
	// maxStored leaves a ConfigMap room for its metadata, and maxExpanded bounds what a forged one can cost.
	maxStored, maxExpanded = 900 << 10, 32 << 20
)

// These are in the chain of errors about a document's content.
var (
	ErrDamaged      = errors.New("is damaged")
	ErrOtherVersion = errors.New("is from another version")
	ErrTooLarge     = errors.New("does not fit into a ConfigMap")
)

// Format is one kind of document. A change that an older release would misread needs a new Version.
type Format[T any] struct {
	// Name is the ConfigMap's.
	Name    string
	Version int
}

type envelope[T any] struct {
	Version int `json:"version"`
	Content T   `json:"content"`
}

// Stored is a document as it was read.
type Stored[T any] struct {
	// Value is the zero value if nothing is stored.
	Value T
	// ConfigMap is nil if nothing is stored.
	ConfigMap *corev1.ConfigMap
}

// Load reads the document, uncached. After an error about its content, the result can be saved over.
func (f Format[T]) Load(ctx context.Context, client *kube.Client, namespace string) (s Stored[T], err error) {
	if s.ConfigMap, err = client.GetConfigMap(ctx, namespace, f.Name); s.ConfigMap == nil {
		return s, err
	}
	if s.Value, err = f.Decode(s.ConfigMap); err != nil {
		err = fmt.Errorf("the ConfigMap %s/%s %w", namespace, f.Name, err)
	}
	return s, err
}

// Decode gives the value in a ConfigMap.
func (f Format[T]) Decode(configMap *corev1.ConfigMap) (none T, _ error) {
	var data []byte
	expanded, err := gzip.NewReader(bytes.NewReader(configMap.BinaryData[dataKey]))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(expanded, maxExpanded))
	}
	var e envelope[T]
	switch err = errors.Join(err, json.Unmarshal(data, &e)); {
	case e.Version > 0 && e.Version != f.Version:
		return none, fmt.Errorf("%w: it has format %d, and this release reads %d", ErrOtherVersion, e.Version, f.Version)
	case err != nil || e.Version < 1:
		return none, ErrDamaged
	}
	return e.Content, nil
}

// Encode gives the ConfigMap that holds value in the place of old, which may be nil.
func (f Format[T]) Encode(old *corev1.ConfigMap, value T) (*corev1.ConfigMap, error) {
	var data bytes.Buffer
	compressed := gzip.NewWriter(&data)
	if err := errors.Join(json.NewEncoder(compressed).Encode(envelope[T]{f.Version, value}), compressed.Close()); err != nil {
		return nil, err
	}
	if data.Len() > maxStored {
		return nil, fmt.Errorf("%s %w", f.Name, ErrTooLarge)
	}
	configMap := kube.OwnConfigMap(f.Name, old)
	configMap.BinaryData = map[string][]byte{dataKey: data.Bytes()}
	return configMap, nil
}

// Save replaces what was read as old. It fails with a conflict if that has changed since.
func (f Format[T]) Save(ctx context.Context, client *kube.Client, namespace string, old Stored[T], value T) (Stored[T], error) {
	configMap, err := f.Encode(old.ConfigMap, value)
	if err == nil {
		configMap, err = client.SaveConfigMap(ctx, namespace, configMap, old.ConfigMap == nil)
	}
	if err != nil {
		return old, err
	}
	return Stored[T]{value, configMap}, nil
}

// Unusable reports whether err is about a document's content, rather than about reading it.
func Unusable(err error) bool { return errors.Is(err, ErrDamaged) || errors.Is(err, ErrOtherVersion) }
