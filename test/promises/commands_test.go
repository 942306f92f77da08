package promises

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"orphan-reaper/test/internal/daemon"
)

var (
	commandLine = regexp.MustCompile(`(?m)^  ([a-z][-a-z0-9]*) +\S`)
	// The groups are the shorthand, the name, the type and the description.
	flagLine     = regexp.MustCompile(`(?m)^  (?:(-\w), |    )(--[-\w]+)(?: ([^\s\[]+))?\S*  +(.*)$`)
	defaultValue = regexp.MustCompile(`\(default ([^ ]+)\)$`)
	typedValue   = regexp.MustCompile(`^(u?int\d*|float\d+|duration)$`)
)

func TestListedCommandsAndFlags(t *testing.T) {
	today := entries{}
	addCommand(t, today, nil)
	keepsList(t, "commands", today)
}

// addCommand reads a command's help, and that of the commands under it.
func addCommand(t *testing.T, today entries, path []string) {
	name := strings.Join(append([]string{"orphan-reaper"}, path...), " ")
	today.add("%s", name)
	// A default may lie in the home folder, whose name must not get into the list.
	help, err := daemon.Command{Args: append(slices.Clone(path), "--help"), Env: []string{"HOME=/home"}}.Run(t.Context())
	must(t, err)
	_, sections, found := strings.Cut(help.Stdout, "\nUsage:\n")
	if !found {
		t.Fatalf("%s has no help: %+v", name, help)
	}
	for section := range strings.SplitSeq("Usage:\n"+sections, "\n\n") {
		title, body, _ := strings.Cut(section, ":\n")
		switch {
		case strings.HasSuffix(title, "Flags"):
			for _, match := range flagLine.FindAllStringSubmatch(body, -1) {
				flag, placeholder := match[2], match[3]
				addFlag(today, name+" "+flag, match[1], placeholder, match[4])
				if title == "Flags" && placeholder != "" && repeatable(t, path, flag) {
					today.add("%s %s repeatable", name, flag)
				}
			}
		case strings.Contains(sections, " [command]\n") && !slices.Contains([]string{"Usage", "Aliases", "Examples"}, title):
			for _, match := range commandLine.FindAllStringSubmatch(body, -1) {
				addCommand(t, today, append(slices.Clone(path), match[1]))
			}
		}
	}
}

func addFlag(today entries, flag, shorthand, placeholder, description string) {
	switch {
	case placeholder == "":
		today.add("%s bool", flag)
	case typedValue.MatchString(placeholder):
		today.add("%s %s", flag, placeholder)
	case strings.Contains(placeholder, "|"):
		for choice := range strings.SplitSeq(placeholder, "|") {
			today.add("%s = %s", flag, choice)
		}
	default:
		// A word such as "file" in the place of "string" is only wording.
		today.add("%s string", flag)
	}
	if shorthand != "" {
		today.add("%s shorthand %s", flag, shorthand)
	}
	if match := defaultValue.FindStringSubmatch(description); match != nil {
		today.add("%s default %s", flag, match[1])
	}
}

// repeatable asks the shell completion, which offers a flag a second time only if it collects its values.
func repeatable(t *testing.T, path []string, flag string) bool {
	offered := output(t, slices.Concat([]string{"__completeNoDesc"}, path, []string{flag + "=x", flag})...)
	return slices.Contains(strings.Fields(offered), flag)
}
