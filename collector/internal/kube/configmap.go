package kube

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"

	"orphan-reaper/rules"
)

// GetConfigMap reads one uncached. It gives nil for one that does not exist.
func (c *Client) GetConfigMap(ctx context.Context, namespace, name string) (*corev1.ConfigMap, error) {
	ctx, cancel := context.WithTimeout(ctx, RequestTimeout)
	defer cancel()
	configMap, err := c.Core.ConfigMaps(namespace).Get(ctx, name, metav1.GetOptions{})
	switch {
	case Absent(err, name):
		return nil, nil
	case err != nil:
		return nil, Explain(err, "get", "configmaps/"+name, namespace)
	}
	return configMap, nil
}

// OwnConfigMap gives one of the daemon's own with no data, to take the place of old, which may be nil.
func OwnConfigMap(name string, old *corev1.ConfigMap) *corev1.ConfigMap {
	if old != nil {
		return &corev1.ConfigMap{ObjectMeta: *old.ObjectMeta.DeepCopy()}
	}
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{
		Name: name, Labels: map[string]string{rules.Keep: "true", "app.kubernetes.io/managed-by": "orphan-reaper"},
	}}
}

// SaveConfigMap creates or updates one.
func (c *Client) SaveConfigMap(ctx context.Context, namespace string, configMap *corev1.ConfigMap, create bool) (*corev1.ConfigMap, error) {
	ctx, cancel := context.WithTimeout(ctx, RequestTimeout)
	defer cancel()
	if create {
		saved, err := c.Core.ConfigMaps(namespace).Create(ctx, configMap, metav1.CreateOptions{})
		return saved, Explain(err, "create", "configmaps", namespace)
	}
	saved, err := c.Core.ConfigMaps(namespace).Update(ctx, configMap, metav1.UpdateOptions{})
	return saved, Explain(err, "update", "configmaps/"+configMap.Name, namespace)
}

// Raced reports whether a save failed because someone else wrote first.
func Raced(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// UntilUnraced calls change, which reads and saves, until nobody else writes in between.
func UntilUnraced(change func() error) error {
	backoff := retry.DefaultRetry
	backoff.Steps = 20
	return retry.OnError(backoff, Raced, change)
}
