package cache

import "database/sql"

// Ingredient is one part of results' keys, such as a graph or a metric, with the text that says
// what went into it.
type Ingredient struct {
	Name string // its place in the spec, which stays the same when its settings change
	Hash [32]byte
	Text string
}

// Remember stores an ingredient with the next Flush.
func (c *Cache) Remember(ingredient Ingredient) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pending.ingredients = append(c.pending.ingredients, ingredient)
}

// Ingredients returns the stored ingredients of one name, the latest first.
func (c *Cache) Ingredients(name string) ([]Ingredient, error) {
	var found []Ingredient
	err := c.eachIngredient(func(ingredient Ingredient) { found = append(found, ingredient) }, "WHERE name = ? ORDER BY rowid DESC", name)
	return found, err
}

func (c *Cache) eachIngredient(visit func(Ingredient), clause string, args ...any) error {
	return c.each(func(rows *sql.Rows) error {
		var ingredient Ingredient
		var hash sql.RawBytes
		if err := rows.Scan(&ingredient.Name, &hash, &ingredient.Text); err != nil {
			return c.explain(err)
		}
		copy(ingredient.Hash[:], hash)
		visit(ingredient)
		return nil
	}, "SELECT name, hash, text FROM ingredients "+clause, args...)
}
