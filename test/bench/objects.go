package main

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"orphan-reaper/test/internal/object"
)

// fullNode has the labels, the IDs and the list of images that a kubelet reports.
func fullNode(name string) *corev1.Node {
	node := object.Node(name)
	for key, value := range map[string]string{
		corev1.LabelTopologyZone: "zone-a", corev1.LabelTopologyRegion: "region-1", corev1.LabelOSStable: "linux",
		corev1.LabelArchStable: "amd64", corev1.LabelInstanceTypeStable: "large",
	} {
		node.Labels[key] = value
	}
	node.Status.NodeInfo = corev1.NodeSystemInfo{SystemUUID: "system-of-" + name, MachineID: "machine-of-" + name, KubeletVersion: "v1.34.3"}
	for i := range 20 {
		image := fmt.Sprintf("registry.example/team/app-%d", i)
		node.Status.Images = append(node.Status.Images, corev1.ContainerImage{Names: []string{image + ":1", fmt.Sprintf("%s@sha256:%064d", image, i)}, SizeBytes: 1 << 27})
	}
	return node
}

// fullPod is a ReplicaSet's scheduled Pod with a sidecar: about 6 KB of JSON once stored.
func fullPod(namespace, name, node, claim string) *corev1.Pod {
	pod := object.BoundPod(namespace, name, node)
	pod.Labels = map[string]string{"app.kubernetes.io/name": "app", "app.kubernetes.io/instance": namespace, "pod-template-hash": "6d4b75cb6d"}
	pod.Annotations = map[string]string{"prometheus.io/scrape": "true", "checksum/config": fmt.Sprintf("%064d", len(name))}
	pod.OwnerReferences = []metav1.OwnerReference{{
		APIVersion: "apps/v1", Kind: "ReplicaSet", Name: "app-6d4b75cb6d", UID: "5f0c1a52-8d6e-4c0b-9a57-0d1f6f3f7c11", Controller: new(true),
	}}
	data := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
	if claim != "" {
		data = corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim}}
	}
	pod.Spec.Volumes = []corev1.Volume{
		{Name: "data", VolumeSource: data},
		{Name: "config", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: "app"}}}},
	}
	pod.Spec.Containers = []corev1.Container{container("main"), container("sidecar")}
	return pod
}

func container(name string) corev1.Container {
	size := corev1.ResourceList{"cpu": resource.MustParse("100m"), "memory": resource.MustParse("128Mi")}
	c := corev1.Container{
		Name: name, Image: "registry.example/team/" + name + ":1.2.3", Args: []string{"--config=/etc/app/config.yaml", "--port=8080"},
		Resources:      corev1.ResourceRequirements{Requests: size, Limits: size},
		VolumeMounts:   []corev1.VolumeMount{{Name: "data", MountPath: "/var/lib/app"}, {Name: "config", MountPath: "/etc/app"}},
		ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/readyz", Port: intstr.FromInt32(8080)}}},
	}
	for i := range 6 {
		c.Env = append(c.Env, corev1.EnvVar{Name: fmt.Sprintf("APP_SETTING_%d", i), Value: fmt.Sprintf("https://service-%d.team.svc.cluster.local:8443", i)})
	}
	return c
}
