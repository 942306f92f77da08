package discover

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type stepKind int

const (
	toKey stepKind = iota
	toElements
	// toValues is for a map whose keys are data.
	toValues
	// A path ends with one of these two.
	takeKeys
	takeText
)

// edge leads from a map to one of its values. The name in an object reference means what its kind
// says, and the values of a selector's requirement what its key says, so those have conditions.
type edge struct {
	key string
	// sibling is the key beside it that must have the value is.
	sibling, is string
	// operator is a requirement's, if it has one.
	operator string
}

type step struct {
	kind stepKind
	edge
	// without is a sibling that must be absent, because the same key is also found with it.
	without string
	// irregular means that some objects have a value of another type where this step starts.
	irregular bool
}

// path is the way from an object to some of its strings.
type path []step

var namePath = path{{edge: edge{key: "metadata"}}, {edge: edge{key: "name"}}, {kind: takeText}}

func (p path) isName() bool { return slices.Equal(p, namePath) }

// label gives the label key whose values the path leads to, or "".
func (p path) label() string {
	switch n := len(p); {
	case p[n-1].kind != takeText || n < 3:
	case p[n-3].sibling == "key":
		return p[n-3].is
	case holdsLabels(p[n-3].key):
		return p[n-2].key
	}
	return ""
}

func (p path) selectsNodes() bool {
	return slices.ContainsFunc(p, func(s step) bool { return nodeSelection.MatchString(s.key) })
}

var identifier = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// quote gives a CEL string in printable ASCII. Go's escapes are also CEL's.
func quote(text string) string {
	quoted := strconv.QuoteToASCII(text)
	return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], "'", `\'`) + "'"
}

// String is the path for people, in printable ASCII.
func (p path) String() string {
	text := ""
	for _, s := range p {
		if s.sibling != "" {
			text = strings.TrimSuffix(text, "[*]") + "[" + s.sibling + "=" + quote(s.is) + "]"
		}
		switch {
		case s.kind == toKey && identifier.MatchString(s.key):
			text += "." + s.key
		case s.kind == toKey:
			text += "[" + quote(s.key) + "]"
		case s.kind == toElements:
			text += "[*]"
		case s.kind == toValues:
			text += ".*"
		case s.kind == takeKeys:
			return "keys(" + strings.TrimPrefix(text, ".") + ")"
		}
	}
	return strings.TrimPrefix(text, ".")
}
