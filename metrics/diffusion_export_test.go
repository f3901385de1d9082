package metrics

// ByRoute measures by one route alone: the moments, with a generous budget, or else the direct one.
func (m *Diffusion) ByRoute(moments bool, a, b *Prepared) (float64, error) {
	w := diffusionWorks.Get()
	defer diffusionWorks.Put(w)
	w.ends.Set(a.Components(), b.Components())
	if moments {
		return m.byMoments(w, a, b, 2000)
	}
	return m.directly(w, a, b)
}
