package spec

// Place is a position in a spec.
type Place struct {
	File         string
	Line, Column int    // from 1
	Source       string // the text of the line
}
