package metrics

import (
	"fmt"
	"github.com/runexp/runexp/graph/rewire"
	"math/rand/v2"
	"os"
	"testing"
)

func TestZZCount(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var acc [400][7]float64
	for _, g := range zzLoad(os.Getenv("SETS")) {
		a := Prepare(g)
		r, _ := rewire.New("move", true)
		r.Load(g)
		w := new(diffusionWork)
		for l := 1; l <= g.Links(); l++ {
			r.Reset()
			r.Step(rng, l)
			b := Prepare(r.Graph())
			w.ends.Set(a.Components(), b.Components())
			(&Diffusion{}).byMoments(w, a, b, 1000)
			s, f, la, top := w.moments.ZZ()
			ev, _ := Eigenvalues.For(b, Laplacian)
			for _, k := range []int{l * 20 / (g.Links() + 1), 20} {
				c := &acc[k]
				c[0]++
				c[1] += s
				c[2] += float64(f)
				c[3] += float64(la)
				c[4] += top / (*ev)[len(*ev)-1]
			}
		}
	}
	for k, c := range acc[:21] {
		fmt.Printf("%d mean %.1f first %.1f last %.1f top %.3f\n", k, c[1]/c[0], c[2]/c[0], c[3]/c[0], c[4]/c[0])
	}
}
