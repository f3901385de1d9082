package command

import "strings"

const tailBytes = 2000

// A tail keeps the end of what is written to it.
type tail struct {
	text []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	if excess := len(t.text) - tailBytes; excess > 0 {
		t.text = append(t.text[:0], t.text[excess:]...)
	}
	return len(p), nil
}

// quote words the tail as the end of an error message. The writer must have finished.
func (t *tail) quote() string {
	text := strings.TrimSpace(strings.ToValidUTF8(string(t.text), ""))
	if text == "" {
		return ""
	}
	return "\nits stderr ends:\n  " + strings.ReplaceAll(text, "\n", "\n  ")
}
