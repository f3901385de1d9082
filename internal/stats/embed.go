package stats

import (
	"context"
	"math"
	"slices"

	"github.com/runexp/runexp/internal/kernel"
	"github.com/runexp/runexp/internal/linalg"
	"github.com/runexp/runexp/internal/random"
)

// Embed places subjects in the plane by classical multidimensional scaling. On each axis, the first
// subject that is clear of 0 lies on the positive side; an axis without variance is all 0.
//
// The two leading eigenvectors are sought in a Krylov space, so the cost is quadratic. It grows
// from two vectors, since one would miss an eigenvalue that repeats.
func Embed(ctx context.Context, distances *linalg.Matrix) (axes [2][]float64, err error) {
	const mostVectors = 120
	n := distances.Rows
	products, trace := innerProducts(distances, nil)
	var space basis
	rng := random.Named(0, "embedding").Rand()
	for axis := range axes {
		axes[axis] = make([]float64, n)
		start := make([]float64, n)
		for i := range start {
			start[i] = rng.Float64() - 0.5
		}
		space.extend(start)
	}
	if trace == 0 {
		return axes, nil
	}
	var images [][]float64
	for len(images) < len(space) {
		if err := ctx.Err(); err != nil {
			return axes, err
		}
		image := make([]float64, n)
		for i := range image {
			image[i] = dot(space[len(images)], products.Row(i))
		}
		images = append(images, image)
		if len(space) < min(n, mostVectors) {
			space.extend(slices.Clone(image))
		}
	}
	var small linalg.Matrix
	small.Reset(len(space), len(space))
	for i, u := range space {
		for j, image := range images[:i+1] {
			small.Row(i)[j] = dot(u, image)
			small.Row(j)[i] = small.Row(i)[j]
		}
	}
	values := make([]float64, len(space))
	if err := linalg.SymmetricEigen(&small, values); err != nil {
		return axes, err
	}
	for axis := range axes {
		if k := len(values) - 1 - axis; values[k] > Rounding*trace {
			for j, weight := range small.Row(k) {
				kernel.Axpy(weight*math.Sqrt(values[k]), space[j], axes[axis])
			}
			settle(axes[axis], 1e-9*math.Sqrt(values[k]))
		}
	}
	return axes, nil
}

// settle clears the coordinates that are only noise, and makes the first of the others positive.
func settle(axis []float64, noise float64) {
	sign := 0.0
	for i, x := range axis {
		if math.Abs(x) <= noise {
			x = 0
		} else if sign == 0 {
			sign = math.Copysign(1, x)
		}
		axis[i] = sign * x
	}
}
