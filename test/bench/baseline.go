package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

const syncedLine = "synced"

// runBaseline is what a controller costs before it does anything: shared informers on five kinds.
func runBaseline(ctx context.Context, kubeconfig string, tuned bool) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	// As the daemon has them, so that neither explains a difference.
	config.QPS, config.Burst, config.DisableCompression = 200, 400, true
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	var options []informers.SharedInformerOption
	if tuned {
		options = append(options, informers.WithTransform(slim))
	}
	factory := informers.NewSharedInformerFactoryWithOptions(client, 0, options...)
	core := factory.Core().V1()
	all := []cache.SharedIndexInformer{
		core.Nodes().Informer(), core.Pods().Informer(), factory.Batch().V1().Jobs().Informer(),
		core.PersistentVolumeClaims().Informer(), core.PersistentVolumes().Informer(),
	}
	factory.Start(ctx.Done())
	for _, informer := range all {
		select {
		case <-informer.HasSyncedChecker().Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	fmt.Println(syncedLine)
	<-ctx.Done()
	return nil
}

// slim drops what no shipped rule reads.
func slim(item any) (any, error) {
	switch o := item.(type) {
	case *corev1.Node:
		info := corev1.NodeSystemInfo{SystemUUID: o.Status.NodeInfo.SystemUUID, MachineID: o.Status.NodeInfo.MachineID}
		o.Spec, o.Status = corev1.NodeSpec{Taints: o.Spec.Taints}, corev1.NodeStatus{NodeInfo: info}
	case *corev1.Pod:
		o.Spec, o.Status = slimPodSpec(o.Spec), corev1.PodStatus{Phase: o.Status.Phase, Conditions: o.Status.Conditions}
	case *batchv1.Job:
		template := corev1.PodTemplateSpec{Spec: slimPodSpec(o.Spec.Template.Spec)}
		o.Spec = batchv1.JobSpec{Suspend: o.Spec.Suspend, ManagedBy: o.Spec.ManagedBy, Template: template}
		o.Status = batchv1.JobStatus{Conditions: o.Status.Conditions}
	case *corev1.PersistentVolumeClaim:
		o.Spec = corev1.PersistentVolumeClaimSpec{VolumeName: o.Spec.VolumeName, StorageClassName: o.Spec.StorageClassName}
		o.Status = corev1.PersistentVolumeClaimStatus{}
	case *corev1.PersistentVolume:
		o.Spec.Capacity, o.Spec.AccessModes, o.Spec.PersistentVolumeSource = nil, nil, corev1.PersistentVolumeSource{}
	}
	if o, ok := item.(metav1.Object); ok {
		o.SetManagedFields(nil)
		o.SetLabels(slimMap(o.GetLabels()))
		o.SetAnnotations(slimMap(o.GetAnnotations()))
	}
	return item, nil
}

func slimPodSpec(spec corev1.PodSpec) corev1.PodSpec {
	claims := slices.DeleteFunc(spec.Volumes, func(v corev1.Volume) bool { return v.PersistentVolumeClaim == nil })
	return corev1.PodSpec{
		NodeName: spec.NodeName, NodeSelector: spec.NodeSelector, Affinity: spec.Affinity, SchedulingGates: spec.SchedulingGates,
		Volumes: append([]corev1.Volume(nil), claims...),
	}
}

// slimMap keeps those keys that rules read and that the benchmark's objects may have.
func slimMap(all map[string]string) map[string]string {
	maps.DeleteFunc(all, func(key, _ string) bool {
		return key != corev1.LabelHostname && !strings.HasPrefix(key, "orphan-reaper/")
	})
	if len(all) == 0 {
		return nil
	}
	return all
}
