package action

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"orphan-reaper/collector/internal/kube"
	"orphan-reaper/rules"
)

// Write is one request, ready to be sent. It applies only to the object as it was read: its UID and
// resourceVersion are preconditions.
type Write struct {
	Definition
	Resource kube.Resource
	Object   *rules.Object
	// Bodies has the body, and then any that stand in for it.
	Bodies []json.RawMessage
}

// Prepare gives the write of an action on o.
func Prepare(a rules.Action, c Change, resource kube.Resource, o *rules.Object, now time.Time) (Write, error) {
	w := Write{Definition: Of(a), Resource: resource, Object: o}
	uid, version := o.GetUID(), o.GetResourceVersion()
	switch {
	case w.Verb == "":
		return w, fmt.Errorf("the action %q writes nothing", a)
	case uid == "" || version == "":
		return w, errors.New("the object has no UID or resourceVersion to use as a precondition")
	case w.patches == nil:
		return w, addBody(&w, metav1.DeleteOptions{
			Preconditions:     &metav1.Preconditions{UID: &uid, ResourceVersion: &version},
			PropagationPolicy: new(metav1.DeletePropagationBackground),
		})
	}
	patches, err := w.patches(c, o, now)
	for _, patch := range patches {
		patch.SetUID(uid)
		patch.SetResourceVersion(version)
		err = errors.Join(err, addBody(&w, patch.Object))
	}
	return w, err
}

func addBody[T any](w *Write, body T) error {
	data, err := json.Marshal(body)
	w.Bodies = append(w.Bodies, data)
	return err
}

// Send sends the write.
func (w Write) Send(ctx context.Context, client *kube.Client) (err error) {
	method, contentType := http.MethodPatch, string(types.MergePatchType)
	if w.patches == nil {
		method, contentType = http.MethodDelete, "application/json"
	}
	for _, body := range w.Bodies {
		request := client.Request(method, w.Resource, w.Object.GetNamespace()).Name(w.Object.GetName())
		if w.Subresource != "" {
			request.SubResource(w.Subresource)
		}
		// A retry inside the client would rest on an old re-check, and could hide that the first try worked.
		err = request.SetHeader("Content-Type", contentType).Body([]byte(body)).MaxRetries(0).Do(ctx).Error()
		if !apierrors.IsInvalid(err) {
			break
		}
	}
	return kube.Explain(err, w.Verb, w.On(w.Resource.Name()), w.Object.GetNamespace())
}

// ChangedNothing reports whether the object is certainly as it was, after Send gave err.
func (w Write) ChangedNothing(ctx context.Context, client *kube.Client, err error) bool {
	if !kube.Refused(err) {
		return false
	}
	o := w.Object
	if w.patches != nil || w.Resource.Name() != "pods" || kube.Absent(err, o.GetName()) {
		return true
	}
	// The API server first marks a Pod as terminating and then removes it. Admission and the
	// preconditions can refuse the second step too, and the mark cannot be taken back.
	now, err := client.Get(ctx, w.Resource, o.GetNamespace(), o.GetName())
	return err == nil && now != nil && now.GetUID() == o.GetUID() && now.GetDeletionTimestamp() == nil
}
