package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// scale is an axis's range and ticks.
type scale struct {
	min, max float64
	log      bool
	ticks    []plot.Tick
	nominal  bool // its ticks name rows, and it has no line
	gridless bool
}

// logLimit bounds a log axis, and its inverse from below, well short of overflow.
const logLimit = 1e100

func (s scale) shows(x float64) bool {
	return finite(x) && (!s.log || 1/logLimit <= x && x <= logLimit)
}

func (s scale) apply(axis *plot.Axis) {
	axis.Min, axis.Max, axis.Padding = s.min, s.max, 0
	axis.LineStyle, axis.Tick.LineStyle = hairline(ink), hairline(ink)
	axis.Tick.Length = 3
	axis.Tick.Marker = plot.ConstantTicks(s.ticks)
	axis.Tick.Label = aligned(sans(tickSize), axis.Tick.Label.XAlign, axis.Tick.Label.YAlign)
	axis.Label.TextStyle = sans(labelSize)
	if s.log {
		axis.Scale = plot.LogScale{}
	}
	if s.nominal {
		axis.LineStyle.Width, axis.Tick.Length, axis.Padding = 0, 0, 2
	}
}

// uncrowded returns the ticks of a horizontal axis, less any label that would touch the one before.
func (s scale) uncrowded(axis plot.Axis, length vg.Length) plot.ConstantTicks {
	ticks, edge := slices.Clone(s.ticks), vg.Length(math.Inf(-1))
	for i, tick := range ticks {
		centre, half := length*vg.Length(axis.Norm(tick.Value)), sans(tickSize).Width(tick.Label)/2
		if centre-half < edge+4 {
			ticks[i].Label = ""
		} else if !tick.IsMinor() {
			edge = centre + half
		}
	}
	return ticks
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// extent is the range of the finite values added to it.
type extent struct {
	min, max      float64
	leastPositive float64
	filled        bool
}

func (e *extent) add(values ...float64) {
	for _, x := range values {
		if !finite(x) {
			continue
		}
		if !e.filled {
			e.min, e.max, e.filled = x, x, true
		}
		e.min, e.max = min(e.min, x), max(e.max, x)
		if x > 0 && (x < e.leastPositive || e.leastPositive == 0) {
			e.leastPositive = x
		}
	}
}

// padded widens the extent at both ends by a share of its span.
func (e extent) padded(share float64) extent {
	margin := e.max*share - e.min*share
	e.add(e.min-margin, e.max+margin)
	return e
}

// direction is the way that an axis runs.
type direction int

const (
	across      direction = iota
	acrossWhole           // with ticks at whole numbers only
	upward
)

// linear returns a scale with as many round ticks as sit well on an axis of that length.
func (e extent) linear(length vg.Length, way direction) scale {
	low, high := max(e.min, -1e300), min(e.max, 1e300)
	if size := max(math.Abs(low), math.Abs(high)); size < 1e-290 {
		low, high = 0, 1
	} else if high-low < 1e-6*size { // as good as constant
		low, high = low-size/2, high+size/2
	}
	s, room := scale{min: low, max: high}, max(length/8, 16)
	exponent := int(math.Floor(math.Log10(high-low))) - 2
	if way == acrossWhole {
		exponent = max(exponent, 0)
	}
	for ; ; exponent++ {
		for _, multiple := range []float64{1, 2, 5} {
			step := multiple * math.Pow10(exponent)
			gap := length * vg.Length(step/(high-low))
			if gap < room/2 {
				continue
			}
			var ticks []plot.Tick
			needed := room
			for i := math.Ceil(low/step - 1e-9); i <= high/step+1e-9; i++ {
				label := tickLabel(i*step, max(math.Abs(low), math.Abs(high)), exponent)
				ticks = append(ticks, plot.Tick{Value: min(max(i*step, low), high), Label: label})
				if way != upward {
					needed = max(needed, sans(tickSize).Width(label)+8)
				}
			}
			if len(ticks) >= 2 || s.ticks == nil {
				s.ticks = ticks
			}
			if gap >= needed || len(ticks) <= 2 {
				return s
			}
		}
	}
}

// tickLabel shows x to the digit at 10^exponent, on an axis that reaches to the given size.
func tickLabel(x, size float64, exponent int) string {
	label := strconv.FormatFloat(x, 'f', max(0, -exponent), 64)
	switch {
	case x == 0:
		return "0"
	case size >= 1e6 || size < 1e-3:
		mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', 8, 64), "e")
		n, _ := strconv.Atoi(power)
		label = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".") + "e" + strconv.Itoa(n)
	}
	return strings.ReplaceAll(label, "-", "−")
}

