-- A block of distances: little-endian float64s, then a CRC-32C of the key and those bytes.
CREATE TABLE results (
    key   BLOB PRIMARY KEY,
    value BLOB NOT NULL
) WITHOUT ROWID;

-- The text behind the parts of keys, kept to explain a miss. No result depends on it.
CREATE TABLE ingredients (
    name TEXT NOT NULL,
    hash BLOB NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (name, hash)
);

CREATE INDEX ingredients_by_hash ON ingredients (hash)
