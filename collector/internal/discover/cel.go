package discover

import (
	"fmt"
	"slices"
	"strings"
)

var celReserved = []string{
	"true", "false", "null", "in", "as", "break", "const", "continue", "else", "for", "function", "if", "import", "let",
	"loop", "namespace", "package", "return", "var", "void", "while",
}

// selection reads a key that may be absent.
func selection(key string) string {
	if identifier.MatchString(key) && !slices.Contains(celReserved, key) {
		return ".?" + key
	}
	return "[?" + quote(key) + "]"
}

// conditions is what the value of the variable v must meet for the step to apply.
func (s step) conditions(v string) string {
	var all []string
	if s.irregular {
		all = append(all, fmt.Sprintf("type(%s) == %s", v, map[stepKind]string{
			toKey: "map", toElements: "list", toValues: "map", takeKeys: "map", takeText: "string",
		}[s.kind]))
	}
	if s.without != "" {
		all = append(all, fmt.Sprintf("!has(%s.%s)", v, s.without))
	}
	if s.sibling != "" {
		all = append(all, fmt.Sprintf("%s.?%s.orValue('') == %s", v, s.sibling, quote(s.is)))
	}
	if s.sibling == "key" {
		all = append(all, fmt.Sprintf("%s.?operator.orValue('') == %s", v, quote(s.operator)))
	}
	return strings.Join(all, " && ")
}

// single gives CEL for the optional string at the end of a path, if there is never more than one.
func (p path) single() (string, bool) {
	expression, rest := p.follow("object")
	return expression, len(rest) == 1 && rest[0] == step{kind: takeText}
}

// follow takes the steps at the start of the path that need no variable.
func (p path) follow(from string) (string, path) {
	for p[0].kind == toKey && p[0].conditions("") == "" {
		from, p = from+selection(p[0].key), p[1:]
	}
	// Every object has metadata.
	if rest, ok := strings.CutPrefix(from, "object.?metadata."); ok {
		from = "object.metadata." + rest
	}
	return from, p
}

// cel gives CEL for the list of strings at the end of the path.
func (p path) cel() string { return p.below("object", 0) }

// below gives the list of strings under the value of a variable, which meets the first step's conditions.
func (p path) below(variable string, depth int) string {
	value, rest := p.follow(variable)
	asList, orEmpty := "["+value+"]", func(string) string { return value }
	if value != variable {
		asList, orEmpty = "[?"+value+"]", func(empty string) string { return value + ".orValue(" + empty + ")" }
	}
	switch s := rest[0]; {
	case s.conditions("") != "":
		return rest.belowEach(asList, depth)
	case s.kind == toElements:
		return rest[1:].belowEach(orEmpty("[]"), depth)
	case s.kind == toValues:
		return rest[1:].belowEach(asList+".map(m, m.map(k, m[k])).flatten()", depth)
	case s.kind == takeKeys:
		return orEmpty("{}") + ".map(k, k)"
	}
	return asList
}

// belowEach gives the list of strings under all elements of a list.
func (p path) belowEach(list string, depth int) string {
	v := fmt.Sprintf("e%d", depth+1)
	if conditions := p[0].conditions(v); conditions != "" {
		list = fmt.Sprintf("%s.filter(%s, %s)", list, v, conditions)
	}
	if p[0].kind == takeText {
		return list
	}
	met := slices.Concat(path{{kind: p[0].kind, edge: edge{key: p[0].key}}}, p[1:])
	return fmt.Sprintf("%s.map(%s, %s).flatten()", list, v, met.below(v, depth+1))
}

func celList(values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = quote(value)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