// logarithmic returns a horizontal log scale over the positive values, widened by a share of its span.
func (e extent) logarithmic(length vg.Length, share float64, label func(x float64, exponent int) string) scale {
	low, high := 0.0, 0.0
	if e.leastPositive > 0 {
		exponent := func(x float64) float64 { return math.Log10(min(max(x, 1/logLimit), logLimit)) }
		low, high = exponent(e.leastPositive), exponent(e.max)
	}
	margin := max(share*(high-low), (1-(high-low))/2) // at least a decade
	low, high = low-margin, high+margin
	s := scale{min: math.Pow(10, low), max: math.Pow(10, high), log: true}
	decade := float64(length) / (high - low)
	stride := int(math.Ceil(26 / decade))
	labelled := []int{1}
	widest := func(exponent int) float64 {
		return float64(sans(tickSize).Width(label(5*math.Pow10(exponent), exponent)))
	}
	if high-low < 3 && decade*math.Log10(2) > 10+max(widest(int(math.Floor(low))), widest(int(math.Floor(high)))) {
		labelled = []int{1, 2, 5}
	}
	for exponent := int(math.Floor(low)); exponent <= int(math.Ceil(high)); exponent++ {
		for digit := 1; digit < 10 && (digit == 1 || stride == 1); digit++ {
			tick := plot.Tick{Value: float64(digit) * math.Pow10(exponent)}
			if exponent%stride == 0 && slices.Contains(labelled, digit) {
				tick.Label = label(tick.Value, exponent)
			}
			if s.min <= tick.Value && tick.Value <= s.max {
				s.ticks = append(s.ticks, tick)
			}
		}
	}
	return s
}

func plainLabel(x float64, exponent int) string { return tickLabel(x, x, exponent) }

func timeLabel(seconds float64, exponent int) string {
	units := []string{"s", "ms", "µs", "ns"}
	unit := min(max(0, (2-exponent)/3), len(units)-1)
	return plainLabel(seconds*math.Pow10(3*unit), exponent+3*unit) + " " + units[unit]
}

// rowNameWidth is the most room that the names of rows may take.
const rowNameWidth = 125

// rowScale puts row i at -i, so that the first is on top. Only a grid's first column shows the names.
func rowScale(names []string, pitch vg.Length, named bool) scale {
	s := scale{min: 0.5 - float64(max(1, len(names))), max: 0.5, nominal: true}
	if named {
		for i, name := range names {
			s.ticks = append(s.ticks, rowTick(-float64(i), name, pitch))
		}
	}
	return s
}

func rowTick(y float64, name string, room vg.Length) plot.Tick {
	return plot.Tick{Value: y, Label: fit(name, sans(tickSize), rowNameWidth, min(3, int(room/(lineHeight*tickSize))))}
}

// rowPitch returns the height of a row: the least given, or two lines if some name needs them.
func rowPitch(names []string, least vg.Length) vg.Length {
	if slices.ContainsFunc(names, func(name string) bool { return sans(tickSize).Width(name) > rowNameWidth }) {
		return max(least, 2.4*lineHeight*tickSize)
	}
	return least
}
