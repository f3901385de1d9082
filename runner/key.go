package runner

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"

	"github.com/runexp/runexp/param"
	"github.com/runexp/runexp/runner/cache"
	"github.com/runexp/runexp/spec"
)

type digest = [sha256.Size]byte

// hashOf hashes a list of byte strings, keeping their boundaries.
func hashOf(parts ...[]byte) digest {
	text := make([]byte, 0, 256)
	for _, part := range parts {
		text = append(binary.AppendUvarint(text, uint64(len(part))), part...)
	}
	return sha256.Sum256(text)
}

// ingredient is one thing that results depend on: a graph, a schedule or a metric. Its hash enters
// their keys. Its settings are stored beside them, so that a miss can be traced to what changed.
type ingredient struct {
	name     string // where the spec declares it; not hashed
	hash     digest
	settings []param.Setting // under the spec's dotted keys
}

// newIngredient hashes settings alone, so that renaming what they belong to recomputes nothing.
func newIngredient(name string, settings []param.Setting) *ingredient {
	return &ingredient{name, hashOf([]byte(settingsText(settings))), param.Prefixed(name, settings)}
}

func (i *ingredient) stored() cache.Ingredient {
	return cache.Ingredient{Name: i.name, Hash: i.hash, Text: settingsText(i.settings)}
}

// settingsText writes one setting a line, quoted so that no value can pass for two.
func settingsText(settings []param.Setting) string {
	var text []byte
	for _, setting := range settings {
		text = append(strconv.AppendQuoteToASCII(text, setting.Key), ' ')
		text = append(strconv.AppendQuoteToASCII(text, setting.Value), '\n')
	}
	return string(text)
}

func parseSettings(text string) []param.Setting {
	var settings []param.Setting
	for line := range strings.Lines(text) {
		quoted, _ := strconv.QuotedPrefix(line) // a damaged line costs only its explanation
		key, _ := strconv.Unquote(quoted)
		value, _ := strconv.Unquote(strings.TrimSpace(line[len(quoted):]))
		settings = append(settings, param.Setting{Key: key, Value: value})
	}
	return settings
}

func seedSetting(point *spec.Point) param.Setting {
	return param.Setting{Key: "seed", Value: strconv.Itoa(point.Seed)}
}

// familySize is the length of the prefix that the realizations of one result share.
const familySize = 28

// resultKey joins what a result is of, which of its pairs it holds, and the realization.
// With the series in front, one subject's results lie together in the cache.
func resultKey(series, block *digest, realization int) (key cache.Key) {
	copy(key[:16], series[:])
	copy(key[16:familySize], block[:])
	binary.BigEndian.PutUint32(key[familySize:], uint32(realization))
	return key
}
