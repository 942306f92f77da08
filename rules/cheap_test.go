package rules

import (
	"slices"
	"testing"
	"time"
)

func TestCostlyFilterIsLeftToTheEvaluation(t *testing.T) {
	const costly = "lists.range(object.spec.n).exists(i, i < 0)"
	for _, condition := range []string{`when: "` + costly + `"`, `let: {slow: "` + costly + `"}, when: slow == true`} {
		config, err := Load("config", []byte(`customRules:
  slow: {description: Slow., target: {resource: widgets.example.com}, action: report, `+condition+`}`), nil)
		if err != nil {
			t.Fatal(err)
		}
		r := config.Rules[slices.IndexFunc(config.Rules, func(r *Rule) bool { return r.Name == "slow" })]
		for n, want := range map[int64]bool{10: true, 10_000: false} {
			o := &Object{Object: map[string]any{"spec": map[string]any{"n": n}}}
			if got := !r.Target.Needs(o, nil); got != want {
				t.Errorf("%s over %d: ruled out is %v", condition, n, got)
			}
			if v := r.Evaluate(nil, o, time.Time{}); v.Orphan || v.Unknown != nil {
				t.Errorf("%s over %d: the verdict is %+v", condition, n, v)
			}
		}
	}
}
