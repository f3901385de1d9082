package metrics_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/runexp/runexp/metrics"
)

func TestAFeatureIsFilledOnceAGraphAndKey(t *testing.T) {
	var fills atomic.Int32
	multiple := metrics.NewKeyedFeature(func(p *metrics.Prepared, factor int, into *int) error {
		fills.Add(1)
		*into = factor * p.Graph.Nodes()
		return nil
	})
	p := new(metrics.Prepared)
	for round, nodes := range []int{3, 5} {
		p.Reset(pathOn(t, nodes))
		var workers sync.WaitGroup
		for worker := range 40 {
			workers.Go(func() {
				if got, err := multiple.For(p, worker%4); err != nil || *got != worker%4*nodes {
					t.Errorf("key %d on %d nodes: got %d, %v", worker%4, nodes, *got, err)
				}
			})
		}
		workers.Wait()
		if got, want := int(fills.Load()), 4*(round+1); got != want {
			t.Errorf("filled %d times, want %d", got, want)
		}
	}
}

func TestResetKeepsStorageAndForgetsErrors(t *testing.T) {
	errOdd := errors.New("odd")
	even := metrics.NewFeature(func(p *metrics.Prepared, _ *int) error {
		if p.Graph.Nodes()%2 == 1 {
			return errOdd
		}
		return nil
	})
	p, good := metrics.Prepare(pathOn(t, 3)), metrics.Prepare(pathOn(t, 2))
	before, _ := even.Of(p)
	for _, pair := range [][2]*metrics.Prepared{{p, good}, {good, p}} {
		if _, _, err := even.Pair(pair[0], pair[1]); !errors.Is(err, errOdd) {
			t.Errorf("got %v, want the feature's error", err)
		}
	}
	p.Reset(pathOn(t, 4))
	if after, err := even.Of(p); err != nil || after != before {
		t.Errorf("after Reset: error %v, same storage: %v", err, after == before)
	}
}
