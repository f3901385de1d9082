// Package words phrases lists for messages and reports.
package words

import (
	"fmt"
	"strings"
)

// List joins items as a sentence does: "a, b and c".
func List(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Some is [List], cut after the first few items: "a, b and 7 more".
func Some(items []string, most int) string {
	if len(items) > most+1 {
		items = append(items[:most:most], fmt.Sprintf("%d more", len(items)-most))
	}
	return List(items)
}
