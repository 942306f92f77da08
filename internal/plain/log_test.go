package plain_test

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"orphan-reaper/internal/plain"
)

func TestLogEscapesEveryKindOfField(t *testing.T) {
	const codes = "\x1b\u009b\u202e"
	var out strings.Builder
	core := zapcore.NewCore(zapcore.NewJSONEncoder(zapcore.EncoderConfig{MessageKey: "msg"}), zapcore.AddSync(&out), zap.InfoLevel)
	// A second wrapping changes nothing.
	log := zap.New(plain.Log(plain.Log(core))).With(zap.String("with", codes))
	log.Debug("below the level")
	log.Info(codes, zap.Error(errors.New(codes)), zap.Strings("list", []string{codes}), zap.Stringer("stringer", &url.URL{Opaque: codes}),
		zap.Reflect("object", map[string]any{codes: codes, "n": 1}), zap.Int("count", 2), zap.Error(nil))
	want := strings.ReplaceAll(`{"msg":"@","with":"@","error":"@","list":["@"],"stringer":"@","object":{"@":"@","n":1},"count":2}`, "@", `\\x1b\\u009b\\u202e`)
	if got := strings.TrimSpace(out.String()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
