package rules

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

// Identify gives what is worth remembering of a Node once it has gone: its name and then the values
// of its node keys, in lower case, and an ID of its machine, which is empty if the Node has none.
func (c *Config) Identify(node *Object) (names []string, machine string) {
	names = []string{strings.ToLower(node.GetName())}
	for _, key := range c.NodeKeys {
		if name := strings.ToLower(labelsOf(node).Get(key)); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names, machineOf(node)
}

// Neither ID will do alone: a cloned image repeats the machineID, and some firmware the systemUUID.
func machineOf(node *Object) string {
	system, machine := text(node, "status", "nodeInfo", "systemUUID"), text(node, "status", "nodeInfo", "machineID")
	if system == "" || machine == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(strings.ToLower(system + "/" + machine)))
	return base64.RawURLEncoding.EncodeToString(sum[:9])
}

func identityKeys(node *Object) (keys []string) {
	if machine := machineOf(node); machine != "" {
		keys = append(keys, machineKey+machine)
	}
	if labelsOf(node).Has(virtualLabel) {
		keys = append(keys, virtualKey)
	}
	return keys
}

// rejoined says which Node may be one of the gone nodes under a new name, or gives "".
func (s *nodeSearch) rejoined(src Source, gone []string) (string, error) {
	m, ok := src.(memory)
	if !ok {
		return "", nil
	}
	for _, name := range gone {
		machine, created := m.Machine(strings.ToLower(name))
		if machine == "" {
			continue
		}
		found, err := src.Find(Query{Watch: s.nodes, Keys: []string{machineKey + machine}})
		if err != nil {
			return "", err
		}
		// IDs that several Nodes have, or that an older Node had too, came with an image.
		if len(found) == 1 && !fenced(found[0]) && !found[0].GetCreationTimestamp().Time.Before(created) {
			return fmt.Sprintf("Node %s has the systemUUID and machineID that %s had, so the machine and its disks may be back under that name.",
				found[0].GetName(), listed([]string{name})), nil
		}
	}
	return "", nil
}

// virtual reports whether this is a vcluster, in which a missing Node says nothing about its machine.
func (s *nodeSearch) virtual(src Source) (bool, error) {
	found, err := src.Find(Query{Watch: s.nodes, Keys: []string{virtualKey}, Selector: virtualLabel, Steady: true})
	return len(found) > 0, err
}
