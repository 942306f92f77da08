// Package plain keeps text that comes from the cluster, or from a user, from being anything but text.
package plain

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Text escapes what a terminal would obey or hide.
func Text(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

var bareWord = regexp.MustCompile(`^[-A-Za-z0-9_./:=@,]+$`)

// Command joins words into a line that can be pasted into a shell.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !bareWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
