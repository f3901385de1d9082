package results

import (
	"fmt"

	"github.com/runexp/runexp/spec"
)

// Check reports, before any work is done, why an analysis could not give an answer on these groups.
// levels counts its distinct, non-zero step counts, and points the points of the sweep.
func Check(a *spec.Analysis, groups []Group, levels, points int) error {
	if len(groups) < 2 && (a.Type == spec.Discriminability || a.Type == spec.Contrast) {
		return fmt.Errorf("a %s analysis compares at least two groups, and this one has %d; list more under groups, or split a dataset with subjects.group", a.Type, len(groups))
	}
	return nil
}
