package oracle

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"orphan-reaper/test/internal/object"
)

// Object has the fields that the oracle reads, of all kinds at once. It decodes from JSON.
type Object struct {
	Metadata struct {
		Namespace, Name, UID, ResourceVersion, DeletionTimestamp string
		Labels, Annotations                                      map[string]string
		Finalizers                                               []string
		OwnerReferences                                          []struct{ Kind string }
	}
	Spec struct {
		placement // Of a Pod. An attachment has a nodeName too.
		Template  struct{ Spec placement }
		Suspend   bool
		Volumes   []struct{ PersistentVolumeClaim struct{ ClaimName string } }

		VolumeName, StorageClassName, PersistentVolumeReclaimPolicy string
		ClaimRef                                                    *struct{ Namespace, Name, UID string }
		NodeAffinity                                                struct{ Required corev1.NodeSelector }
		Source                                                      struct{ PersistentVolumeName string }

		HolderIdentity       string
		RenewTime            time.Time
		LeaseDurationSeconds int
	}
	Status struct {
		Phase      string
		Conditions []statusCondition
	}
}

type statusCondition struct{ Type, Status string }

type placement struct {
	NodeName     string
	NodeSelector map[string]string
	Affinity     struct {
		NodeAffinity struct {
			Required corev1.NodeSelector `json:"requiredDuringSchedulingIgnoredDuringExecution"`
		}
	}
}

// The fault test pins each object in one way, and selects on nothing but hostnames.
func (p placement) nodes() []string {
	names := append(hostnames(p.Affinity.NodeAffinity.Required), p.NodeName, p.NodeSelector[corev1.LabelHostname])
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func hostnames(selector corev1.NodeSelector) (names []string) {
	for _, term := range selector.NodeSelectorTerms {
		for _, requirement := range term.MatchExpressions {
			names = append(names, requirement.Values...)
		}
	}
	return names
}

func (o *Object) kept() bool {
	return o != nil && (o.Metadata.Annotations[object.Keep] == "true" || o.Metadata.Labels[object.Keep] == "true")
}

// going reports whether the object is missing or terminating.
func (o *Object) going() bool { return o == nil || o.Metadata.DeletionTimestamp != "" }

func (o *Object) ready() bool {
	return !o.going() && slices.Contains(o.Status.Conditions, statusCondition{"Ready", "True"})
}

func (o *Object) version() string {
	if o == nil {
		return ""
	}
	return o.Metadata.ResourceVersion
}

func (o *Object) leaseDuration() time.Duration {
	return time.Duration(o.Spec.LeaseDurationSeconds) * time.Second
}
