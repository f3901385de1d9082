package parallel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
)

func TestForTakesEachTurnOnce(t *testing.T) {
	for _, jobs := range []int{0, 1, 7, 200} {
		turns := make([]int, 100)
		err := For(t.Context(), jobs, len(turns), func(i int) error { turns[i]++; return nil })
		if err != nil || slices.Min(turns) != 1 || slices.Max(turns) != 1 {
			t.Errorf("%d jobs: %v, %v", jobs, turns, err)
		}
	}
}

func TestForReportsTheLowestFailureEvenIfItComesLast(t *testing.T) {
	second := make(chan struct{})
	err := For(t.Context(), 2, 2, func(i int) error {
		if i == 0 {
			<-second
		} else {
			close(second)
		}
		return fmt.Errorf("turn %d", i)
	})
	if err == nil || err.Error() != "turn 0" {
		t.Errorf("got %v", err)
	}
}

func TestForStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	turns := 0
	err := For(ctx, 1, 100, func(int) error { turns++; cancel(); return nil })
	if turns != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("%d turns, %v", turns, err)
	}
}
